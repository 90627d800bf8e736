"""Planes, and cutting convex polygons with them.

A plane has a front, which its normal points to, and a back. A convex volume is a list of planes
that all face outwards: a point is inside it when it is behind every one.

                 back : front
             +--------:-----+
             |        :     |      `split` gives the two pieces.
             +--------:-----+
                      :--> normal
"""

from collections.abc import Iterable
from typing import NamedTuple

from pyengine.geometry.vector import Vector, cross, dot, lerp, scale, subtract, unit

Outline = list[Vector]  # the corners of a flat convex polygon, in order; [] is no polygon

THICKNESS = 1e-6  # a point that is nearer than this to a plane is on it


class Plane(NamedTuple):
    normal: Vector  # of length 1
    offset: float  # how far along the normal it lies

    @staticmethod
    def through(a: Vector, b: Vector, c: Vector) -> "Plane":
        """Its front is the side from which the three points go round clockwise."""
        normal = unit(cross(subtract(b, a), subtract(c, a)))
        return Plane(normal, dot(normal, a))

    def distance(self, point: Vector) -> float:
        """Positive in front of the plane, and negative behind it."""
        return dot(self.normal, point) - self.offset

    def distances(self, points: Iterable[Vector]) -> list[float]:
        """`distance` for many points. Written out in full, it is three times as fast."""
        (a, b, c), offset = self
        return [a * x + b * y + c * z - offset for x, y, z in points]

    def flipped(self) -> "Plane":
        return Plane(scale(self.normal, -1), -self.offset)


def split(outline: Outline, plane: Plane, thickness: float = THICKNESS) -> tuple[Outline, Outline]:
    """The piece in front of a plane, and the piece behind it.

    A polygon that is not cut comes back as the same object. One in the plane counts as behind it.
    """
    distances = plane.distances(outline)
    if not outline or max(distances) <= thickness:
        return [], outline
    if min(distances) >= -thickness:
        return outline, []
    front, back = [], []
    last, before = outline[-1], distances[-1]
    for corner, distance in zip(outline, distances, strict=True):
        if min(before, distance) < -thickness and max(before, distance) > thickness:
            crossing = lerp(last, corner, before / (before - distance))
            front.append(crossing)
            back.append(crossing)
        if distance >= -thickness:
            front.append(corner)
        if distance <= thickness:
            back.append(corner)
        last, before = corner, distance
    return front, back


def inside(outline: Outline, volume: Iterable[Plane], thickness: float = THICKNESS) -> Outline:
    """The piece of a polygon that is in a convex volume, or on its surface."""
    for plane in volume:
        outline = split(outline, plane, thickness)[1]
        if not outline:
            break
    return outline


def outside(
    outline: Outline, volume: Iterable[Plane], thickness: float = THICKNESS
) -> list[Outline]:
    """The rest of the polygon, as convex pieces. If it misses the volume, it stays whole."""
    pieces, rest = [], outline
    for plane in volume:
        piece, rest = split(rest, plane, thickness)
        if not rest:
            return [outline]
        if piece:
            pieces.append(piece)
    return pieces
