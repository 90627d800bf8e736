"""Pong for two players: W and S on the left, the arrows on the right."""

import random

from pyengine import Scene, ball, box, sounds

scene = Scene("Pong", about="Two players. The first to five points wins.", sky="#102")
scene.actions(left_up="W", left_down="S", right_up="ArrowUp", right_down="ArrowDown")
scene.look(at=(0, -11.5, 5.5), rx=66)
scene.box((15, 1, 9), "slateblue", at=(0, 0.8, 0))
scene.add(box((0.1, 0.02, 9), "lavender"), at=(0, 0.3, 0))
walls = [scene.box((15, 0.6, 0.4), "lavender", at=(0, 0, z)) for z in (-4.3, 4.3)]
left = scene.box((0.4, 0.6, 2), "tomato", at=(-6.5, 0, 0))
right = scene.box((0.4, 0.6, 2), "turquoise", at=(6.5, 0, 0))
puck = scene.add(ball(0.3, "gold"))
points = scene.hud = {"Left": 0, "Right": 0}


def serve():
    puck.velocity = (random.choice([-6, 6]), 0, random.uniform(-3, 3))


def step(controls):
    x, _, z = puck.velocity
    for side, bat in ("left", left), ("right", right):
        way = controls.held(f"{side}_down") - controls.held(f"{side}_up")
        if abs(bat.position.z + 0.08 * way) < 3.1:
            bat.move(z=0.08 * way)
        if puck.touches(bat) and x * bat.position.x > 0:
            off_centre = puck.position.z - bat.position.z  # the bat's ends send it off at an angle
            puck.velocity = (-1.1 * x, 0, 5 * off_centre)
            scene.play(sounds.HOP)
    if any(puck.touches(wall) and z * wall.position.z > 0 for wall in walls):
        puck.velocity = (puck.velocity.x, 0, -z)
    if abs(puck.position.x) > 7.5:
        scorer = "Left" if puck.position.x > 0 else "Right"
        points[scorer] += 1
        scene.play(sounds.COIN)
        puck.position = puck.velocity = (0, 0, 0)
        scene.after(1, serve)
        if points[scorer] == 5:
            scene.win(f"{scorer} wins!")


scene.after(2, serve)
