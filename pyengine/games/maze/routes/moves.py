"""The edges of the navigation graph: moves from one node to the next, tested by simulation."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from pyengine.games.maze.routes.nav_graph import (
    JUMP_HEIGHT,
    NavGraph,
    NavNode,
    flat_distance,
    standing_on,
)
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import GROUND_NORMAL, Rectangle
from pyengine.geometry.vector import Vector, add, advance, distance, dot, lerp, subtract
from pyengine.physics.pawn import WALK_SPEED, Pawn
from pyengine.physics.slab import CLEARANCE

NODE_LIMIT = 5000  # that a search may visit...
NODES_PER_RECTANGLE = 50  # ...and this many more for each rectangle in the map
ARRIVED = 0.1  # px from a node at which we have arrived
LEAST_PROGRESS = 12  # px that we must get nearer, or fall...
STUCK_TICKS = 20  # ...in this many ticks, or we give up
REACH_MARGIN = 0.5  # px by which a move must come within an item's reach, to be sure of taking it


class MoveType(IntEnum):
    """The ways to make a move, from the easiest."""

    STRAIGHT = 0  # over one piece of ground, touching nothing
    WALK = 1  # up stairs and ramps, along walls, off edges
    LATE_JUMP = 2  # walk, and jump at the first edge or obstacle
    JUMP = 3  # jump at once


class Move(NamedTuple):
    start: NavNode
    end: NavNode
    how: MoveType
    touched: frozenset[Item]


class Steering(NamedTuple):
    """One tick's wanted movement, along the world's axes. A length of 1 is full speed."""

    x: float
    z: float
    jump: bool


class MoveTester:
    """Tests the moves in one level, and remembers each answer (memoisation)."""

    def __init__(self, maze: MazeRules) -> None:
        self.graph = NavGraph(maze)
        self.limit = NODE_LIMIT + NODES_PER_RECTANGLE * len(maze.level.map)  # for any one search
        self._solids = maze.pawn.solids
        self._known: dict[tuple[NavNode, NavNode, MoveType], Move | None] = {}
        self._impossible: set[tuple[NavNode, NavNode]] = set()
        self._failures: Counter[NavNode] = Counter()  # of simulations that were to end there

    def attempt(self, start: NavNode, end: NavNode, how: MoveType) -> Job[Move | None]:
        key = (start, end, how)
        if key not in self._known:
            yield
            if how == MoveType.STRAIGHT:
                self._known[key] = self._try_straight(start, end)
            elif (easiest := self._easiest_type(start, end)) is None:
                self._impossible.add((start, end))
                self._known[key] = None
            elif how < easiest:
                self._known[key] = None
            else:
                self._known[key] = yield from self._simulate(start, end, how)
                self._failures[end] += self._known[key] is None
        return self._known[key]

    def failures(self, start: NavNode, end: NavNode, how: MoveType) -> int:
        """How often we have failed to get to this move's end, if it still needs simulating."""
        needs_simulation = how != MoveType.STRAIGHT and (start, end, how) not in self._known
        return self._failures[end] if needs_simulation else 0

    def is_impossible(self, start: NavNode, end: NavNode) -> bool:
        """Whether an attempt has shown that no type of move will do."""
        return (start, end) in self._impossible

    def forget(self, move: Move) -> None:
        """It only just worked in the simulation, and then failed in the game."""
        self._known[move.start, move.end, move.how] = None

    def _try_straight(self, start: NavNode, end: NavNode) -> Move | None:
        """No need to simulate this: one trace shows whether the way is free."""
        if start.ground is None or start.ground is not end.ground:
            return None
        a, b = start.position, end.position
        if self._solids.trace(a, subtract(b, a)):
            return None
        near = self.graph.items.touching(Bounds.around((a, b)))
        touched = (
            item
            for item in near
            if distance_to_segment(a, b, item.position) < item.reach - REACH_MARGIN
        )
        return Move(start, end, MoveType.STRAIGHT, frozenset(touched))

    def _easiest_type(self, start: NavNode, end: NavNode) -> MoveType | None:
        """A quick test, to avoid simulating a walk through a wall, or through the floor."""
        a, b = start.position, end.position
        overhead = start.ground and standing_on(start.ground, b[0], b[2])
        if overhead and overhead[1] < b[1] - CLEARANCE:
            return None
        slabs = self._solids.grid.touching(Bounds.around((a, b)).grown(CLEARANCE))
        easiest = MoveType.WALK
        for wall in (slab.rectangle for slab in slabs):
            if _crossing(wall, a, b, a[1]) and _crossing(wall, a, b, a[1] - JUMP_HEIGHT):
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

    def _simulate(self, start: NavNode, end: NavNode, how: MoveType) -> Job[Move | None]:
        near = self.graph.items.touching(
            Bounds.around((start.position, end.position)).grown(JUMP_HEIGHT)
        )
        touched: set[Item] = set()
        pawn = simulated_pawn(self.graph, start)
        for steering in steer(pawn, end, how):
            pawn.move(-steering.z, steering.x, steering.jump)
            touched.update(
                i for i in near if distance(pawn.position, i.position) < i.reach - REACH_MARGIN
            )
            yield
        # The finish may hang over nothing at all, since nobody needs to land after it.
        done = has_arrived(pawn, end) or (end.ground is None and touched)
        return Move(start, end, how, frozenset(touched)) if done else None


def simulated_pawn(graph: NavGraph, node: NavNode) -> Pawn:
    """A pawn to try moves with. It faces -z, so forward is -z and strafe is x."""
    pawn = Pawn(graph.solids, node.position)
    pawn.move(0, 0, jump=False)  # so that it knows that it is on the ground
    return pawn


def steer(pawn: Pawn, goal: NavNode, how: MoveType) -> Iterator[Steering]:
    """Seek steering: go straight to a node, until we arrive, get stuck or fall past it."""
    jump_to_come = how >= MoveType.LATE_JUMP
    nearest, deepest, stuck = flat_distance(pawn.position, goal.position), pawn.position[1], 0
    while stuck < STUCK_TICKS and not (has_arrived(pawn, goal) and how != MoveType.JUMP):
        x, y, z = subtract(goal.position, pawn.position)
        if pawn.fell_off or (y < -CLEARANCE and pawn.fall_speed > 1):
            return
        gap = flat_distance(pawn.position, goal.position)
        x, z = x / max(gap, WALK_SPEED), z / max(gap, WALK_SPEED)
        jump = jump_to_come and pawn.on_ground and (how == MoveType.JUMP or _must_jump(pawn, x, z))
        if jump:
            jump_to_come, how = False, MoveType.WALK
        yield Steering(x, z, jump)
        height = pawn.position[1]
        has_fallen = height > deepest + LEAST_PROGRESS
        if gap < nearest - LEAST_PROGRESS or pawn.fall_speed < 0 or has_fallen:
            nearest, stuck = min(gap, nearest), 0
            deepest = height if pawn.fall_speed < 0 else max(deepest, height)
        else:
            stuck += 1


def has_arrived(pawn: Pawn, node: NavNode) -> bool:
    return pawn.on_ground and distance(pawn.position, node.position) < ARRIVED


def distance_to_segment(a: Vector, b: Vector, point: Vector) -> float:
    """How near the line from a to b comes to a point."""
    way = subtract(b, a)
    fraction = dot(subtract(point, a), way) / (dot(way, way) or 1)
    return distance(advance(a, way, max(0, min(fraction, 1))), point)


def _must_jump(pawn: Pawn, x: float, z: float) -> bool:
    """Whether the next stride would bump into something, or leave the ground."""
    stride = (x * WALK_SPEED, 0, z * WALK_SPEED)
    if hit := pawn.solids.trace(pawn.position, stride):
        return hit.normal[1] >= -GROUND_NORMAL
    below = pawn.solids.trace(add(pawn.position, stride), (0, CLEARANCE, 0))
    return not (below and below.slab.rectangle.is_ground)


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
