"""The way to the next thing that a win needs, by the quickest method that suits the level."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from pyengine.games.maze.routes.flood_fill import FloorMap, is_level_and_square
from pyengine.games.maze.routes.moves import MoveTester
from pyengine.games.maze.routes.nav_node import NavNode, flat_distance
from pyengine.games.maze.routes.roadmap import Roadmap, roadmap_text
from pyengine.games.maze.routes.search import Trip
from pyengine.games.maze.routes.steering import REACH_MARGIN, Move, MoveType
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.routes.tour import Tour, smoothed
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector
from pyengine.level.item_kinds import ItemRole
from pyengine.physics.slab import Slab

LONGEST_TRIP = 4500  # px of walking; the quick methods leave out the rest
LEAST_TO_FILL = 100  # rectangles; with fewer, the search is quick, and it can jump
SMOOTHED_ROADS = 2  # so that we do not walk to the roadmap and then straight back


class TripFinder:
    """Keep it from one trip to the next, which makes the later ones quicker."""

    def __init__(self, maze: MazeRules) -> None:
        self._maze = maze
        self.tester = MoveTester(maze)
        self._floor_maps: dict[Slab, FloorMap] = {}

    def trip_from(self, start: Vector) -> Job[Trip]:
        """Empty if no way is found."""
        tick = self._maze.ticks
        start = yield from self.tester.platforms.safe_place(start, tick)
        tour, trip = Tour(self._maze, self.tester, with_coins=False, start=(start, tick)), []
        if self._roadmap:
            trip = yield from self._by_roadmap(self._roadmap, tour)
        elif not self.tester.terrain.features and len(self._maze.level.map) >= LEAST_TO_FILL:
            trip = yield from self._by_flood_fill(start)
        return trip or (yield from tour.first_trip())

    @cached_property
    def _roadmap(self) -> Roadmap | None:
        text = roadmap_text(self._maze.level)
        return Roadmap(text, self._maze.items, self.tester) if text else None

    def _by_roadmap(self, roadmap: Roadmap, tour: Tour) -> Job[Trip]:
        here = yield from tour.first_situation()
        if not (joined := (yield from roadmap.join(self.tester, here, tour.left, tour.avoided))):
            return []
        trip, roads = joined
        to_smooth, walked = len(trip) + SMOOTHED_ROADS, 0.0
        for road in roads:
            if walked > LONGEST_TRIP or (trip and trip[-1].touched & tour.left):
                break
            trip.append((yield from roadmap.move(road)))
            walked += 0 if trip[-1].has_moving_end else flat_distance(road.start, road.end)
        return (yield from smoothed(trip[:to_smooth], here.opened, self.tester)) + trip[to_smooth:]

    def _by_flood_fill(self, start: Vector) -> Job[Trip]:
        maze, solids = self._maze, self.tester.graph.solids
        below = solids.trace(start, (0, 1, 0))
        if not (below and is_level_and_square(below.slab.rectangle)):
            return []
        ground = below.slab
        if ground not in self._floor_maps:
            floor_map = FloorMap(solids, ground.rectangle, start[1])
            yield from floor_map.draw(row.rectangle for row in maze.level.map)
            self._floor_maps[ground] = floor_map
        role = ItemRole.FINISH if maze.finish_open else ItemRole.KEY
        goals = (
            item.position
            for item in maze.items
            if item.kind.role is role and item.taken_at is None and not item.surface.move
            if abs(item.position[1] - start[1]) < item.reach - REACH_MARGIN
        )
        corners = yield from self._floor_maps[ground].way(start, goals)
        trip: Trip = []
        for move in _first_moves(NavNode(corner, ground) for corner in corners):
            trip += yield from self.tester.attempt(move)  # it notes the coins on the way
        return (yield from smoothed(trip, frozenset(), self.tester))


def _first_moves(nodes: Iterator[NavNode]) -> Iterator[Move]:
    walked = 0.0
    for start, end in pairwise(nodes):
        yield Move(start, end, MoveType.STRAIGHT)
        if (walked := walked + flat_distance(start.position, end.position)) > LONGEST_TRIP:
            return
