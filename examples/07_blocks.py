"""Build with blocks. Click to place one, and right click to dig."""

from itertools import product

from pyengine import Scene, sounds

scene = Scene("Blocks", about="Build a house, a bridge or a tower.")
scene.actions(place="click", dig="right click", colour="C")
colours = ["tomato", "gold", "white", "dodgerblue", "sienna"]
for x, z in product(range(-5, 6), repeat=2):
    scene.box((1, 1, 1), "yellowgreen", at=(x, 0.5, z))
    scene.box((1, 1, 1), "peru", at=(x, 1.5, z))
for x, y in (-2, 0), (-2, 1), (-2, 2), (-1, 2), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0):  # a gate
    scene.box((1, 1, 1), colours[y], at=(x, -0.5 - y, -4))
pawn = scene.pawn(at=(0, -0.5, 4))


def step(controls):
    pawn.move(controls)
    hit = scene.pointed(reach=8)
    if controls.pressed("colour"):
        colours.append(colours.pop(0))
    if hit and controls.pressed("place"):
        scene.box((1, 1, 1), colours[0], at=hit.thing.position + hit.normal)
        scene.play(sounds.HOP)
    elif hit and controls.pressed("dig"):
        scene.remove(hit.thing)
        scene.play(sounds.CHOP)
    scene.hud["Colour"] = colours[0]
