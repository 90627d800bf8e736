"""The level being edited. Every edit is a Change, and costs only as much as it changes.

Undo and redo are two stacks of changes. Applying a change gives the change that reverses it.

Under negative numbers a change holds settings, which are not on the plan. Each is
Piece("field", (name, value)) or Piece("file", (path, base64)), and with no value it removes one.
"""

import json
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import accumulate
from typing import Any

from pyengine.editor.index import PieceIndex
from pyengine.editor.piece import GROUP, OPTIONS, PAINT, Piece
from pyengine.errors import InputError
from pyengine.geometry.grid import Bounds
from pyengine.level.document import MAX_BYTES, level_bytes
from pyengine.level.item_kinds import KIND_OF_FIELD
from pyengine.level.level import (
    BASIC_FIELDS,
    MAX_MOVING,
    MAX_RECTANGLES,
    ROW_FIELDS,
    is_authors_own,
    read_row,
    read_start,
)
from pyengine.level.palette import Palette
from pyengine.level.row_options import read_options
from pyengine.scene.paint import Surface
from pyengine.words import say

TITLE, START = 0, 1  # the numbers of the two pieces that every draft has
SPARE_BYTES = 100  # bytes for the names of fields that an edit may add
MAX_HISTORY = MAX_BYTES  # of rows that Undo can still bring back after `forget_oldest_edits`
LOOKS = ("opacity", "side", "name", GROUP)  # the options that are not a piece's mechanisms
MAX_RUNS = 5  # earlier wins are kept too, since Undo may bring back the level that they won

Change = dict[int, Piece | None]  # the new piece under each number; None takes it away
HistoryAction = tuple[Any, ...]  # "edit", "undo", "set_field" and so on, and then its values


class RefusedError(Exception):
    """An edit that would leave a level that the game cannot read."""

    def __init__(self, reason: str, **values: str) -> None:
        self.words = say(f"editor.refused.{reason}", **values)


class Draft:
    def __init__(
        self, fields: dict[str, Any], pieces: Mapping[int, Piece], files: Mapping[str, bytes]
    ) -> None:
        self.fields = fields  # those of the file, as typed; None where the pieces fill one in
        self.files = files  # the pictures that lay beside it
        self.pieces: dict[int, Piece] = {}  # rows are saved in the order of their numbers
        self.index = PieceIndex()
        self.palette = Palette(files.get)
        self.undos: list[Change] = []
        self.redos: list[Change] = []
        self.changed: Change = {}  # since the screen last emptied this
        self.actions: list[HistoryAction] = []  # the same for what was done, for the journal
        self.lesson: dict[str, Any] = {}  # the rest of the lesson file that the level came from
        self.runs: list[Any] = []  # the author's wins, the latest first; see runs.py
        self.counts = Counter[str]()  # of each kind of piece
        self.paints = Counter[str]()  # of the rows that have each
        self.size = len(_compact_json(fields)) + SPARE_BYTES  # bytes, when written with no spaces
        self._next_number = 0
        self._apply(dict(pieces))

    @staticmethod
    def of(document: Mapping[str, Any], files: Mapping[str, bytes]) -> "Draft":
        """From a document that Level.parse accepts."""
        found = {_name(typed): value for typed, value in document.items()}
        found = {name: value for name, value in found.items() if not is_authors_own(name, value)}
        pieces = [Piece("title", (found.get("title", ""),)), Piece("start", tuple(found["start"]))]
        pieces += [Piece(kind, tuple(row)) for kind in ROW_FIELDS for row in found.get(kind, ())]
        ours = found.keys() & {"title", "start", *ROW_FIELDS}
        empty = {name: None if name in BASIC_FIELDS else list[Any]() for name in ours}
        fields = {typed: empty.get(_name(typed), value) for typed, value in document.items()}
        return Draft(fields, dict(enumerate(pieces)), files)

    @property
    def title(self) -> str:
        return str(self.pieces[TITLE].row[0])

    def surface(self, piece: Piece) -> Surface:
        options = {name: value for name, value in piece.options.items() if name in LOOKS}
        return read_row([*piece.row[:OPTIONS], options], self.palette)._replace(**piece.mechanisms)

    def numbered(self, pieces: Iterable[Piece]) -> Change:
        """The change that adds these pieces."""
        return dict(enumerate(pieces, self._next_number))

    def edit(self, change: Change) -> None:
        """Make all of a change, or raise RefusedError and make none of it."""
        change = {n: piece for n, piece in change.items() if piece != self.pieces.get(n)}
        self._check(change)
        self.replay(change)

    @contextmanager
    def one_edit(self) -> Iterator[None]:
        """A transaction: Undo takes back all its edits at once. If one is refused, none is made."""
        history = self.undos, self.redos, self.actions
        self.undos, self.redos, self.actions = [], [], []
        try:
            yield
        except RefusedError:
            while self.undos:
                self.undo()
            raise
        else:
            back = {number: old for step in reversed(self.undos) for number, old in step.items()}
            done = {number: new for _, change in self.actions for number, new in change.items()}
        finally:
            self.undos, self.redos, self.actions = history
        if done := {number: new for number, new in done.items() if new != back[number]}:
            self._record(done, {number: back[number] for number in done})

    def replay(self, change: Change) -> None:
        """Make a change that was allowed once. Refusing it now would lose all that follow."""
        if change:
            self._record(change, self._apply(change))

    def undo(self) -> None:
        if self.undos:
            self.redos.append(self._apply(self.undos.pop()))
            self.actions.append(("undo",))

    def redo(self) -> None:
        if self.redos:
            self.undos.append(self._apply(self.redos.pop()))
            self.actions.append(("redo",))

    def set_history(self, undos: list[Change], redos: list[Change]) -> None:
        """A new piece must not get the number of one that Undo or Redo can bring back."""
        self.undos, self.redos = undos, redos
        self._next_number = max(
            [self._next_number, *(max(change) + 1 for change in (*undos, *redos))]
        )

    def forget_oldest_edits(self) -> None:
        """The last one is kept, however large."""
        sizes = accumulate(
            sum(map(_size_in_bytes, change.values())) for change in reversed(self.undos)
        )
        kept = max(1, sum(size <= MAX_HISTORY for size in sizes))
        del self.undos[:-kept]

    def field(self, name: str) -> Any:
        """One that holds no pieces. None if the file does not have it."""
        return next((value for typed, value in self.fields.items() if _name(typed) == name), None)

    def set_field(self, name: str, value: object) -> None:
        """Undo does not take this back."""
        if value != self.field(name):
            self._put_field(name, value)
            self.actions.append(("set_field", name, value))

    def with_field(self, name: str, *value: object) -> "Draft":
        """A copy to write out, and not to edit. With no value, it lacks that field."""
        other = copy(self)
        other._put_field(name, *value)
        return other

    def add_run(self, run: object) -> None:
        """Undo does not take this back either."""
        self.runs = [run, *self.runs][:MAX_RUNS]
        self.actions.append(("add_run", run))

    def document(self, repaint: Callable[[str], str] = str) -> dict[str, Any]:
        """The level's JSON. A field that the file did not have is added only if it is needed."""
        found: dict[str, Any] = {"title": self.title, "start": list(self.pieces[START].row)}
        found |= {kind: [] for kind in ROW_FIELDS}
        for _, piece in sorted(self.pieces.items()):
            if piece.kind in ROW_FIELDS:
                found[piece.kind].append([*piece.with_value(PAINT, repaint(piece.row[PAINT])).row])
        found = {name: value for name, value in found.items() if value or name in BASIC_FIELDS}
        document = {typed: found.pop(_name(typed), value) for typed, value in self.fields.items()}
        return document | {name: value for name, value in found.items() if value}

    def file(self, repaint: Callable[[str], str] = str) -> bytes:
        """One row a line, unless the spaces would take it over the limit."""
        document = self.document(repaint)
        spaced = level_bytes(document)
        return spaced if len(spaced) <= MAX_BYTES else _compact_json(document)

    def within(self, bounds: Bounds) -> list[int]:
        """The numbers of the pieces whose own bounds touch these."""
        near = self.index.over_or_under(bounds)
        return [number for number in near if self.pieces[number].bounds.touches(bounds)]

    def _record(self, change: Change, back: Change) -> None:
        self.undos.append(back)
        self.redos.clear()
        self.actions.append(("edit", change))

    def _apply(self, change: Change) -> Change:
        """Gives the change that takes it back."""
        back: Change = {}
        for number, new in change.items():
            if number < 0 and new:
                put = self._put_field if new.kind == "field" else self._put_file
                back[number] = Piece(new.kind, (new.row[0], *put(*new.row)))
                continue
            back[number] = old = self.pieces.pop(number, None)
            if old:
                self.counts[old.kind] -= 1
                self.paints.subtract(old.row[PAINT:OPTIONS])
            if new:
                self.counts[new.kind] += 1
                self.paints.update(new.row[PAINT:OPTIONS])
                self.pieces[number] = new
            if number != TITLE:
                self.index.update(number, old, new)
            self.size += _size_in_bytes(new) - _size_in_bytes(old)
            self._next_number = max(self._next_number, number + 1)
            self.changed[number] = new
        return back

    def _put_field(self, name: str, *value: object) -> list[object]:
        """With no value, it is removed. Gives its old value, if it had one."""
        before = self.fields
        typed = next((typed for typed in before if _name(typed) == name), name)
        others = {other: old for other, old in before.items() if other != typed}
        self.fields = before | {typed: value[0]} if value else others
        self.size += len(_compact_json(self.fields)) - len(_compact_json(before))
        return [before[typed]] if typed in before else []

    def _put_file(self, path: str, base64: str = "") -> list[object]:
        """The same for a picture. The rows that show it become new pieces, to be drawn again."""
        before, old_palette = self.files, self.palette
        self.files = {other: data for other, data in before.items() if other != path}
        if base64:
            self.files |= {path: b64decode(base64)}
        self.palette = Palette(self.files.get)
        showing = {p for p in +self.paints if self.palette.paint(p) != old_palette.paint(p)}
        for number, piece in self.pieces.items():
            if not showing.isdisjoint(piece.row[PAINT:OPTIONS]):
                self.pieces[number] = self.changed[number] = replace(piece)
        return [b64encode(before[path]).decode()] if path in before else []

    def _check(self, change: Change) -> None:
        old = [self.pieces[number] for number in change if number in self.pieces]
        new = [piece for number, piece in change.items() if piece and number >= 0]
        counts = self.counts + Counter(p.kind for p in new) - Counter(p.kind for p in old)
        items = sum(counts[field] for field in KIND_OF_FIELD)
        if max(counts["map"] + counts["scenery"], items) > MAX_RECTANGLES:
            raise RefusedError("too-many")
        if kind := next(filter(self.field, {piece.kind for piece in new}), None):
            raise RefusedError("own-field", name=kind)
        growth = sum(map(_size_in_bytes, new)) - sum(map(_size_in_bytes, old))
        if growth > max(0, MAX_BYTES - self.size):
            raise RefusedError("too-large")
        try:
            for piece in new:
                if piece.kind == "start":
                    read_start(list(piece.row))
                elif piece.kind != "title":
                    self.surface(piece)
        except InputError:
            raise RefusedError("out-of-range") from None
        try:
            for piece in new:
                read_options(piece.options)
        except InputError:
            raise RefusedError("option") from None
        if any(p.kind == "map" and p.options for p in new) and self._moving(change) > MAX_MOVING:
            raise RefusedError("too-many-moving")

    def _moving(self, change: Change) -> int:
        """How many rows of the map would move after a change. Rows of one name move together."""

        def rows(numbers: set[int]) -> list[Piece]:
            pieces = (change.get(n, self.pieces.get(n)) for n in numbers | change.keys())
            return [piece for piece in pieces if piece and piece.kind == "map"]

        movers = self.index.having("mechanism", "move")
        names = {row.label("name") for row in rows(movers) if row.move} - {""}
        numbers = movers.union(*(self.index.having("name", name) for name in names))
        return sum(bool(row.move) or row.label("name") in names for row in rows(numbers))


def _name(typed: str) -> str:
    return typed.strip().lower()


def _compact_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")


def _size_in_bytes(piece: Piece | None) -> int:
    """The bytes that it adds to the file, with its comma."""
    return len(_compact_json(piece.row)) + 1 if piece else 0
