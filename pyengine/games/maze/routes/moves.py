"""Getting from one spot to the next. We find out whether a move works by rehearsing it."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from pyengine.games.maze.routes.nav_graph import JUMP_HEIGHT, Chart, Spot, apart, standing_on
from pyengine.games.maze.routes.time_slicing import Thinking
from pyengine.games.maze.rules import Item, MazeRules
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import GROUND_NORMAL, Rectangle
from pyengine.geometry.vector import Vector, add, advance, distance, dot, lerp, subtract
from pyengine.physics.pawn import WALK_SPEED, Pawn
from pyengine.physics.slab import CLEARANCE

SPOTS = 5000  # that a search may visit...
SPOTS_A_RECTANGLE = 50  # ...and this many more for each rectangle in the map
THERE = 0.1  # px from a spot at which we have arrived
PROGRESS = 12  # px that we must get nearer, or fall...
PATIENCE = 20  # ...in this many ticks, or we give up
SURELY = 0.5  # px by which a move must come within an item's reach, to count on taking it


class Gait(IntEnum):
    """The ways to make a move, from the easiest."""

    STROLL = 0  # over one piece of ground, touching nothing
    WALK = 1  # up stairs and ramps, along walls, off edges
    LEAP = 2  # walk, and jump at the first edge or obstacle
    HOP = 3  # jump at once


class Move(NamedTuple):
    start: Spot
    end: Spot
    gait: Gait
    touched: frozenset[Item]


class Push(NamedTuple):
    """One tick's wish, along the world's axes. A length of 1 is full speed."""

    x: float
    z: float
    jump: bool


class Moves:
    """All that we have learnt about getting around one level."""

    def __init__(self, maze: MazeRules) -> None:
        self.chart = Chart(maze)
        self.limit = SPOTS + SPOTS_A_RECTANGLE * len(maze.level.map)  # for any one search
        self._solids = maze.pawn.solids
        self._known: dict[tuple[Spot, Spot, Gait], Move | None] = {}
        self._hopeless: set[tuple[Spot, Spot]] = set()
        self._failures: Counter[Spot] = Counter()  # of rehearsals that were to end there

    def attempt(self, start: Spot, end: Spot, gait: Gait) -> Thinking[Move | None]:
        key = (start, end, gait)
        if key not in self._known:
            yield
            if gait == Gait.STROLL:
                self._known[key] = self._stroll(start, end)
            elif (easiest := self._easiest_gait(start, end)) is None:
                self._hopeless.add((start, end))
                self._known[key] = None
            elif gait < easiest:
                self._known[key] = None
            else:
                self._known[key] = yield from self._rehearse(start, end, gait)
                self._failures[end] += self._known[key] is None
        return self._known[key]

    def doubts(self, start: Spot, end: Spot, gait: Gait) -> int:
        """How many bad omens there are for a move that we would have to rehearse."""
        needs_rehearsal = gait != Gait.STROLL and (start, end, gait) not in self._known
        return self._failures[end] if needs_rehearsal else 0

    def is_hopeless(self, start: Spot, end: Spot) -> bool:
        """Whether an attempt has shown that no gait will do."""
        return (start, end) in self._hopeless

    def forget(self, move: Move) -> None:
        """It worked in rehearsal, but only by a hair, and not on the day."""
        self._known[move.start, move.end, move.gait] = None

    def _stroll(self, start: Spot, end: Spot) -> Move | None:
        """No need to rehearse this: one trace shows whether the way is free."""
        if start.ground is None or start.ground is not end.ground:
            return None
        a, b = start.position, end.position
        if self._solids.trace(a, subtract(b, a)):
            return None
        near = self.chart.items.touching(Bounds.around((a, b)))
        touched = (item for item in near if passes(a, b, item.position) < item.reach - SURELY)
        return Move(start, end, Gait.STROLL, frozenset(touched))

    def _easiest_gait(self, start: Spot, end: Spot) -> Gait | None:
        """A look along the way spares us rehearsing a walk through a wall, or through the floor."""
        a, b = start.position, end.position
        overhead = start.ground and standing_on(start.ground, b[0], b[2])
        if overhead and overhead[1] < b[1] - CLEARANCE:
            return None
        slabs = self._solids.grid.touching(Bounds.around((a, b)).grown(CLEARANCE))
        easiest = Gait.WALK
        for wall in (slab.rectangle for slab in slabs):
            if _crossing(wall, a, b, a[1]) and _crossing(wall, a, b, a[1] - JUMP_HEIGHT):
                return None  # too high to jump
            if (crossing := _crossing(wall, a, b, b[1])) and self._has_lid(wall, crossing, b):
                return None
            if _crossing(wall, a, b, min(a[1], b[1])):
                easiest = Gait.LEAP
        return easiest

    def _has_lid(self, wall: Rectangle, crossing: Vector, inside: Vector) -> bool:
        """Whether ground on top of the wall roofs over the point behind it, as in a solid block."""
        top = (crossing[0], wall.bounds().low[1] - CLEARANCE, crossing[2])
        for slab in self._solids.near(top):
            lid = slab.rectangle.is_ground and standing_on(slab, top[0], top[2])
            if lid and abs(lid[1] - top[1]) < CLEARANCE and standing_on(slab, inside[0], inside[2]):
                return True
        return False

    def _rehearse(self, start: Spot, end: Spot, gait: Gait) -> Thinking[Move | None]:
        near = self.chart.items.touching(
            Bounds.around((start.position, end.position)).grown(JUMP_HEIGHT)
        )
        touched: set[Item] = set()
        pawn = understudy(self.chart, start)
        for push in steer(pawn, end, gait):
            pawn.move(-push.z, push.x, push.jump)
            touched.update(
                i for i in near if distance(pawn.position, i.position) < i.reach - SURELY
            )
            yield
        # The finish may hang over nothing at all, since nobody needs to land after it.
        done = has_arrived(pawn, end) or (end.ground is None and touched)
        return Move(start, end, gait, frozenset(touched)) if done else None


def understudy(chart: Chart, spot: Spot) -> Pawn:
    """A pawn to rehearse with. It faces -z, so forward is -z and strafe is x."""
    pawn = Pawn(chart.solids, spot.position)
    pawn.move(0, 0, jump=False)  # it finds its feet
    return pawn


def steer(pawn: Pawn, goal: Spot, gait: Gait) -> Iterator[Push]:
    """Head straight for a spot, until we arrive, get stuck or fall past it."""
    jump_to_come = gait >= Gait.LEAP
    nearest, deepest, stuck = apart(pawn.position, goal.position), pawn.position[1], 0
    while stuck < PATIENCE and not (has_arrived(pawn, goal) and gait != Gait.HOP):
        x, y, z = subtract(goal.position, pawn.position)
        if pawn.fell_off or (y < -CLEARANCE and pawn.fall_speed > 1):
            return
        gap = apart(pawn.position, goal.position)
        x, z = x / max(gap, WALK_SPEED), z / max(gap, WALK_SPEED)
        jump = jump_to_come and pawn.on_ground and (gait == Gait.HOP or _must_jump(pawn, x, z))
        if jump:
            jump_to_come, gait = False, Gait.WALK
        yield Push(x, z, jump)
        height = pawn.position[1]
        if gap < nearest - PROGRESS or pawn.fall_speed < 0 or height > deepest + PROGRESS:
            nearest, stuck = min(gap, nearest), 0
            deepest = height if pawn.fall_speed < 0 else max(deepest, height)
        else:
            stuck += 1


def has_arrived(pawn: Pawn, spot: Spot) -> bool:
    return pawn.on_ground and distance(pawn.position, spot.position) < THERE


def passes(a: Vector, b: Vector, point: Vector) -> float:
    """How near the line from a to b comes to a point."""
    way = subtract(b, a)
    share = dot(subtract(point, a), way) / (dot(way, way) or 1)
    return distance(advance(a, way, max(0, min(share, 1))), point)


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
