"""The nearest neighbour heuristic: the order in which to fetch items, always the nearest next.

A drop with no way back up cannot be undone, and nor can opening a trapdoor. So such a trip waits
until nothing else is left. Taking the last key cannot be undone either, which matters only in the
rare level whose open finish blocks the way to a coin.
"""

from collections import deque
from collections.abc import Collection, Iterator

from pyengine.games.maze.routes.moves import MoveTester
from pyengine.games.maze.routes.nav_node import JUMP_HEIGHT, NavNode, flat_distance
from pyengine.games.maze.routes.search import AStarSearch, Situation, Trip, last_checkpoint
from pyengine.games.maze.routes.steering import Move, MoveType
from pyengine.games.maze.routes.terrain import Names, Terrain
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.vector import Vector, distance
from pyengine.level.item_kinds import ItemRole

LONGEST_SHORT_CUT = {MoveType.STRAIGHT: 1500, MoveType.WALK: 700}  # px that a short cut may be


class Tour:
    """A plan for the rest of a game, from where its pawn now stands, or from a place and a tick."""

    def __init__(
        self,
        maze: MazeRules,
        tester: MoveTester,
        with_coins: bool = True,
        last_key_last: bool = False,
        start: tuple[Vector, int] | None = None,
    ) -> None:
        self.route: deque[Move] = deque()  # grows as we plan; take moves from the front
        self._tester, self._terrain, self._last_key_last = tester, tester.terrain, last_key_last
        self._position, self._tick = start or (maze.pawn.position, maze.ticks)
        self._opened, self._checkpoint = frozenset(maze.opened), maze.checkpoint
        left = [item for item in maze.items if item.taken_at is None]
        self._coins = {item for item in left if item.kind.role is ItemRole.SCORE and with_coins}
        self._keys = {item for item in left if item.kind.role is ItemRole.KEY}
        self._finishes = {item for item in left if item.kind.role is ItemRole.FINISH}
        self._openers = {item for item in left if self._terrain.opened_by(item) - self._opened}

    def plan(self) -> Job[None]:
        """Everything that can be fetched, and then the finish."""
        here = yield from self.first_situation()
        trip = yield from self._trip_to_refuge(here)
        while trip or (trip := (yield from self._next_trip(here))):
            self.route += yield from smoothed(trip, here.opened, self._tester)
            here, taken, trip = self._after(trip, here), _touched(trip), []
            # By now the game may have taken some by chance, on a ride.
            self._coins = {coin for coin in self._coins - taken if coin.taken_at is None}
            self._keys -= taken
            self._openers = {i for i in self._openers if self._terrain.opened_by(i) - here.opened}
        trip = yield from self._last_trip(here)
        self.route += yield from smoothed(trip, here.opened, self._tester)

    def first_trip(self) -> Job[Trip]:
        """Only as far as the first thing that a win needs. Empty if no way is found."""
        here = yield from self.first_situation()
        trip = (yield from self._needed_trip(here)) if self._openers else []
        trip = trip or (yield from self._next_trip(here)) or (yield from self._last_trip(here))
        return (yield from smoothed(trip, here.opened, self._tester))

    def first_situation(self) -> Job[Situation]:
        node = yield from self._tester.add_node(self._position, self._tick)
        is_refuge = yield from self._tester.is_refuge(node, self._opened)
        return Situation(node, self._opened, self._checkpoint, None if is_refuge else self._tick)

    def _after(self, trip: Trip, here: Situation) -> Situation:
        opened = here.opened.union(*map(self._terrain.opened_by, _touched(trip)))
        checkpoint = last_checkpoint(trip) or here.checkpoint
        return Situation(trip[-1].end, opened, checkpoint, trip[-1].arrival)

    @property
    def left(self) -> frozenset[Item]:
        """The keys, and the switches whose doors are shut."""
        return frozenset(self._keys | self._openers)

    @property
    def _traps(self) -> set[Item]:
        """The keys and switches that would take a floor away."""
        return {i for i in self._openers if self._terrain.opened_by(i) & self._terrain.trapdoors}

    @property
    def avoided(self) -> set[Item]:
        return self._traps if self._keys else self._traps | self._finishes

    def _trip_to_refuge(self, here: Situation) -> Job[Trip]:
        """Planning takes time, so we first get out of the way of whatever is coming."""
        if here.tick is None:
            return []
        search = AStarSearch(self._tester, here, (), self.avoided)
        return (yield from search.trip_to_refuge()) or []

    def _next_trip(self, here: Situation) -> Job[Trip]:
        wanted = self._coins | self._keys | self._openers
        search = AStarSearch(self._tester, here, wanted, self.avoided, may_respawn=True)
        no_return: set[NavNode] = set()
        one_way: list[tuple[Item, Trip]] = []
        while find := (yield from search.next_item()):
            item, trip = find
            stands_by_it = distance(trip[-1].end.position, item.position) < item.reach
            if stands_by_it and wanted == self._keys == {item} and not self._traps:
                return trip  # only the finish is left after it
            too_soon = self._last_key_last and self._keys and self._keys <= _touched(trip)
            if not too_soon and (yield from self._can_undo(trip, here, no_return)):
                return trip
            one_way.append(find)
            if stands_by_it or (trip[-1].end in no_return and self._terrain.features):
                search.wanted.remove(item)  # one in mid-air may yet have a better landing
        is_only_switches = all(item.kind.role is ItemRole.SWITCH for item in wanted)
        if one_way and is_only_switches and (yield from self._last_trip(here)):
            return []
        return (yield from self._least_loss(one_way, here))

    def _last_trip(self, here: Situation) -> Job[Trip]:
        wanted = () if self._keys else self._finishes
        search = AStarSearch(self._tester, here, wanted, self._traps, may_respawn=True)
        find = yield from search.next_item()
        return find[1] if find else []

    def _needed_trip(self, here: Situation) -> Job[Trip]:
        """Backward chaining: plan through shut doors, and go for what opens the first of them."""
        goals = [self._keys or self._finishes]
        openable = self._terrain.doors - here.opened
        while goals:
            search = AStarSearch(self._tester, here, goals[-1], self._traps)
            search.allow_doors(openable)
            if not (find := (yield from search.next_item())):
                goals.pop()
            elif door := next(doors_needed(find[1], here.opened), None):
                openable -= {door}
                goals.append({i for i in self._openers if door in self._terrain.opened_by(i)})
            else:
                item, trip = find
                is_safe = item in self._finishes or (yield from self._can_undo(trip, here, set()))
                return trip if is_safe else []
        return []

    def _can_undo(self, trip: Trip, here: Situation, no_return: set[NavNode]) -> Job[bool]:
        """Also notes the nodes from which we cannot come back, so as to search them only once."""
        if not self._traps.isdisjoint(_touched(trip)):
            return False
        opened = self._after(trip, here).opened
        for leg in legs(trip):
            start, end = leg[0].start, leg[-1].end
            if end in no_return:
                return False
            if start is here.node and (start.motion or here.tick is not None):
                continue  # no move leads to this node, and nothing is lost by leaving it
            if not all(map(_is_reversible, leg)):
                there = Situation(end, opened)
                search = AStarSearch(self._tester, there, (), self.avoided, target=start)
                if not (yield from search.reaches_target()):
                    no_return.update(search.reached)
                    return False
        return True

    def _least_loss(self, one_way: list[tuple[Item, Trip]], here: Situation) -> Job[Trip]:
        """The trip that leaves the most within reach. Empty if none leaves a way to win."""
        best: Trip = []
        most = (0, 0)
        pickups = self._coins | self._keys
        reachable_later: set[Item] = set()  # a trip to one of these can do no better
        for item, trip in one_way:
            if item in reachable_later and self._traps.isdisjoint(_touched(best)):
                continue
            taken = _touched(trip) - self._finishes
            avoided = self._finishes if self._keys <= taken else ()
            wanted = (pickups | self._openers | self._finishes) - taken
            there = self._after(trip, here)
            search = AStarSearch(self._tester, there, wanted, avoided, may_respawn=True)
            found = yield from reachable_items(search, self._terrain)
            directly = {item for item, by_respawn in found.items() if not by_respawn}
            if self._traps.isdisjoint(taken):
                reachable_later |= directly
            kept = (found.keys() | taken) & pickups
            can_win = self._keys <= kept and (found.keys() & self._finishes or not self._finishes)
            score = (1 + len(kept), len((directly | taken) & (pickups | self._finishes)))
            if can_win and score > most:
                best, most = trip, score
        return best


def smoothed(trip: Trip, opened: Names, tester: MoveTester) -> Job[Trip]:
    """Path smoothing: wherever one move can replace two, it does."""
    smooth = trip[:1]
    for move in trip[1:]:
        last = smooth[-1]
        cut = Move(last.start, move.end, max(last.how, move.how))
        length = flat_distance(cut.start.position, cut.end.position)
        is_simple = all(each.departure is None and not each.via for each in (last, move))
        if is_simple and length < LONGEST_SHORT_CUT.get(cut.how, 0):
            cut = cut._replace(opened=opened & tester.doors_beside(cut))
            tested = yield from tester.attempt(cut)
            is_untimed = tested and tested[0].departure is None
            if is_untimed and tested[0].touched == last.touched | move.touched:
                smooth[-1] = tested[0]
                continue
        smooth.append(move)
    return smooth


def reachable_items(search: AStarSearch, terrain: Terrain) -> Job[dict[Item, bool]]:
    """All that a search can find, and whether only by a respawn. It opens doors as it goes."""
    found = {}
    while find := (yield from search.next_item()):
        item, trip = find
        found[item] = any(move.how == MoveType.RESPAWN for move in trip)
        search.wanted.remove(item)
        search.allow_doors(terrain.opened_by(item))
    return found


def doors_needed(trip: Trip, opened: Names) -> Iterator[str]:
    """The doors that a trip supposes to be open, though they are not, from the first."""
    return (name for move in trip for name in sorted(move.opened - opened))


def legs(moves: Collection[Move]) -> Iterator[Trip]:
    """The moves in groups, each from one refuge to the next."""
    leg: Trip = []
    for move in moves:
        leg.append(move)
        if move.arrival is None:
            yield leg
            leg = []
    if leg:
        yield leg


def _is_reversible(move: Move) -> bool:
    """Whether we need not look for the way back. Parts go back just as they came, and so can we."""
    if move.departure is None or move.start.spring:
        return move.how == MoveType.STRAIGHT
    drop = move.end.at(move.departure)[1] - move.start.at(move.departure)[1]
    return drop < JUMP_HEIGHT


def _touched(trip: Trip) -> set[Item]:
    return {item for move in trip for item in move.touched}
