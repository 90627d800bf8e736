"""A piece is one row of a level. It never changes: a move, a turn or a resize makes a new one.

The editor works on one storey at a time:

y = -300  ------------------
               storey 1
y = -100  ------------------
               storey 0
y =  100  ------------------     a storey includes its floor, but not its ceiling
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import asin, atan2, ceil, degrees, floor
from typing import Any, Literal, NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Point
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import Axes, sin_cos, turned_axes
from pyengine.geometry.vector import (
    Vector,
    add,
    advance,
    cross,
    dot,
    length,
    lerp,
    scale,
    subtract,
    unit,
)
from pyengine.level.plan import FLOOR_Y, ITEM_SIZE, STANDING_Y, WALL_HEIGHT

STOREY = WALL_HEIGHT  # px
STANDING_HEIGHT = FLOOR_Y - STANDING_Y  # px from the ground up to the centre of the pawn or an item
PAINT = 8  # the column of a row that holds its paint
OPTIONS = 9  # and the one that may hold its options
START_COLOUR = "#3DDC84"
MIN_SIZE = 10  # px; a handle makes nothing smaller
TOLERANCE = 0.001  # px or degrees; anything smaller is rounding, not an edit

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
        return {key.strip().lower(): value for key, value in self._typed_options.items()}

    def with_option(self, option: str, value: object) -> "Piece":
        """None takes the option away. The others stay as they were typed."""
        if value == self.options.get(option):
            return self
        options = {k: v for k, v in self._typed_options.items() if k.strip().lower() != option}
        if value is not None:
            options[option] = value
        return Piece(self.kind, (*self.row[:OPTIONS], *([options] if options else [])))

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


# Transforms. Each keeps the piece's paint and options.


class Handle(NamedTuple):
    """The middle of an edge, which the author can drag."""

    point: Vector
    axis: int  # 0 changes the width, and 1 the height
    side: int  # 1 or -1 along that axis


def moved(piece: Piece, offset: Vector) -> Piece:
    return piece.with_numbers(add(piece.rectangle.centre, offset))


def turned(piece: Piece, pivot: Point, angle: float) -> Piece:
    """To the left, as seen from above."""
    sin, cos = sin_cos(angle)

    def rotate(vector: Vector) -> Vector:
        x, y, z = vector
        return (x * cos + z * sin, y, z * cos - x * sin)

    centre, across, down, normal, _, _ = piece.rectangle
    origin = (pivot[0], 0, pivot[1])
    centre = add(origin, rotate(subtract(centre, origin)))
    rx, ry = piece.row[3:5]
    if piece.kind == "start" or rx == 0:
        return piece.with_numbers((*centre, rx, _wrapped(ry + angle)))
    return piece.with_numbers(
        (*centre, *euler_angles((rotate(across), rotate(down), rotate(normal))))
    )


def scaled(piece: Piece, pivot: Point, factor: float) -> Piece:
    """Larger on the plan, but no taller. An item only moves."""
    centre, across, down, _, width, height = piece.rectangle

    def expand(vector: Vector) -> Vector:
        return (vector[0] * factor, vector[1], vector[2] * factor)

    origin = (pivot[0], 0, pivot[1])
    centre = add(origin, expand(subtract(centre, origin)))
    if piece.kind != "map":
        return piece.with_numbers(centre)
    return _with_edges(piece, centre, expand(scale(across, width)), expand(scale(down, height)))


def handles(piece: Piece) -> list[Handle]:
    """Those that show from above: the two ends of a wall, and the four edges of a floor."""
    if piece.kind != "map":
        return []
    return [
        Handle(advance(piece.rectangle.centre, edge, side / 2), axis, side)
        for axis, edge in enumerate(_edges(piece))
        for side in (-1, 1)
        if abs(unit(edge)[1]) < 0.99
    ]


def stretched(piece: Piece, handle: Handle, to: Point) -> Piece:
    """The opposite edge stays. The end of a wall goes anywhere, but a floor keeps its direction."""
    edges = _edges(piece)
    edge = scale(edges[handle.axis], handle.side)
    fixed = subtract(handle.point, edge)
    reach = (to[0] - fixed[0], 0.0, to[1] - fixed[2])
    if piece.form != "wall":
        along = unit((edge[0], 0, edge[2]))
        reach = scale(along, max(MIN_SIZE, dot(reach, along)))
    elif length(reach) < MIN_SIZE:
        return piece
    edge = (reach[0], edge[1], reach[2])
    edges[handle.axis] = scale(edge, handle.side)
    return _with_edges(piece, lerp(fixed, add(fixed, edge), 0.5), *edges)


def euler_angles(axes: Axes) -> Vector:
    """Euler angles from a rotation matrix. Of the two answers, the one with smaller rx and rz."""
    across, down, normal = axes
    if abs(normal[0]) > 1 - 1e-12:  # gimbal lock: rx and rz turn about the same line
        return (0, 90 * normal[0], degrees(atan2(across[1], down[1])))
    rx, rz = degrees(atan2(-normal[1], normal[2])), degrees(atan2(-down[0], across[0]))
    ry = degrees(asin(normal[0]))
    answers = [(rx, ry, rz), (rx + 180, 180 - ry, rz + 180)]
    rx, ry, rz = min(answers, key=lambda a: round(abs(_wrapped(a[0])) + abs(_wrapped(a[2])), 6))
    return (_wrapped(rx), _wrapped(ry), _wrapped(rz))


def _edges(piece: Piece) -> list[Vector]:
    _, across, down, _, width, height = piece.rectangle
    return [scale(across, width), scale(down, height)]


def _with_edges(piece: Piece, centre: Vector, across: Vector, down: Vector) -> Piece:
    """The piece with these two edges, made square again if they are not."""
    normal = unit(cross(across, down))
    axes = (unit(across), cross(normal, unit(across)), normal)
    same = all(
        dot(new, old) > 1 - 1e-12 for new, old in zip(axes, piece.rectangle[1:4], strict=True)
    )
    turn = piece.row[3:6] if same else euler_angles(axes)
    return piece.with_numbers((*centre, *turn, length(across), dot(down, axes[1])))


def _wrapped(angle: float) -> float:
    """The same angle in degrees, above -180 and up to 180."""
    return 180 - (180 - round(angle, 9)) % 360
