"""A board as a low model that floats in the sky. A cell is one unit across, and the floor is y = 0.

All walls are of one height, and too low to hide the middle of a cell. So nothing needs sorting:
we paint the floor, then the walls' sides, then their tops, and the pawn over everything.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, product

from pyengine.geometry.vector import Vector, add, advance, subtract
from pyengine.lessons.pawn.board import Board
from pyengine.lessons.pawn.plans import ground_of
from pyengine.level.plan import Cell
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import packed, rgb
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.projection import Projection

TILT, TURN = 60, 7  # degrees; we see the south and east sides of things
HALF_WALL = 0.08
HEIGHT = 0.27  # of the walls
PLINTH = 0.22
HEADROOM = 1.0  # for the pawn and the flag
LARGEST_CELL = 170  # px
MARGIN, HUD = 10, 46  # px at the sides, and for the page's controls above and below

TILES = ("#faf8fd", "#dfdbed")
TOP, SOUTH, EAST = "#ecbcfc", "#b184d2", "#9169b8"
PLINTH_SOUTH, PLINTH_EAST = "#6a5aa0", "#54488a"


def lens_for(board: Board, window: Window) -> Projection:
    """It takes in the whole board, as large as the window allows."""
    columns, rows = board.size
    tilted = Projection.orthographic(Camera((0, 0, 0), TILT, TURN), window, 1)
    floor = product((-0.6, columns - 0.4), (-HEIGHT, PLINTH), (-0.6, rows - 0.4))
    xs, ys, _ = zip(*map(tilted.to_view, [*floor, (0, -HEADROOM, 0)]), strict=True)
    width, height = window.width - 2 * MARGIN, window.height - 2 * HUD
    zoom = max(1, min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys)), LARGEST_CELL))
    middle = advance((0, 0, 0), tilted.right, (min(xs) + max(xs)) / 2)
    middle = advance(middle, tilted.down, (min(ys) + max(ys)) / 2)
    return Projection.orthographic(Camera(middle, TILT, TURN), window, zoom)


def paint_slab(
    painter: Painter, corner: Vector, one: Vector, other: Vector, colour: str, opacity: float = 1
) -> None:
    """A parallelogram, from a corner and its two edges. It takes one div, and so has no seam."""
    projection = painter.projection
    for point in (corner, add(corner, one), add(corner, other)):
        painter.numbers += projection.project(projection.to_view(point))
    painter.numbers += (packed(rgb(colour)), -opacity)


def paint_tabletop(painter: Painter, board: Board) -> None:
    """It works on the board's plan, where walls and posts have cells of their own."""
    ground = ground_of(board)
    around = list(product((-1, 0, 1), repeat=2))
    walls = {(x + right, y + down) for x, y in ground for right, down in around} - ground

    _paint_sides(painter, walls | ground, PLINTH, PLINTH_SOUTH, PLINTH_EAST)
    for corner, across, along in _strips(walls | ground, 0):
        paint_slab(painter, corner, across, along, TILES[0])
    for x, y in board.ways:
        if (x + y) % 2:
            paint_slab(painter, (x - 0.5, 0, y - 0.5), (1, 0, 0), (0, 0, 1), TILES[1])
    _paint_sides(painter, walls, -HEIGHT, SOUTH, EAST)
    for corner, across, along in _strips(walls, -HEIGHT):
        paint_slab(painter, corner, across, along, TOP)


def _paint_sides(painter: Painter, solid: set[Cell], height: float, south: str, east: str) -> None:
    up = (0, height, 0)
    for x, first, last in _runs((x, y) for x, y in solid if (x + 1, y) not in solid):
        corner = (_edge(x + 1), 0, _edge(first))
        paint_slab(painter, corner, (0, 0, _edge(last + 1) - _edge(first)), up, east)
    for y, first, last in _runs((y, x) for x, y in solid if (x, y + 1) not in solid):
        corner = (_edge(first), 0, _edge(y + 1))
        paint_slab(painter, corner, (_edge(last + 1) - _edge(first), 0, 0), up, south)


def _strips(solid: set[Cell], y: float) -> Iterator[tuple[Vector, Vector, Vector]]:
    """Level strips that cover these cells. They run both ways and overlap, which hides seams."""
    spans = [(first, last, row, row) for row, first, last in _runs((b, a) for a, b in solid)]
    spans += [(column, column, first, last) for column, first, last in _runs(solid)]
    for left, right, top, bottom in spans:
        if (left, top) != (right, bottom):
            corner = (_edge(left), y, _edge(top))
            width, _, depth = subtract((_edge(right + 1), y, _edge(bottom + 1)), corner)
            yield corner, (width, 0, 0), (0, 0, depth)


def _runs(pairs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """(7, 1), (7, 2) and (7, 3) make the run (7, 1, 3)."""
    numbered = enumerate(sorted(pairs))
    for (line, _), run in groupby(numbered, key=lambda n: (n[1][0], n[1][1] - n[0])):
        places = [place for _, (_, place) in run]
        yield line, places[0], places[-1]


def _edge(line: int) -> float:
    """Where a column or row of the plan begins. The even ones are walls."""
    return line // 2 - 0.5 + (HALF_WALL if line % 2 else -HALF_WALL)
