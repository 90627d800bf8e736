"""A maze as the pawn knows it: square cells, with a wall or an opening between each two.

A board is made from a plan, and turned back into one to be drawn. A plan has rows and columns for
its thin walls too:

    # # # # #
    # . . . #        (0, 0)  (1, 0)
    # # # . #
    # . . . #        (0, 1)  (1, 1)
    # # # # #
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import floor
from typing import Any, NamedTuple

from pyengine.errors import InputError, Message
from pyengine.geometry.vector import Vector, subtract
from pyengine.lessons.pawn.floor import BARE_FLOOR, Floor
from pyengine.level.cell_set import Cell
from pyengine.level.document import level_bytes
from pyengine.level.item_kinds import COIN, KEY, ItemRole
from pyengine.level.level import Level
from pyengine.level.plan import CORRIDOR, THIN_WALL, Plan, level_from_plan

MAX_SIDE = 30  # cells

COMPASS = ("north", "west", "south", "east")  # a heading is the number of left turns from north
STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))


def beside(cell: Cell, heading: int) -> Cell:
    right, down = STEPS[heading % 4]
    return cell[0] + right, cell[1] + down


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > MAX_SIDE:
        raise InputError(
            "this maze is {columns:,} cells by {rows:,}. Keep each side within {most}.",
            columns=columns,
            rows=rows,
            most=MAX_SIDE,
        )


class MazeBoard(NamedTuple):
    ways: dict[Cell, list[int]]  # for each cell that can be reached, the headings that are open
    start: Cell
    heading: int
    finish: Cell | None
    keys: frozenset[Cell] = frozenset()
    coins: frozenset[Cell] = frozenset()
    signs: Mapping[Cell, str] = {}

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return max(x for x, _ in self.ways) + 1, max(y for _, y in self.ways) + 1

    def is_open(self, cell: Cell, heading: int) -> bool:
        return heading % 4 in self.ways.get(cell, ())

    def in_order(self) -> "MazeBoard":
        """So that two equal boards give the same data, however they were made."""
        ways = {cell: sorted(self.ways[cell]) for cell in sorted(self.ways)}
        return self._replace(ways=ways, heading=self.heading % 4)

    def as_data(self) -> list[Any]:
        """Stored passes have a checksum of this, so a board with no signs adds nothing for them."""
        ways, items = list(self.ways.items()), (sorted(self.keys), sorted(self.coins))
        data = [ways, self.start, self.heading, self.finish or (), *items]
        return data + sorted(self.signs.items())

    @staticmethod
    def from_data(data: list[Any]) -> "MazeBoard":
        ways, start, heading, finish, keys, coins, *signs = data
        return MazeBoard(
            {tuple(cell): headings for cell, headings in ways},
            tuple(start),
            heading,
            tuple(finish) or None,
            frozenset(map(tuple, keys)),
            frozenset(map(tuple, coins)),
            {tuple(cell): text for cell, text in signs},
        )


class GridLevel(NamedTuple):
    """A level, and where a board's cells are in it."""

    level: Level
    origin: Vector  # the eye's place in cell (0, 0)
    cell_size: float  # px from one cell to the next

    def place(self, column: float, row: float) -> Vector:
        x, y, z = self.origin
        return x + column * self.cell_size, y, z + row * self.cell_size

    def cell_of(self, point: Vector) -> Cell:
        x, _, z = subtract(point, self.origin)
        return floor(x / self.cell_size + 0.5), floor(z / self.cell_size + 0.5)


@dataclass(frozen=True)
class LessonMaze:
    """A board, and the level that shows it in first person."""

    board: MazeBoard
    own_level: GridLevel | None = None  # if the lesson brings one
    wanted: Floor = BARE_FLOOR  # what the floor should hold at the end

    @cached_property
    def grid_level(self) -> GridLevel:
        """Built when first shown, since most of a lesson's mazes never are."""
        if self.own_level:
            return self.own_level
        level = Level.parse(level_bytes(level_from_plan(plan_from_board(self.board), "")), "maze")
        column, row = self.board.start
        from_start = GridLevel(level, level.start.position, CORRIDOR + THIN_WALL)
        return from_start._replace(origin=from_start.place(-column, -row))


def board_from_plan(plan: Plan) -> MazeBoard:
    """The pawn starts facing the first way that is open, trying east first."""
    columns = [x for x, width in enumerate(plan.widths) if width == CORRIDOR]
    rows = [y for y, depth in enumerate(plan.depths) if depth == CORRIDOR]

    def is_clear(here: Cell, there: Cell) -> bool:
        (left, right), (top, bottom) = map(sorted, zip(here, there, strict=True))
        if min(left, top) < 0 or right >= len(columns) or bottom >= len(rows):
            return False
        lines = plan.walls[rows[top] : rows[bottom] + 1]
        return not any(any(line[columns[left] : columns[right] + 1]) for line in lines)

    def place(cell: Cell) -> Cell:
        return columns.index(cell[0]), rows.index(cell[1])

    def cells_of(role: ItemRole) -> frozenset[Cell]:
        kinds = [kind for kind in plan.items if kind.role is role]
        return frozenset(place(cell) for kind in kinds for cell in plan.items[kind])

    start = place(plan.start)
    ways = explore(start, is_clear)
    heading = max(ways[start], default=0)
    keys, coins = cells_of(ItemRole.KEY), cells_of(ItemRole.SCORE)
    return normalise_board(MazeBoard(ways, start, heading, place(plan.finish), keys, coins))


def explore(start: Cell, is_clear: Callable[[Cell, Cell], bool]) -> dict[Cell, list[int]]:
    """Flood fill, to find a board's ways. `is_clear` tells whether a step is possible."""
    ways: dict[Cell, list[int]] = {}
    waiting = [start]
    while waiting:
        cell = waiting.pop()
        if cell not in ways:
            ways[cell] = [way for way in range(4) if is_clear(cell, beside(cell, way))]
            waiting += [beside(cell, way) for way in ways[cell]]
    return ways


def corner(board: MazeBoard) -> Cell:
    return min(x for x, _ in board.ways), min(y for _, y in board.ways)


def normalise_board(board: MazeBoard) -> MazeBoard:
    """Move a board so that its cells count from (0, 0), and check that it can be played."""
    assert board.finish
    for what, cells in (
        (Message("the finish"), {board.finish}),
        (Message("a key"), board.keys),
        (Message("a coin"), board.coins),
    ):
        if not board.ways.keys() >= cells:
            raise InputError(
                "the pawn cannot walk to {what} from the start. Open a way to it.", what=what
            )
    left, top = corner(board)

    def moved(cell: Cell) -> Cell:
        return cell[0] - left, cell[1] - top

    ways = {moved(cell): headings for cell, headings in board.ways.items()}
    keys, coins = (frozenset(map(moved, cells)) for cells in (board.keys, board.coins))
    board = MazeBoard(ways, moved(board.start), board.heading, moved(board.finish), keys, coins)
    check_size(*board.size)
    return board


def plan_from_board(board: MazeBoard) -> Plan:
    (columns, rows), ground = board.size, ground_of(board)
    widths = [THIN_WALL, CORRIDOR] * columns + [THIN_WALL]
    depths = [THIN_WALL, CORRIDOR] * rows + [THIN_WALL]
    walls = [bytes((x, y) not in ground for x in range(len(widths))) for y in range(len(depths))]
    keys, coins = (list(map(_on_plan, sorted(cells))) for cells in (board.keys, board.coins))
    start, finish = _on_plan(board.start), _on_plan(board.finish or board.start)
    return Plan(walls, widths, depths, start, finish, {KEY: keys, COIN: coins})


def ground_of(board: MazeBoard) -> set[Cell]:
    """The open cells of its plan. A post with no wall to hold is left out."""
    columns, rows = board.size
    ground = set(map(_on_plan, board.ways))
    ground |= {beside(_on_plan(cell), way) for cell, ways in board.ways.items() for way in ways}
    posts = product(range(0, 2 * columns, 2), range(0, 2 * rows, 2))
    return ground | {post for post in posts if all(beside(post, n) in ground for n in range(4))}


def _on_plan(cell: Cell) -> Cell:
    return 2 * cell[0] + 1, 2 * cell[1] + 1
