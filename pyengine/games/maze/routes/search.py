"""The cheapest way from one spot to others: the A* search, trying each move only when it must.

Every move that we think of waits in a queue, under the length of the whole way if it works. We
attempt the most promising. If it fails, it goes back in with a harder gait and a longer length.
Most never get their turn, because their spot has by then been reached some other way.
"""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from pyengine.games.maze.routes.moves import Gait, Move, Moves, passes
from pyengine.games.maze.routes.nav_graph import CLIMB, FAR, JUMP_HEIGHT, NEAR, Spot, apart
from pyengine.games.maze.routes.time_slicing import Thinking
from pyengine.games.maze.rules import Item
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, distance

EFFORT = {Gait.STROLL: 0, Gait.WALK: 200, Gait.LEAP: 500, Gait.HOP: 550}  # px of detour it is worth
VERTIGO = 40  # px of detour that it is worth to keep away from a brink
DOUBT = 600  # px of detour to try first, for each time that we failed to get to a spot
FEW = 24  # with no more goals than this, the search leans towards them
STAIRS = 3  # px of walking that we expect for each px of climbing
LEANING = 1.5  # over 1, which finds a way much sooner, though not always the very shortest

Trip = list[Move]


class Idea(NamedTuple):
    """A move that is waiting for its turn."""

    start: Spot
    end: Spot
    cost: float  # px of the whole way to its end
    item: Item | None = None  # what it must take in passing
    gait: Gait = Gait.STROLL


class Search:
    def __init__(
        self,
        moves: Moves,
        start: Spot,
        wanted: Collection[Item] = (),
        barred: Collection[Item] = (),
        home: Spot | None = None,
    ) -> None:
        """It looks for the `wanted` items, or for `home`, and passes through nothing `barred`."""
        self.wanted = set(wanted)
        self.reached: dict[Spot, Move | None] = {}  # and the move that got us there
        self._moves, self._barred, self._home = moves, barred, home
        goals: Collection[Item | Spot] = [home] if home else wanted
        self._beacons: Sequence[Vector] = [g.position for g in goals] if len(goals) <= FEW else ()
        self._guesses: dict[Spot, float] = {}
        self._ticket = count()  # settles ties in the queue
        self._queue: list[tuple[float, int, int, Idea]] = []
        self._arrival: tuple[Spot, Move | None, float] | None = (start, None, 0)

    @property
    def gave_up(self) -> bool:
        return len(self.reached) >= self._moves.limit

    def next_find(self) -> Thinking[tuple[Item, Trip] | None]:
        """The next nearest way to an item. It is offered again until it leaves `wanted`."""
        while self.wanted and (self._queue or self._arrival) and not self.gave_up:
            if find := (yield from self._advance()):
                return find
        return None

    def gets_home(self) -> Thinking[bool]:
        while self._home not in self.reached:
            if self.gave_up or not (self._queue or self._arrival):
                return False
            yield from self._advance()
        return True

    def _advance(self) -> Thinking[tuple[Item, Trip] | None]:
        if self._arrival:
            arrival, self._arrival = self._arrival, None
            yield from self._look_around(*arrival)
            return None
        _, _, doubts, idea = heappop(self._queue)
        start, end, cost, item, gait = idea
        if item not in self.wanted if item else end in self.reached:
            return None
        if self._moves.doubts(start, end, gait) > doubts:
            self._offer(idea)  # it looks worse than when we thought of it
            return None
        move = yield from self._moves.attempt(start, end, gait)
        if move and item in move.touched:
            return item, [*self._trip_to(start), move]
        if move and not item and move.touched.isdisjoint(self._barred):
            self._arrival = (end, move, cost + EFFORT[gait])
        elif gait < Gait.HOP and not self._moves.is_hopeless(start, end):
            self._offer(idea._replace(gait=Gait(gait + 1)))
        return None

    def _look_around(self, spot: Spot, move: Move | None, cost: float) -> Thinking[None]:
        self.reached[spot] = move
        chart, here = self._moves.chart, spot.position
        neighbours = yield from chart.neighbours(spot)
        for other in neighbours:
            if other not in self.reached and not self._moves.is_hopeless(spot, other):
                self._offer(Idea(spot, other, cost + _toll(spot, other)))
        yield
        for item in chart.items.touching(Bounds.cube(here, FAR / 2 if spot.brink else NEAR)):
            if item in self.wanted:
                ends = [end for end in neighbours if _may_touch(here, end.position, item)]
                if item.kind == "finish":
                    ends.append(Spot(item.position, None))
                for end in ends:
                    self._offer(Idea(spot, end, cost + _toll(spot, end), item))
                yield

    def _offer(self, idea: Idea) -> None:
        start, end, cost, item, gait = idea
        if end not in self._guesses:
            gaps = [_guess(end.position, beacon) for beacon in self._beacons]
            self._guesses[end] = LEANING * min(gaps, default=0)
        doubts = self._moves.doubts(start, end, gait)
        promise = cost + EFFORT[gait] + DOUBT * doubts + (0 if item else self._guesses[end])
        heappush(self._queue, (promise, next(self._ticket), doubts, idea))

    def _trip_to(self, spot: Spot) -> Trip:
        trip = []
        while move := self.reached[spot]:
            trip.append(move)
            spot = move.start
        return trip[::-1]


def _toll(start: Spot, end: Spot) -> float:
    """A move's length, and more if a careful player would rather not make it."""
    drop = end.position[1] - start.position[1]
    plunge = 2 * STAIRS * drop if drop > CLIMB else 0
    return distance(start.position, end.position) + end.brink * VERTIGO + plunge


def _guess(here: Vector, goal: Vector) -> float:
    """How far there is to go. Height counts for more, because stairs are long."""
    return apart(here, goal) + STAIRS * abs(here[1] - goal[1])


def _may_touch(a: Vector, b: Vector, item: Item) -> bool:
    """Whether the item is over or on the line from a to b, and within a jump of it."""
    x, y, z = item.position
    if not min(a[1], b[1]) - JUMP_HEIGHT - item.reach < y < max(a[1], b[1]) + item.reach:
        return False
    return passes((a[0], 0, a[2]), (b[0], 0, b[2]), (x, 0, z)) < item.reach
