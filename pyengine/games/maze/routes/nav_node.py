"""A node of the navigation graph: a place to stand, and how far one move from it can go."""

from dataclasses import dataclass
from math import sqrt

from pyengine.games.maze.routes.terrain import overhang
from pyengine.geometry.grid import Bounds
from pyengine.geometry.motion import Motion
from pyengine.geometry.vector import Vector, add, advance, dot, length, subtract, unit
from pyengine.physics.pawn import GRAVITY, JUMP_SPEED, WALK_SPEED
from pyengine.physics.slab import CLEARANCE, MARGIN, Slab
from pyengine.scene.paint import Surface

NEAR = 300  # px; the longest move from one node to another...
FAR = 640  # px; ...unless both are by a drop...
OVER_A_HAZARD = 480  # px; ...or by a hazard
LONGEST_DROP = 1000  # px below a spring at which we still look for a place to land
JUMP_HEIGHT = JUMP_SPEED * (JUMP_SPEED + GRAVITY) / (2 * GRAVITY)
CLIMB = JUMP_HEIGHT + CLEARANCE  # px; the highest ledge that a jump gets onto


@dataclass(eq=False, slots=True)
class NavNode:
    position: Vector  # of the pawn's centre, at tick 0
    ground: Slab | None  # None on the top edge of a wall, or in the air
    by_drop: bool = False  # the ground ends close by
    by_hazard: bool = False
    motion: Motion | None = None  # of the platform that it is on
    door: str = ""  # the name of the trapdoor that it is on
    spring: Surface | None = None  # that it is on; here the pawn does not stand, but bounces
    neighbours: list["NavNode"] | None = None  # once we have looked

    def at(self, tick: int) -> Vector:
        return add(self.position, self.motion.offset(tick)) if self.motion else self.position

    def nearest_place(self, point: Vector) -> Vector:
        """Where it is when it is nearest to a point."""
        if not self.motion:
            return self.position
        by = self.motion.by
        fraction = dot(subtract(point, self.position), by) / (dot(by, by) or 1)
        return advance(self.position, by, max(0, min(fraction, 1)))

    def bounds(self) -> Bounds:
        """The box round everywhere that it goes."""
        here = Bounds(self.position, self.position)
        return self.motion.sweep(here) if self.motion else here

    @property
    def speed(self) -> float:
        """In px a tick, while it moves. A pawn that jumps off keeps it."""
        return length(self.motion.by) / self.motion.ticks if self.motion else 0

    @property
    def jump_height(self) -> float:
        return self.spring.bounce if self.spring else JUMP_HEIGHT

    def air_ticks(self, rise: float) -> float:
        """How long a jump or a bounce lasts, from here to ground that is so much higher."""
        return fall_ticks(self.jump_height) + fall_ticks(self.jump_height - rise)

    @property
    def range(self) -> float:
        """The px on the map that one move from here may cover."""
        if self.spring:
            return self._flight_range(-LONGEST_DROP)
        return FAR if self.by_drop or self.by_hazard else NEAR

    def has_in_range(self, other: "NavNode") -> bool:
        """For two nodes that stay still."""
        (ax, ay, az), (bx, by, bz) = self.position, other.position
        rise, gap = ay - by, sqrt((bx - ax) * (bx - ax) + (bz - az) * (bz - az))
        if self.spring:
            return rise <= self.jump_height + CLEARANCE and gap <= self._flight_range(rise)
        if rise > CLIMB or (rise < -CLIMB and not self.by_drop):
            return False
        if gap <= NEAR or gap > FAR:
            return gap <= NEAR
        across_gap = self.by_drop and other.by_drop and self.ground is not other.ground
        return across_gap or (self.by_hazard and other.by_hazard and gap <= OVER_A_HAZARD)

    def _flight_range(self, rise: float) -> float:
        """From a spring to a node that is so much higher. The node is not at its floor's edge."""
        run_up = min(self.spring.rectangle.reach((1, 0, 1)), FAR) if self.spring else 0
        return run_up + WALK_SPEED * self.air_ticks(rise) + NEAR / 2


def standing_on(ground: Slab, x: float, z: float) -> Vector | None:
    """Where the pawn's centre is when it stands there, if that ground reaches so far."""
    rectangle = ground.rectangle
    nx, ny, nz = rectangle.normal
    position = (x, (ground.plane - x * nx - z * nz) / ny - CLEARANCE / abs(ny), z)
    return position if overhang(rectangle, position) < MARGIN - 3 else None


def flat_distance(a: Vector, b: Vector) -> float:
    """How far it is on the map, whatever the heights."""
    x, z = b[0] - a[0], b[2] - a[2]
    return sqrt(x * x + z * z)


def flat_direction(a: Vector, b: Vector) -> Vector:
    return unit((b[0] - a[0], 0, b[2] - a[2]))


def fall_ticks(height: float) -> float:
    return sqrt(2 * max(0.0, height) / GRAVITY)
