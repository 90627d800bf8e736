"""One row of a level, and the storeys that it reaches.

y = -300  ------------------
               storey 1
y = -100  ------------------
               storey 0
y =  100  ------------------     a storey includes its floor, but not its ceiling
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Any, Literal

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.level.plan import FLOOR_Y, ITEM_SIZE, STANDING_Y, WALL_HEIGHT

STOREY = WALL_HEIGHT  # px
STANDING = FLOOR_Y - STANDING_Y  # px from the ground up to the centre of the pawn or an item
PAINT = 8  # the column of a row that holds its paint
HAIR = 0.001  # px or degrees; anything smaller is rounding, not an edit

Form = Literal["floor", "ramp", "wall", "item"]


@dataclass(frozen=True)
class Piece:
    kind: str  # the field of the level that holds it: "map", "coins", "start", "title"...
    row: tuple[Any, ...]  # as in the file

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
        return rectangle.bounds() if self.kind == "map" else Bounds.cube(rectangle.centre, 0)

    @cached_property
    def form(self) -> Form:
        if self.kind != "map":
            return "item"
        flatness = abs(self.rectangle.normal[1])
        return "wall" if flatness < 0.1 else "floor" if flatness > 0.9999 else "ramp"

    @cached_property
    def outline(self) -> list[Point]:
        """Seen from above."""
        corners = self.rectangle.corners() if self.kind == "map" else [self.rectangle.centre]
        return [(x, z) for x, _, z in corners]

    @cached_property
    def storeys(self) -> range:
        """A wall that only pokes a little way into the next storey is not part of it.

        An item near the top of a ramp is in two: that of its centre, and that of the ramp.
        """
        top, bottom = self.bounds.low[1], self.bounds.high[1]
        if self.form == "item":
            return range(storey_at(bottom + STANDING), storey_at(top) + 1)
        lowest, poke = storey_at(bottom), STOREY / 2 if self.form == "wall" else 1
        return range(lowest, max(lowest + 1, ceil((FLOOR_Y - top - poke) / STOREY)))

    def with_numbers(self, numbers: Iterable[float]) -> "Piece":
        """With these in its first columns. A number that stays the same stays as it was typed."""
        pairs = zip(self.row, numbers, strict=False)
        first = [old if abs(new - old) < HAIR else tidy(new) for old, new in pairs]
        return Piece(self.kind, (*first, *self.row[len(first) :]))

    def with_value(self, column: int, value: float | str) -> "Piece":
        return Piece(self.kind, (*self.row[:column], value, *self.row[column + 1 :]))


def storey_at(y: float) -> int:
    return floor((FLOOR_Y - y + 1) / STOREY)


def floor_of(storey: int) -> int:
    """Its y."""
    return FLOOR_Y - storey * STOREY


def tidy(number: float) -> float:
    """As a person would type it: 200, not 199.99999999999997 or 200.0."""
    number = round(number, 3)
    return int(number) if number == int(number) else number


def bounds_around(pieces: Iterable[Piece]) -> Bounds:
    return Bounds.around(corner for piece in pieces for corner in piece.bounds)
