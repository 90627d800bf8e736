"""Path finding for `thing.chase`: A* search on a grid of cells, laid over whatever is solid.

A cell is looked at only when a search reaches it, and is then remembered for a while.
Lengths are metres. A *spot* is a point on the ground.
"""

from collections.abc import Generator, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import product
from math import ceil, inf, sqrt
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakSet

from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, distance, lerp, subtract
from pyengine.physics.rigid import Body

if TYPE_CHECKING:
    from pyengine.api.scene import Scene
    from pyengine.api.things.thing import Thing

CELL = 0.4
LEAST_CLEARANCE = 0.21  # over half a cell, so that no wall fits between two free cells
WIDEST = 0.6  # the most clearance that a chaser looks for, however large it is
NARROW_COST = 3  # how much longer a way counts as, where the chaser would scrape a wall
HIGHEST_STEP = 0.5
LONGEST_DROP = 3.0
LONGEST_STRIDE = 0.08  # walls are looked for at least this often along the way

MEMORY_TICKS = 300  # for which a cell is remembered; a door may have opened since
NEW_CELL_WORK = 3  # to look at a new cell; one that is remembered counts 1
MAX_CELLS = 30_000  # in one search. Then it settles for the nearest that it has found.


class AgentShape(NamedTuple):
    """What path finding needs to know of a chaser's shape."""

    radius: float
    height: float  # from the ground to its top
    flies: bool  # there is no ground under it


class Footing(NamedTuple):
    y: float  # of the ground, if there is any
    on_ground: bool
    clearance: float  # the distance to the nearest wall


class NavGrid:
    """Where chasers of one shape can stand. They share it."""

    def __init__(self, scene: "Scene", shape: AgentShape) -> None:
        self._scene, self.shape = scene, shape
        self._step = 0.0 if shape.flies else min(HIGHEST_STEP, shape.height / 2)
        self._cells: dict[tuple[int, int, int], tuple[int, Footing | None]] = {}
        self.work = 0  # done so far

    def cell(self, column: int, row: int, y: float) -> Footing | None:
        """The footing in a cell, for one who comes from ground at y. None if there is no room."""
        key, now = (column, row, round(y * 10)), self._scene.ticks
        known = self._cells.get(key)
        if known is None or now > known[0]:
            if len(self._cells) > 4 * MAX_CELLS:
                self.forget()
            footing = self.footing((column * CELL, key[2] / 10, row * CELL))
            has_room = footing.on_ground and footing.clearance >= LEAST_CLEARANCE
            known = self._cells[key] = (now + MEMORY_TICKS, footing if has_room else None)
            self.work += NEW_CELL_WORK
        return known[1]

    def forget(self) -> None:
        self._cells.clear()

    def footing(self, spot: Vector) -> Footing:
        """What is at a spot right now."""
        (x, y, z), (_, height, flies) = spot, self.shape
        column = Bounds((x, y - height, z), (x, y + LONGEST_DROP, z))
        walls = self._scene.chasers.walls(column.grown(WIDEST))
        ground = y if flies else ground_below((x, y - self._step, z), walls)
        floor = y if ground is None else ground
        feet = min(y, floor)  # when it steps down, the edge that it leaves is not in its way
        top, bottom = feet - height, feet - max(self._step, 0.02)
        middle, half_height = (x, (top + bottom) / 2, z), (bottom - top) / 2
        clearance = min((_horizontal_gap(wall, middle, half_height) for wall in walls), default=inf)
        return Footing(floor, ground is not None, clearance)

    def is_clear(self, start: Vector, end: Vector) -> bool:
        """Line of sight: whether the chaser can walk straight there, with room on both sides."""
        y, samples = start[1], ceil(flat_distance(start, end) / CELL * 1.5)
        for sample in range(1, samples + 1):
            x, _, z = lerp(start, end, sample / samples)
            footing = self.cell(round(x / CELL), round(z / CELL), y)
            if not footing or footing.clearance < self.shape.radius:
                return False
            y = footing.y
        return self.shape.flies or -0.3 < y - end[1] < 2

    def search(self, start: Vector, goal: Vector) -> Generator[None, None, list[Vector]]:
        """A*: the spots on the way to the goal, or as near as can be. It pauses after each cell."""
        first = self._cell_beside(start)
        came_from: dict[Vector, Vector | None] = {first: None}
        queue, nearest = [(0.0, 0.0, first)], (inf, first)
        while queue and len(came_from) < MAX_CELLS:
            _, cost, spot = heappop(queue)
            nearest = min(nearest, (self._remaining(spot, goal), spot))
            if nearest[0] < CELL:
                break
            for neighbour, step_cost in self._neighbours(spot):
                if neighbour not in came_from:
                    came_from[neighbour], so_far = spot, cost + step_cost
                    estimate = so_far + 1.4 * self._remaining(neighbour, goal)
                    heappush(queue, (estimate, so_far, neighbour))
            self.work += 1
            yield
        path = [nearest[1]]
        while earlier := came_from[path[-1]]:
            path.append(earlier)
        return path[::-1]

    def _cell_beside(self, spot: Vector) -> Vector:
        """The nearest free cell that is not behind a wall."""
        x, y, z = spot
        around = product(*([round(n / CELL) + more for more in (-1, 0, 1)] for n in (x, z)))
        cells = sorted(((i * CELL, y, j * CELL) for i, j in around), key=partial(distance, spot))
        for cell in cells:
            way = (self.footing(lerp(spot, cell, n / 7)) for n in range(1, 8))
            is_free = self.cell(round(cell[0] / CELL), round(cell[2] / CELL), y)
            if is_free and all(footing.clearance > LONGEST_STRIDE / 2 for footing in way):
                return cell
        return cells[0]

    def _neighbours(self, spot: Vector) -> Iterator[tuple[Vector, float]]:
        column, row = round(spot[0] / CELL), round(spot[2] / CELL)
        for i, j in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
            if footing := self.cell(i, j, spot[1]):
                is_narrow = footing.clearance < self.shape.radius
                yield (
                    (i * CELL, round(footing.y, 3), j * CELL),
                    CELL * (NARROW_COST if is_narrow else 1),
                )

    def _remaining(self, spot: Vector, goal: Vector) -> float:
        """The heuristic. A goal that is up to a jump above the spot counts as on it."""
        above = 0.0 if self.shape.flies else spot[1] - goal[1]
        return flat_distance(spot, goal) + max(0.0, above - 2, -above - 0.3)


class Chasers:
    """What the chasers of one scene share."""

    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self._grids: dict[AgentShape, NavGrid] = {}
        self._bodies: WeakSet[Body] = WeakSet()  # so that removed chasers are forgotten

    def note(self, chaser: "Thing") -> None:
        self._bodies.update(part.body for part in chaser.colliders() if part.body)

    def walls(self, region: Bounds) -> list[Body]:
        """The fixed bodies there, floors too. A solid chaser does not count as one."""
        near = self._scene.world.near(region)
        return [body for body in near if not body.mass and body not in self._bodies]

    def grid(self, shape: AgentShape) -> NavGrid:
        return self._grids.setdefault(shape, NavGrid(self._scene, shape))


def ground_below(point: Vector, bodies: list[Body], further: float = 0) -> float | None:
    """The y at which a ray straight down first enters a body, by the slab method."""
    first = LONGEST_DROP + further
    for body in bodies:
        enter, leave = -inf, inf
        own = body.to_own(subtract(point, body.position))
        for at, (_, speed, _), half in zip(own, body.axes, body.half, strict=True):
            if abs(speed) > 1e-9:
                near, far = sorted(((-half - at) / speed, (half - at) / speed))
                enter, leave = max(enter, near), min(leave, far)
            elif abs(at) > half + 1e-6:
                leave = -inf
        if 0 <= enter <= leave:
            first = min(first, enter)
    return point[1] + first if first < LONGEST_DROP + further else None


def _horizontal_gap(body: Body, middle: Vector, half_height: float) -> float:
    """How wide an upright post can be before it meets a body. Negative if it is inside."""
    gap = -inf
    own = body.to_own(subtract(middle, body.position))
    for at, (x, y, z), half in zip(own, body.axes, body.half, strict=True):
        apart, flat = abs(at) - half - abs(y) * half_height, sqrt(x * x + z * z)
        gap = max(gap, apart / flat if flat > 1e-6 else inf if apart > 0 else -inf)
    return gap


def flat_distance(a: Vector, b: Vector) -> float:
    return distance((a[0], 0, a[2]), (b[0], 0, b[2]))
