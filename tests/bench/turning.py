"""A game for examples.py. Its sky changes whenever the player turns, which is easy to watch for."""

from pyengine import Scene, box

scene = Scene()
scene.box((20, 1, 20), "gray", at=(0, 0.5, 0))
crate = scene.add(box((1, 1, 1), "red"), at=(0, -1, -4))
pawn = scene.pawn()


def step(controls):
    pawn.move(controls)
    crate.turn(ry=1)
    if controls.turn:
        scene.sky = (scene.ticks % 256, 100, 255)
