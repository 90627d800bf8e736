"""Boxes that line up with the world's axes: a cheap first answer to "is it anywhere near?"."""

from collections.abc import Iterable
from typing import NamedTuple

from pyengine.geometry.vector import Vector, add, subtract


class Bounds(NamedTuple):
    """Everything from the smallest x, y and z to the largest."""

    low: Vector
    high: Vector

    @staticmethod
    def around(points: Iterable[Vector]) -> "Bounds":
        xs, ys, zs = zip(*points, strict=True)
        return Bounds((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @staticmethod
    def cube(centre: Vector, reach: float) -> "Bounds":
        return Bounds(centre, centre).grown(reach)

    def grown(self, margin: float) -> "Bounds":
        corner = (margin, margin, margin)
        return Bounds(subtract(self.low, corner), add(self.high, corner))

    def contains(self, point: Vector) -> bool:
        low, high = self
        x, y, z = point
        return low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]

    def touches(self, other: "Bounds") -> bool:
        low, high = self
        start, end = other
        return (
            low[0] <= end[0]
            and start[0] <= high[0]
            and low[2] <= end[2]
            and start[2] <= high[2]
            and low[1] <= end[1]
            and start[1] <= high[1]
        )
