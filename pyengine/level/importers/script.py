"""Finds the lists of rows in a script, and guesses from their names what each is for.

A name gives a role, and a label that is made of whatever is left:

    thingsArray[1]      "coins"    ("#1",)
    forest_map2         "map"      ("forest", "2")
    levels[0].keys      "keys"     ("#0",)
    castle              ""         ("castle",)
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyengine.errors import InputError, quote
from pyengine.level.importers.interpreter import Budget, Bundle, Key, Script, Unknown, Value
from pyengine.level.importers.rows import RowReader, read_start
from pyengine.level.level import MAX_TITLE, FindPicture

KeyPath = tuple[Key, ...]  # a name, and the keys that lead on from it
Label = tuple[str, ...]  # the words and numbers that tell one level from another

MAX_TABLES = 1000
MAX_PATH = 4  # as in game.levels[0].map

# A name such as levelStart or mapKeys has two roles, and the first in this list wins.
ROLES = {
    "start": ("start", "spawn"),
    "pawn": ("pawn", "player"),
    "finish": ("finish", "finishes", "goal", "exit", "portal"),
    "keys": ("key",),
    "coins": ("thing", "coin", "item", "gem", "collectible"),
    "part": ("wall", "floor", "ceiling", "roof", "door", "ramp", "stair", "platform", "boxes"),
    "map": ("map", "maze", "level", "lvl"),
}
PLACES = ("start", "pawn")  # whose rows are [x, y, z, rx, ry]
PADDING = ("array", "arr", "list", "data", "my", "all", "pos", "position", "point")

_ROLE_OF = {word + s: role for role, words in ROLES.items() for word in words for s in ("", "s")}


class Table(NamedTuple):
    path: KeyPath
    role: str  # one of ROLES, or ""
    label: Label
    bundle: Bundle
    rows: list[Value]

    @property
    def name(self) -> str:
        name, *keys = self.path
        return f"{name}{''.join(f'[{key!r}]' for key in keys)}"[:60]


def find_tables(settings: list[tuple[str, Value]], budget: Budget, notes: list[str]) -> list[Table]:
    tables: list[Table] = []
    for name, value in settings:
        if isinstance(value, Bundle):
            tables += _tables_in((name,), value, budget)
        if len(tables) > MAX_TABLES:
            raise InputError(f"there are more than {MAX_TABLES:,} lists of rows. Split the script.")
    names = {table.path[0] for table in tables}
    for name, value in settings:
        if isinstance(value, Unknown) and (name in names or _is_only_a_role((name,))):
            if not tables:
                raise InputError(str(value))
            notes.append(f"line {value.line}: {quote(name)} is not read in full: {value.complaint}")
    return _numbered(_without_ingredients(tables))


def numbers_in(label: Label) -> Label:
    return tuple(word.lstrip("#") for word in label if word[-1].isdecimal())


def _tables_in(path: KeyPath, bundle: Bundle, budget: Budget) -> Iterator[Table]:
    budget.spend(len(bundle.members) + len(str(path)), bundle.line)
    role, label = _meaning(path)
    is_plain = _is_only_a_role(path)
    items = bundle.items()
    if any(_is_row(item, role, is_plain) for item in items):
        yield Table(path, role, label, bundle, items)
    elif role not in ("", "map") and _is_row(bundle, role, is_plain and role in PLACES):
        yield Table(path, role, label, bundle, [bundle])
    elif len(path) < MAX_PATH:
        for key in sorted(bundle.members, key=lambda key: key if isinstance(key, int) else 0):
            member = bundle.members[key]
            if isinstance(member, Bundle):
                yield from _tables_in((*path, key), member, budget)
            elif isinstance(member, Unknown) and is_plain and isinstance(key, int):
                raise InputError(str(member))


def _is_row(value: Value, role: str, is_plain: bool) -> bool:
    """Under a plain name such as `map` a faulty row counts too, so that we can point to it."""
    if not (isinstance(value, Bundle) and isinstance(value.members.get(0), float | str | Unknown)):
        return False
    has_number = any(isinstance(value.members.get(n), float) for n in range(6))
    if role in PLACES:
        return has_number and (value.length == 5 or (is_plain and value.length >= 3))
    has_paint = isinstance(value.members.get(8), str | Unknown)
    return has_number and (has_paint or (is_plain and value.length >= 5))


def _meaning(path: KeyPath) -> tuple[str, Label]:
    steps = (f"#{step}" if isinstance(step, int) else step for step in path)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(steps)).lower()
    words = re.findall(r"#?\d+|[^\W\d_]+", text)
    roles = {_ROLE_OF.get(word) for word in words}
    label = tuple(word for word in words if word not in _ROLE_OF and word not in PADDING)
    return next((role for role in ROLES if role in roles), ""), label


def _is_only_a_role(path: KeyPath) -> bool:
    role, label = _meaning(path)
    return bool(role) and len(label) == len(numbers_in(label))


def _without_ingredients(tables: list[Table]) -> list[Table]:
    """Leave out the lists that only served to make others, as in `map = [...walls, floor]`."""
    rows = {id(row) for table in tables for row in table.rows if row is not table.bundle}
    named = {table.bundle for table in tables if table.role}
    latest = {table.path: table for table in tables}

    def is_ingredient(table: Table) -> bool:
        if table.bundle.poured and (table.role in ("", "part") or latest[table.path] is not table):
            return True
        return id(table.bundle) in rows or (not table.role and table.bundle in named)

    return [table for table in tables if not is_ingredient(table)]


def _numbered(tables: list[Table]) -> list[Table]:
    """When names are used again, the second `map` goes with the second `things`."""
    uses: Counter[KeyPath] = Counter()
    numbered = []
    for table in tables:
        uses[table.path] += 1
        again = (f"use {uses[table.path]}",) if uses[table.path] > 1 else ()
        numbered.append(table._replace(label=table.label + again))
    return numbered


# Makes levels from the script of someone who followed the maze tutorial.


MAX_LENGTH = 2_000_000  # characters; room for the most rectangles that a level can hold
MAX_LEVELS = 100

CENTRE = (0, 0, 0, 0, 0)  # where the tutorial's pawn starts, until it is told otherwise


@dataclass
class Draft:
    """The tables that make up one level."""

    tables: list[Table]  # its map first
    labels: set[Label]  # of every name that its map goes by

    def rows(self, *roles: str) -> list[Value]:
        rows = (row for table in self.tables if table.role in roles for row in table.rows)
        return list({id(row): row for row in rows}.values())  # a list may go by two names


def levels_from_script(
    text: str, title: str, find_picture: FindPicture, height_first: bool, notes: list[str]
) -> list[dict[str, Any]]:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the script is longer than {MAX_LENGTH:,} characters. Split it.")
    budget = Budget()
    tables = find_tables(Script(text, budget).settings, budget, notes)
    drafts = _drafts(tables)
    _share_out(tables, drafts, notes)
    if len(drafts) > 1:
        notes.append(f"the levels are, in order: {', '.join(d.tables[0].name for d in drafts)}.")
    reader = RowReader(find_picture, height_first, budget, notes)
    levels = []
    for count, draft in enumerate(drafts, start=1):
        ending = f" {count}" if len(drafts) > 1 else ""
        levels.append(
            {
                "format": 1,
                "title": title[: MAX_TITLE - len(ending)] + ending,
                "start": _start(draft, notes),
                "map": [reader.read(row) for row in draft.rows("", "map", "part")],
                "coins": [reader.read(row) for row in draft.rows("coins")],
                "keys": [reader.read(row) for row in draft.rows("keys")],
                "finish": [reader.read(row) for row in draft.rows("finish")],
            }
        )
    return levels


def _drafts(tables: list[Table]) -> list[Draft]:
    """One for each map. Where nothing is called a map, the walls and floors make one."""
    maps = [table for table in tables if table.role in ("", "map")]
    if not maps:
        parts = (table for table in reversed(tables) if table.role == "part")
        maps = list({table.label: table for table in parts}.values())[::-1]
    if not maps:
        raise InputError(
            "there is no list of rectangles in this script. "
            'Write one like: var map = [[0, 100, 0, 90, 0, 0, 2000, 2000, "gray"]];'
        )
    drafts: list[Draft] = []
    for table in maps:
        if same := next((draft for draft in drafts if _is_alias(table, draft.tables[0])), None):
            same.labels.add(table.label)
        else:
            drafts.append(Draft([table], {table.label}))
    if len(drafts) > MAX_LEVELS:
        raise InputError(f"there are more than {MAX_LEVELS} levels. Split the script.")
    return drafts


def _is_alias(table: Table, earlier: Table) -> bool:
    """`map = maps[0]` is one level under two names, but `maps[1] = maps[0]` makes a second."""
    return table.bundle is earlier.bundle and table.path[0] != earlier.path[0]


def _share_out(tables: list[Table], drafts: list[Draft], notes: list[str]) -> None:
    """A table goes to the map with its label, or else to the map with its number.

    Failing that, one with no number is shared by the levels that have nothing of its kind.
    """
    spare = []
    for table in tables:
        if table.role in ("", "map") or any(table is draft.tables[0] for draft in drafts):
            continue
        numbers = numbers_in(table.label)
        by_label = [draft for draft in drafts if table.label in draft.labels]
        by_number = [draft for draft in drafts if numbers in map(numbers_in, draft.labels)]
        for draft in by_label or by_number:
            draft.tables.append(table)
        if not by_number:
            spare.append(table)

    own_roles = [{table.role for table in draft.tables} - {"part"} for draft in drafts]
    for table in spare:
        is_one_of_several = len(drafts) == 1 and len(table.path) == 1  # coin1, coin2...
        if numbers_in(table.label) and not is_one_of_several:
            notes.append(f"line {table.bundle.line}: {table.name} is left out, as it has no map.")
            continue
        for draft, roles in zip(drafts, own_roles, strict=True):
            if is_one_of_several or table.role not in roles:
                draft.tables.append(table)


def _start(draft: Draft, notes: list[str]) -> list[float]:
    if places := draft.rows("start") or draft.rows("pawn"):
        return read_start(places[0])
    name = draft.tables[0].name
    notes.append(f"{name} has no start, so it starts in the centre. Add: start = [x, y, z, rx, ry]")
    return list(CENTRE)
