"""The way to the next key, or to the finish, for a player who is lost. It only watches the game."""

from functools import cached_property
from typing import NamedTuple

from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.maze.routes.moves import MoveTester, simulated_pawn, steer
from pyengine.games.maze.routes.search import Trip
from pyengine.games.maze.routes.time_slicing import LARGE_SLICE, SMALL_SLICE, Job, run_slice
from pyengine.games.maze.routes.tour import Tour
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector, distance, subtract, unit
from pyengine.physics.pawn import WALK_SPEED
from pyengine.words import Text, say

SHOWN_TICKS = 10 * TICKS_PER_SECOND
NOTICE_TICKS = 2 * TICKS_PER_SECOND
QUICK_TICKS = 30  # a search that is over so soon needs no notice
MOVED_AWAY = 200  # px; a player who went further while we searched gets a fresh search
WAYPOINT_TICKS = 28  # of walking, from one waypoint to the next
MAX_WAYPOINTS = 50  # more than anyone can pass while they show


class Waypoint(NamedTuple):
    position: Vector  # of the pawn's centre
    heading: Vector


class Hint:
    def __init__(self, maze: MazeRules) -> None:
        self._maze = maze
        self._job: Job[None] | None = None
        self._waypoints: list[Waypoint] = []
        self._since: int | None = None  # the tick at which the latest search began, or ended
        self._steps = LARGE_SLICE

    def set_detail(self, detail: float) -> None:
        """A slow machine searches less on each tick, or the game would slow down."""
        self._steps = round(SMALL_SLICE + (LARGE_SLICE - SMALL_SLICE) * detail * detail)

    def step(self, asked: bool) -> None:
        if asked and not self._job:
            self._job, self._since = self._find_the_way(), self._maze.ticks
        if self._job and not run_slice(self._job, self._steps):
            self._job, self._since = None, self._maze.ticks

    @property
    def waypoints(self) -> list[Waypoint]:
        """The way to show just now."""
        return self._waypoints if self._age < SHOWN_TICKS else []

    @property
    def notice(self) -> Text | None:
        if self._job:
            return say("maze.searching") if self._age > QUICK_TICKS else None
        if self._since is None or self._age >= NOTICE_TICKS:
            return None
        return say("maze.follow" if self._waypoints else "maze.no-route")

    @property
    def _age(self) -> int:
        return self._maze.ticks - (self._since or 0)

    @cached_property
    def _tester(self) -> MoveTester:
        """Kept from one hint to the next, which makes the later ones quicker."""
        return MoveTester(self._maze)

    def _find_the_way(self) -> Job[None]:
        pawn = self._maze.pawn
        self._waypoints = []
        for _ in range(2):
            while not pawn.on_ground:
                yield
            asked_at = pawn.position
            trip = yield from Tour(self._maze, self._tester, with_coins=False).first_trip()
            if distance(asked_at, pawn.position) < MOVED_AWAY:
                break
        self._waypoints = yield from self._place_waypoints(trip)

    def _place_waypoints(self, trip: Trip) -> Job[list[Waypoint]]:
        """Simulate a pawn along the way, so that the waypoints follow stairs and jumps."""
        waypoints: list[Waypoint] = []
        ticks = 0
        for move in trip:
            pawn = simulated_pawn(self._tester.graph, move.start)
            for steering in steer(pawn, move.end, move.how):
                before = pawn.position
                pawn.move(-steering.z, steering.x, steering.jump)
                if ticks % WAYPOINT_TICKS == 0:
                    rise = subtract(pawn.position, before)[1] + pawn.stepped_up
                    waypoints.append(
                        Waypoint(pawn.position, unit((steering.x, rise / WALK_SPEED, steering.z)))
                    )
                if len(waypoints) == MAX_WAYPOINTS:
                    return waypoints
                ticks += 1
                yield
        return waypoints
