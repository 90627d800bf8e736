"""A piece is one row of a level. It never changes: a move, a turn or a resize makes a new one.

The editor works on one storey at a time:

y = -300  ------------------
               storey 1
y = -100  ------------------
               storey 0
y =  100  ------------------     a storey includes its floor, but not its ceiling
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Any, Literal, cast

from pyengine.errors import InputError
from pyengine.geometry.grid import Bounds
from pyengine.geometry.motion import Motion
from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.level.plan import FLOOR_Y, ITEM_SIZE, STANDING_Y, WALL_HEIGHT
from pyengine.level.row_options import READERS, read_name
from pyengine.level.site import MECHANISMS

STOREY = WALL_HEIGHT  # px
STANDING_HEIGHT = FLOOR_Y - STANDING_Y  # px from the ground up to the centre of the pawn or an item
HEIGHT = 7  # the column of a row that holds its height
PAINT = 8  # its paint
OPTIONS = 9  # and its options, if it has any
GROUP = "editor_group"  # an option that joins rows into one object; see objects.py
TRIMMED = "editor_trimmed"  # an option that the game ignores; see cutting.py
START_COLOUR = "#3DDC84"
LOW_WALL = 50  # px; a lower wall is the riser of a step, a kerb, or the top of a doorway
TOLERANCE = 0.001  # px or degrees; anything smaller is rounding, not an edit

Form = Literal["floor", "ramp", "wall", "item"]


@dataclass(frozen=True)
class Piece:
    kind: str  # the field of the level that holds it: "map", "coins", "start", "title"...
    row: tuple[Any, ...]  # as in the file

    @property
    def is_rectangle(self) -> bool:
        """As opposed to an item or the start."""
        return self.kind in ("map", "scenery")

    @cached_property
    def rectangle(self) -> Rectangle:
        if self.kind == "start":
            x, y, z, _, ry = self.row
            return Rectangle((x, y, z), *turned_axes(0, ry, 0), ITEM_SIZE, ITEM_SIZE)
        x, y, z, rx, ry, rz, width, height = self.row[:PAINT]
        return Rectangle((x, y, z), *turned_axes(rx, ry, rz), width, height)

    @cached_property
    def bounds(self) -> Bounds:
        """An item counts as a point."""
        rectangle = self.rectangle
        return rectangle.bounds() if self.is_rectangle else Bounds.cube(rectangle.centre, 0)

    @cached_property
    def form(self) -> Form:
        if not self.is_rectangle:
            return "item"
        flatness = abs(self.rectangle.normal[1])
        return "wall" if flatness < 0.1 else "floor" if flatness > 0.9999 else "ramp"

    @property
    def is_low_wall(self) -> bool:
        return self.form == "wall" and self.bounds.high[1] - self.bounds.low[1] < LOW_WALL

    @cached_property
    def outline(self) -> list[Point]:
        """Seen from above."""
        corners = self.rectangle.corners() if self.is_rectangle else [self.rectangle.centre]
        return [(x, z) for x, _, z in corners]

    @cached_property
    def storeys(self) -> range:
        """A wall that reaches only a little way into the next storey is not part of it.

        An item near the top of a ramp is in two: that of its centre, and that of the ramp.
        """
        top, bottom = self.bounds.low[1], self.bounds.high[1]
        if self.form == "item":
            return range(storey_at(bottom + STANDING_HEIGHT), storey_at(top) + 1)
        lowest, margin = storey_at(bottom), STOREY / 2 if self.form == "wall" else 1
        return range(lowest, max(lowest + 1, ceil((FLOOR_Y - top - margin) / STOREY)))

    def with_numbers(self, numbers: Iterable[float]) -> "Piece":
        """With these in its first columns. A number that stays the same stays as it was typed."""
        pairs = zip(self.row, numbers, strict=False)
        first = [old if abs(new - old) < TOLERANCE else rounded(new) for old, new in pairs]
        return Piece(self.kind, (*first, *self.row[len(first) :]))

    def with_value(self, column: int, value: float | str) -> "Piece":
        return Piece(self.kind, (*self.row[:column], value, *self.row[column + 1 :]))

    @cached_property
    def options(self) -> dict[str, Any]:
        """Its tenth value, with the keys in lower case."""
        return _with_lower_keys(self._typed_options)

    @cached_property
    def mechanisms(self) -> dict[str, Any]:
        """Its options that change how it plays, as the game reads them."""
        found = {}
        for option in self.options.keys() & MECHANISMS:
            with suppress(InputError):  # a stored draft may have an option of its own of that name
                found[option] = READERS[option](self.options[option])
        return {option: value for option, value in found.items() if value}

    @property
    def move(self) -> Motion | None:
        return cast(Motion | None, self.mechanisms.get("move"))

    def label(self, option: str) -> str:
        """An option that holds a name, as the game compares it. "" if it has none."""
        return read_name(self.options.get(option))

    def with_option(self, option: str, value: object) -> "Piece":
        """None takes the option away. The others stay as they were typed."""
        if value == self.options.get(option):
            return self
        options = {k: v for k, v in self._typed_options.items() if k.strip().lower() != option}
        if value is not None:
            options[option] = value
        return Piece(self.kind, (*self.row[:OPTIONS], *([options] if options else [])))

    def with_move(self, field: str, value: object) -> "Piece":
        """With another "by", "seconds" or "wait". It must have a move."""
        return self.with_option("move", self.options["move"] | {field: value})

    @property
    def _typed_options(self) -> dict[str, Any]:
        return dict(*self.row[OPTIONS:])


def storey_at(y: float) -> int:
    return floor((FLOOR_Y - y + 1) / STOREY)


def floor_of(storey: int) -> int:
    """Its y."""
    return FLOOR_Y - storey * STOREY


def rounded(number: float) -> float:
    """As a person would type it: 200, not 199.99999999999997 or 200.0."""
    number = round(number, 3)
    return int(number) if number == int(number) else number


def bounds_around(pieces: Iterable[Piece]) -> Bounds:
    return Bounds.around(corner for piece in pieces for corner in piece.bounds)


def _with_lower_keys(options: dict[str, Any]) -> dict[str, Any]:
    return {
        key.strip().lower(): _with_lower_keys(value) if isinstance(value, dict) else value
        for key, value in options.items()
    }
