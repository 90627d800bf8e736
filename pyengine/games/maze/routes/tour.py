"""The nearest neighbour heuristic: the order in which to fetch items, always the nearest next.

A drop with no way back up cannot be undone, so a trip that has one waits until nothing else is
left. Taking the last key cannot be undone either, which matters only in the rare level whose
open finish blocks the way to a coin.
"""

from collections import deque
from collections.abc import Collection

from pyengine.games.maze.routes.moves import Move, MoveTester, MoveType
from pyengine.games.maze.routes.nav_graph import NavNode, flat_distance
from pyengine.games.maze.routes.search import AStarSearch, Trip
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.vector import distance
from pyengine.level.item_kinds import ItemRole

LONGEST_SHORT_CUT = {MoveType.STRAIGHT: 1500, MoveType.WALK: 700}  # px that a short cut may be


class Tour:
    """A plan for the rest of a game, from where its pawn now stands."""

    def __init__(
        self,
        maze: MazeRules,
        tester: MoveTester,
        with_coins: bool = True,
        last_key_last: bool = False,
    ) -> None:
        self.route: deque[Move] = deque()  # grows as we plan; take moves from the front
        self._tester, self._last_key_last = tester, last_key_last
        self._position = maze.pawn.position
        left = [item for item in maze.items if item.taken_at is None]
        self._coins = {item for item in left if item.kind.role is ItemRole.SCORE and with_coins}
        self._keys = {item for item in left if item.kind.role is ItemRole.KEY}
        self._finishes = {item for item in left if item.kind.role is ItemRole.FINISH}

    def plan(self) -> Job[None]:
        """Everything that can be fetched, and then the finish."""
        here = yield from self._tester.graph.add_node(self._position)
        while trip := (yield from self._next_trip(here)):
            self.route += yield from self._smoothed(trip)
            here, taken = trip[-1].end, _touched(trip)
            self._coins -= taken
            self._keys -= taken
        trip = yield from self._last_trip(here)
        self.route += yield from self._smoothed(trip)

    def first_trip(self) -> Job[Trip]:
        """Only as far as the first thing to fetch. Empty if no way is found."""
        here = yield from self._tester.graph.add_node(self._position)
        trip = (yield from self._next_trip(here)) or (yield from self._last_trip(here))
        return (yield from self._smoothed(trip))

    def _next_trip(self, here: NavNode) -> Job[Trip]:
        avoided = () if self._keys else self._finishes
        search = AStarSearch(self._tester, here, self._coins | self._keys, avoided)
        no_return: set[NavNode] = set()
        one_way: list[tuple[Item, Trip]] = []
        while find := (yield from search.next_item()):
            item, trip = find
            stands_by_it = distance(trip[-1].end.position, item.position) < item.reach
            if stands_by_it and len(self._keys) == 1 and not self._coins:
                return trip  # only the finish is left after it
            too_soon = self._last_key_last and self._keys and self._keys <= _touched(trip)
            if not too_soon and (yield from self._can_return(trip, avoided, no_return)):
                return trip
            one_way.append(find)
            if stands_by_it:
                search.wanted.remove(item)  # one in mid-air may yet have a better landing
        return (yield from self._least_loss(one_way))

    def _last_trip(self, here: NavNode) -> Job[Trip]:
        search = AStarSearch(self._tester, here, () if self._keys else self._finishes)
        find = yield from search.next_item()
        return find[1] if find else []

    def _can_return(
        self, trip: Trip, avoided: Collection[Item], no_return: set[NavNode]
    ) -> Job[bool]:
        """Also notes the nodes from which we cannot, so as to search them only once."""
        for move in trip:
            if move.end in no_return:
                return False
            if move.how != MoveType.STRAIGHT:
                search = AStarSearch(self._tester, move.end, avoided=avoided, target=move.start)
                if not (yield from search.reaches_target()):
                    no_return.update(search.reached)
                    return False
        return True

    def _least_loss(self, one_way: list[tuple[Item, Trip]]) -> Job[Trip]:
        """The trip that leaves the most within reach. Empty if none leaves a way to win."""
        best: Trip = []
        most = 0
        reachable_later: set[Item] = set()  # a trip to one of these can do no better
        for item, trip in one_way:
            if item in reachable_later:
                continue
            taken = _touched(trip) - self._finishes
            avoided = self._finishes if self._keys <= taken else ()
            wanted = (self._coins | self._keys | self._finishes) - taken
            found = yield from reachable_items(
                AStarSearch(self._tester, trip[-1].end, wanted, avoided)
            )
            reachable_later |= found
            kept = (found | taken) & (self._coins | self._keys)
            can_win = self._keys <= kept and (found & self._finishes or not self._finishes)
            if can_win and len(kept) > most:
                best, most = trip, len(kept)
        return best

    def _smoothed(self, trip: Trip) -> Job[Trip]:
        """Path smoothing: wherever one move can replace two, it does."""
        smoothed = trip[:1]
        for move in trip[1:]:
            last = smoothed[-1]
            how = max(last.how, move.how)
            if flat_distance(last.start.position, move.end.position) < LONGEST_SHORT_CUT.get(
                how, 0
            ):
                cut = yield from self._tester.attempt(last.start, move.end, how)
                if cut and cut.touched == last.touched | move.touched:
                    smoothed[-1] = cut
                    continue
            smoothed.append(move)
        return smoothed


def reachable_items(search: AStarSearch) -> Job[set[Item]]:
    """All that a search can find."""
    found = set()
    while find := (yield from search.next_item()):
        found.add(find[0])
        search.wanted.remove(find[0])
    return found


def _touched(trip: Trip) -> set[Item]:
    return {item for move in trip for item in move.touched}
