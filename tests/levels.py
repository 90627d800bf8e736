"""Small levels, rows and replays for tests."""

import base64
import io
import json
from pathlib import Path

from PIL import Image

from pyengine import Controls, Level
from pyengine.games.maze import Maze
from pyengine.games.replay import Replay
from pyengine.games.stack import Stack

LEVELS = Path(__file__).parents[1] / "levels"
DATA = Path(__file__).parent / "data"

FLOOR = [0, 100, 0, 90, 0, 0, 8000, 8000, "#666666"]
STANDING = [0, 50, 0, 0, 0]  # on FLOOR, facing -z


def wall(x, z, ry=0, width=600, height=200, paint="#F0C0FF"):
    """A wall that stands on FLOOR."""
    return [x, 100 - height / 2, z, 0, ry, 0, width, height, paint]


def platform(x, y, z, width=200, depth=200):
    return [x, y, z, 90, 0, 0, width, depth, "#F0C0FF"]


def item(x, z, paint="gold", size=50):
    return [x, 50, z, 0, 0, 0, size, size, paint]


def picture_of(*colours):
    """A picture with a stripe 100 px wide of each colour."""
    image = Image.new("RGBA", (100 * len(colours), 100))
    for n, colour in enumerate(colours):
        image.paste(colour, (100 * n, 0, 100 * n + 100, 100))
    image.save(data := io.BytesIO(), "png")
    return f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"


def document(rows=(FLOOR,), start=STANDING, **fields):
    return {"format": 1, "map": list(rows), "start": list(start), **fields}


def built_in(name, **fields):
    return json.loads((LEVELS / f"{name}.json").read_text()) | fields


def parse(fields):
    return Level.parse(json.dumps(fields).encode(), "test.json")


def maze(rows=(FLOOR,), start=STANDING, **fields):
    return Maze(parse(document(rows, start, **fields)))


def hold(game, ticks, **controls):
    """Hold the controls for a while, and give the pawn's position after each tick."""
    path = []
    for each in Replay([(ticks, Controls(**controls))]).ticks():
        game.step(each)
        path.append(game.pawn.position)
    return path


def replay(*script, **fields):
    return {"format": 1, "script": list(script), **fields}


def tiled(level, times, spacing=2400):
    """A level repeated times x times, with the start in the first copy."""
    rows = [
        [row[0] + column * spacing, row[1], row[2] + line * spacing, *row[3:]]
        for column in range(times)
        for line in range(times)
        for row in level["map"]
    ]
    return level | {"map": rows}


def stack_replay(errors):
    """Drops a layer of Stack at each of these distances past the tower, and then waits."""
    game, script = Stack(), []
    for error in errors:
        ticks = 0
        while game.offset < error - 0.04:
            game.step(Controls())
            ticks += 1
        game.step(Controls(jump=True))
        script += [[ticks, {}], [1, {"jump": True}]]
    return replay(*script, [400, {}])
