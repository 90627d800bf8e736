"""Collect the gems. Change anything, and play your new version."""

from pyengine import Scene, ball, cone, sounds

scene = Scene("Gem hunt", about="Find all the gems. The crates can be pushed.")

# Lengths are metres. x is right, y is DOWN, and you start facing along -z.
scene.box((16, 1, 16), "mediumseagreen", at=(0, 0.5, 0))
scene.box((3, 0.8, 3), "lightsteelblue", at=(-3, -0.4, -4))
scene.add(cone(1, 3, "forestgreen"), at=(5, -1.5, -6))
for level in range(3):
    scene.box((0.6, 0.6, 0.6), "peru", at=(1.5, -0.3 - 0.6 * level, -1), mass=1)

places = [(0, -0.5, -1), (-3, -1.3, -4), (3, -0.5, -4)]
gems = [scene.add(ball(0.25, "deeppink", detail=0), at=place) for place in places]
pawn = scene.pawn(at=(0, -0.5, 3))


def step(controls):
    """This runs 100 times a second."""
    pawn.move(controls)
    for gem in gems:
        gem.turn(ry=1)
        if pawn.touches(gem):
            scene.remove(gem)
            scene.play(sounds.COIN)
            scene.score += 1
    scene.hud["Gems left"] = len(gems) - scene.score
    if scene.score == len(gems):
        scene.win("You found them all!")
