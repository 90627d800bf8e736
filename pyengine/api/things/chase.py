"""`thing.chase`: a thing follows the path that nav_grid.py finds. Lengths are metres.

A search does a fixed amount of work on each tick (time slicing). Meanwhile the chaser follows its
last path. A *spot* is a point on the ground.
"""

from collections.abc import Generator
from math import ceil
from typing import TYPE_CHECKING

from pyengine.api.things.nav_grid import (
    CELL,
    HIGHEST_STEP,
    LEAST_CLEARANCE,
    LONGEST_DROP,
    LONGEST_STRIDE,
    WIDEST,
    AgentShape,
    NavGrid,
    flat_distance,
    ground_below,
)
from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, distance, length, lerp, scale, subtract

if TYPE_CHECKING:
    from pyengine.api.scene import Scene
    from pyengine.api.things.thing import Thing

LONGEST_SIGHT = 40.0
LOOK_AHEAD = 6  # cells of its path that a chaser may skip, to cut a corner
SEARCH_TICKS = 25  # from the end of one search to the start of the next
CAREFUL_TICKS = 100  # for which a chaser that has bumped into something cuts no corners
WORK_PER_TICK = 40  # see NavGrid.work
FALL_SPEED = 0.06  # metres a tick
ROUNDING = 1e-9  # a smaller difference in height is only a rounding error


class Chaser:
    """One thing's walk. It keeps its height above the ground, so it climbs stairs and ramps.

    With no ground under it, it flies.
    """

    def __init__(self, thing: "Thing", scene: "Scene") -> None:
        self._thing, self._scene = thing, scene
        self._path: list[Vector] = []
        self._search: Generator[None, None, list[Vector]] | None = None
        self._in_sight = False  # whether it can go straight to the goal
        self._ground_y = self._hover = 0.0  # the ground under it, and its height above that
        self._next_search = self._careful_until = 0  # ticks
        self._left_at: Vector | None = None  # where the last tick's walk ended

    def walk(self, goal: Vector, stride: float) -> None:
        """`stride` is one tick's metres. A negative one goes straight away from the goal."""
        self._scene.chasers.note(self._thing)
        position = self._thing.position
        if self._is_elsewhere(position):
            self._measure()
        spot, fastest = (position.x, self._ground_y, position.z), 2 * abs(stride)
        if stride > 0:
            self._plan(spot, goal)
            if self._grid.shape.flies and not self._path and goal[1] != position.y:
                spot, stride = self._fly(spot, subtract(goal, position), stride)
        is_falling = spot[1] - self._hover - position.y > HIGHEST_STEP
        strides = 0 if is_falling else min(ceil(abs(stride) / LONGEST_STRIDE), 100)
        for _ in range(strides):
            spot = self._stride(spot, goal, stride / strides)
        self._ground_y = spot[1]
        fastest = max(fastest, FALL_SPEED if is_falling else 0)
        climb = max(-fastest, min(fastest, spot[1] - self._hover - position.y))
        climb = climb if abs(climb) > ROUNDING else 0.0
        self._thing.walk_by((spot[0] - position.x, climb, spot[2] - position.z))
        self._left_at = self._thing.position

    def _is_elsewhere(self, position: Vector) -> bool:
        """Whether the game has put it somewhere new, or it has fallen out of the air."""
        if self._left_at is None or distance(position, self._left_at) > CELL:
            return True
        return self._grid.shape.flies and abs(position[1] + self._hover - self._ground_y) > CELL

    def _fly(self, spot: Vector, way: Vector, stride: float) -> tuple[Vector, float]:
        """Go up or down, if there is room. Gives the new spot, and what is left of the stride."""
        x, y, z = scale(way, stride / max(stride, length(way)))
        there = (spot[0], spot[1] + y, spot[2])
        if self._grid.footing(there).clearance <= LONGEST_STRIDE / 2:
            return spot, stride
        return there, length((x, 0, z))

    def _measure(self) -> None:
        """At the start, and after the game has put the thing somewhere else."""
        x, y, z = position = self._thing.position
        corners = [corner for part in self._thing.colliders() for corner in part.bounds]
        low, high = Bounds.around([position, *corners])
        below = Bounds(position, (x, high[1] + LONGEST_DROP, z))
        ground = ground_below((x, low[1], z), self._scene.chasers.walls(below), high[1] - low[1])
        self._ground_y = high[1] if ground is None else ground
        self._hover = self._ground_y - y
        radius = min(max(high[0] - low[0], high[2] - low[2]) / 2, WIDEST)
        height = max(0.1, round(self._ground_y - low[1], 1))
        shape = AgentShape(max(LEAST_CLEARANCE, round(radius, 1)), height, ground is None)
        self._grid: NavGrid = self._scene.chasers.grid(shape)
        self._path, self._search, self._next_search = [], None, 0

    def _plan(self, spot: Vector, goal: Vector) -> None:
        grid, now = self._grid, self._scene.ticks
        if not self._search and now >= self._next_search:
            self._next_search = now + SEARCH_TICKS
            self._in_sight = flat_distance(spot, goal) < LONGEST_SIGHT and self._sees(spot, goal)
            if self._in_sight:
                self._path = []
            else:
                self._search = grid.search(spot, goal)
        enough = grid.work + WORK_PER_TICK
        try:
            while self._search and grid.work < enough:
                next(self._search)
        except StopIteration as found:
            # We have walked on during the search, so join its path at the nearest spot in sight.
            path: list[Vector] = found.value
            by_distance = sorted(range(len(path)), key=lambda n: distance(path[n], spot))
            join = next((n for n in by_distance[:LOOK_AHEAD] if self._sees(spot, path[n])), 0)
            self._path, self._search, self._next_search = path[join:], None, now + SEARCH_TICKS
            self._cut_corner(spot)

    def _sees(self, spot: Vector, other: Vector) -> bool:
        return self._scene.ticks >= self._careful_until and self._grid.is_clear(spot, other)

    def _cut_corner(self, spot: Vector) -> None:
        """Path smoothing: go straight to the furthest of the next few spots that is in sight."""
        for skipped in range(min(LOOK_AHEAD, len(self._path) - 1), 0, -1):
            if self._sees(spot, self._path[skipped]):
                del self._path[:skipped]
                return

    def _stride(self, spot: Vector, goal: Vector, stride: float) -> Vector:
        while self._path and flat_distance(spot, self._path[0]) < LONGEST_STRIDE:
            del self._path[0]
            self._cut_corner(spot)
        towards = self._path[0] if self._path and stride > 0 else goal
        if not (apart := flat_distance(spot, towards)):
            return spot
        x, _, z = lerp(spot, towards, min(1.0, stride / apart))
        there, knows_way = self._grid.footing((x, spot[1], z)), bool(self._path) or self._in_sight
        least = LONGEST_STRIDE / 2 if knows_way else LEAST_CLEARANCE
        # One that is too near a wall may still move away from it.
        has_room = there.clearance > least or there.clearance >= self._grid.footing(spot).clearance
        is_level = there.on_ground and there.y - spot[1] < HIGHEST_STEP
        if has_room and (is_level or knows_way):
            return (x, there.y, z)
        if knows_way:  # something has moved into the way, or a corner was cut too closely
            self._grid.forget()
            self._path, self._in_sight = [], False
            self._careful_until = self._scene.ticks + CAREFUL_TICKS
        return spot
