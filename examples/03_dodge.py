"""A first whole game: steer left and right, and last as long as you can."""

import random

from pyengine import Scene, box, cone

scene = Scene("Dodge", about="Steer left and right. Do not hit a block.", sky="darkorchid")
scene.look(at=(0, -3.5, 7), rx=20)
scene.box((9, 1, 90), "slateblue", at=(0, 0.5, -38))
ship = scene.add(cone(0.45, 1.3, "gold", sides=4), at=(0, -0.5, 1), angles=(90, 0, 0))
blocks = []


def new_block():
    colour = random.choice(["tomato", "turquoise", "hotpink"])
    block = scene.add(box((1.4, 1.4, 1.4), colour), at=(random.uniform(-3.8, 3.8), -0.7, -60))
    block.velocity = (0, 0, 14 + scene.seconds / 3)
    blocks.append(block)


scene.every(0.4, new_block)


def step(controls):
    x = ship.position.x + 0.07 * controls.strafe
    ship.position = (max(-4, min(4, x)), -0.5, 1)
    for block in list(blocks):
        if ship.touches(block):
            scene.lose("Crash!")
        elif block.position.z > 8:
            blocks.remove(block)
            scene.remove(block)
            scene.score += 1
    scene.hud["Score"] = scene.score
