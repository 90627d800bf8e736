"""Build by pushing shapes into each other. Left and right turn the snowman."""

from pyengine import Scene, ball, cone, cylinder

scene = Scene("Snowman", about="Left and right turn the snowman.", sky="slateblue")
scene.look(at=(0, -3, 6), rx=14)

# Lengths are metres. x is right, y is DOWN, and z is towards you.
scene.box((40, 1, 40), "snow", at=(0, 0.5, -10))
for x, z in [(-4, -3), (3.5, -2), (6, -7), (-8, -8)]:
    scene.add(cylinder(0.25, 2, "sienna", sides=6), at=(x, -1, z))
    scene.add(cone(1.3, 3.5, "seagreen", sides=8), at=(x, -2.7, z))

snowman = scene.group(
    scene.add(ball(1, "white"), at=(0, -0.7, 0)),
    scene.add(ball(0.65, "white"), at=(0, -2.05, 0)),
    scene.add(cylinder(0.4, 0.6, "crimson"), at=(0, -2.8, 0)),
    scene.add(cone(0.12, 0.7, "orange", sides=6), at=(0, -2.05, 0.85), angles=(-90, 0, 0)),
    scene.add(ball(0.09, "black", detail=0), at=(-0.22, -2.25, 0.55)),
    scene.add(ball(0.09, "black", detail=0), at=(0.22, -2.25, 0.55)),
    at=(0, 0, 0),
)


def step(controls):
    """This runs 100 times a second."""
    snowman.turn(ry=0.3 + 2 * controls.strafe)
