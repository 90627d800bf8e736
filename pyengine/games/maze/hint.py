"""The way to the next key or switch, or to the finish, for a player who is lost.

It only watches the game. The arrows appear one by one, as the way is worked out.
"""

from functools import cached_property
from typing import NamedTuple

from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.maze.routes.nav_node import flat_direction, standing_on
from pyengine.games.maze.routes.next_trip import TripFinder
from pyengine.games.maze.routes.search import Trip
from pyengine.games.maze.routes.steering import Move, MoveType, steer, was_put_back
from pyengine.games.maze.routes.time_slicing import LARGE_SLICE, SMALL_SLICE, Job, run_slice
from pyengine.games.maze.routes.tour import legs
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector, add, distance, subtract, unit
from pyengine.physics.pawn import WALK_SPEED
from pyengine.physics.rider import UNDERFOOT
from pyengine.physics.slab import Slab
from pyengine.words import Text, say

SHOWN_TICKS = 10 * TICKS_PER_SECOND
NOTICE_TICKS = 2 * TICKS_PER_SECOND
QUICK_TICKS = 30  # a search that is over so soon needs no notice
FULL_SPEED_TICKS = TICKS_PER_SECOND  # of a search, before it eases off
FULL_SPEED = 2 * LARGE_SLICE  # steps a tick
MOVED_AWAY = 200  # px; a player who went further while we searched gets a fresh search
WAYPOINT_TICKS = 28  # of walking, from one waypoint to the next
MAX_WAYPOINTS = 50  # more than anyone can pass while they show
AT_WAYPOINT = 250  # px; nearer than this, the player is told what to do there
ABOVE_THE_REST = (0, -40, 0)  # px, for the arrow that marks a place to wait
LONGEST_SHOWN = 60 * TICKS_PER_SECOND  # for a player who waits where the hint says


class Waypoint(NamedTuple):
    position: Vector  # of the pawn's centre
    heading: Vector
    advice: Text | None = None  # what to do there, such as to wait; its arrow points down


class Hint:
    def __init__(self, maze: MazeRules) -> None:
        self._maze = maze
        self._job: Job[None] | None = None
        self._waypoints: list[Waypoint] = []
        self._since: int | None = None  # the tick at which the latest search began, or ended
        self._steps = LARGE_SLICE
        self._extra_ticks = 0.0  # for which the way shows: those spent waiting and riding

    def set_detail(self, detail: float) -> None:
        """In a long search, a slow machine does less on each tick, or the game would slow down."""
        self._steps = round(SMALL_SLICE + (LARGE_SLICE - SMALL_SLICE) * detail * detail)

    def step(self, asked: bool) -> None:
        if asked and not self._job:
            self._job, self._since = self._find_the_way(), self._maze.ticks
        if self._job and not self._run_slice(self._job):
            self._job, self._since = None, self._maze.ticks
        if self._waypoints and self._advice():
            self._extra_ticks += 1

    def _run_slice(self, job: Job[None]) -> bool:
        """False once there is nothing left to do."""
        is_urgent = self._age < FULL_SPEED_TICKS and not self._waypoints
        steps = FULL_SPEED if is_urgent else self._steps
        return run_slice(job, self._finder.tester.terrain.looked_at, steps)

    @property
    def waypoints(self) -> list[Waypoint]:
        """The way to show just now."""
        is_shown = self._job or self._age < min(SHOWN_TICKS + self._extra_ticks, LONGEST_SHOWN)
        return self._waypoints if is_shown else []

    @property
    def notice(self) -> Text | None:
        if self._job and not self.waypoints:
            return say("maze.searching") if self._age > QUICK_TICKS else None
        if advice := self._advice():
            return advice
        if self._job:
            return say("maze.follow")
        if self._since is None or self._age >= NOTICE_TICKS:
            return None
        return say("maze.follow" if self._waypoints else "maze.no-route")

    def _advice(self) -> Text | None:
        here = self._maze.pawn.position
        near = (w for w in self.waypoints if w.advice and distance(w.position, here) < AT_WAYPOINT)
        return next((waypoint.advice for waypoint in near), None)

    @property
    def _age(self) -> int:
        return self._maze.ticks - (self._since or 0)

    @cached_property
    def _finder(self) -> TripFinder:
        return TripFinder(self._maze)

    def _find_the_way(self) -> Job[None]:
        self._waypoints, self._extra_ticks = [], 0
        for _ in range(2):
            while not (start := self._footing()):
                yield
            trip = yield from self._finder.trip_from(start)
            if distance(start, self._footing() or self._maze.pawn.position) < MOVED_AWAY:
                break
        yield from self._place_waypoints(trip)

    def _footing(self) -> Vector | None:
        """Where the player stands, rests on a wall's edge, or bounces. None in mid-air."""
        maze, pawn = self._maze, self._maze.pawn
        spring, tick = maze.bounced or (None, None)
        if pawn.on_ground or tick == maze.ticks:
            return pawn.position
        if pawn.fall_speed == 0 and pawn.solids.trace(pawn.position, UNDERFOOT):
            return pawn.position
        if spring and spring.rectangle.is_ground and not spring.move:
            x, y, z = pawn.position
            below = standing_on(Slab(spring.rectangle), x, z)
            return below if below and 0 < below[1] - y <= spring.bounce + 1 else None
        return None

    def _place_waypoints(self, trip: Trip) -> Job[None]:
        """Simulate a pawn along the way, so that the waypoints follow stairs and jumps."""
        waypoints = self._waypoints
        ticks = 0
        first_moves = {leg[0] for leg in legs(trip)}
        for move in trip:
            advice = (yield from self._advice_before(move)) if move in first_moves else None
            game = self._finder.tester.simulation(move)
            pawn = game.pawn
            if advice:
                x, _, z = flat_direction(pawn.position, (move.via or move.end).position)
                waypoints.append(
                    Waypoint(add(pawn.position, ABOVE_THE_REST), unit((x / 4, 1, z / 4)), advice)
                )
                ticks = 1
            if move.end.motion:
                self._extra_ticks += move.end.motion.ticks
                continue  # while the platform is away, arrows would lead over the edge
            for steering in steer(game, move):
                before = pawn.position
                game.step(steering)
                if was_put_back(game):
                    return
                if ticks % WAYPOINT_TICKS == 0:
                    rise = subtract(pawn.position, before)[1] + pawn.stepped_up
                    waypoints.append(
                        Waypoint(pawn.position, unit((steering.x, rise / WALK_SPEED, steering.z)))
                    )
                if len(waypoints) >= MAX_WAYPOINTS:
                    return
                ticks += 1
                yield

    def _advice_before(self, move: Move) -> Job[Text | None]:
        """For the first of the moves from one safe place to the next."""
        if move.how == MoveType.RESPAWN:
            return say("maze.respawn")
        if move.start.spring:
            return None
        if move.end.motion and move.end.motion != move.start.motion:
            x, y, z = move.end.motion.by
            return say("maze.wait-lift" if abs(y) > abs(x) + abs(z) else "maze.wait-platform")
        departures = self._finder.tester.departures
        must_wait = move.arrival is not None or (yield from departures.may_need_a_wait(move))
        return say("maze.wait-clear") if must_wait else None
