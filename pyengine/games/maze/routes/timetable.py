"""Safe intervals: the times at which a node or a path is clear of everything that moves.

A guard goes to and fro, and passes one node twice in each period:

        safe     guard     safe      guard     safe
    |----------|=======|----------|=======|----------|--> time

A node that is always safe is a refuge. We can wait there for as long as we like, so the search does
not need to know when we get there.
"""

from collections.abc import Iterable, Sequence
from math import ceil, lcm

from pyengine.games.maze.routes.nav_node import NavNode
from pyengine.games.maze.routes.steering import LONGEST_WAIT
from pyengine.games.maze.routes.terrain import Feature, Names, Terrain
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.geometry.motion import Motion
from pyengine.geometry.vector import Vector

STEP = 5  # ticks from one time that we test to the next
SLACK = 2  # ticks by which a path must miss what crosses it; even a graze changes the path
LONGEST_CYCLE = 3000  # ticks that we look through, for parts whose periods do not match
SCRAPE = 10  # px by which a wall or a floor may shift a pawn on a platform


class Timetable:
    """The safe intervals of one node."""

    def __init__(self, terrain: Terrain, node: NavNode, opened: Names) -> None:
        self._terrain, self._node, self._opened = terrain, node, opened
        self._features = [
            feature
            for feature in terrain.features_in(node.bounds())
            if feature.motion != node.motion and feature.door not in opened
            if (
                feature.motion or feature.door
                if node.motion
                else feature.ever_comes_near(node.position)
            )
        ]
        motions = (node.motion, *(feature.motion for feature in self._features))
        self.motions = [motion for motion in motions if motion]
        self.period = cycle(self.motions)
        self.dangers = 0  # how many times in a period it stops being safe
        self._safe: dict[int, bool] = {}
        self._until: dict[int, int] = {}

    def work_out(self) -> Job[None]:
        """Call this first."""
        was_safe = True
        for tick in range(0, self.period, STEP) if self.motions else ():
            if self._node.motion or tick % (4 * STEP) == 0:
                yield
            is_safe = self._is_safe(tick)
            self.dangers += was_safe and not is_safe
            was_safe = is_safe
        if self.dangers > 1 and not (was_safe or self._is_safe(0)):
            self.dangers -= 1  # the first and the last are the same one

    @property
    def is_refuge(self) -> bool:
        return not self.dangers

    def safe_until(self, tick: int) -> int:
        """When the safe interval round this tick ends. If it is in none, that is no later."""
        first = tick - tick % STEP
        if first not in self._until:
            times = range(first, first + self.period + STEP, STEP)
            end = next((t for t in times if not self._is_safe(t)), times[-1]) - STEP
            self._until |= dict.fromkeys(range(first, max(first, end) + 1, STEP), end)
        return self._until[first]

    def time_left(self, tick: int) -> int:
        return self.safe_until(tick) - tick

    def interval(self, tick: int) -> int:
        """A number for the safe interval round this tick. It is the same in every period."""
        return round(self.safe_until(tick) % self.period / (4 * STEP))

    def _is_safe(self, tick: int) -> bool:
        if tick not in self._safe:
            here = self._node.at(tick)
            is_disturbed = any(feature.disturbs(here, tick) for feature in self._features)
            self._safe[tick] = not (is_disturbed or self._is_carried_into_something(here, tick))
        return self._safe[tick]

    def _is_carried_into_something(self, here: Vector, tick: int) -> bool:
        if not self._node.motion:
            return False
        whole, slabs = self._terrain.whole, self._terrain.fixed.solids.near(here)
        whole.set_open(self._opened)
        return whole.hurts(here, tick) or any(slab.way_out(here)[0] > SCRAPE for slab in slabs)


class Crossing:
    """A path that does not depend on the tick, and the moving things that cross it."""

    def __init__(self, track: Sequence[Vector], features: Iterable[Feature]) -> None:
        self.ticks = len(track)
        self._meetings = [
            (ticks, point, feature)
            for feature in features
            for ticks, point in zip(range(1, self.ticks + 1, 2), track[::2], strict=True)
            if feature.bounds.contains(point) and feature.ever_comes_near(point)
        ]
        self.motions = list({f.motion: 0 for *_, f in self._meetings if f.motion})

    def is_clear(self, departure: int) -> bool:
        for number, (ticks, point, feature) in enumerate(self._meetings):
            tick = departure + ticks
            if feature.disturbs(point, tick - SLACK) or feature.disturbs(point, tick + SLACK):
                # The next departure is most likely to fail here too, so we will test this first.
                self._meetings.insert(0, self._meetings.pop(number))
                return False
        return True


def cycle(motions: Iterable[Motion]) -> int:
    """The ticks after which they all repeat (the least common multiple), within our limits."""
    periods = [ceil(motion.period) for motion in motions]
    return min(lcm(STEP, *periods), max([LONGEST_CYCLE, *periods]), LONGEST_WAIT)
