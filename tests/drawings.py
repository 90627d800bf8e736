"""Draws mazes. `python -m tests.drawings` draws Trail's three pictures in levels/ again."""

import io
from itertools import pairwise, product
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from pyengine.level.pixels import Pixels
from tests.levels import LEVELS


def as_pixels(image):
    return Pixels(*image.size, image.convert("RGBA").tobytes())


def as_file(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def passages(start, neighbours, seed):
    """Depth-first backtracker: the pairs of rooms that are joined in a maze without loops."""
    random, seen, path, joined = Random(seed), {start}, [start], set()
    while path:
        here = path[-1 if random.random() < 0.9 else random.randrange(len(path))]
        if unvisited := [room for room in neighbours(here) if room not in seen]:
            there = random.choice(unvisited)
            joined |= {(here, there), (there, here)}
            seen.add(there)
            path.append(there)
        else:
            path.remove(here)
    return joined


def square_maze(size, seed=1, openings=True):
    """The set of its walls, in a table where rooms have odd columns and rows."""
    rooms = set(product(range(1, 2 * size, 2), repeat=2))

    def neighbours(room):
        x, y = room
        return [r for r in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)) if r in rooms]

    doors = {((a + c) // 2, (b + d) // 2) for (a, b), (c, d) in passages((1, 1), neighbours, seed)}
    if openings:
        doors |= {(1, 0), (2 * size - 1, 2 * size)}
    return set(product(range(2 * size + 1), repeat=2)) - rooms - doors


def dotted(walls, ink="black", paper="white"):
    """One pixel a cell."""
    image = Image.new("RGB", [max(walls)[0] + 1] * 2, paper)
    ImageDraw.Draw(image).point(list(walls), ink)
    return image


def lined(walls, pitch=24, pen=4, margin=20, ink="black", paper="white", uneven=0, wobble=0):
    """Lines with round ends. `uneven` and `wobble` are px by which lines and corners stray."""
    random, count = Random(0), max(walls)[0] // 2 + 1
    xs, ys = (
        [margin + n * pitch + random.randint(-uneven, uneven) for n in range(count)] for _ in "xy"
    )
    corners = {
        (2 * i, 2 * j): (x + random.randint(-wobble, wobble), y + random.randint(-wobble, wobble))
        for (i, x), (j, y) in product(enumerate(xs), enumerate(ys))
    }
    image = Image.new("RGBA", [2 * margin + (count - 1) * pitch + 1] * 2, paper)
    for x, y in walls:
        if (x + y) % 2:
            ends = [corners[x - x % 2, y - y % 2], corners[x + x % 2, y + y % 2]]
            stroke(image, ends, pen, ink)
    return image


def ringed(rings, seed=1, pitch=40, pen=4, ink="black", paper="white"):
    """A round maze, with an opening at the top and a room in the middle."""
    counts = [1, *(6 * 2 ** (ring.bit_length() - 1) for ring in range(1, rings + 1))]
    rooms = [(ring, n) for ring in range(1, rings + 1) for n in range(counts[ring])]
    inner = {(ring, n): (ring - 1, n * counts[ring - 1] // counts[ring]) for ring, n in rooms}

    def neighbours(room):
        ring, n = room
        beside = [(ring, (n + step) % counts[ring]) for step in (1, -1)] * 2
        return beside + [r for r in rooms if inner[r] == room] + [inner[room]] * (ring > 1)

    joined = passages((1, 0), neighbours, seed) | {((1, 3), (0, 0)), ((rings + 1, 0), None)}
    middle = (rings + 1.7) * pitch
    image = Image.new("RGBA", [round(2 * middle)] * 2, paper)

    def at(radius, turns):
        x, y = sin(turns * tau), -cos(turns * tau)
        return middle + radius * pitch * x, middle + radius * pitch * y

    for ring, n in [*rooms, *((rings + 1, n) for n in range(counts[rings]))]:
        count = counts[min(ring, rings)]
        if ((ring, n), inner.get((ring, n))) not in joined:
            stroke(image, [at(ring, (n + k / 12) / count) for k in range(13)], pen, ink)
        if ring <= rings and ((ring, n), (ring, (n - 1) % count)) not in joined:
            stroke(image, [at(ring, n / count), at(ring + 1, n / count)], pen, ink)
    return image


def stroke(image, points, pen, ink):
    draw = ImageDraw.Draw(image)
    for a, b in pairwise(points):
        draw.line([a, b], ink, pen)
    if pen > 3:
        for point in points:
            draw.circle(point, (pen - 1) / 2, ink)


def garden():
    walls, random = square_maze(7, seed=11), Random(1)
    hedges = lined(walls, 240, 65, 180, "white", "black").convert("L")
    image, leaves = (Image.new("RGB", hedges.size, c) for c in ("#a9dc76", "#1f6b45"))
    for left in range(-60, image.width, 480):  # the mower's stripes
        ImageDraw.Draw(image).rectangle([left, 0, left + 240, image.height], "#a0d56d")
    image.paste("#8cc465", mask=ImageChops.offset(hedges, 10, 16))
    for _ in range(5000):
        point = random.randrange(image.width), random.randrange(image.height)
        ImageDraw.Draw(leaves).circle(point, 13, random.choice(["#2b7d4e", "#185c3d"]))
    image.paste(leaves, mask=hedges)
    return image.reduce(2)


def blueprint():
    image = ringed(6, seed=4, pitch=180, pen=21, ink="#eaf4ff", paper="#1f56a8")
    return image.convert("RGB").reduce(3)


def neon():
    tubes = lined(square_maze(20, seed=3), 120, 19, 120, "white", "black").convert("L").reduce(3)
    slope = Image.linear_gradient("L").resize(tubes.size)
    colours = ImageOps.colorize(slope, "#3ee6ff", "#ff5fc8", "#a98bff")
    image = Image.new("RGB", tubes.size, "#150f33")
    image.paste(colours, mask=tubes.filter(ImageFilter.BoxBlur(4)).point(lambda v: v // 60 * 18))
    image.paste(colours, mask=tubes)
    return image


if __name__ == "__main__":
    for number, draw in enumerate((garden, blueprint, neon), 1):
        picture = draw().quantize(48 if draw is neon else 16, dither=Image.Dither.NONE)
        picture.save(LEVELS / f"trail-{number}.png", optimize=True)
