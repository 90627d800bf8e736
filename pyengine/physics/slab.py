"""What a rectangle feels like to the pawn.

The pawn has a size, but a point is far easier to move. So we shrink the pawn to its centre and
grow each rectangle into a slab that the centre may not enter. Seen from above:

              face
        +-----------------------+   -+-
    rim |    ===============    |    | CLEARANCE on each side
        +-----------------------+   -+-
        |----| MARGIN beyond each edge
"""

from math import inf
from typing import NamedTuple

from pyengine.geometry.bounds import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, between, distance, dot, scale

CLEARANCE = 50.0  # px between the pawn's centre and a rectangle's plane
MARGIN = 45.0  # px beyond the outline in which the clearance still holds
SKIN = 0.001  # px; this little inside only counts as touching, so rounding cannot snag the pawn


class Hit(NamedTuple):
    share: float  # how much of the move is free, from 0 to 1
    entry: float  # the share at which it would be through the skin; the earliest is the true hit
    normal: Vector  # points out of the side that was hit
    slab: "Slab"


class Slab:
    __slots__ = ("axes", "plane", "reach", "rectangle")

    def __init__(self, rectangle: Rectangle) -> None:
        self.rectangle = rectangle
        self.axes = (rectangle.across, rectangle.down, rectangle.normal)
        self.reach = (rectangle.width / 2 + MARGIN, rectangle.height / 2 + MARGIN, CLEARANCE)
        self.plane = dot(rectangle.centre, rectangle.normal)

    def bounds(self) -> Bounds:
        # However the slab is turned, its corners are nearer than this to the rectangle's.
        return self.rectangle.bounds().grown(82)

    def comes_near(self, place: Bounds) -> bool:
        """False when the place is well clear of the slab's plane."""
        height = dot(between(*place, 0.5), self.axes[2]) - self.plane
        return abs(height) < CLEARANCE + distance(*place) / 2

    def overlap(self, point: Vector) -> float:
        """How far a point at the rim is from getting round to the nearer face."""
        return CLEARANCE - abs(self.rectangle.to_own(point)[2])

    def way_out(self, point: Vector) -> tuple[float, Vector]:
        """How deep a point is inside (negative when outside), and the shortest direction out."""
        own = self.rectangle.to_own(point)
        return min(
            (reach - abs(at), scale(axis, 1 if at >= 0 else -1))
            for axis, at, reach in zip(self.axes, own, self.reach, strict=True)
        )

    def trace(self, start: Vector, move: Vector) -> Hit | None:
        """Where a moving point first runs into the slab, if it does.

        Along each of the slab's axes, the point is between the two sides for some stretch of the
        move. It is inside the slab when all three stretches overlap. The whole way is checked,
        so no speed is fast enough to skip through.
        """
        height = dot(start, self.axes[2]) - self.plane
        end_height = height + dot(move, self.axes[2])
        core = CLEARANCE - SKIN
        if (height >= core and end_height >= core) or (height <= -core and end_height <= -core):
            return None  # the usual case: nowhere near the plane

        enter, leave, hit = -inf, 1.0, None
        own = self.rectangle.to_own(start)
        for axis, at, reach in zip(self.axes, own, self.reach, strict=True):
            speed, core = dot(move, axis), reach - SKIN
            if speed == 0:
                if abs(at) >= core:
                    return None
                continue
            side = -1 if speed > 0 else 1
            leave = min(leave, (-side * core - at) / speed)
            if (arrival := (side * core - at) / speed) > enter:
                enter = arrival
                hit = Hit(max(0.0, (side * reach - at) / speed), enter, scale(axis, side), self)
        if leave <= max(enter, 0):
            return None
        if enter < 0:
            return self._trace_from_inside(start, move)
        if hit and hit.share == 0 and abs(height) >= CLEARANCE - SKIN:
            # Right on the corner between face and rim: we have got round, so keep to the face.
            return hit._replace(normal=scale(self.axes[2], 1 if height > 0 else -1))
        return hit

    def _trace_from_inside(self, start: Vector, move: Vector) -> Hit | None:
        """A level may start the pawn in too tight a spot. It can go anywhere but deeper."""
        _, out = self.way_out(start)
        return Hit(0.0, 0.0, out, self) if dot(move, out) < -1e-9 else None
