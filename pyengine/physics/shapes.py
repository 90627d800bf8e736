"""The shapes of solids that can move: a box, a ball and a single rectangle. Lengths are px.

The pawn knows only slabs, so each shape says which slabs stand for it, seen from where the pawn is.
"""

from abc import ABC, abstractmethod
from math import inf, sqrt
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import Axes, along_axes
from pyengine.geometry.vector import Vector, add, advance, cross, dot, length, scale, subtract, unit
from pyengine.physics.slab import CLEARANCE, MARGIN, Slab, lowest_standing_y

OVERLAPPING = -0.002  # px; with a gap less than this, the pawn is in a solid and not just on it


class Placement(NamedTuple):
    """Where a solid's centre is, and where its own x, y and z point."""

    position: Vector
    axes: Axes

    def to_own(self, point: Vector) -> Vector:
        (x, y, z), offset = self.axes, subtract(point, self.position)
        return (dot(offset, x), dot(offset, y), dot(offset, z))

    def to_world(self, own: Vector) -> Vector:
        return add(self.position, along_axes(self.axes, own))


class Solid(ABC):
    def __init__(self, pose: Placement, size: Vector) -> None:
        self.size, self.half = size, scale(size, 0.5)
        self.place(pose)

    def place(self, pose: Placement) -> None:
        self.pose = pose
        self._slabs: list[Slab] = []  # made only when the pawn comes near

    @abstractmethod
    def slabs(self, point: Vector) -> list[Slab]:
        """What stops a pawn whose centre is at this point."""

    def gap(self, point: Vector) -> float:
        """The px between it and a pawn whose centre is here. Negative when they overlap."""
        _, second, most = sorted(self._beyond(point))
        return max(most - CLEARANCE, second - MARGIN)

    def holds(self, point: Vector) -> bool:
        """Whether a point is inside the solid itself."""
        return max(self._beyond(point)) < -OVERLAPPING

    def ways_out(self, point: Vector) -> list[Vector]:
        """For each side, the move that takes a pawn from inside to just outside it."""
        return [
            scale(axis, side * (half + CLEARANCE) - at)
            for axis, half, at in zip(
                self.pose.axes, self.half, self.pose.to_own(point), strict=True
            )
            for side in (-1, 1)
        ]

    def bounds(self, margin: float = 0) -> Bounds:
        """Its bounding box, when it has grown by `margin` on every side."""
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self.pose.axes
        a, b, c = add(self.half, (margin, margin, margin))
        corner = (
            abs(ax) * a + abs(bx) * b + abs(cx) * c,
            abs(ay) * a + abs(by) * b + abs(cy) * c,
            abs(az) * a + abs(bz) * b + abs(cz) * c,
        )
        return Bounds(subtract(self.pose.position, corner), add(self.pose.position, corner))

    def lowest(self) -> float:
        """Nobody can stand on it at a larger y than this."""
        return self.bounds().high[1]

    def sweep(self, start: Vector, move: Vector, radius: float) -> float:
        """The fraction of its move that a small cube can make before it meets the solid.

        This is the slab method again, as in `Slab.trace`. From inside, it may only move outwards.
        """
        enter, leave, own = -inf, 1.0, self.pose.to_own(start)
        for axis, half, at in zip(self.pose.axes, self.half, own, strict=True):
            if speed := dot(move, axis):
                side = half + radius if speed > 0 else -half - radius
                enter, leave = max(enter, (-side - at) / speed), min(leave, (side - at) / speed)
            elif abs(at) >= half + radius:
                return 1.0
        if leave <= max(enter, 0):
            return 1.0
        if enter >= 0:
            return enter
        beyond = self._beyond(start)
        side = beyond.index(max(beyond))
        return 1.0 if dot(move, self.pose.axes[side]) * own[side] > 0 else 0.0

    def _beyond(self, point: Vector) -> Vector:
        """How far a point is outside each pair of sides."""
        (x, y, z), half = self.pose.to_own(point), self.half
        return (abs(x) - half[0], abs(y) - half[1], abs(z) - half[2])


class SolidRectangle(Solid):
    """A row of a level, such as a door or a lift."""

    def __init__(self, rectangle: Rectangle) -> None:
        centre, across, down, normal, width, height = rectangle
        super().__init__(Placement(centre, (across, down, normal)), (width, height, 0.0))

    def slabs(self, point: Vector) -> list[Slab]:
        self._slabs = self._slabs or [Slab(self._rectangle())]
        return self._slabs

    def gap(self, point: Vector) -> float:
        x, y, z = self._beyond(point)
        return max(x - MARGIN, y - MARGIN, z - CLEARANCE)

    def holds(self, point: Vector) -> bool:
        return False  # it has no inside

    def lowest(self) -> float:
        return lowest_standing_y(self._rectangle())

    def _rectangle(self) -> Rectangle:
        return Rectangle(self.pose.position, *self.pose.axes, *self.size[:2])


class SolidBox(Solid):
    def slabs(self, point: Vector) -> list[Slab]:
        """One for each side. But they would shut in a pawn that overlaps the box.

        So then only the nearest side counts, and none once the pawn's centre is inside.
        """
        if self.gap(point) >= OVERLAPPING:
            return self.sides()
        if self.holds(point):
            return []
        beyond = self._beyond(point)
        axis = beyond.index(max(beyond))
        return [self.sides()[2 * axis + (self.pose.to_own(point)[axis] > 0)]]

    def sides(self) -> list[Slab]:
        (centre, axes), size = self.pose, self.size
        self._slabs = self._slabs or [
            Slab(Rectangle(middle, axes[n - 2], axes[n - 1], axes[n], size[n - 2], size[n - 1]))
            for n in range(3)
            for middle in (advance(centre, axes[n], side * size[n]) for side in (-0.5, 0.5))
        ]
        return self._slabs


class SolidBall(Solid):
    def slabs(self, point: Vector) -> list[Slab]:
        """The tangent plane: a flat wall that touches the ball at the place nearest the pawn."""
        if self.holds(point):
            return []
        normal = self._outwards(point)
        across = unit(cross(normal, (0.0, 0.0, 1.0) if abs(normal[2]) < 0.5 else (1.0, 0.0, 0.0)))
        nearest, width = advance(self.pose.position, normal, self.half[0]), self.size[0]
        return [Slab(Rectangle(nearest, across, cross(normal, across), normal, width, width))]

    def gap(self, point: Vector) -> float:
        return length(subtract(point, self.pose.position)) - self.half[0] - CLEARANCE

    def holds(self, point: Vector) -> bool:
        return self.gap(point) < -CLEARANCE - OVERLAPPING

    def ways_out(self, point: Vector) -> list[Vector]:
        return [scale(self._outwards(point), -self.gap(point)), *super().ways_out(point)]

    def bounds(self, margin: float = 0) -> Bounds:
        return Bounds.cube(self.pose.position, self.half[0] + margin)

    def sweep(self, start: Vector, move: Vector, radius: float) -> float:
        """Ray-sphere intersection: a quadratic equation gives when the distance is the radius."""
        offset, reach = subtract(start, self.pose.position), self.half[0] + radius
        a, b, c = dot(move, move), dot(move, offset), dot(offset, offset) - reach * reach
        if b >= 0 or b * b <= a * c:
            return 1.0  # moving away, or passing by
        return max(0.0, min(1.0, (-b - sqrt(b * b - a * c)) / a))

    def _outwards(self, point: Vector) -> Vector:
        offset = subtract(point, self.pose.position)
        return unit(offset) if length(offset) else (0.0, -1.0, 0.0)
