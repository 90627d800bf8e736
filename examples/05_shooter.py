"""Click or tap the balloons before they fly away."""

import random

from pyengine import Scene, ball, box, cone, sounds

scene = Scene("Balloons", about="Pop 25 in half a minute. Gold counts 3. Leave the black ones!")
scene.actions(fire="click")
scene.look(at=(0, -3, 10), rx=-10)
scene.box((54, 1, 40), "yellowgreen", at=(0, 0.5, -10))
for x in range(-21, 22, 7):
    height = random.uniform(4, 10)
    scene.add(cone(3.5, height, "seagreen", sides=6), at=(x, -height / 2, -28 + height))
POINTS = {"tomato": 1, "deepskyblue": 1, "orchid": 1, "gold": 3, "#223": -3}


def new_balloon():
    colour = random.choice(list(POINTS))
    string = scene.add(box((0.04, 1, 0.04), "white"), at=(0, 1.25, 0))
    balloon = scene.group(scene.add(ball(0.75, colour)), string)
    balloon.position = (random.uniform(-5, 5), 1.3, random.uniform(-4, 1))
    balloon.points = POINTS[colour]
    balloon.velocity = (random.uniform(-0.5, 0.5), -5 if colour == "gold" else -2.5, 0)
    scene.after(6, lambda: scene.remove(balloon))


def step(controls):
    hit = scene.pointed()
    if controls.pressed("fire") and hit and hasattr(hit.thing, "points"):
        hit.thing.visible = False
        scene.score += hit.thing.points
        scene.play(sounds.COIN if hit.thing.points > 0 else sounds.CRASH)
        label = scene.label(f"{hit.thing.points:+}", at=hit.position)
        label.scale, label.velocity = 2.5, (0, -1, 0)
        scene.after(0.6, lambda: scene.remove(label))
    scene.hud["Score"] = scene.score


scene.every(0.6, new_balloon)
scene.after(30, lambda: scene.win("Sharp eyes!") if scene.score >= 25 else scene.lose("Time is up"))
