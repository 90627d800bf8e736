"""A level from the editor, with a ghost that chases you and a door that a key opens."""

from pyengine import Scene, ball, cone, sounds

scene = Scene("Ghost house", about="Find the key and the door. Run from the ghost!", sky="#225")
scene.actions(run="Shift")
level = scene.level("ghost-house")
pawn = scene.pawn(at=level.start)
ghost = scene.group(
    scene.add(ball(0.35, "white"), at=(0, -0.2, 0)),
    scene.add(cone(0.45, 0.9, "white", sides=8), at=(0, 0, 0)),
    *[scene.add(ball(0.08, "indigo", detail=0), at=(x, -0.25, -0.3)) for x in (-0.13, 0.13)],
)
ghost.position = level.keys[0].position


def step(controls):
    pawn.speed = 4.5 if controls.held("run") else 3
    pawn.move(controls)
    ghost.chase(pawn, speed=1.2 + 0.15 * scene.score)  # each coin makes it faster
    for coin in level.coins:
        if pawn.touches(coin):
            scene.remove(coin)
            scene.score += 1
            scene.play(sounds.COIN)
    if level.keys and pawn.touches(level.keys[0]):
        scene.remove(level.keys[0])  # the level opens the door that belongs to this key
        scene.play(sounds.KEY)
    scene.hud = {"Coins": scene.score, "Door": "locked" if level.keys else "open"}
    if pawn.touches(ghost):
        scene.lose("Caught!")
    elif pawn.touches(level.finish):
        scene.win("You got out!")
