"""Moving, turning and resizing pieces. Each gives a new piece, with its paint and options kept."""

from math import asin, atan2, degrees
from typing import NamedTuple

from pyengine.editor.piece import Piece
from pyengine.geometry.polygon import Point
from pyengine.geometry.rotation import Axes, sin_cos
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

SMALLEST = 10  # px; a handle makes nothing smaller


class Handle(NamedTuple):
    """The middle of an edge, to pull at."""

    point: Vector
    axis: int  # 0 changes the width, and 1 the height
    side: int  # 1 or -1 along that axis


def moved(piece: Piece, offset: Vector) -> Piece:
    return piece.with_numbers(add(piece.rectangle.centre, offset))


def turned(piece: Piece, pivot: Point, angle: float) -> Piece:
    """To the left, as seen from above."""
    sin, cos = sin_cos(angle)

    def swung(vector: Vector) -> Vector:
        x, y, z = vector
        return (x * cos + z * sin, y, z * cos - x * sin)

    centre, across, down, normal, _, _ = piece.rectangle
    origin = (pivot[0], 0, pivot[1])
    centre = add(origin, swung(subtract(centre, origin)))
    rx, ry = piece.row[3:5]
    if piece.kind == "start" or rx == 0:
        return piece.with_numbers((*centre, rx, _wrapped(ry + angle)))
    return piece.with_numbers((*centre, *angles((swung(across), swung(down), swung(normal)))))


def scaled(piece: Piece, pivot: Point, factor: float) -> Piece:
    """Larger on the plan, but no taller. An item only moves."""
    centre, across, down, _, width, height = piece.rectangle

    def spread(vector: Vector) -> Vector:
        return (vector[0] * factor, vector[1], vector[2] * factor)

    origin = (pivot[0], 0, pivot[1])
    centre = add(origin, spread(subtract(centre, origin)))
    if piece.kind != "map":
        return piece.with_numbers(centre)
    return _spanning(piece, centre, spread(scale(across, width)), spread(scale(down, height)))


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
        reach = scale(along, max(SMALLEST, dot(reach, along)))
    elif length(reach) < SMALLEST:
        return piece
    edge = (reach[0], edge[1], reach[2])
    edges[handle.axis] = scale(edge, handle.side)
    return _spanning(piece, lerp(fixed, add(fixed, edge), 0.5), *edges)


def angles(axes: Axes) -> Vector:
    """The rx, ry and rz that give these axes. Of the two answers, the one that reads simpler."""
    across, down, normal = axes
    if abs(normal[0]) > 1 - 1e-12:  # rx and rz now turn about the same line
        return (0, 90 * normal[0], degrees(atan2(across[1], down[1])))
    rx, rz = degrees(atan2(-normal[1], normal[2])), degrees(atan2(-down[0], across[0]))
    ry = degrees(asin(normal[0]))
    answers = [(rx, ry, rz), (rx + 180, 180 - ry, rz + 180)]
    rx, ry, rz = min(answers, key=lambda a: round(abs(_wrapped(a[0])) + abs(_wrapped(a[2])), 6))
    return (_wrapped(rx), _wrapped(ry), _wrapped(rz))


def _edges(piece: Piece) -> list[Vector]:
    _, across, down, _, width, height = piece.rectangle
    return [scale(across, width), scale(down, height)]


def _spanning(piece: Piece, centre: Vector, across: Vector, down: Vector) -> Piece:
    """The piece with these two edges, made square again if they are not."""
    normal = unit(cross(across, down))
    axes = (unit(across), cross(normal, unit(across)), normal)
    same = all(
        dot(new, old) > 1 - 1e-12 for new, old in zip(axes, piece.rectangle[1:4], strict=True)
    )
    turn = piece.row[3:6] if same else angles(axes)
    return piece.with_numbers((*centre, *turn, length(across), dot(down, axes[1])))


def _wrapped(angle: float) -> float:
    """Above -180, and up to 180."""
    return 180 - (180 - round(angle, 9)) % 360
