"""The way to the next key, or to the finish, for a player who is lost. It only watches the game."""

from functools import cached_property
from typing import NamedTuple

from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.maze.routes.moves import Moves, steer, understudy
from pyengine.games.maze.routes.search import Trip
from pyengine.games.maze.routes.time_slicing import EASY, HARD, Thinking, think_a_little
from pyengine.games.maze.routes.tour import Tour
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector, distance, subtract, unit
from pyengine.physics.pawn import WALK_SPEED
from pyengine.words import Text, say

SHOWN_TICKS = 10 * TICKS_PER_SECOND
NOTICE_TICKS = 2 * TICKS_PER_SECOND
QUICK_TICKS = 30  # a search that is over so soon needs no notice
STRAYED = 200  # px; a player who went further while we searched gets a fresh search
CRUMB_TICKS = 28  # of walking, from one crumb to the next
CRUMBS = 50  # more than anyone can pass while they show


class Waypoint(NamedTuple):
    position: Vector  # of the pawn's centre
    heading: Vector


class Hint:
    def __init__(self, maze: MazeRules) -> None:
        self._maze = maze
        self._thinking: Thinking[None] | None = None
        self._crumbs: list[Waypoint] = []
        self._since: int | None = None  # the tick at which the latest search began, or ended
        self._held = False
        self._steps = HARD

    def set_detail(self, detail: float) -> None:
        """A machine that is short of time thinks less on each tick, or the game would slow down."""
        self._steps = round(EASY + (HARD - EASY) * detail * detail)

    def step(self, asked: bool) -> None:
        if asked and not self._held and not self._thinking:
            self._thinking, self._since = self._find_the_way(), self._maze.ticks
        self._held = asked
        if self._thinking and not think_a_little(self._thinking, self._steps):
            self._thinking, self._since = None, self._maze.ticks

    @property
    def waypoints(self) -> list[Waypoint]:
        """The way to show just now."""
        return self._crumbs if self._age < SHOWN_TICKS else []

    @property
    def notice(self) -> Text | None:
        if self._thinking:
            return say("maze.searching") if self._age > QUICK_TICKS else None
        if self._since is None or self._age >= NOTICE_TICKS:
            return None
        return say("maze.follow" if self._crumbs else "maze.no-route")

    @property
    def _age(self) -> int:
        return self._maze.ticks - (self._since or 0)

    @cached_property
    def _moves(self) -> Moves:
        """Kept from one hint to the next, which makes the later ones quicker."""
        return Moves(self._maze)

    def _find_the_way(self) -> Thinking[None]:
        pawn = self._maze.pawn
        self._crumbs = []
        for _ in range(2):
            while not pawn.on_ground:
                yield
            asked_at = pawn.position
            trip = yield from Tour(self._maze, self._moves, with_coins=False).first_trip()
            if distance(asked_at, pawn.position) < STRAYED:
                break
        self._crumbs = yield from self._lay_crumbs(trip)

    def _lay_crumbs(self, trip: Trip) -> Thinking[list[Waypoint]]:
        """Send an understudy along the way, so that the crumbs climb stairs and arch over gaps."""
        waypoints: list[Waypoint] = []
        ticks = 0
        for move in trip:
            pawn = understudy(self._moves.chart, move.start)
            for push in steer(pawn, move.end, move.gait):
                before = pawn.position
                pawn.move(-push.z, push.x, push.jump)
                if ticks % CRUMB_TICKS == 0:
                    rise = subtract(pawn.position, before)[1] + pawn.stepped_up
                    waypoints.append(
                        Waypoint(pawn.position, unit((push.x, rise / WALK_SPEED, push.z)))
                    )
                if len(waypoints) == CRUMBS:
                    return waypoints
                ticks += 1
                yield
        return waypoints
