"""A scene with a floor and a pawn, played with no game file."""

from pyengine import Controls, Scene


def on_floor(at=(0, -0.5, 0)):
    scene = Scene()
    scene.box((40, 1, 40), "gray", at=(0, 0.5, 0))
    return scene, scene.pawn(at)


def play(scene, ticks, **controls):
    """Hold the controls, and yield the pawn's position after each tick."""
    for _ in range(ticks):
        scene.tick(Controls(**controls), scene.walker.move)
        yield scene.walker.position
