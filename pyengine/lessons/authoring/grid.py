"""A form's maze as a picture of squares, and what tapping a square does."""

from contextlib import suppress
from typing import Any

from pyengine.errors import InputError
from pyengine.lessons.authoring.mazes import block_lines, board_of, first_square
from pyengine.lessons.authoring.problems import Form
from pyengine.lessons.pawn.board import COMPASS, MazeBoard, check_size
from pyengine.lessons.pawn.floor import colour_code
from pyengine.lessons.pawn.mazes import read_floor
from pyengine.level.cell_set import Cell

LETTERS = {"wall": "#", "start": "S", "finish": "G", "coin": "C", "key": "K"}
THINGS = {letter: thing for thing, letter in LETTERS.items()}
FREE = "."

Squares = dict[Cell, dict[str, Any]]  # see Square in web/js/lesson-editor/types.js


def picture(maze: Form, floor: object) -> dict[str, Any]:
    """Blocks are drawn even while they make no maze, so that more taps can mend them."""
    lines, board = block_lines(maze), None
    with suppress(InputError):
        board = board_of(maze)
    squares = _block_squares(lines) if lines else _board_squares(board) if board else {}
    if board:
        _add_board(squares, board, first_square(maze, board), floor)
    for (x, y), square in squares.items():
        square["sign"] = maze["signs"].get(f"{x},{y}", "")
        if square["thing"] == "start":
            square.setdefault("facing", maze["facing"] or "east")
        if square["thing"] == "finish" and not maze["finish"]:
            square["thing"] = ""
    columns, rows = (n + 1 for n in max(squares, default=(-1, -1)))
    in_rows = [[squares[x, y] for x in range(columns)] for y in range(rows)]
    return {"rows": in_rows, "isBlocks": bool(lines)}


def _block_squares(lines: list[str]) -> Squares:
    with suppress(InputError):
        check_size(len(lines[0]) - 2, len(lines) - 2)
        return {
            (x, y): {"thing": THINGS.get(letter, "")}
            for y, line in enumerate(lines)
            for x, letter in enumerate(line)
        }
    return {}


def _board_squares(board: MazeBoard) -> Squares:
    columns, rows = board.size
    squares: Squares = {(x, y): {"thing": "wall"} for x in range(columns) for y in range(rows)}
    things = dict.fromkeys(board.coins, "coin") | dict.fromkeys(board.keys, "key")
    for cell, ways in board.ways.items():
        closed = [side for heading, side in enumerate(COMPASS) if heading not in ways]
        squares[cell] = {"thing": things.get(cell, ""), "closed": closed}
    return squares


def _add_board(squares: Squares, board: MazeBoard, first: Cell, floor: object) -> None:
    def square(cell: Cell) -> dict[str, Any]:
        return squares.get((first[0] + cell[0], first[1] + cell[1]), {})

    if board.finish:
        square(board.finish)["thing"] = "finish"
    square(board.start).update(thing="start", facing=COMPASS[board.heading % 4])
    with suppress(InputError):  # it was filled in for other walls
        for cell, tile in read_floor(floor or [], board).items():
            square(cell).update(colour=colour_code(tile.colour), blocks=tile.blocks)


def tapped(maze: Form, square: Cell, tool: str, sign: str = "") -> Form:
    """A second tap takes away what the first has put there. On the start, it turns the pawn."""
    (x, y), lines = square, block_lines(maze)
    name, signs = f"{x},{y}", dict(maze["signs"])
    if tool == "sign":
        is_wall = lines and lines[y][x] == LETTERS["wall"]
        if signs.pop(name, "") != sign and sign and not is_wall:
            signs[name] = sign
        return maze | {"signs": signs}

    old, new = lines[y][x], LETTERS[tool]
    if old == LETTERS["start"]:
        return _turned(maze) if new == old else maze
    if tool == "finish":
        maze = maze | {"finish": not (old == new and maze["finish"])}
    if tool in ("start", "finish"):
        lines = [line.replace(new, FREE) for line in lines]
    if tool == "wall":
        signs.pop(name, None)
    lines[y] = lines[y][:x] + (FREE if old == new else new) + lines[y][x + 1 :]
    return maze | {"drawing": "\n".join(lines), "signs": signs}


def _turned(maze: Form) -> Form:
    heading = COMPASS.index(maze["facing"] or "east")
    with suppress(InputError):
        heading = board_of(maze).heading
    return maze | {"facing": COMPASS[(heading - 1) % 4]}


def resized(maze: Form, columns: int, rows: int) -> Form:
    """The size is without the outer wall. The start and the finish are never cut off."""
    check_size(columns, rows)
    inner = [line[1:-1] for line in block_lines(maze)[1:-1]]
    cells = {
        (x, y): inner[y][x : x + 1] or FREE if y < len(inner) else FREE
        for y in range(rows)
        for x in range(columns)
    }
    for end in "SG":
        spare = [cell for cell, letter in cells.items() if letter not in "SG"]
        if end in "".join(inner) and end not in cells.values():
            cells[spare[-1] if spare else (0, 0)] = end if spare else "S"
    lines = ["".join(cells[x, y] for x in range(columns)) for y in range(rows)]
    drawing = [f"#{line}#" for line in ("#" * columns, *lines, "#" * columns)]
    inside = {f"{x + 1},{y + 1}" for x, y in cells}
    signs = {name: text for name, text in maze["signs"].items() if name in inside}
    return maze | {"drawing": "\n".join(drawing), "signs": signs}
