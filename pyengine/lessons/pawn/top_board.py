"""The maze as a low model, for the view from above. Lengths are in cells; the floor is at y = 0."""

from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

from pyengine.geometry.vector import Vector, add, advance, subtract
from pyengine.lessons.pawn.board import MazeBoard, ground_of
from pyengine.level.cell_set import Cell
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import ColourLike, packed, rgb
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.projection import Projection

HALF_WALL = 0.08  # cells
BASE = 0.22  # cells; the thickness of the board under the floor
HEADROOM = 1.0  # cells; for the pawn and the flag
LARGEST_CELL = 170  # px
MARGIN, HUD = 10, 46  # px at the sides, and for the page's controls above and below

TILES = ("#faf8fd", "#dfdbed")
TOP, SOUTH, EAST = "#ecbcfc", "#b184d2", "#9169b8"
BASE_SOUTH, BASE_EAST = "#6a5aa0", "#54488a"


class Viewpoint(NamedTuple):
    tilt: float  # degrees
    turn: float  # degrees; we see the south and east sides of things
    wall_height: float  # cells; too low to hide what stands in a cell


STEEP = Viewpoint(60, 7, 0.27)
LOW = Viewpoint(34, 9, 0.06)  # it shows how high towers are


def projection_for(
    board: MazeBoard, window: Window, viewpoint: Viewpoint = STEEP, towers: Iterable[Vector] = ()
) -> Projection:
    """It shows the whole board and the tops of these towers, as large as the window allows."""
    tops = [add(top, (0, -HEADROOM, 0)) for top in ((0, 0, 0), *towers)]
    (columns, rows), (tilt, turn, height) = board.size, viewpoint
    tilted = Projection.orthographic(Camera((0, 0, 0), tilt, turn), window, 1)
    floor = product((-0.6, columns - 0.4), (-height, BASE), (-0.6, rows - 0.4))
    xs, ys, _ = zip(*map(tilted.to_view, [*floor, *tops]), strict=True)
    width, height = window.width - 2 * MARGIN, window.height - 2 * HUD
    zoom = max(1, min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys)), LARGEST_CELL))
    middle = advance((0, 0, 0), tilted.right, (min(xs) + max(xs)) / 2)
    middle = advance(middle, tilted.down, (min(ys) + max(ys)) / 2)
    return Projection.orthographic(Camera(middle, tilt, turn), window, zoom)


def paint_parallelogram(
    painter: Painter,
    corner: Vector,
    one: Vector,
    other: Vector,
    colour: ColourLike,
    opacity: float = 1,
) -> None:
    """A parallelogram, from a corner and its two edges. It takes one div, and so has no seam."""
    projection = painter.projection
    for point in (corner, add(corner, one), add(corner, other)):
        painter.numbers += projection.project(projection.to_view(point))
    painter.numbers += (packed(rgb(colour) if isinstance(colour, str) else colour), -opacity)


def paint_ground(painter: Painter, board: MazeBoard) -> None:
    solid = _walls_of(board) | ground_of(board)
    _paint_sides(painter, solid, BASE, BASE_SOUTH, BASE_EAST)
    for corner, across, along in _strips(solid, 0):
        paint_parallelogram(painter, corner, across, along, TILES[0])
    for x, y in board.ways:
        if (x + y) % 2:
            paint_parallelogram(painter, (x - 0.5, 0, y - 0.5), (1, 0, 0), (0, 0, 1), TILES[1])


def paint_walls(painter: Painter, board: MazeBoard, height: float) -> None:
    walls = _walls_of(board)
    _paint_sides(painter, walls, -height, SOUTH, EAST)
    for corner, across, along in _strips(walls, -height):
        paint_parallelogram(painter, corner, across, along, TOP)


def _walls_of(board: MazeBoard) -> set[Cell]:
    """On the board's plan, where walls and posts have cells of their own."""
    ground, around = ground_of(board), list(product((-1, 0, 1), repeat=2))
    return {(x + right, y + down) for x, y in ground for right, down in around} - ground


def _paint_sides(painter: Painter, solid: set[Cell], height: float, south: str, east: str) -> None:
    up = (0, height, 0)
    for x, first, last in _runs((x, y) for x, y in solid if (x + 1, y) not in solid):
        corner = (_edge(x + 1), 0, _edge(first))
        paint_parallelogram(painter, corner, (0, 0, _edge(last + 1) - _edge(first)), up, east)
    for y, first, last in _runs((y, x) for x, y in solid if (x, y + 1) not in solid):
        corner = (_edge(first), 0, _edge(y + 1))
        paint_parallelogram(painter, corner, (_edge(last + 1) - _edge(first), 0, 0), up, south)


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
