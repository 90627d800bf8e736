"""From a plan to a board and back. A plan has rows and columns for its thin walls too.

# # # # #
# . . . #        (0, 0)  (1, 0)
# # # . #
# . . . #        (0, 1)  (1, 1)
# # # # #
"""

from collections.abc import Callable
from itertools import product

from pyengine.errors import InputError
from pyengine.lessons.pawn.board import Board, beside, check_size
from pyengine.level.plan import CORRIDOR, THIN_WALL, Cell, Plan


def board_from_plan(plan: Plan) -> Board:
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

    start = place(plan.start)
    ways = explore(start, is_clear)
    heading = max(ways[start], default=0)
    keys, coins = (frozenset(map(place, cells)) for cells in (plan.keys, plan.coins))
    return settle(Board(ways, start, heading, place(plan.finish), keys, coins))


def explore(start: Cell, is_clear: Callable[[Cell, Cell], bool]) -> dict[Cell, list[int]]:
    """A board's ways. `is_clear` tells whether the pawn can step from one cell to the next."""
    ways: dict[Cell, list[int]] = {}
    waiting = [start]
    while waiting:
        cell = waiting.pop()
        if cell not in ways:
            ways[cell] = [way for way in range(4) if is_clear(cell, beside(cell, way))]
            waiting += [beside(cell, way) for way in ways[cell]]
    return ways


def corner(board: Board) -> Cell:
    return min(x for x, _ in board.ways), min(y for _, y in board.ways)


def settle(board: Board) -> Board:
    """Move a board so that its cells count from (0, 0), and see that it can be played."""
    for what, cells in (
        ("the finish", {board.finish}),
        ("a key", board.keys),
        ("a coin", board.coins),
    ):
        if not board.ways.keys() >= cells:
            raise InputError(f"the pawn cannot walk to {what} from the start. Open a way to it.")
    left, top = corner(board)

    def moved(cell: Cell) -> Cell:
        return cell[0] - left, cell[1] - top

    ways = {moved(cell): headings for cell, headings in board.ways.items()}
    keys, coins = (frozenset(map(moved, cells)) for cells in (board.keys, board.coins))
    board = Board(ways, moved(board.start), board.heading, moved(board.finish), keys, coins)
    check_size(*board.size)
    return board


def plan_from_board(board: Board) -> Plan:
    (columns, rows), ground = board.size, ground_of(board)
    widths = [THIN_WALL, CORRIDOR] * columns + [THIN_WALL]
    depths = [THIN_WALL, CORRIDOR] * rows + [THIN_WALL]
    walls = [bytes((x, y) not in ground for x in range(len(widths))) for y in range(len(depths))]
    keys, coins = (list(map(_on_plan, sorted(cells))) for cells in (board.keys, board.coins))
    return Plan(walls, widths, depths, _on_plan(board.start), _on_plan(board.finish), keys, coins)


def ground_of(board: Board) -> set[Cell]:
    """The open cells of its plan. A post with no wall to hold is left out."""
    columns, rows = board.size
    ground = set(map(_on_plan, board.ways))
    ground |= {beside(_on_plan(cell), way) for cell, ways in board.ways.items() for way in ways}
    posts = product(range(0, 2 * columns, 2), range(0, 2 * rows, 2))
    return ground | {post for post in posts if all(beside(post, n) in ground for n in range(4))}


def _on_plan(cell: Cell) -> Cell:
    return 2 * cell[0] + 1, 2 * cell[1] + 1
