"""Makes levels from the script of someone who followed the maze tutorial.

The interpreter gives the arrays in the script. Each array of rows is a *table*. Its name gives it
a role, and what is left of the name is its label:

    name                role       label
    thingsArray[1]      "coins"    ("#1",)
    forest_map2         "map"      ("forest", "2")
    levels[0].keys      "keys"     ("#0",)
    castle              ""         ("castle",)

Each map becomes a level, and the other tables go to the map with the same label.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pyengine.errors import InputError, Message, quote
from pyengine.level.importers.interpreter import Interpreter
from pyengine.level.importers.rows import RowReader, read_start
from pyengine.level.importers.values import (
    JsObject,
    Key,
    Unknown,
    Value,
    WorkBudget,
)
from pyengine.level.item_kinds import ITEM_KINDS
from pyengine.level.level import MAX_TITLE, item_lists
from pyengine.level.palette import FindPicture

KeyPath = tuple[Key, ...]  # a name, and the keys that lead on from it
Label = tuple[str, ...]  # the words and numbers that tell one level from another

MAX_LENGTH = 2_000_000  # characters; room for the most rectangles that a level can hold
MAX_LEVELS = 100
MAX_TABLES = 1000
MAX_PATH = 4  # as in game.levels[0].map

# A name such as levelStart or mapKeys has two roles, and the first in this list wins.
ROLES = {
    "start": ("start", "spawn"),
    "pawn": ("pawn", "player"),
    **{kind.field: kind.script_words for kind in reversed(ITEM_KINDS)},
    "part": ("wall", "floor", "ceiling", "roof", "door", "ramp", "stair", "platform", "boxes"),
    "map": ("map", "maze", "level", "lvl"),
}
POSITION_ROLES = ("start", "pawn")  # whose rows are [x, y, z, rx, ry]
IGNORED_WORDS = ("array", "arr", "list", "data", "my", "all", "pos", "position", "point")

_ROLE_OF = {word + s: role for role, words in ROLES.items() for word in words for s in ("", "s")}

DEFAULT_START = (0, 0, 0, 0, 0)  # where the tutorial's pawn starts, until it is told otherwise


class RowTable(NamedTuple):
    path: KeyPath
    role: str  # one of ROLES, or ""
    label: Label
    array: JsObject
    rows: list[Value]

    @property
    def name(self) -> str:
        name, *keys = self.path
        return f"{name}{''.join(f'[{key!r}]' for key in keys)}"[:60]


@dataclass
class LevelTables:
    """The tables that make up one level."""

    tables: list[RowTable]  # its map first
    labels: set[Label]  # of every name that its map has

    def rows(self, *roles: str) -> list[Value]:
        rows = (row for table in self.tables if table.role in roles for row in table.rows)
        return list({id(row): row for row in rows}.values())  # a list may have two names


def levels_from_script(
    text: str, title: str, find_picture: FindPicture, height_first: bool, notes: list[str]
) -> list[dict[str, Any]]:
    if len(text) > MAX_LENGTH:
        raise InputError(
            "the script is longer than {most:,} characters. Split it.", most=MAX_LENGTH
        )
    budget = WorkBudget()
    tables = _find_tables(Interpreter(text, budget).assignments, budget, notes)
    groups = _one_group_per_map(tables)
    _assign_tables(tables, groups, notes)
    if len(groups) > 1:
        notes.append(
            Message(
                "the levels are, in order: {names}.",
                names=", ".join(g.tables[0].name for g in groups),
            )
        )
    reader = RowReader(find_picture, height_first, budget, notes)

    def read(group: LevelTables, *roles: str) -> list[Any]:
        return [reader.read(row) for row in group.rows(*roles)]

    levels = []
    for count, group in enumerate(groups, start=1):
        ending = f" {count}" if len(groups) > 1 else ""
        levels.append(
            {
                "format": 1,
                "title": title[: MAX_TITLE - len(ending)] + ending,
                "start": _start(group, notes),
                "map": read(group, "", "map", "part"),
                **item_lists({kind: read(group, kind.field) for kind in ITEM_KINDS}),
            }
        )
    return levels


def _find_tables(
    assignments: list[tuple[str, Value]], budget: WorkBudget, notes: list[str]
) -> list[RowTable]:
    tables: list[RowTable] = []
    for name, value in assignments:
        if isinstance(value, JsObject):
            tables += _tables_in((name,), value, budget)
        if len(tables) > MAX_TABLES:
            raise InputError(
                "there are more than {most:,} lists of rows. Split the script.", most=MAX_TABLES
            )
    names = {table.path[0] for table in tables}
    for name, value in assignments:
        if isinstance(value, Unknown) and (name in names or _is_only_a_role((name,))):
            if not tables:
                raise value.error()
            notes.append(
                Message(
                    "line {line}: {value} is not read in full: {problem}",
                    line=value.line,
                    value=quote(name),
                    problem=value.problem,
                )
            )
    return _numbered(_without_intermediates(tables))


def _tables_in(path: KeyPath, array: JsObject, budget: WorkBudget) -> Iterator[RowTable]:
    """Depth-first search for tables, through the arrays and objects inside one another."""
    budget.spend(len(array.members) + len(str(path)), array.line)
    role, label = _role_and_label(path)
    is_plain = _is_only_a_role(path)
    items = array.items()
    if any(_is_row(item, role, is_plain) for item in items):
        yield RowTable(path, role, label, array, items)
    elif role not in ("", "map") and _is_row(array, role, is_plain and role in POSITION_ROLES):
        yield RowTable(path, role, label, array, [array])
    elif len(path) < MAX_PATH:
        for key in sorted(array.members, key=lambda key: key if isinstance(key, int) else 0):
            member = array.members[key]
            if isinstance(member, JsObject):
                yield from _tables_in((*path, key), member, budget)
            elif isinstance(member, Unknown) and is_plain and isinstance(key, int):
                raise member.error()


def _is_row(value: Value, role: str, is_plain: bool) -> bool:
    """Under a plain name such as `map` a faulty row counts too, so that we can point to it."""
    if not (
        isinstance(value, JsObject) and isinstance(value.members.get(0), float | str | Unknown)
    ):
        return False
    has_number = any(isinstance(value.members.get(n), float) for n in range(6))
    if role in POSITION_ROLES:
        return has_number and (value.length == 5 or (is_plain and value.length >= 3))
    has_paint = isinstance(value.members.get(8), str | Unknown)
    return has_number and (has_paint or (is_plain and value.length >= 5))


@lru_cache(1024)
def _role_and_label(path: KeyPath) -> tuple[str, Label]:
    steps = (f"#{step}" if isinstance(step, int) else step for step in path)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(steps)).lower()
    words = re.findall(r"#?\d+|[^\W\d_]+", text)
    roles = {_ROLE_OF.get(word) for word in words}
    label = tuple(word for word in words if word not in _ROLE_OF and word not in IGNORED_WORDS)
    return next((role for role in ROLES if role in roles), ""), label


def _is_only_a_role(path: KeyPath) -> bool:
    """True for `map` and `coins2`, and False for `castle` and `cave_map`."""
    role, label = _role_and_label(path)
    return bool(role) and len(label) == len(_numbers_in(label))


def _numbers_in(label: Label) -> Label:
    return tuple(word.lstrip("#") for word in label if word[-1].isdecimal())


def _without_intermediates(tables: list[RowTable]) -> list[RowTable]:
    """Leave out the lists that only served to make others, as in `map = [...walls, floor]`."""
    rows = {id(row) for table in tables for row in table.rows if row is not table.array}
    named = {table.array for table in tables if table.role}
    latest = {table.path: table for table in tables}

    def is_intermediate(table: RowTable) -> bool:
        if table.array.copied and (table.role in ("", "part") or latest[table.path] is not table):
            return True
        return id(table.array) in rows or (not table.role and table.array in named)

    return [table for table in tables if not is_intermediate(table)]


def _numbered(tables: list[RowTable]) -> list[RowTable]:
    """When names are used again, the second `map` goes with the second `things`."""
    uses: Counter[KeyPath] = Counter()
    numbered = []
    for table in tables:
        uses[table.path] += 1
        again = (f"use {uses[table.path]}",) if uses[table.path] > 1 else ()
        numbered.append(table._replace(label=table.label + again))
    return numbered


def _one_group_per_map(tables: list[RowTable]) -> list[LevelTables]:
    """If nothing is called a map, the walls and floors make one."""
    maps = [table for table in tables if table.role in ("", "map")]
    if not maps:
        parts = (table for table in reversed(tables) if table.role == "part")
        maps = list({table.label: table for table in parts}.values())[::-1]
    if not maps:
        raise InputError(
            "there is no list of rectangles in this script. "
            'Write one like: var map = [[0, 100, 0, 90, 0, 0, 2000, 2000, "gray"]];'
        )
    groups: list[LevelTables] = []
    for table in maps:
        if same := next((group for group in groups if _is_alias(table, group.tables[0])), None):
            same.labels.add(table.label)
        else:
            groups.append(LevelTables([table], {table.label}))
    if len(groups) > MAX_LEVELS:
        raise InputError("there are more than {most} levels. Split the script.", most=MAX_LEVELS)
    return groups


def _is_alias(table: RowTable, earlier: RowTable) -> bool:
    """`map = maps[0]` is one level under two names, but `maps[1] = maps[0]` makes a second."""
    return table.array is earlier.array and table.path[0] != earlier.path[0]


def _assign_tables(tables: list[RowTable], groups: list[LevelTables], notes: list[str]) -> None:
    """A table goes to the map with its label, or else to the map with its number.

    A table that is left over, and has no number, goes to each level that has none in that role.
    """
    unassigned = []
    for table in tables:
        if table.role in ("", "map") or any(table is group.tables[0] for group in groups):
            continue
        numbers = _numbers_in(table.label)
        by_label = [group for group in groups if table.label in group.labels]
        by_number = [group for group in groups if numbers in map(_numbers_in, group.labels)]
        for group in by_label or by_number:
            group.tables.append(table)
        if not by_number:
            unassigned.append(table)

    own_roles = [{table.role for table in group.tables} - {"part"} for group in groups]
    for table in unassigned:
        is_one_of_several = len(groups) == 1 and len(table.path) == 1  # coin1, coin2...
        if _numbers_in(table.label) and not is_one_of_several:
            notes.append(
                Message(
                    "line {line}: {name} is left out, as it has no map.",
                    line=table.array.line,
                    name=table.name,
                )
            )
            continue
        for group, roles in zip(groups, own_roles, strict=True):
            if is_one_of_several or table.role not in roles:
                group.tables.append(table)


def _start(group: LevelTables, notes: list[str]) -> list[float]:
    if positions := group.rows("start") or group.rows("pawn"):
        return read_start(positions[0])
    name = group.tables[0].name
    notes.append(
        Message(
            "{name} has no start, so it starts in the centre. Add: start = [x, y, z, rx, ry]",
            name=name,
        )
    )
    return list(DEFAULT_START)
