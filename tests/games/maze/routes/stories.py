"""Rows for small levels that each show one idea, and ways to turn and play them."""

from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.games.maze.routes.check import check
from pyengine.geometry.rotation import sin_cos
from tests.levels import STANDING, document, item, parse, platform, wall

HOME = platform(0, 100, 0, 400, 400)


def with_options(row, **options):
    return [*row[:9], (row[9] if len(row) > 9 else {}) | options]


def moving(row, by, seconds=2, wait=0):
    return with_options(row, move={"by": list(by), "seconds": seconds, "wait": wait})


def lava(x, y, z, width, depth):
    return with_options(platform(x, y, z, width, depth), hazard=True)


def spring(x, y, z, bounce, size=120):
    return with_options(platform(x, y, z, size, size), bounce=bounce)


def door(z, name, width=300):
    return with_options(wall(0, z, 0, width, 400), opens=name)


def named(x, z, name, height=0):
    return with_options(raised(x, z, height), name=name)


def raised(x, z, height):
    """An item for someone who stands this far above HOME."""
    return [x, 50 - height, *item(x, z)[2:]]


def corridor(length, width=300, height=400):
    """From z = 200 to -length, with walls all round that are too high to jump."""
    middle, whole = 100 - length / 2, length + 200
    sides = [wall(side * width / 2, middle, 90, whole, height) for side in (-1, 1)]
    ends = [wall(0, z, 0, width, height) for z in (200, -length)]
    return [platform(0, 100, middle, width, whole), *sides, *ends]


def level(rows, angle=0, start=STANDING, **fields):
    """The whole level is turned round the start by the angle."""
    sin, cos = sin_cos(angle)

    def point(x, y, z):
        return [x * cos + z * sin, y, z * cos - x * sin]

    def turned(row):
        rx, ry, rz = row[3:6]
        angles = [rx, ry, rz - angle] if rx == 90 else [rx, ry + angle, rz]
        row = [*point(*row[:3]), *angles, *row[6:]]
        move = row[9].get("move") if len(row) > 9 else None
        return with_options(row, move=move | {"by": point(*move["by"])}) if move else row

    lists = {name: [*map(turned, v)] if isinstance(v, list) else v for name, v in fields.items()}
    return parse(document(map(turned, rows), start, **lists))


def problems(*args, **fields):
    """Whether the level is finishable, and what is wrong with it."""
    return check(level(*args, **fields))[:2]


def autoplay(*args, **fields):
    """Play it as a page does. Gives the game, and how often the pawn was put back."""
    game, put_back = Maze(level(*args, **fields)), 0
    for controls in autopilot(game, 0):
        game.step(controls)
        put_back += game.pawn.fell_off or game.respawned_at == game.ticks
    return game, put_back


def wins_cleanly(*args, **fields):
    """With every coin, and never hurt."""
    game, put_back = autoplay(*args, **fields)
    return (game.won, len(game.level.coins) - game.coins, put_back) == (True, 0, 0)
