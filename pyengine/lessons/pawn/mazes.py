"""Reads a lesson's "level": drawings, sizes with seeds, and levels from the editor."""

from typing import Any

from pyengine.errors import InputError, Message, quote
from pyengine.lessons.lesson import read_lines
from pyengine.lessons.pawn.board import COMPASS, LessonMaze, board_from_plan, check_size
from pyengine.lessons.pawn.cells import read_cells, read_level_maze
from pyengine.level.document import inside, level_bytes, refuse_misspellings
from pyengine.level.generator import generate_plan, read_size
from pyengine.level.importers.text import plan_from_text
from pyengine.level.item_kinds import COIN, KEY
from pyengine.level.level import Level

MAX_MAZES = 20


def read_mazes(level: object) -> list[LessonMaze]:
    if not level:
        raise InputError('"level" is missing. Add one, like {"size": "5x5", "seeds": [1, 2, 3]}.')
    entries = level if isinstance(level, list) else [level]
    mazes: list[LessonMaze] = []
    for count, entry in enumerate(entries, start=1):
        with inside(Message("level {count}", count=count) if len(entries) > 1 else "level"):
            mazes += _read_entry(entry)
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
    refuse_misspellings(fields, ("drawing", "facing"))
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
    refuse_misspellings(fields, ("size", "seeds", "loops", "keys", "coins"))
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


def read_boolean(fields: dict[str, Any], name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise InputError(
            '"{name}" is {value}. Write true or false, without quotes.',
            name=name,
            value=quote(value),
        )
    return value
