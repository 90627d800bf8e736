"""Bowling, on real physics. Aim with left and right, and roll with Space."""

from pyengine import Scene, cylinder, sounds

scene = Scene("Bowling", about="Knock down all ten pins with three balls.", sky="indigo")
scene.actions(roll="Space")
scene.box((3, 0.4, 14), "burlywood", at=(0, 0.2, -5))
for x in (-1.7, 1.7):
    scene.box((0.4, 0.8, 10), "mediumpurple", at=(x, 0, -3), bounce=0.6)
scene.label("★ BOWLING ★", at=(0, -1.8, -14), colour="gold").scale = 2
places = [(0.7 * n - 0.35 * r, -0.45, -10 - 0.6 * r) for r in range(4) for n in range(r + 1)]
pins = [scene.box((0.25, 0.9, 0.25), "white", at=place, mass=1, bounce=0.5) for place in places]
for pin in pins:
    pin.mesh = cylinder(0.15, 0.9, "white", sides=6)  # only its look: it still falls like a box
ball = scene.ball(0.35, "crimson", at=(1, -0.35, 0), mass=8)
scene.hud["Balls"] = 3
scene.look(at=(0, -1.8, 3.5), rx=20)


def next_ball():
    scene.hud["Balls"] -= 1
    ball.position, ball.velocity = (1, -0.35, 0), (0, 0, 0)
    if scene.score == 10:
        scene.win("Strike!" if scene.hud["Balls"] == 2 else "All down!")
    elif scene.hud["Balls"] == 0:
        scene.lose("No balls left")


def step(controls):
    if ball.position.z == 0:
        ball.position = (max(-1.1, min(1.1, ball.position.x + 0.02 * controls.strafe)), -0.35, 0)
        if controls.pressed("roll"):
            ball.push(controls.strafe, 0, -12)
            scene.after(3, next_ball)
    if scene.world.impact > 1:
        scene.play(sounds.CHOP)
    scene.look(at=(0, -1.8, max(ball.position.z, -10) + 3.5), rx=20)
    scene.score = scene.hud["Pins down"] = sum(pin.position.y > -0.3 for pin in pins)
