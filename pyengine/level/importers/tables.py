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
from typing import NamedTuple

from pyengine.errors import InputError, quote
from pyengine.level.importers.values import Budget, Bundle, Key, Unknown, Value

Path = tuple[Key, ...]  # a name, and the keys that lead on from it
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
    path: Path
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


def _tables_in(path: Path, bundle: Bundle, budget: Budget) -> Iterator[Table]:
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


def _meaning(path: Path) -> tuple[str, Label]:
    steps = (f"#{step}" if isinstance(step, int) else step for step in path)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(steps)).lower()
    words = re.findall(r"#?\d+|[^\W\d_]+", text)
    roles = {_ROLE_OF.get(word) for word in words}
    label = tuple(word for word in words if word not in _ROLE_OF and word not in PADDING)
    return next((role for role in ROLES if role in roles), ""), label


def _is_only_a_role(path: Path) -> bool:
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
    uses: Counter[Path] = Counter()
    numbered = []
    for table in tables:
        uses[table.path] += 1
        again = (f"use {uses[table.path]}",) if uses[table.path] > 1 else ()
        numbered.append(table._replace(label=table.label + again))
    return numbered
