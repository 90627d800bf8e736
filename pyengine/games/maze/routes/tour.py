"""The order in which to fetch things: always the nearest next, but burn no bridges too soon.

A drop with no way back up cannot be undone, so a trip that has one waits until nothing else is
left. Taking the last key cannot be undone either, which matters only in the rare level whose
open finish bars the way to a coin.
"""

from collections import deque
from collections.abc import Collection

from pyengine.games.maze.routes.moves import Gait, Move, Moves
from pyengine.games.maze.routes.nav_graph import Spot, apart
from pyengine.games.maze.routes.search import Search, Trip
from pyengine.games.maze.routes.time_slicing import Thinking
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.vector import distance

LONGEST = {Gait.STROLL: 1500, Gait.WALK: 700}  # px that a short cut may be


class Tour:
    """A plan for the rest of a game, from where its pawn now stands."""

    def __init__(
        self, maze: MazeRules, moves: Moves, with_coins: bool = True, last_key_last: bool = False
    ) -> None:
        self.route: deque[Move] = deque()  # grows as we think; take moves from the front
        self._moves, self._last_key_last = moves, last_key_last
        self._position = maze.pawn.position
        left = [item for item in maze.items if item.taken_at is None]
        self._coins = {item for item in left if item.kind == "coin" and with_coins}
        self._keys = {item for item in left if item.kind == "key"}
        self._finishes = {item for item in left if item.kind == "finish"}

    def plan(self) -> Thinking[None]:
        """Everything that can be fetched, and then the finish."""
        here = yield from self._moves.chart.mark(self._position)
        while trip := (yield from self._next_trip(here)):
            self.route += yield from self._straightened(trip)
            here, taken = trip[-1].end, _touched(trip)
            self._coins -= taken
            self._keys -= taken
        trip = yield from self._last_trip(here)
        self.route += yield from self._straightened(trip)

    def first_trip(self) -> Thinking[Trip]:
        """Only as far as the first thing to fetch. Empty if no way is found."""
        here = yield from self._moves.chart.mark(self._position)
        trip = (yield from self._next_trip(here)) or (yield from self._last_trip(here))
        return (yield from self._straightened(trip))

    def _next_trip(self, here: Spot) -> Thinking[Trip]:
        barred = () if self._keys else self._finishes
        search = Search(self._moves, here, self._coins | self._keys, barred)
        no_return: set[Spot] = set()
        risky: list[tuple[Item, Trip]] = []
        while find := (yield from search.next_find()):
            item, trip = find
            stands_by_it = distance(trip[-1].end.position, item.position) < item.reach
            if stands_by_it and len(self._keys) == 1 and not self._coins:
                return trip  # there is no choice to regret
            too_soon = self._last_key_last and self._keys and self._keys <= _touched(trip)
            if not too_soon and (yield from self._can_return(trip, barred, no_return)):
                return trip
            risky.append(find)
            if stands_by_it:
                search.wanted.remove(item)  # one in mid-air may yet have a better landing
        return (yield from self._least_loss(risky))

    def _last_trip(self, here: Spot) -> Thinking[Trip]:
        search = Search(self._moves, here, () if self._keys else self._finishes)
        find = yield from search.next_find()
        return find[1] if find else []

    def _can_return(
        self, trip: Trip, barred: Collection[Item], no_return: set[Spot]
    ) -> Thinking[bool]:
        """Also notes the spots from which we cannot, so as to search them only once."""
        for move in trip:
            if move.end in no_return:
                return False
            if move.gait != Gait.STROLL:
                search = Search(self._moves, move.end, barred=barred, home=move.start)
                if not (yield from search.gets_home()):
                    no_return.update(search.reached)
                    return False
        return True

    def _least_loss(self, risky: list[tuple[Item, Trip]]) -> Thinking[Trip]:
        """The trip that leaves the most within reach. Empty if they all cost us the game."""
        best: Trip = []
        most = 0
        downstream: set[Item] = set()  # a trip to one of these can do no better
        for item, trip in risky:
            if item in downstream:
                continue
            taken = _touched(trip) - self._finishes
            barred = self._finishes if self._keys <= taken else ()
            wanted = (self._coins | self._keys | self._finishes) - taken
            found = yield from findable(Search(self._moves, trip[-1].end, wanted, barred))
            downstream |= found
            kept = (found | taken) & (self._coins | self._keys)
            can_win = self._keys <= kept and (found & self._finishes or not self._finishes)
            if can_win and len(kept) > most:
                best, most = trip, len(kept)
        return best

    def _straightened(self, trip: Trip) -> Thinking[Trip]:
        """Pull the way tight like a string: wherever one move can do for two, it does."""
        tight = trip[:1]
        for move in trip[1:]:
            last = tight[-1]
            gait = max(last.gait, move.gait)
            if apart(last.start.position, move.end.position) < LONGEST.get(gait, 0):
                cut = yield from self._moves.attempt(last.start, move.end, gait)
                if cut and cut.touched == last.touched | move.touched:
                    tight[-1] = cut
                    continue
            tight.append(move)
        return tight


def findable(search: Search) -> Thinking[set[Item]]:
    """All that a search can find."""
    found = set()
    while find := (yield from search.next_find()):
        found.add(find[0])
        search.wanted.remove(find[0])
    return found


def _touched(trip: Trip) -> set[Item]:
    return {item for move in trip for item in move.touched}
