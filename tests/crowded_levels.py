"""Legal levels that are as hard to draw or to play as we can make them, with n things each."""

import random
from math import isqrt

from pyengine.level.level import MAX_MOVING, MAX_RECTANGLES
from tests.levels import FLOOR, document, item, picture_of, platform, wall

LIFT = {"move": {"by": [0, -300, 0], "seconds": 2}}
PATROL = {"move": {"by": [100, 0, 0], "seconds": 2}}
GLASS = picture_of((0, 0, 255, 128))
SVG = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' style='background:%23{:06x}'/>"
RED_KEY = [*item(0, 3000, "red"), {"name": "red"}]


def colour(n):
    return f"hsl({n * 47 % 360} 70% 50%)"


def scattered(n, reach=1500):
    """Places in front of the start, the same on every run."""
    rng = random.Random(n)
    return [(rng.uniform(-reach, reach), -200 - rng.uniform(0, 2 * reach)) for _ in range(n)]


def on_floor(rows, **fields):
    return document([FLOOR, *rows[1:]], **fields)


def mosaic(n, size=20):
    """A floor of tiles, in rings of colour round the start."""
    side = isqrt(n)
    cells = [(x - side // 2, z - side // 2) for x in range(side) for z in range(side)]
    return document(
        [x * size, 100, z * size, 90, 0, 0, size, size, colour(isqrt(x * x + z * z) // 2)]
        for x, z in cells
    )


def pixel_art(n, size=10):
    """A wall of tiles: a face, all in view."""
    side = isqrt(n)

    def paint(x, y):
        if (abs(x) - 0.35) ** 2 + (y - 0.3) ** 2 < 0.02 or (
            y < -0.1 and 0.3 < x * x + y * y < 0.42
        ):
            return "black"
        return "gold" if x * x + y * y < 0.8 else "teal"

    far = -1.1 * side * size
    return on_floor(
        [FLOOR]
        + [
            [(x - side / 2) * size, 95 - y * size, far, 0, 0, 0, size, size, paint(u, v)]
            for x in range(side)
            for y in range(side)
            for u, v in [(2 * x / side - 1, 2 * y / side - 1)]
        ]
    )


def blocks(n):
    """Hills of cubes, each with a top and two sides."""
    side, rows = isqrt(n // 3), []
    for x in range(-side // 2, side // 2):
        for z in range(-side // 2, side // 2):
            y = 100 + 25 * (abs(x) // 3 % 3 + abs(z) // 4 % 3)
            rows.append([100 * x, y, 100 * z, 90, 0, 0, 100, 100, f"hsl(100 50% {y / 4}%)"])
            rows.append([100 * x, y + 50, 100 * z + 50, 0, 0, 0, 100, 100, "sienna"])
            rows.append([100 * x + 50, y + 50, 100 * z, 0, 90, 0, 100, 100, "sienna"])
    return document(rows)


def confetti(n):
    rng = random.Random(n)
    turns = ([rng.uniform(0, 180) for _ in range(3)] for _ in range(n))
    return on_floor(
        [
            [x, rng.uniform(-600, 50), z, *turn, 80, 80, colour(int(x))]
            for (x, z), turn in zip(scattered(n), turns, strict=True)
        ]
    )


def layers(n, *options, paint=None):
    """Walls that each fill the window, a little behind each other."""
    rows = [wall(0, -150 - i / 20, 0, 2000, 800, paint or colour(i)) for i in range(n)]
    return on_floor([[*row, *options] for row in rows])


def in_the_way(n, *options):
    """Walls all round the start, so that the pawn touches thousands at once."""
    rows = [wall(i / n, -60, 20 * i / n - 10, 800, paint=colour(i)) for i in range(n)]
    return on_floor([[*row, *options] for row in rows], keys=[RED_KEY])


def limit_of(name):
    """The largest n for one of these levels."""
    return MAX_MOVING if "lift" in name else MAX_RECTANGLES


CROWDED = {
    "walls in one place": lambda n: on_floor([wall(0, -400, 0, 800)] * n),
    "walls that the pawn touches": in_the_way,
    "long diagonal walls": lambda n: on_floor(
        [wall(3 * i, -300 - 3 * i, -45, 9000, paint=colour(i)) for i in range(n)],
        finish=[item(-2000, 2000)],
    ),
    "walls that cross at one line": lambda n: on_floor(
        [wall(0, -900, i * 180 / n, 1000, paint=colour(i)) for i in range(n)]
    ),
    "walls that cross everywhere": lambda n: on_floor(
        [wall(x, z - 900, 37 * i, 2000, 20, colour(i)) for i, (x, z) in enumerate(scattered(n))]
    ),
    "see-through walls": lambda n: layers(n, {"opacity": 0.1}),
    "pictures": lambda n: on_floor(
        [wall(x, z, 90 * (i % 2), 100, 100, GLASS) for i, (x, z) in enumerate(scattered(n))]
    ),
    "different pictures": lambda n: on_floor(
        [
            wall(x, z, 90 * (i % 2), 100, 100, SVG.format(i))
            for i, (x, z) in enumerate(scattered(n, reach=15_000))
        ]
    ),
    "gradients": lambda n: on_floor(
        [
            wall(x, z, 90 * (i % 2), 100, 40, f"linear-gradient(white, {colour(i)})")
            for i, (x, z) in enumerate(scattered(n))
        ]
    ),
    "confetti": confetti,
    "a mosaic floor": mosaic,
    "a mosaic wall": pixel_art,
    "blocks": blocks,
    "coins": lambda n: document(coins=[item(x, z) for x, z in scattered(n)]),
    "coins in one place": lambda n: document(coins=[item(0, -120)] * n),
    "keys and doors": lambda n: on_floor(
        [[*wall(x, z, 0, 100, 100), {"opens": f"d{i}"}] for i, (x, z) in enumerate(scattered(n))],
        keys=[[*item(x, z + 30), {"name": f"d{i}"}] for i, (x, z) in enumerate(scattered(n))],
    ),
    "doors that the pawn touches": lambda n: in_the_way(n, {"opens": "red"}),
    "guards": lambda n: document(guards=[[*item(x, z), PATROL] for x, z in scattered(n)]),
    "lifts": lambda n: on_floor([[*platform(x, 90, z), LIFT] for x, z in scattered(n)]),
    "lifts under the pawn": lambda n: on_floor(
        [[*platform(i / n, 100, 0), LIFT] for i in range(n)]
    ),
    "one lift of many rows": lambda n: on_floor(
        [[*row, LIFT | {"name": "lift"}] for row in mosaic(n)["map"]]
    ),
    "hazards": lambda n: on_floor(
        [[*platform(x, 99, z, 100, 100), {"hazard": True}] for x, z in scattered(n)]
    ),
    "hazards under the floor": lambda n: document(
        [*([*platform(0, 100, 0), {"hazard": True}] for _ in range(n - 1)), FLOOR]
    ),
}
