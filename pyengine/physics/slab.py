"""Collision detection between the pawn and a level's rectangles.

The pawn has a size, but a point is far easier to move. So we shrink the pawn to its centre and
grow each rectangle into a slab that the centre may not enter (a Minkowski sum).
Seen from above:

              face
        +-----------------------+   -+-
    rim |    ===============    |    | CLEARANCE on each side
        +-----------------------+   -+-
        |----| MARGIN beyond each edge
"""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from pyengine.geometry.grid import Bounds, NearbyCache, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, add, dot, scale

CLEARANCE = 50.0  # px between the pawn's centre and a rectangle's plane
MARGIN = 45.0  # px beyond the outline in which the clearance still holds
SKIN = 0.001  # px; this little inside only counts as touching, so rounding cannot stop the pawn
CORE = CLEARANCE - SKIN


class Impact(NamedTuple):
    """Where a trace first meets a slab."""

    fraction: float  # how much of the move is free, from 0 to 1
    entry: float  # the fraction at which it would be through the skin; the earliest is hit first
    normal: Vector  # points out of the side that was hit
    slab: "Slab"


class Slab:
    __slots__ = ("axes", "half_size", "plane", "rectangle")

    def __init__(self, rectangle: Rectangle) -> None:
        self.rectangle = rectangle
        self.axes = (rectangle.across, rectangle.down, rectangle.normal)
        self.half_size = (rectangle.width / 2 + MARGIN, rectangle.height / 2 + MARGIN, CLEARANCE)
        self.plane = dot(rectangle.centre, rectangle.normal)

    def bounds(self) -> Bounds:
        # However the slab is turned, its corners are nearer than this to the rectangle's.
        return self.rectangle.bounds(margin=82)

    def comes_near(self, place: Bounds) -> bool:
        """False when the place is well clear of the slab's plane."""
        (x0, y0, z0), (x1, y1, z1), (nx, ny, nz) = *place, self.axes[2]
        height = ((x0 + x1) * nx + (y0 + y1) * ny + (z0 + z1) * nz) / 2 - self.plane
        spread = ((x1 - x0) * abs(nx) + (y1 - y0) * abs(ny) + (z1 - z0) * abs(nz)) / 2
        return abs(height) < CLEARANCE + spread

    def overlap(self, point: Vector) -> float:
        """How far a point at the rim is from getting round to the nearer face."""
        return CLEARANCE - abs(self.rectangle.to_own(point)[2])

    def way_out(self, point: Vector) -> tuple[float, Vector]:
        """How deep a point is inside (negative when outside), and the shortest direction out."""
        own = self.rectangle.to_own(point)
        return min(
            (half - abs(at), scale(axis, 1 if at >= 0 else -1))
            for axis, at, half in zip(self.axes, own, self.half_size, strict=True)
        )

    def trace(self, start: Vector, move: Vector) -> Impact | None:
        """The slab method of ray-box intersection: where a moving point first enters, if it does.

        Along each of the slab's axes, the point is between the two sides for some interval of the
        move. It is inside the slab when all three intervals overlap. The whole way is checked,
        so no speed is fast enough to pass through (continuous collision detection).

        A tick spends most of its time here, so the dot products are written out.
        """
        (x, y, z), (dx, dy, dz), (nx, ny, nz) = start, move, self.axes[2]
        height = x * nx + y * ny + z * nz - self.plane
        end_height = height + (dx * nx + dy * ny + dz * nz)
        if (height >= CORE and end_height >= CORE) or (height <= -CORE and end_height <= -CORE):
            return None  # the usual case: nowhere near the plane

        cx, cy, cz = self.rectangle.centre
        x, y, z = x - cx, y - cy, z - cz
        enter, leave, fraction, met, outwards = -inf, 1.0, 0.0, 0, 0
        for number in (0, 1, 2):
            (ax, ay, az), half = self.axes[number], self.half_size[number]
            at, speed, core = (x * ax + y * ay + z * az, dx * ax + dy * ay + dz * az, half - SKIN)
            if not speed:
                if not -core < at < core:
                    return None
                continue
            side = -1 if speed > 0 else 1
            if (departure := (-side * core - at) / speed) < leave:
                leave = departure
            if (arrival := (side * core - at) / speed) > enter:
                enter, fraction, met, outwards = (arrival, (side * half - at) / speed, number, side)
        if leave <= enter or leave <= 0:
            return None
        if enter < 0:
            return self._trace_from_inside(start, move)
        if fraction <= 0 and abs(height) >= CORE:
            # Right on the corner between face and rim: we have got round, so keep to the face.
            met, outwards = 2, 1 if height > 0 else -1
        return Impact(
            fraction if fraction > 0 else 0.0, enter, scale(self.axes[met], outwards), self
        )

    def _trace_from_inside(self, start: Vector, move: Vector) -> Impact | None:
        """A level may start the pawn in too tight a spot. It can go anywhere but deeper."""
        _, out = self.way_out(start)
        return Impact(0.0, 0.0, out, self) if dot(move, out) < -1e-9 else None


class Solids:
    """The slabs of a whole level. A spatial grid is the broad phase: it picks those to test."""

    def __init__(self, rectangles: Iterable[Rectangle]) -> None:
        slabs = [Slab(rectangle) for rectangle in rectangles]
        self.grid = SpatialGrid((slab.bounds(), slab) for slab in slabs)
        self._nearby = NearbyCache(self.grid, Slab.comes_near)
        grounds = (slab.rectangle for slab in slabs if slab.rectangle.is_ground)
        self.highest = min((ground.bounds().low[1] for ground in grounds), default=0.0)
        self.moving: list[Slab] = []  # these change on every tick, so are not in the grid
        self.lowest = max((_lowest_standing_y(slab.rectangle) for slab in slabs), default=0.0)

    def near(self, point: Vector) -> list[Slab]:
        return self._nearby.along(point, point) + self.moving

    def trace(self, start: Vector, move: Vector) -> Impact | None:
        """The first thing in the way of a move."""
        first = None
        near = self._nearby.along(start, add(start, move))
        for slab in near + self.moving if self.moving else near:
            hit = slab.trace(start, move)
            if hit and (first is None or hit.entry < first.entry):
                first = hit
        return first


def _lowest_standing_y(rectangle: Rectangle) -> float:
    """The largest y at which one could stand on it. On a wall that is never below the middle."""
    return rectangle.bounds().high[1] if rectangle.is_ground else rectangle.centre[1]
