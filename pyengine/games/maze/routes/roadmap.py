"""A roadmap: the main ways through one of our own levels, found and tested before release.

A search of a whole level takes many seconds. With a roadmap, the hint searches only for the few
moves that join it. Dijkstra's algorithm then finds the rest of the way, with no simulation.

roadmap_data.py has each as text. A line of three numbers is a place at which a way begins. Each
line after it is a move: the place where it ends, its MoveType, and any of these words.

    back=1      the way back works too, with this MoveType
    at=120      its departure...
    until=185   ...and its arrival, if it does not end at a refuge
    via=21      the item that it steers to, by its index in the game's list
    takes=21    a key, switch or finish that it touches
    open=0      a door that must be open, by its index among the sorted names
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, pairwise
from math import dist
from typing import NamedTuple
from zlib import crc32

from pyengine.games.maze.routes.estimates import TYPE_COST, heuristic
from pyengine.games.maze.routes.moves import MoveTester
from pyengine.games.maze.routes.nav_node import NavNode
from pyengine.games.maze.routes.search import AStarSearch, Situation, Trip
from pyengine.games.maze.routes.steering import Move, MoveType
from pyengine.games.maze.routes.terrain import Names
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item
from pyengine.geometry.vector import Vector
from pyengine.level import Level
from pyengine.level.item_kinds import ItemRole

NEAREST = 6  # places of the roadmap that a search heads for

Items = frozenset[Item]
State = tuple[Vector, Items]  # a place, and the keys and switches that are left


class Road(NamedTuple):
    """A move whose nodes have not been built yet."""

    start: Vector
    end: Vector
    how: MoveType
    via: Item | None
    opened: Names
    touched: Items
    departure: int | None
    arrival: int | None


Leg = list[Road]  # from one refuge to the next


class Roadmap:
    def __init__(self, text: str, items: list[Item], tester: MoveTester) -> None:
        self._items, self._tester = items, tester
        self.legs: dict[Vector, list[Leg]] = {}  # by where they start
        self.read(text)

    def read(self, text: str) -> None:
        leg: Leg = []
        for before, line in pairwise(map(str.split, text.strip().splitlines())):
            if len(line) > 3:
                leg.append(self._road(before, line))
                if leg[-1].arrival is None:
                    self.legs.setdefault(leg[0].start, []).append(leg)
                    for how in _values("back", line):
                        start, end = leg[0][:2]
                        back = leg[0]._replace(start=end, end=start, how=MoveType(how))
                        self.legs.setdefault(end, []).append([back])
                    leg = []

    def join(
        self, tester: MoveTester, here: Situation, left: Items, avoided: set[Item]
    ) -> Job[tuple[Trip, list[Road]] | None]:
        """A trip to a near place on the roadmap, and the roads from there to a win."""
        untried = set(self.legs)
        nearest = sorted(self.legs, key=lambda place: heuristic(here.node.position, place))
        search = AStarSearch(tester, here, (), avoided, may_respawn=True)
        search.head_for(nearest[:NEAREST])
        while True:
            trip = yield from search.trip_to_refuge(lambda node: place_of(node) in untried)
            if trip is None:
                return None
            place = place_of(trip[-1].end if trip else here.node)
            if roads := (yield from self.way_to_win(place, left, here.opened)):
                return trip, roads
            untried.remove(place)

    def way_to_win(self, start: Vector, left: Items, opened: Names) -> Job[list[Road]]:
        """Dijkstra's algorithm. One place with other items left counts as another state."""
        order = count()  # settles ties in the queue
        queue: list[tuple[float, int, State, Names, list[Road]]]
        queue = [(0, next(order), (start, left), opened, [])]
        visited: set[State] = set()
        while queue:
            cost, _, state, opened, way = heappop(queue)
            if state in visited:
                continue
            visited.add(state)
            place, left = state
            if way and _wins(way[-1], left):
                return way
            for leg in self.legs.get(place, ()):
                if all(road.opened <= opened for road in leg):
                    taken = [item for road in leg for item in road.touched & left]
                    doors = opened.union(*map(self._tester.terrain.opened_by, taken))
                    total, after = cost + sum(map(_cost, leg)), (leg[-1].end, left - set(taken))
                    heappush(queue, (total, next(order), after, doors, way + leg))
            if len(visited) % 4 == 0:
                yield
        return []

    def move(self, road: Road) -> Job[Move]:
        start = yield from self._tester.node_at(road.start)
        end = yield from self._tester.node_at(road.end)
        return Move(start, end, *road[2:])

    def _road(self, before: list[str], line: list[str]) -> Road:
        items, doors = self._items, sorted(self._tester.terrain.doors)
        return Road(
            _place(before),
            _place(line),
            MoveType(int(line[3])),
            next((items[number] for number in _values("via", line)), None),
            frozenset(doors[number] for number in _values("open", line)),
            frozenset(items[number] for number in _values("takes", line)),
            next(_values("at", line), None),
            next(_values("until", line), None),
        )


def roadmap_text(level: Level) -> str | None:
    """None for other levels, and for one of ours that has been changed in more than its look."""
    from pyengine.games.maze.routes.roadmap_data import ROADMAPS  # only a hint or an autopilot asks

    checksum, text = ROADMAPS.get(level.title, (0, None))
    return text if text and checksum == layout_checksum(level) else None


def layout_checksum(level: Level) -> int:
    rows = [*level.map, *(row for rows in level.items.values() for row in rows)]
    layout = [(r.rectangle, r.name, r.move, r.opens, r.hazard, r.bounce) for r in rows]
    return crc32(repr((layout, [len(rows) for rows in level.items.values() if rows])).encode())


def place_of(node: NavNode) -> Vector:
    x, y, z = node.position
    return round(x), round(y), round(z)


def _wins(last: Road, left: Items) -> bool:
    at_finish = any(item.kind.role is ItemRole.FINISH for item in last.touched)
    return at_finish and not any(item.kind.role is ItemRole.KEY for item in left)


def _cost(road: Road) -> float:
    return dist(road.start, road.end) + TYPE_COST[road.how] / 4


def _place(line: list[str]) -> Vector:
    return int(line[0]), int(line[1]), int(line[2])


def _values(name: str, line: list[str]) -> Iterator[int]:
    return (int(word.partition("=")[2]) for word in line[4:] if word.startswith(f"{name}="))
