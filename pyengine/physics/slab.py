"""Collision detection between the pawn and a level's rectangles.

The pawn is the player's body. It has a size, but a point is far easier to move. So we shrink the
pawn to its centre, and grow each rectangle into a slab: a box that the centre may not enter
(a Minkowski sum). A slab has two large sides, its faces, and four narrow ones, its rim.
A wall (===) and its slab, seen from above:

              face
        +-----------------------+   -+-
    rim |    ===============    |    | CLEARANCE on each side
        +-----------------------+   -+-
        |----| MARGIN beyond each edge

To trace a move is to follow its straight line, and find the first slab in the way.
"""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from math import inf
from typing import NamedTuple

from pyengine.geometry.box_tree import Box, BoxTree
from pyengine.geometry.grid import Bounds, NearbyCache, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import ZERO, Vector, add, dot, scale

CLEARANCE = 50.0  # px between the pawn's centre and a rectangle's plane
MARGIN = 45.0  # px beyond the outline in which the clearance still holds
SKIN = 0.001  # px; a point no deeper than this only touches, so rounding errors cannot stop it
CORE = CLEARANCE - SKIN  # px from the plane at which a point is really inside
CORNER_DISTANCE = 82  # px; a slab's corner is sqrt(45² + 45² + 50²) = 81 from the rectangle's
MAX_TESTED = 2000  # slabs near a move that are tested one by one


class Impact(NamedTuple):
    """Where a trace first meets a slab."""

    fraction: float  # how much of the move is free, from 0 to 1
    entry: float  # the fraction at which it is SKIN deep; the slab with the least is hit first
    normal: Vector  # points out of the side that was hit
    slab: "Slab"


class Slab:
    __slots__ = ("axes", "half_size", "plane", "rectangle")

    def __init__(self, rectangle: Rectangle) -> None:
        self.rectangle = rectangle
        self.axes = (rectangle.across, rectangle.down, rectangle.normal)
        self.half_size = (rectangle.width / 2 + MARGIN, rectangle.height / 2 + MARGIN, CLEARANCE)
        self.plane = dot(rectangle.centre, rectangle.normal)  # px from zero, along the normal

    def trace(self, start: Vector, move: Vector) -> Impact | None:
        """The slab method of ray-box intersection: where a moving point first enters, if it does.

        Along each of the slab's axes, the point is between the two sides for some interval of the
        move. It is inside the slab when all three intervals overlap. The whole way is checked,
        so no speed is fast enough to pass through (continuous collision detection).

        A tick spends most of its time here, so the dot products are written out.
        """
        (x, y, z), (dx, dy, dz), (nx, ny, nz) = start, move, self.axes[2]
        height = x * nx + y * ny + z * nz - self.plane  # px in front of the plane
        end_height = height + (dx * nx + dy * ny + dz * nz)
        if (height >= CORE and end_height >= CORE) or (height <= -CORE and end_height <= -CORE):
            return None  # the usual case: nowhere near the plane

        cx, cy, cz = self.rectangle.centre
        x, y, z = x - cx, y - cy, z - cz
        # As fractions of the move, `enter` is the latest arrival and `leave` the first departure.
        enter, leave, fraction, hit_axis, hit_side = -inf, 1.0, 0.0, 0, 0
        for axis in (0, 1, 2):
            (ax, ay, az), half = self.axes[axis], self.half_size[axis]
            at, speed, core = (x * ax + y * ay + z * az, dx * ax + dy * ay + dz * az, half - SKIN)
            if not speed:
                if not -core < at < core:
                    return None
                continue
            side = -1 if speed > 0 else 1  # the one that it comes in by
            if (departure := (-side * core - at) / speed) < leave:
                leave = departure
            if (arrival := (side * core - at) / speed) > enter:
                enter, fraction = arrival, (side * half - at) / speed
                hit_axis, hit_side = axis, side
        if leave <= enter or leave <= 0:
            return None
        if enter < 0:
            return self._trace_from_inside(start, move)
        if fraction <= 0 and abs(height) >= CORE:
            # Exactly on the corner between face and rim. Count it as the face, to slide along it.
            hit_axis, hit_side = 2, 1 if height > 0 else -1
        return Impact(
            fraction if fraction > 0 else 0.0, enter, scale(self.axes[hit_axis], hit_side), self
        )

    def _trace_from_inside(self, start: Vector, move: Vector) -> Impact | None:
        """A level may start the pawn inside a slab. It may then move any way except deeper."""
        _, out = self.way_out(start)
        return Impact(0.0, 0.0, out, self) if dot(move, out) < -1e-9 else None

    def bounds(self) -> Bounds:
        return self.rectangle.bounds(margin=CORNER_DISTANCE)

    def core(self) -> Box:
        """The box in which a point is really inside."""
        (across, down, normal), (x, y, z) = self.axes, self.half_size
        return (*self.rectangle.centre, *across, x - SKIN, *down, y - SKIN, *normal, z - SKIN)

    def comes_near(self, place: Bounds) -> bool:
        """False when all of the place is too far from the plane to be in the slab."""
        (x0, y0, z0), (x1, y1, z1), (nx, ny, nz) = *place, self.axes[2]
        height = ((x0 + x1) * nx + (y0 + y1) * ny + (z0 + z1) * nz) / 2 - self.plane
        spread = ((x1 - x0) * abs(nx) + (y1 - y0) * abs(ny) + (z1 - z0) * abs(nz)) / 2
        return abs(height) < CLEARANCE + spread

    def overlap(self, point: Vector) -> float:
        """How far a point must move away from the plane to be in line with the nearer face."""
        return CLEARANCE - abs(self.rectangle.to_own(point)[2])

    def way_out(self, point: Vector) -> tuple[float, Vector]:
        """How deep a point is inside (negative when outside), and the shortest direction out."""
        own = self.rectangle.to_own(point)
        return min(
            (half - abs(at), scale(axis, 1 if at >= 0 else -1))
            for axis, at, half in zip(self.axes, own, self.half_size, strict=True)
        )


class Solids:
    """The slabs of a whole level.

    To test them all would be slow. A spatial grid sorts them into cells of space, so that we test
    only those near the move. This first, rough choice is called the broad phase.
    """

    def __init__(self, rectangles: Iterable[Rectangle]) -> None:
        slabs = [Slab(rectangle) for rectangle in rectangles]
        self.grid = SpatialGrid((slab.bounds(), slab) for slab in slabs)
        self._nearby = NearbyCache(self.grid, Slab.comes_near)
        # The y of the highest and the lowest place to stand. y is down, so the highest is least.
        grounds = (slab.rectangle for slab in slabs if slab.rectangle.is_ground)
        self.highest = min((ground.bounds().low[1] for ground in grounds), default=0.0)
        self.lowest = max((lowest_standing_y(slab.rectangle) for slab in slabs), default=0.0)

    def shared(self) -> "Solids":
        """The same slabs for another pawn, which is somewhere else. This is quick."""
        solids = copy(self)
        solids._nearby = NearbyCache(self.grid, Slab.comes_near)
        return solids

    def near(self, point: Vector) -> list[Slab]:
        return self.along(point, ZERO)

    def trace(self, start: Vector, move: Vector) -> Impact | None:
        """The first thing in the way of a move."""
        first = None
        for slab in self.along(start, move):
            hit = slab.trace(start, move)
            if hit and (first is None or hit.entry < first.entry):
                first = hit
        return first

    def along(self, start: Vector, move: Vector) -> list[Slab]:
        """The slabs that may be first in the way of a move. With no move, all that are near."""
        slabs = self._nearby.along(start, add(start, move))
        if len(slabs) <= MAX_TESTED or move == ZERO:
            return slabs
        first = self._tree.first_hit(start, move, lambda slab: self._entry(slab, start, move))
        return [first] if first else []

    @cached_property
    def _tree(self) -> BoxTree[Slab]:
        """Only a level with thousands of slabs in one place needs it."""
        return BoxTree(self.grid, Slab.core)

    def _entry(self, slab: Slab, start: Vector, move: Vector) -> float:
        return hit.entry if (hit := slab.trace(start, move)) else inf


def lowest_standing_y(rectangle: Rectangle) -> float:
    """The largest y at which one could stand on it. On a wall that is never below the middle."""
    return rectangle.bounds().high[1] if rectangle.is_ground else rectangle.centre[1]
