"""The edges of the navigation graph: moves from one node to the next, tested by simulation."""

from collections import Counter
from math import ceil

from pyengine.games.maze.routes.departures import Departures, untimed
from pyengine.games.maze.routes.nav_graph import NavGraph
from pyengine.games.maze.routes.nav_node import NavNode, flat_direction, flat_distance, standing_on
from pyengine.games.maze.routes.platforms import Platforms
from pyengine.games.maze.routes.respawns import Respawns
from pyengine.games.maze.routes.steering import REACH_MARGIN, Move, MoveType, Simulation, steer
from pyengine.games.maze.routes.terrain import NO_NAMES, OVERLAP, Feature, Names, Terrain
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.routes.timetable import Crossing
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, advance, distance, dot, lerp, subtract
from pyengine.physics.pawn import WALK_SPEED
from pyengine.physics.slab import CLEARANCE, Slab

NODE_LIMIT = 5000  # that a search may visit...
NODES_PER_RECTANGLE = 50  # ...and this many more for each rectangle in the map
CAVE_MOUTH = 120  # px under a floor that a falling pawn may still steer
MAX_LANDINGS = 2  # on one floor, that count among the doubts about another


class MoveTester:
    """Tests the moves in one level, and remembers each answer (memoisation)."""

    def __init__(self, maze: MazeRules, graph: NavGraph | None = None) -> None:
        self.graph = graph or NavGraph(Terrain(maze))
        self.terrain = terrain = self.graph.terrain
        self.departures = Departures(terrain)
        self.respawns = Respawns(terrain, self.add_node)
        self.limit = NODE_LIMIT + NODES_PER_RECTANGLE * len(maze.level.map)  # for any one search
        self.platforms = Platforms(terrain, self.graph, self.is_refuge)
        self._solids = self.graph.solids
        self._known: dict[Move, Move | None] = {}  # what was asked for, and the same when tested
        self._simulated: set[tuple[NavNode, NavNode, MoveType]] = set()
        self._forgotten: set[tuple[object, ...]] = set()
        self._failures: Counter[NavNode] = Counter()  # of simulations that were to end there
        self._landings: Counter[Slab | None] = Counter()  # simulations that ended on each floor
        self._easiest: dict[tuple[NavNode, NavNode], MoveType | None] = {}
        self._features: dict[tuple[object, ...], list[Feature]] = {}

    def add_node(self, position: Vector, tick: int) -> Job[NavNode]:
        """A node for a pawn that stands there at this tick."""
        node = self.platforms.node_under(position, tick) if self.terrain.has_movers else None
        return node or (yield from self.graph.add_node(position))

    def node_at(self, place: Vector) -> Job[NavNode]:
        """The node whose position is this, but for rounding. If there is none, a new one."""
        nodes = [*(yield from self.graph.around(place, 1))]
        nodes += yield from self.platforms.nodes_in(Bounds.cube(place, 1))
        near = (node for node in nodes if distance(node.position, place) < 1)
        return next(near, None) or (yield from self.add_node(place, 0))

    def neighbours(self, node: NavNode) -> Job[list[NavNode]]:
        fixed = [] if node.motion else (yield from self.graph.neighbours(node))
        if not self.terrain.has_movers:
            return fixed
        return [*fixed, *(yield from self.platforms.neighbours(node))]

    def is_refuge(self, node: NavNode, opened: Names = NO_NAMES) -> Job[bool]:
        if not self.terrain.has_movers:
            return True
        return (yield from self.departures.timetable(node, opened)).is_refuge

    def doors_beside(self, move: Move) -> Names:
        """The names of the doors that may matter to a move."""
        return frozenset(feature.door for feature in self._beside(move) if feature.door)

    def attempt(self, move: Move, now: int | None = None) -> Job[list[Move]]:
        """The ways in which a move works, with what it touches. Empty if it does not work.

        `now` is the tick at which we are at its start, or None if we can be there at any tick.
        """
        if move not in self._known:
            yield
            self._known[move] = yield from self._test(move)
        tested = self._known[move]
        if not tested or self.is_forgotten(move):
            return []
        if not (move.has_moving_end or tested in self.departures.crossings):
            return [tested]
        timed = yield from self.departures.of(tested, now)
        if move.has_moving_end and not move.via and move[:3] not in self._simulated:
            self._simulated.add(move[:3])
            self._count(move, worked=bool(timed))
        return timed

    def doubts(self, start: NavNode, end: NavNode, how: MoveType, has_item: bool) -> int:
        """The reasons to put off a move, if it still needs simulating.

        One is each failure to get to its end. Another is that we have got onto that floor
        already, since a walk from there needs no simulation.
        """
        if how == MoveType.STRAIGHT or (start, end, how) in self._simulated:
            return 0
        if has_item:
            return 0 if end.motion else self._failures.get(end, 0)
        return self._failures.get(end, 0) + self._landings.get(end.ground, 0)

    def is_impossible(self, start: NavNode, end: NavNode) -> bool:
        """Whether an attempt has shown that no type of move will do."""
        return self._easiest.get((start, end), True) is None

    def is_only_blocked(self, move: Move) -> bool:
        """Of a move that failed: whether it would work if nothing moved."""
        return not move.has_moving_end and self._known[move] is not None

    def forget(self, move: Move) -> None:
        """It only just worked in the simulation, and then failed in the game."""
        self._forgotten.add(_likeness(move))

    def is_forgotten(self, move: Move) -> bool:
        return bool(self._forgotten) and _likeness(move) in self._forgotten

    def simulation(self, move: Move) -> Simulation:
        """At the start of a move, with the least of the level that the move needs."""
        terrain = self.terrain
        if move.has_moving_end:
            return Simulation(terrain, move, terrain.whole, move.departure or 0)
        has_door = any(f.door and not f.motion for f in self._beside(move))
        return Simulation(terrain, move, terrain.still if has_door else terrain.fixed)

    def _beside(self, move: Move) -> list[Feature]:
        if not self.terrain.features:
            return []
        key = (move.start, move.end, move.via)
        if key not in self._features:
            self._features[key] = self.terrain.features_in(move.bounds().grown(CLEARANCE))
        return self._features[key]

    def _test(self, move: Move) -> Job[Move | None]:
        """Whether the move works when the moving parts are left out, apart from its own ends."""
        start, end, how = move[:3]
        features = self._beside(move)
        if move.opened:
            features = [feature for feature in features if feature.door not in move.opened]
        if end.door in move.opened or (start.spring and how == MoveType.LATE_JUMP):
            return None
        if move.has_moving_end:
            return None if how == MoveType.STRAIGHT else move
        if how == MoveType.STRAIGHT:
            tested = self._try_straight(move, features)
            track = _straight_track(move) if tested and features else []
        else:
            self._simulated.add((start, end, how))
            if not self._is_worth_simulating(move, features):
                return None
            game = self.simulation(move)
            yield from game.play(steer(game, move))
            tested = move._replace(touched=frozenset(game.touched)) if game.has_made(move) else None
            track = game.track
            self._count(move, worked=bool(tested))
        if tested and features and (movers := [feature for feature in features if feature.motion]):
            crossing = Crossing(track or [end.position], movers)
            if crossing.motions or not (yield from self._joins_refuges(move)):
                self.departures.crossings[untimed(tested)] = crossing
        return tested

    def _count(self, move: Move, worked: bool) -> None:
        ground = move.end.ground
        if not worked:
            self._failures[move.end] += 1
        elif self.terrain.features:  # without any, a level is quick enough as it is
            self._landings[ground] = min(self._landings[ground] + 1, MAX_LANDINGS)

    def _joins_refuges(self, move: Move) -> Job[bool]:
        starts_at_one = yield from self.is_refuge(move.start, move.opened)
        return starts_at_one and (yield from self.is_refuge(move.end, move.opened))

    def _try_straight(self, move: Move, features: list[Feature]) -> Move | None:
        """No need to simulate this: one trace shows whether the way is free."""
        start, end = move.start, move.end
        if start.ground is None or start.ground is not end.ground or move.via:
            return None
        a, b = start.position, end.position
        if self._solids.trace(a, subtract(b, a)):
            return None
        # On a ramp we could not say where we are at each tick.
        if any(a[1] != b[1] if f.motion else f.is_beside(a, subtract(b, a)) for f in features):
            return None
        touched = (
            item
            for item in self.terrain.items_in(Bounds.around((a, b)))
            if distance_to_segment(a, b, item.position) < item.reach - REACH_MARGIN
            if not item.surface.move
        )
        return Move(start, end, move.how, None, move.opened, frozenset(touched))

    def _is_worth_simulating(self, move: Move, features: list[Feature]) -> bool:
        start, end, how = move[:3]
        doors = [f for f in features if f.door and not f.motion]
        if move.item:  # we do not go straight to the end
            return self._easiest_type(start, move.item.position, doors) is not None
        if (start, end) not in self._easiest:
            is_beneath = self._is_beneath_a_floor(start, end.position)
            easiest = None if is_beneath else self._easiest_type(start, end.position, [])
            self._easiest[start, end] = easiest
        easiest = self._easiest[start, end]
        if easiest is not None and doors and not self._opens(move):
            is_in_a_door = any(door.gap(end.position, 0) < -OVERLAP for door in doors)
            easiest = None if is_in_a_door else self._easiest_type(start, end.position, doors)
        return easiest is not None and (how >= easiest or bool(start.spring))

    def _is_beneath_a_floor(self, start: NavNode, place: Vector) -> bool:
        """Then a pawn that steers straight for the place will stop above it."""
        x, y, z = place
        overhead = start.ground and not start.door and standing_on(start.ground, x, z)
        if overhead and overhead[1] < y - CLEARANCE:
            return True
        if not self.terrain.features or start.position[1] > y - CLEARANCE:
            return False
        # One may drop into the mouth of a cave, so the floor must cover the way in too.
        way_in = advance(place, flat_direction(place, start.position), CAVE_MOUTH)
        roofs = (self._solids.trace(at, (0, start.position[1] - y, 0)) for at in (place, way_in))
        return all(roof and roof.slab.rectangle.is_ground for roof in roofs)

    def _opens(self, move: Move) -> bool:
        """Whether a move may itself open a door that is beside it."""
        shut, items = self.doors_beside(move) - move.opened, self.terrain.items_in(move.bounds())
        return any(self.terrain.opened_by(item) & shut for item in items)

    def _easiest_type(self, start: NavNode, b: Vector, doors: list[Feature]) -> MoveType | None:
        """A quick test, to avoid simulating a walk through a wall."""
        a = start.position
        slabs = self._solids.grid.touching(Bounds.around((a, b)).grown(CLEARANCE))
        easiest = MoveType.WALK
        for wall in (slab.rectangle for slab in (*slabs, *(door.slab for door in doors))):
            if _crossing(wall, a, b, a[1]) and _crossing(wall, a, b, a[1] - start.jump_height):
                return None  # too high to jump
            if (crossing := _crossing(wall, a, b, b[1])) and self._has_roof(wall, crossing, b):
                return None
            if _crossing(wall, a, b, min(a[1], b[1])):
                easiest = MoveType.LATE_JUMP
        return easiest

    def _has_roof(self, wall: Rectangle, crossing: Vector, inside: Vector) -> bool:
        """Whether ground on top of the wall covers the point behind it, as in a solid block."""
        top = (crossing[0], wall.bounds().low[1] - CLEARANCE, crossing[2])
        for slab in self._solids.near(top):
            roof = slab.rectangle.is_ground and standing_on(slab, top[0], top[2])
            is_on_top = roof and abs(roof[1] - top[1]) < CLEARANCE
            if is_on_top and standing_on(slab, inside[0], inside[2]):
                return True
        return False


def distance_to_segment(a: Vector, b: Vector, point: Vector) -> float:
    """How near the line from a to b comes to a point."""
    way = subtract(b, a)
    fraction = dot(subtract(point, a), way) / (dot(way, way) or 1)
    return distance(advance(a, way, max(0, min(fraction, 1))), point)


def _likeness(move: Move) -> tuple[object, ...]:
    """The same for moves that differ only in starting from a new node in the same place."""
    return (*map(round, move.start.position), move.end, move.how)


def _straight_track(move: Move) -> list[Vector]:
    a, b = move.start.position, move.end.position
    ticks = flat_distance(a, b) / WALK_SPEED
    return [lerp(a, b, min(1, tick / ticks)) for tick in range(1, ceil(ticks) + 1)]


def _crossing(wall: Rectangle, a: Vector, b: Vector, y: float) -> Vector | None:
    """Where the line from a to b, held level at one height, goes through a wall."""
    if wall.is_ground:
        return None
    here, there = wall.to_own((a[0], y, a[2])), wall.to_own((b[0], y, b[2]))
    if here[2] * there[2] >= 0:
        return None
    across, down, _ = lerp(here, there, here[2] / (here[2] - there[2]))
    within = abs(across) <= wall.width / 2 and abs(down) <= wall.height / 2
    return wall.to_world(across, down) if within else None
