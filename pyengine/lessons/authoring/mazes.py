"""A lesson's mazes in a form. Each is drawn, generated, or a level from the level editor."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pyengine.errors import InputError, Message
from pyengine.lessons.authoring.problems import Form, cause_of, without
from pyengine.lessons.lesson import read_lines
from pyengine.lessons.pawn.board import MazeBoard
from pyengine.lessons.pawn.cells import Storey, guess_cells
from pyengine.lessons.pawn.mazes import MAX_MAZES, read_mazes
from pyengine.level.cell_set import Cell
from pyengine.level.document import level_bytes
from pyengine.level.generator import read_size
from pyengine.level.level import Level

# A maze's signs are kept by their square in its picture, so they stay there when a wall changes.
NO_MAZE: Form = {"signs": {}, "facing": "", "finish": True, "floor": None, "kept": {}}
NEW_MAZES: dict[str, Form] = {
    "drawn": {"drawing": "#######\n#S...G#\n#.....#\n#.....#\n#######"},
    "generated": {
        "columns": 5,
        "rows": 5,
        "seed": 1,
        "loops": False,
        "keys": False,
        "coins": False,
    },
}
SWITCHES = ("loops", "keys", "coins")  # of a generated maze
BLOCKS = re.compile(r"#{3,}(\n#[#. SGCK]*#)+")  # a drawing whose squares are its characters


def maze_forms(level: Any) -> list[Form]:
    """For a "level" that read_mazes accepts. An entry with three seeds gives three."""
    forms = []
    for entry in level if isinstance(level, list) else [level] if level else []:
        for number, maze in enumerate(read_mazes(entry)):
            form = NO_MAZE | _shape_of(entry, number) | {"finish": bool(maze.board.finish)}
            left, top = first_square(form, maze.board)
            signs = maze.board.signs.items()
            forms.append(
                form | {"signs": {f"{x + left},{y + top}": text for (x, y), text in signs}}
            )
    return forms


def _shape_of(entry: Form, number: int) -> Form:
    if "drawing" in entry:
        return {
            "drawing": read_lines(entry["drawing"], "drawing"),
            "facing": str(entry.get("facing", "")).strip().lower(),
            "kept": without(entry, "drawing", "facing", "signs", "finish"),
        }
    if "size" not in entry:
        return {"level": without(entry, "signs")}
    columns, rows = read_size(str(entry["size"]))
    return {
        "columns": columns,
        "rows": rows,
        "seed": str(entry.get("seeds", [1])[number]),  # JavaScript would round a long number
        **{name: entry.get(name, False) for name in SWITCHES},
        "kept": without(entry, "size", "seeds", *SWITCHES, "signs", "finish"),
    }


def maze_entry(maze: Form) -> Form:
    """For a lesson file."""
    try:
        board = board_of(maze)
    except InputError as error:
        what = cause_of(error).values.get("what")
        if isinstance(what, str) and block_lines(maze):  # a teacher who taps sees no lines of text
            raise _cut_off(what) from None
        raise
    left, top = first_square(maze, board)
    signs = {}
    for square, text in maze["signs"].items():
        x, y = map(int, square.split(","))
        signs[x - left, y - top] = text
    if signs.keys() - board.ways.keys():
        raise _cut_off(Message("a sign"))
    return _shape_entry(maze) | ({"signs": as_rows(signs)} if signs else {})


def _cut_off(what: str) -> InputError:
    return InputError("the pawn cannot walk to {what} from the start. Open a way to it.", what=what)


def _shape_entry(maze: Form) -> Form:
    if "level" in maze:
        return dict(maze["level"])
    entry: Form
    if "drawing" in maze:
        entry = {"drawing": maze["drawing"].strip("\n").split("\n")}
        entry |= {"facing": maze["facing"]} if maze["facing"] else {}
    else:
        entry = {"size": f"{maze['columns']}x{maze['rows']}", "seeds": [int(maze["seed"])]}
        entry |= {name: True for name in SWITCHES if maze[name]}
    return entry | ({} if maze["finish"] else {"finish": False}) | dict(maze["kept"])


def board_of(maze: Form) -> MazeBoard:
    """Without its signs."""
    return _read_board(json.dumps(_shape_entry(maze)))


@lru_cache(MAX_MAZES)
def _read_board(entry: str) -> MazeBoard:
    return read_mazes(json.loads(entry))[0].board


def block_lines(maze: Form) -> list[str]:
    """The lines of a drawing that can be changed by tapping. Empty for any other maze."""
    drawing = re.sub(r"(?m) +$", "", maze.get("drawing", "")).strip("\n").upper()
    lines: list[str] = drawing.split("\n")
    is_rectangle = len({len(line) for line in lines}) == 1 and set(lines[-1]) == {"#"}
    return lines if is_rectangle and BLOCKS.fullmatch(drawing) and drawing.count("S") == 1 else []


def first_square(maze: Form, board: MazeBoard) -> Cell:
    """Where the board's cell (0, 0) is in the maze's picture."""
    for y, line in enumerate(block_lines(maze)):
        if "S" in line:
            return line.index("S") - board.start[0], y - board.start[1]
    return 0, 0


def as_rows(texts: Mapping[Cell, str]) -> list[list[str]]:
    """As a lesson file has signs, or a floor."""
    rows: list[list[str]] = []
    for (x, y), text in sorted(texts.items()):
        rows += [[] for _ in range(y + 1 - len(rows))]
        rows[y] += [""] * (x - len(rows[y])) + [text]
    return rows


def level_with_cells(maze: Form) -> Form:
    """For the level editor, which would otherwise choose the cells afresh."""
    level = {"format": 1, **maze["level"]}
    if "cell_size" in level:
        return level
    return level | guess_cells(Storey(Level.parse(level_bytes(level), "level"))).cells.as_fields()
