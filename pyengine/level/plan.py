"""A maze as a grid of cells seen from above, and how it becomes a level.

The generator, text mazes and maze pictures each make a `Plan`. `level_from_plan` builds only the
faces between wall and open ground, and merges those in one line into one rectangle:

    # # # # #
    # . . . #        ┌─────┐
    # # # . #        └───┐ │      six rectangles, which meet only at their ends
    # # # . #            └─┘
    # # # # #
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, groupby, islice, pairwise
from math import floor
from operator import sub
from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.level.cell_set import Cell, CellSet
from pyengine.level.item_kinds import FINISH, ITEM_KINDS, ItemKind
from pyengine.level.level import MAX_RECTANGLES, MAX_TITLE, item_lists

Row = list[Any]  # [x, y, z, rx, ry, rz, width, height, paint]

FLOOR_Y = 100  # px; y is down
WALL_HEIGHT = 200  # px; too high to jump
STANDING_Y = 50  # px; the centre of the pawn, and of an item
ITEM_SIZE = 50  # px
CORRIDOR, THIN_WALL = 200, 50  # px across, for plans that have no sizes of their own

WALL, FLOOR = "#F0C0FF", "#EEEEEE"

HEADINGS = {0: (0, -1), 90: (-1, 0), 180: (0, 1), -90: (1, 0)}  # ry, and the step that it faces


class Plan(NamedTuple):
    """The code that makes one must ensure that the pawn fits its corridors and cannot leave it."""

    walls: Sequence[bytes]  # a row of cells each, from the top: 1 for wall, 0 for open
    widths: Sequence[float]  # of each column, in px of the world; it runs along x
    depths: Sequence[float]  # of each row; it runs along z
    start: Cell
    finish: Cell
    items: Mapping[ItemKind, Sequence[Cell]] = {}  # all but the finish

    @property
    def ground(self) -> CellSet:
        return CellSet.whole_grid(len(self.widths), len(self.depths)) - CellSet.of_rows(self.walls)


def neighbours(cell: Cell, reach: int = 1) -> list[Cell]:
    """The four cells that are `reach` cells up, left, right and down."""
    column, row = cell
    return [
        (column, row - reach),
        (column - reach, row),
        (column + reach, row),
        (column, row + reach),
    ]


def farthest(steps: dict[Cell, int]) -> Cell:
    """The cell with the most steps in a result of `flood_fill`."""
    return max(steps, key=steps.__getitem__)


def reading_order(cell: Cell) -> tuple[int, int]:
    """A sort key: row by row from the top, and from the left within a row."""
    return cell[1], cell[0]


def level_from_plan(plan: Plan, title: str) -> dict[str, Any]:
    """A level's document, centred on the origin. Whatever lies beyond the plan counts as wall."""
    xs, zs = _edges(plan.widths), _edges(plan.depths)
    ground = [_middle(xs[0], xs[-1]), FLOOR_Y, _middle(zs[0], zs[-1]), 90, 0, 0]
    ground_row = [*ground, xs[-1] - xs[0], zs[-1] - zs[0], FLOOR]
    rows = [ground_row, *islice(_wall_rows(plan, xs, zs), MAX_RECTANGLES)]
    if len(rows) > MAX_RECTANGLES:
        raise InputError(
            "this maze needs more than {most:,} rectangles, which is the most that a level "
            "holds. Use a smaller maze: about 100 by 100 corridors will fit.",
            most=MAX_RECTANGLES,
        )

    def place(cell: Cell) -> list[float]:
        column, row = cell
        return [_middle(xs[column], xs[column + 1]), STANDING_Y, _middle(zs[row], zs[row + 1])]

    def item_rows(kind: ItemKind) -> list[Row]:
        cells = [plan.finish] if kind is FINISH else plan.items.get(kind, ())
        return [[*place(cell), 0, 0, 0, ITEM_SIZE, ITEM_SIZE, kind.colour] for cell in cells]

    return {
        "format": 1,
        "title": title[:MAX_TITLE],
        "start": [*place(plan.start), 0, max(HEADINGS, key=lambda ry: _view_distance(plan, ry))],
        "map": rows,
        **item_lists({kind: item_rows(kind) for kind in ITEM_KINDS}),
    }


def _edges(sizes: Sequence[float]) -> list[int]:
    """Where each column or row begins, and the last ends. Whole pixels keep corners exact."""
    edges = [floor(edge) for edge in accumulate(sizes, initial=0.5)]
    return [edge - edges[-1] // 2 for edge in edges]


def _middle(low: int, high: int) -> float:
    """An int where possible, so that the file says 100 and not 100.0."""
    return (low + high) / 2 if (low + high) % 2 else (low + high) // 2


def _wall_rows(plan: Plan, xs: list[int], zs: list[int]) -> Iterator[Row]:
    """Each wall has its front towards the open ground, as in the tutorial."""
    y = FLOOR_Y - WALL_HEIGHT // 2
    for middle, z, length, side in _merged_faces(plan.walls, xs, zs):
        yield [middle, y, z, 0, 0 if side > 0 else 180, 0, length, WALL_HEIGHT, WALL]
    for middle, x, length, side in _merged_faces(zip(*plan.walls, strict=True), zs, xs):
        yield [x, y, middle, 0, 90 * side, 0, length, WALL_HEIGHT, WALL]


def _merged_faces(
    lines: Iterable[Sequence[int]], along: list[int], across: list[int]
) -> Iterator[tuple[float, int, int, int]]:
    """Run-length encoding of the faces between each line of cells and the next.

    Gives the middle, place, length and open side (1 or -1) of each run.

    A face ends where the open ground changes sides. Otherwise two faces would cross where walls
    touch corner to corner, and Firefox draws crossing rectangles in the wrong order.
    """
    beyond = [[1] * (len(along) - 1)]
    for place, (before, after) in zip(across, pairwise(chain(beyond, lines, beyond)), strict=True):
        first = 0
        for side, cells in groupby(map(sub, before, after)):
            last = first + len(list(cells))
            if side and along[last] > along[first]:
                yield _middle(along[first], along[last]), place, along[last] - along[first], side
            first = last


def _view_distance(plan: Plan, ry: int) -> float:
    """How far one can see from the start in this direction, in px."""
    right, down = HEADINGS[ry]
    column, row = plan.start[0] + right, plan.start[1] + down
    seen = 0.0
    while 0 <= row < len(plan.depths) and 0 <= column < len(plan.widths):
        if plan.walls[row][column]:
            break
        seen += plan.widths[column] if right else plan.depths[row]
        column, row = column + right, row + down
    return seen
