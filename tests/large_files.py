"""Legal files that take long to read. A `size` of 1 is at the limit that the docs state."""

import json

from PIL import Image

from pyengine.level.generator import generate_plan
from tests.crowded_levels import scattered
from tests.drawings import as_pixels, dotted, lined, square_maze


def long_replay(size):
    script = [[1, {"turn": n % 7}] for n in range(int(550_000 * size))]
    return json.dumps({"format": 1, "script": script}).encode()


def long_script(size):
    places = scattered(int(20_000 * size), reach=15_000)
    rows = (
        f"  [{x}, 0, {z}, 0, 90, 0, 100 + 20, 2 * 100, '#F0C0FF'],  // a wall\n" for x, z in places
    )
    return f"var map = [\n{''.join(rows)}];".encode()


def text_maze(size):
    """Its walls and corridors are five characters wide."""
    rooms = int(49 * size**0.5)
    lines = (
        "".join(" #"[wall] * 5 for wall in row) for row in generate_plan(rooms, rooms, 1).walls
    )
    return "".join(f"{line}\n" * 5 for line in lines).encode()


def text_room(size):
    side = int(500 * size**0.5)
    inside = "S".ljust((side - 2) ** 2 - 1) + "G"
    lines = (f"#{inside[at : at + side - 2]}#" for at in range(0, len(inside), side - 2))
    return "\n".join(["#" * side, *lines, "#" * side]).encode()


def straight_picture(size):
    image = dotted(square_maze(int(200 * size**0.5)))
    return as_pixels(image.resize((5 * image.width,) * 2, Image.Resampling.NEAREST))


def thick_askew_picture(size):
    """Its corners touch the picture's sides, and its walls are as wide as its corridors."""
    drawn, final = ((int(side * size**0.5),) * 2 for side in (2005, 2048))
    image = dotted(square_maze(round(35 * size**0.5))).resize(drawn, Image.Resampling.NEAREST)
    image = image.rotate(7, Image.Resampling.BILINEAR, True, fillcolor="white")
    return as_pixels(image.resize(final, Image.Resampling.BILINEAR))


def askew_picture(size):
    image = lined(square_maze(round(35 * size**0.5)), pitch=50)
    return as_pixels(image.rotate(7, Image.Resampling.BILINEAR, True, fillcolor="white"))
