"""A platformer, seen from behind: ride the lifts, keep off the lava and take every coin."""

from pyengine import Scene, cylinder, sounds

scene = Scene("Lava leap", about="Take every coin. Do not touch the lava!", sky="#5b3a8c")
lava = scene.box((50, 1, 50), "orangered", at=(0, 1.5, -12))
ROCKS = [(0, 0, 0, 5), (0, -0.5, -5, 2), (-3, -1, -8, 2), (-3, -1, -19, 3), (4, -4.5, -19, 3)]
ROCKS += [(6, -4.5, -14.5, 1.5), (5, -5, -10.5, 1.5), (7, -5.5, -6.5, 3)]  # x, top, z and width
coins = []
for x, top, z, width in ROCKS:
    scene.box((width, 1 - top, width), "slategray", at=(x, (top + 1) / 2 + 0.2, z))
    scene.box((width + 0.2, 0.2, width + 0.2), "yellowgreen", at=(x, top + 0.1, z))
    coin = cylinder(0.3, 0.08, "gold", sides=8)
    coins.append(scene.add(coin, at=(x, top - 0.7, z), angles=(90, 0, 0)))
ferry = scene.box((2, 0.3, 2), "deepskyblue", at=(-3, -0.85, -10.5))
lift = scene.box((2, 0.3, 2), "deepskyblue", at=(0.5, -0.85, -19))
ferry.velocity, lift.velocity = (0, 0, -1.8), (0, -1.2, 0)

pawn = scene.pawn(at=(0, -0.5, 2))
pawn.speed, pawn.jump_height = 4, 1.4
scene.follow(pawn, behind=4, above=2)
checkpoint = pawn.position
scene.hud["Lives"] = 3


def turn_back():
    ferry.velocity, lift.velocity = -ferry.velocity, -lift.velocity


scene.every(3, turn_back)


def step(controls):
    global checkpoint
    pawn.move(controls)
    for coin in coins:
        coin.turn(rz=2)
        if pawn.touches(coin):
            checkpoint = coin.position
            scene.remove(coin)
            scene.score += 1
            scene.play(sounds.COIN)
    if pawn.touches(lava):
        pawn.position = checkpoint
        scene.hud["Lives"] -= 1
        scene.play(sounds.CRASH)
    scene.hud["Coins"] = f"{scene.score} / {len(coins)}"
    if scene.score == len(coins):
        scene.win("You got them all!")
    elif scene.hud["Lives"] == 0:
        scene.lose("Too hot!")
