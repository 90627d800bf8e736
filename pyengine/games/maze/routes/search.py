"""The A* search, weighted and lazy: a cheap way from one node to others.

Each possible move waits in a priority queue, under the cost of the way so far plus a heuristic (an
estimate) of the rest. We test the cheapest. If it fails, it goes back in as a harder type of move,
at a higher cost. Most are never tested, because their node has by then been reached another way.
"""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from pyengine.games.maze.routes.moves import Move, MoveTester, MoveType, distance_to_segment
from pyengine.games.maze.routes.nav_graph import (
    CLIMB,
    FAR,
    JUMP_HEIGHT,
    NEAR,
    NavNode,
    flat_distance,
)
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, distance
from pyengine.level.item_kinds import ItemRole

# The px of detour that it is worth to avoid each type of move.
TYPE_COST = {MoveType.STRAIGHT: 0, MoveType.WALK: 200, MoveType.LATE_JUMP: 500, MoveType.JUMP: 550}
DROP_COST = 40  # px of detour that it is worth to keep away from a drop
FAILURE_COST = 600  # px of detour to try first, for each time that we failed to get to a node
MAX_GOALS = 24  # with no more goals than this, the search uses its heuristic
CLIMB_COST = 3  # px of walking that we expect for each px of climbing
HEURISTIC_WEIGHT = 1.5  # over 1, which finds a way much sooner, though not always the very shortest

Trip = list[Move]


class QueuedMove(NamedTuple):
    """A move in the priority queue, not yet tested."""

    start: NavNode
    end: NavNode
    cost: float  # px of the whole way to its end
    item: Item | None = None  # what it must take in passing
    how: MoveType = MoveType.STRAIGHT


class AStarSearch:
    def __init__(
        self,
        tester: MoveTester,
        start: NavNode,
        wanted: Collection[Item] = (),
        avoided: Collection[Item] = (),
        target: NavNode | None = None,
    ) -> None:
        """It looks for the `wanted` items, or for `target`, and touches nothing `avoided`."""
        self.wanted = set(wanted)
        self.reached: dict[NavNode, Move | None] = {}  # and the move that got us there
        self._tester, self._avoided, self._target = tester, avoided, target
        goals: Collection[Item | NavNode] = [target] if target else wanted
        self._goals: Sequence[Vector] = (
            [g.position for g in goals] if len(goals) <= MAX_GOALS else ()
        )
        self._heuristics: dict[NavNode, float] = {}
        self._order = count()  # settles ties in the queue
        self._queue: list[tuple[float, int, int, QueuedMove]] = []
        self._arrival: tuple[NavNode, Move | None, float] | None = (start, None, 0)

    @property
    def gave_up(self) -> bool:
        return len(self.reached) >= self._tester.limit

    def next_item(self) -> Job[tuple[Item, Trip] | None]:
        """The next nearest way to an item. It is offered again until it leaves `wanted`."""
        while self.wanted and (self._queue or self._arrival) and not self.gave_up:
            if find := (yield from self._advance()):
                return find
        return None

    def reaches_target(self) -> Job[bool]:
        while self._target not in self.reached:
            if self.gave_up or not (self._queue or self._arrival):
                return False
            yield from self._advance()
        return True

    def _advance(self) -> Job[tuple[Item, Trip] | None]:
        if self._arrival:
            arrival, self._arrival = self._arrival, None
            yield from self._expand(*arrival)
            return None
        _, _, failures, queued = heappop(self._queue)
        start, end, cost, item, how = queued
        if item not in self.wanted if item else end in self.reached:
            return None
        if self._tester.failures(start, end, how) > failures:
            self._enqueue(queued)  # it looks worse than when it was queued
            return None
        move = yield from self._tester.attempt(start, end, how)
        if move and item in move.touched:
            return item, [*self._trip_to(start), move]
        if move and not item and move.touched.isdisjoint(self._avoided):
            self._arrival = (end, move, cost + TYPE_COST[how])
        elif how < MoveType.JUMP and not self._tester.is_impossible(start, end):
            self._enqueue(queued._replace(how=MoveType(how + 1)))
        return None

    def _expand(self, node: NavNode, move: Move | None, cost: float) -> Job[None]:
        self.reached[node] = move
        graph, here = self._tester.graph, node.position
        neighbours = yield from graph.neighbours(node)
        for other in neighbours:
            if other not in self.reached and not self._tester.is_impossible(node, other):
                self._enqueue(QueuedMove(node, other, cost + _cost(node, other)))
        yield
        for item in graph.items.touching(Bounds.cube(here, FAR / 2 if node.by_drop else NEAR)):
            if item in self.wanted:
                ends = [end for end in neighbours if _may_touch(here, end.position, item)]
                if item.kind.role is ItemRole.FINISH:
                    ends.append(NavNode(item.position, None))
                for end in ends:
                    self._enqueue(QueuedMove(node, end, cost + _cost(node, end), item))
                yield

    def _enqueue(self, queued: QueuedMove) -> None:
        start, end, cost, item, how = queued
        if end not in self._heuristics:
            gaps = [_heuristic(end.position, goal) for goal in self._goals]
            self._heuristics[end] = HEURISTIC_WEIGHT * min(gaps, default=0)
        failures = self._tester.failures(start, end, how)
        estimate = 0 if item else self._heuristics[end]
        priority = cost + TYPE_COST[how] + FAILURE_COST * failures + estimate
        heappush(self._queue, (priority, next(self._order), failures, queued))

    def _trip_to(self, node: NavNode) -> Trip:
        trip = []
        while move := self.reached[node]:
            trip.append(move)
            node = move.start
        return trip[::-1]


def _cost(start: NavNode, end: NavNode) -> float:
    """A move's length, and more if a careful player would rather not make it."""
    drop = end.position[1] - start.position[1]
    long_drop = 2 * CLIMB_COST * drop if drop > CLIMB else 0
    return distance(start.position, end.position) + end.by_drop * DROP_COST + long_drop


def _heuristic(here: Vector, goal: Vector) -> float:
    """An estimate of how far there is to go. Height counts for more, because stairs are long."""
    return flat_distance(here, goal) + CLIMB_COST * abs(here[1] - goal[1])


def _may_touch(a: Vector, b: Vector, item: Item) -> bool:
    """Whether the item is over or on the line from a to b, and within a jump of it."""
    x, y, z = item.position
    if not min(a[1], b[1]) - JUMP_HEIGHT - item.reach < y < max(a[1], b[1]) + item.reach:
        return False
    return distance_to_segment((a[0], 0, a[2]), (b[0], 0, b[2]), (x, 0, z)) < item.reach
