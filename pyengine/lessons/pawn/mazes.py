"""Reads a lesson's mazes: drawings, sizes with seeds and levels, with their signs and floors."""

import re
from dataclasses import replace
from typing import Any

from pyengine.errors import InputError, Message, quote
from pyengine.lessons.lesson import read_lines
from pyengine.lessons.pawn.board import COMPASS, LessonMaze, MazeBoard, board_from_plan, check_size
from pyengine.lessons.pawn.cells import read_cells, read_level_maze
from pyengine.lessons.pawn.floor import MAX_BLOCKS, Floor, Tile
from pyengine.level.cell_set import Cell
from pyengine.level.document import inside, level_bytes, refuse_misspellings
from pyengine.level.generator import generate_plan, read_size
from pyengine.level.importers.text import plan_from_text
from pyengine.level.item_kinds import COIN, KEY
from pyengine.level.level import Level
from pyengine.scene.colour import rgb

MAX_MAZES = 20
LONGEST_SIGN = 200  # characters


def read_mazes(level: object) -> list[LessonMaze]:
    if not level:
        raise InputError('"level" is missing. Add one, like {"size": "5x5", "seeds": [1, 2, 3]}.')
    entries = level if isinstance(level, list) else [level]
    mazes: list[LessonMaze] = []
    for count, entry in enumerate(entries, start=1):
        with inside(Message("level {count}", count=count) if len(entries) > 1 else "level"):
            mazes += [_with_signs_and_finish(maze, entry) for maze in _read_entry(entry)]
        if len(mazes) > MAX_MAZES:
            raise InputError("there are more than {most} mazes. Leave some out.", most=MAX_MAZES)
    return mazes


def _read_entry(entry: Any) -> list[LessonMaze]:
    match entry:
        case {"drawing": _}:
            return [_drawn(entry)]
        case {"size": _}:
            return _generated(entry)
        case {"map": [str(), *_]}:
            raise InputError('"map" holds a level\'s rectangles. For text, write "drawing".')
        case {"map": _}:
            level = Level.parse(level_bytes({"format": 1, **entry}), Message("its map"))
            return [read_level_maze(level, read_cells(entry))]
    raise InputError(
        'this is {value}. Write {"drawing": [...]}, {"size": "5x5", "seeds": [...]}, or a level '
        "from the editor.",
        value=quote(entry),
    )


def _drawn(fields: dict[str, Any]) -> LessonMaze:
    refuse_misspellings(fields, ("drawing", "facing", "signs", "finish"))
    drawing = read_lines(fields["drawing"], '"drawing"')
    with inside("drawing"):
        board = board_from_plan(plan_from_text(drawing, notes=[]))
    facing = str(fields.get("facing", COMPASS[board.heading])).strip().lower()
    if facing not in COMPASS:
        raise InputError(
            '"facing" is {value}. Choose from: {choices}.',
            value=quote(facing),
            choices=", ".join(COMPASS),
        )
    return LessonMaze(board._replace(heading=COMPASS.index(facing)))


def _generated(fields: dict[str, Any]) -> list[LessonMaze]:
    refuse_misspellings(fields, ("size", "seeds", "loops", "keys", "coins", "signs", "finish"))
    columns, rows = read_size(str(fields["size"]))
    check_size(columns, rows)
    seeds = fields.get("seeds", [1])
    if not (seeds and isinstance(seeds, list) and all(type(seed) is int for seed in seeds)):
        raise InputError(
            '"seeds" is {value}. Write whole numbers, like [1, 2, 3].', value=quote(seeds)
        )
    loops, keys, coins = (read_boolean(fields, name) for name in ("loops", "keys", "coins"))
    plans = [generate_plan(columns, rows, seed, loops) for seed in seeds[: MAX_MAZES + 1]]
    kinds = [kind for kind, is_wanted in ((KEY, keys), (COIN, coins)) if is_wanted]
    plans = [plan._replace(items={kind: plan.items[kind] for kind in kinds}) for plan in plans]
    return [LessonMaze(board_from_plan(plan)) for plan in plans]


def _with_signs_and_finish(maze: LessonMaze, fields: Any) -> LessonMaze:
    """In a whole level, "finish" is the level's own field."""
    with inside("signs"):
        cells = _read_cells(fields.get("signs", []), maze.board)
        if any(len(text) > LONGEST_SIGN for text in cells.values()):
            raise InputError(
                "{name} is longer than {most:,} characters. Shorten it.",
                name=Message("a sign"),
                most=LONGEST_SIGN,
            )
    has_finish = "map" in fields or "finish" not in fields or read_boolean(fields, "finish")
    finish = maze.board.finish if has_finish else None
    return replace(maze, board=maze.board._replace(signs=cells, finish=finish))


def read_floor(rows: object, board: MazeBoard) -> Floor:
    """What a floor should hold at the end."""
    return Floor.of((cell, _read_tile(text)) for cell, text in _read_cells(rows, board).items())


def _read_tile(text: str) -> Tile:
    """A colour, a number of blocks, or both."""
    both = re.fullmatch(r"(?:(.*) )?([0-9]{1,9})", text.strip())
    colour, blocks = (both[1] or "", int(both[2])) if both else (text, 0)
    if colour := colour.strip().lower():
        rgb(colour)  # raises an error if it is no colour
    if blocks > MAX_BLOCKS:
        raise InputError("a tower has {most} blocks at most. Make it lower.", most=MAX_BLOCKS)
    return Tile(colour, blocks)


def _read_cells(rows: object, board: MazeBoard) -> dict[Cell, str]:
    """The texts in a table of rows and columns. An empty one is left out."""
    if not (isinstance(rows, list) and all(map(_is_row, rows))):
        raise InputError(
            'this is {value}. Write a list of rows, like [["red", "", 3], ["", "blue"]].',
            value=quote(rows),
        )
    cells = {
        (x, y): str(text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
        if text not in ("", None)
    }
    if outside := cells.keys() - board.ways.keys():
        raise InputError(
            "the pawn cannot walk to the cell {cell}. Count cells from (0, 0) at the top left, "
            "without the outer wall.",
            cell=str(min(outside)),
        )
    return cells


def _is_row(row: object) -> bool:
    return isinstance(row, list) and all(type(each) in (str, int, type(None)) for each in row)


def read_boolean(fields: dict[str, Any], name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise InputError(
            '"{name}" is {value}. Write true or false, without quotes.',
            name=name,
            value=quote(value),
        )
    return value
