"""The cheapest way from one spot to others: the A* search, trying each move only when it must.

Every move that we think of waits in a queue, under the length of the whole way if it works. We
attempt the most promising. If it fails, it goes back in with a harder gait and a longer length.
Most never get their turn, because their spot has by then been reached some other way.
"""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import count

from pyengine.games.maze.routes.chart import FAR, JUMP_HEIGHT, NEAR, Spot, apart
from pyengine.games.maze.routes.moves import Gait, Move, Moves, passes
from pyengine.games.maze.routes.thinking import Thinking
from pyengine.games.maze.rules import Item
from pyengine.geometry.bounds import Bounds
from pyengine.geometry.vector import Vector, distance

EFFORT = {Gait.STROLL: 0, Gait.WALK: 200, Gait.LEAP: 500, Gait.HOP: 550}  # px of detour it is worth
VERTIGO = 40  # px of detour that it is worth to keep away from a brink
FEW = 8  # with no more goals than this, the search leans towards them
LEANING = 1.1  # over 1, so that on open ground it goes straight there

Trip = list[Move]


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
        self._queue: list[tuple[float, int, float, Spot, Spot, Gait, Item | None]] = []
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
        _, _, cost, start, end, gait, item = heappop(self._queue)
        if item not in self.wanted if item else end in self.reached:
            return None
        move = yield from self._moves.attempt(start, end, gait)
        if move and item in move.touched:
            return item, [*self._trip_to(start), move]
        if move and not item and move.touched.isdisjoint(self._barred):
            self._arrival = (end, move, cost + EFFORT[gait])
        elif gait < Gait.HOP and not self._moves.is_hopeless(start, end):
            self._offer(cost, start, end, Gait(gait + 1), item)
        return None

    def _look_around(self, spot: Spot, move: Move | None, cost: float) -> Thinking[None]:
        self.reached[spot] = move
        chart, here = self._moves.chart, spot.position
        neighbours = yield from chart.neighbours(spot)
        for other in neighbours:
            if other not in self.reached and not self._moves.is_hopeless(spot, other):
                further = distance(here, other.position) + other.brink * VERTIGO
                self._offer(cost + further, spot, other, Gait.STROLL, None)
        yield
        for item in chart.items.touching(Bounds.cube(here, FAR / 2 if spot.brink else NEAR)):
            if item in self.wanted:
                ends = [end for end in neighbours if _may_touch(here, end.position, item)]
                if item.kind == "finish":
                    ends.append(Spot(item.position, None))
                for end in ends:
                    self._offer(cost + distance(here, end.position), spot, end, Gait.STROLL, item)
                yield

    def _offer(self, cost: float, start: Spot, end: Spot, gait: Gait, item: Item | None) -> None:
        if end not in self._guesses:
            gaps = [apart(end.position, beacon) for beacon in self._beacons]
            self._guesses[end] = LEANING * min(gaps, default=0)
        promise = cost + EFFORT[gait] + (0 if item else self._guesses[end])
        heappush(self._queue, (promise, next(self._ticket), cost, start, end, gait, item))

    def _trip_to(self, spot: Spot) -> Trip:
        trip = []
        while move := self.reached[spot]:
            trip.append(move)
            spot = move.start
        return trip[::-1]


def _may_touch(a: Vector, b: Vector, item: Item) -> bool:
    """Whether the item is over or on the line from a to b, and within a jump of it."""
    x, y, z = item.position
    if not min(a[1], b[1]) - JUMP_HEIGHT - item.reach < y < max(a[1], b[1]) + item.reach:
        return False
    return passes((a[0], 0, a[2]), (b[0], 0, b[2]), (x, 0, z)) < item.reach
