"""Makes levels from the script of someone who followed the maze tutorial."""

from dataclasses import dataclass
from typing import Any

from pyengine.errors import InputError
from pyengine.level.importers.rows import RowReader, read_start
from pyengine.level.importers.statements import Script
from pyengine.level.importers.tables import Label, Table, find_tables, numbers_in
from pyengine.level.importers.values import Budget, Value
from pyengine.level.level import MAX_TITLE
from pyengine.level.palette import FindPicture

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
