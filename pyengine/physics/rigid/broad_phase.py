"""The broad phase: which bodies are near enough to each other to be worth an exact test."""

from collections.abc import Set
from itertools import count
from typing import NamedTuple

from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.vector import Vector, advance, length
from pyengine.physics.rigid.body import TICK, Body

CONTACT_MARGIN = 0.01  # units that a body is tested beyond where its speed can take it
TOUCHING = 1e-6  # units; a body in flight ignores a wall that it overlaps by less
SMALLEST_CELL = 2  # units
PADDING = 0.2  # units that a body may stray before it looks for new neighbours
LOOK_AHEAD = 0.15  # seconds of its path that are added to that
FAR = 1e8  # units; the grid stores anything beyond as if it were here


class SweptVolume(NamedTuple):
    """Where a body may get to in this tick. Only what is there needs a test."""

    region: Bounds
    reach: float  # units; no part of the body is expected to travel further
    in_flight: bool

    @staticmethod
    def any_direction(body: Body) -> "SweptVolume":
        """For a body that touches something, and so may be pushed any way."""
        reach = body.top_speed() * TICK + CONTACT_MARGIN
        return SweptVolume(body.bounds.grown(reach), reach, False)

    @staticmethod
    def ahead(body: Body) -> "SweptVolume":
        """For a body in flight, whose path is known. A wall that it falls along needs no test."""
        swing = 0 if body.is_ball else length(body.spin) * body.radius * TICK
        region = _swept(body.bounds, body.velocity, TICK).grown(swing - TOUCHING)
        return SweptVolume(region, body.top_speed() * TICK + CONTACT_MARGIN, True)

    def may_be_left_by(self, body: Body) -> bool:
        """Whether a body that has been pushed may now get to a place that was not tested."""
        return self.in_flight or body.top_speed() * TICK > self.reach


class BroadPhase:
    """Keeps each body's neighbours: the bodies whose padded bounds touch its own.

    The grids are asked only when a body leaves its padded bounds. So bodies that are far away
    cost nothing. Two fixed bodies never collide, and are never neighbours.
    """

    def __init__(self) -> None:
        self.numbers: dict[Body, int] = {}  # of all the bodies; an older one has a lower number
        self._next_number = count()
        self._fixed: SpatialGrid[Body] = SpatialGrid(smallest_cell=SMALLEST_CELL)
        self._loose: SpatialGrid[Body] = SpatialGrid(smallest_cell=SMALLEST_CELL)
        self._padded: dict[Body, Bounds] = {}
        self._neighbours: dict[Body, set[Body]] = {}

    def add(self, body: Body) -> None:
        self.numbers[body] = next(self._next_number)
        self._store(body, body.bounds.grown(2 * CONTACT_MARGIN))

    def remove(self, body: Body) -> None:
        self._take_out(body)
        del self.numbers[body]

    def cover(self, body: Body, region: Bounds) -> None:
        """Make sure that the body's neighbours include everything in a region."""
        if not self._padded[body].contains(*region):
            self._take_out(body)
            self._store(body, _swept(region, body.velocity, LOOK_AHEAD).grown(PADDING))

    def neighbours(self, body: Body, but_not: Set[Body] = frozenset()) -> list[Body]:
        """The oldest first, so that a run has the same result every time."""
        return sorted(self._neighbours[body] - but_not, key=self.numbers.__getitem__)

    def unsorted_neighbours(self, body: Body) -> Set[Body]:
        return self._neighbours[body]

    def near(self, region: Bounds) -> list[Body]:
        """The bodies whose padded bounds touch a region, the oldest first."""
        region = _not_too_far(region)
        found = self._fixed.touching(region) + self._loose.touching(region)
        return sorted(found, key=self.numbers.__getitem__)

    def _store(self, body: Body, padded: Bounds) -> None:
        self._padded[body] = padded
        stored = _not_too_far(padded)
        near = self._neighbours[body] = set(self._loose.touching(stored))
        if body.mass:
            near.update(self._fixed.touching(stored))
        for other in near:
            self._neighbours[other].add(body)
        (self._loose if body.mass else self._fixed).insert(stored, body)

    def _take_out(self, body: Body) -> None:
        (self._loose if body.mass else self._fixed).remove(body)
        del self._padded[body]
        for other in self._neighbours.pop(body):
            self._neighbours[other].remove(body)


def _swept(bounds: Bounds, velocity: Vector, seconds: float) -> Bounds:
    """All that some bounds pass through."""
    (low, high), (x, y, z) = bounds, velocity
    back = (x if x < 0 else 0, y if y < 0 else 0, z if z < 0 else 0)
    forward = (x if x > 0 else 0, y if y > 0 else 0, z if z > 0 else 0)
    return Bounds(advance(low, back, seconds), advance(high, forward, seconds))


def _not_too_far(bounds: Bounds) -> Bounds:
    x0, y0, z0, x1, y1, z1 = [max(-FAR, min(FAR, part)) for part in (*bounds.low, *bounds.high)]
    return Bounds((x0, y0, z0), (x1, y1, z1))
