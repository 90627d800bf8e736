"""Whether two convex shapes touch, by the Gilbert-Johnson-Keerthi (GJK) distance algorithm.

Take every point of one shape minus every point of the other. Those differences make a third convex
shape, the Minkowski difference, and its distance from zero is the gap between the two. We never
build it. We keep a simplex (a point, line, triangle or tetrahedron) of its corners, and move that
nearer to zero, one corner at a time.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pyengine.geometry.vector import ZERO, Vector, advance, cross, dot, length, scale, subtract

MAX_STEPS = 32  # it nearly always takes fewer than 6


class Hull(NamedTuple):
    """A convex hull: all that lies between some points, or within `radius` of that.

    A box is its eight corners, and a ball is one point with a radius.
    """

    points: Sequence[Vector]
    radius: float = 0.0

    def support(self, direction: Vector) -> Vector:
        """The point that is furthest in a direction."""
        x, y, z = direction
        return max(self.points, key=lambda point: point[0] * x + point[1] * y + point[2] * z)

    def is_within(self, gap: float, other: "Hull") -> bool:
        """Whether the two overlap, or are no more than `gap` apart."""
        gap += self.radius + other.radius
        nearest = subtract(self.points[0], other.points[0])
        simplex: Sequence[Vector] = [nearest]
        for _ in range(MAX_STEPS):
            distance = length(nearest)
            if distance <= gap:
                return True
            corner = subtract(self.support(scale(nearest, -1)), other.support(nearest))
            if dot(corner, nearest) > gap * distance:
                return False  # even the corner that is furthest towards zero stops short of it
            nearest, simplex = _nearest_to_zero(corner, simplex)
        return False


def _nearest_to_zero(new: Vector, old: Sequence[Vector]) -> tuple[Vector, Sequence[Vector]]:
    """The point of a simplex that is nearest to zero, and the corners of the part that it is on."""
    best: tuple[Vector, Sequence[Vector]] = (new, [new])
    for count in (1, 2, 3):
        for others in combinations(old, count):
            point = _project_zero(new, [subtract(other, new) for other in others])
            if point and dot(point, point) < dot(best[0], best[0]):
                best = (point, [new, *others])
    return best


def _project_zero(corner: Vector, edges: Sequence[Vector]) -> Vector | None:
    """Project zero onto the line, triangle or tetrahedron that these edges leave a corner along.

    The amounts of each edge are barycentric coordinates. None if the point falls outside.
    """
    if len(edges) == 1:
        size, amounts = dot(edges[0], edges[0]), [-dot(corner, edges[0])]
    else:  # Cramer's rule. For a triangle, its normal stands in for the third edge.
        a, b = edges[:2]
        c = edges[2] if len(edges) == 3 else cross(a, b)
        size = dot(a, cross(b, c))
        amounts = [-dot(corner, cross(u, v)) for u, v in ((b, c), (c, a), (a, b))[: len(edges)]]
    if abs(size) < 1e-18:
        return None
    point, total = corner, 0.0
    for edge, amount in zip(edges, amounts, strict=True):
        if amount / size < 0:
            return None
        point, total = advance(point, edge, amount / size), total + amount / size
    return None if total > 1 else ZERO if len(edges) == 3 else point
