"""Moving, turning and resizing pieces. Each keeps its paint, its options and its path."""

from collections.abc import Callable, Sequence
from math import asin, atan2, degrees
from typing import NamedTuple

from pyengine.editor.piece import Piece, bounds_around, rounded
from pyengine.geometry.polygon import Point
from pyengine.geometry.rotation import Axes, sin_cos
from pyengine.geometry.vector import (
    Vector,
    add,
    advance,
    cross,
    dot,
    length,
    scale,
    subtract,
    unit,
)

MIN_SIZE = 10  # px; a handle makes nothing smaller

Operation = Callable[[Piece], Piece]


class Handle(NamedTuple):
    """The middle of an edge, which the author can drag."""

    point: Vector
    opposite: Vector  # the middle of the edge that then stays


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
    piece = with_path(piece, rotate)
    rx, ry = piece.row[3:5]
    if piece.kind == "start" or rx == 0:
        return piece.with_numbers((*centre, rx, _wrapped(ry + angle)))
    return piece.with_numbers(
        (*centre, *euler_angles((rotate(across), rotate(down), rotate(normal))))
    )


def scaled(piece: Piece, pivot: Point, factor: float) -> Piece:
    """Larger on the plan, but no taller. An item only moves."""

    def expand(vector: Vector) -> Vector:
        return (vector[0] * factor, vector[1], vector[2] * factor)

    return _mapped(with_path(piece, expand), (pivot[0], 0, pivot[1]), expand)


def stretched(piece: Piece, fixed: Vector, direction: Vector, factor: float) -> Piece:
    """Larger in one direction only, away from a fixed point."""
    return _mapped(piece, fixed, lambda v: advance(v, direction, dot(v, direction) * (factor - 1)))


def with_path(piece: Piece, change: Callable[[Vector], Vector]) -> Piece:
    """If it moves, its "by" is changed so."""
    if not piece.move:
        return piece
    return piece.with_move("by", [rounded(number) for number in change(piece.move.by)])


def handles(pieces: Sequence[Piece]) -> list[Handle]:
    """Of one object: the two ends of a wall, and the four sides of anything wider."""
    if not pieces[0].is_rectangle:
        return []
    x, _, z = min(_edges(pieces[0]), key=lambda edge: abs(unit(edge)[1]))  # the flatter edge
    directions = (unit((x, 0, z)), unit((-z, 0, x)))
    corners = [corner for piece in pieces for corner in piece.rectangle.corners()]
    middle, halves = (0.0, bounds_around(pieces).high[1], 0.0), []
    for direction in directions:
        distances = [dot(corner, direction) for corner in corners]
        middle = advance(middle, direction, (min(distances) + max(distances)) / 2)
        halves.append(scale(direction, (max(distances) - min(distances)) / 2))
    return [
        Handle(advance(middle, half, side), advance(middle, half, -side))
        for half in halves
        for side in (-1, 1)
        if length(half) > 1
    ]


def pulling(pieces: Sequence[Piece], handle: Handle, to: Point) -> Operation:
    """The end of a single wall goes anywhere. Anything else keeps its direction."""
    fixed, span = handle.opposite, subtract(handle.point, handle.opposite)
    reach = (to[0] - fixed[0], 0.0, to[1] - fixed[2])
    if len(pieces) > 1 or pieces[0].form != "wall":
        factor = max(MIN_SIZE, dot(reach, unit(span))) / length(span)
        return lambda piece: stretched(piece, fixed, unit(span), factor)
    if length(reach) < MIN_SIZE:
        return lambda piece: piece

    def swing(vector: Vector) -> Vector:
        return advance(vector, subtract(reach, span), dot(vector, span) / dot(span, span))

    return lambda piece: _mapped(piece, fixed, swing)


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


def _mapped(piece: Piece, origin: Vector, linear: Callable[[Vector], Vector]) -> Piece:
    """An affine map: `origin` stays, and `linear` changes every vector from there."""
    centre = add(origin, linear(subtract(piece.rectangle.centre, origin)))
    if not piece.is_rectangle:
        return piece.with_numbers(centre)
    return _with_edges(piece, centre, *map(linear, _edges(piece)))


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
