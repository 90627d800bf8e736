"""Path following: plays a maze along a tour, and works the controls as a person would.

The pawn keeps exactly to the route, whichever way it looks. So the view can turn smoothly, and
look round a corner a moment before the pawn gets there.

Before a move that depends on moving parts, it works out when to set off, and waits until then.
"""

from collections import deque
from collections.abc import Generator, Iterator
from itertools import chain

from pyengine.games.controls import Controls
from pyengine.games.maze.routes.moves import MoveTester
from pyengine.games.maze.routes.nav_node import NavNode, flat_distance
from pyengine.games.maze.routes.search import Trip
from pyengine.games.maze.routes.steering import (
    Move,
    Steering,
    has_arrived,
    has_footing,
    land,
    stay,
    steer,
)
from pyengine.games.maze.routes.time_slicing import LARGE_SLICE, Job, run_slice, run_to_end
from pyengine.games.maze.routes.tour import Tour, legs
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, lerp, subtract
from pyengine.level.item_kinds import ItemRole

LOOK_AHEAD = 170  # px along the route
LOOK_AHEAD_MOVES = 6  # are enough for that
TURN_SPEED = 2.6  # degrees a tick, at most
TURN_EASE = 0.2  # the fraction of a change in turning speed that one tick makes
TILT_EASE = 0.03
LEVEL_TILT = 4  # degrees; on the level, we look a little down
STEEPEST_LOOK = 25  # degrees more, up or down, on the way up or down
TOO_NEAR = 10  # px; a point this close has no direction worth turning to
FACING = 0.35  # the cosine of the angle within which we are facing our way well enough to walk
PLANNED = 60  # moves; we plan no further ahead than this
MAX_FAILURES = 20  # moves that may go wrong before we give up
FIRST_LEAD = 10  # ticks that we expect to need, to work out when to set off

Playing = Generator[Controls, None, bool]  # some ticks of play, and whether they went well


def autopilot(game: MazeRules, _seed: int) -> Iterator[Controls]:
    """Every coin that can be had, the keys, and the finish. It ends early if it finds no way."""
    return Autopilot(game, MoveTester(game)).play()


class Autopilot:
    def __init__(
        self,
        maze: MazeRules,
        tester: MoveTester,
        time_sliced: bool = True,
        last_key_last: bool = False,
    ) -> None:
        """If time-sliced, as in a page, it plans a little on each tick. Otherwise between ticks."""
        self._maze, self._pawn, self._tester = maze, maze.pawn, tester
        self._time_sliced, self._last_key_last = time_sliced, last_key_last
        self._work = tester.terrain.looked_at
        self._turn = 0.0  # degrees a tick
        self._planning: Job[None]
        self._route: deque[Move]

    def play(self) -> Iterator[Controls]:
        for _ in range(MAX_FAILURES):
            yield from wait_for_ground(self._maze)
            if not has_footing(self._pawn) or (yield from self._follow_a_tour()):
                return

    def _follow_a_tour(self) -> Playing:
        """If it does not go well, it is worth planning again."""
        tour = Tour(self._maze, self._tester, last_key_last=self._last_key_last)
        self._planning, self._route = tour.plan(), tour.route
        here: NavNode | None = None
        while not self._maze.won:
            self._plan_ahead()
            if self._route:
                leg = next(legs(self._route))
                if not (yield from self._follow(leg)):
                    return self._maze.won
                here = leg[-1].end
            elif run_slice(self._planning, self._work, LARGE_SLICE) or self._route:
                yield from self._stride(stay(self._maze, here), self._pawn.position)
            else:
                break
        return True

    def _plan_ahead(self) -> None:
        """With no page to keep moving, we plan all at once, as far as we look ahead."""
        while not self._time_sliced and len(self._route) < LOOK_AHEAD_MOVES:
            if not run_slice(self._planning, self._work):
                return

    def _follow(self, leg: Trip) -> Playing:
        """The moves from one refuge to the next."""
        maze, start = self._maze, leg[0].start
        if start.spring and not has_arrived(maze, start):
            for steering in land(maze, start):
                yield from self._stride(steering, self._ahead(), may_stop=False)
        if start.ground and not has_arrived(maze, start):
            return False  # something moved us while we planned
        if start is leg[0].end and len(leg) == 1 and leg[0].item and leg[0].item.taken_at:
            self._route.popleft()  # its item came by while we waited
            return True
        is_timed = leg[0].departure is not None
        departures = (yield from self._schedule(leg)) if is_timed else [0] * len(leg)
        if departures is None:
            self._tester.forget(leg[-1])
            return False
        for move, departure in zip(leg, departures, strict=True):
            waiting = (stay(maze, move.start) for _ in range(departure - maze.ticks))
            for steering in chain(waiting, steer(maze, move)):
                if self._time_sliced and len(self._route) <= PLANNED:
                    run_slice(self._planning, self._work)
                yield from self._stride(steering, self._ahead(), may_stop=not is_timed)
                if maze.won:
                    return True
            self._route.popleft()
            if not self._went_well(move):
                self._tester.forget(move)
                return False
        return True

    def _schedule(self, leg: Trip) -> Generator[Controls, None, list[int] | None]:
        """The tick at which to begin each move. The game goes on while we work that out."""
        maze, departures = self._maze, self._tester.departures
        if not self._time_sliced:
            return run_to_end(departures.schedule(leg, maze.ticks, lead=0))
        began, lead = maze.ticks, 0 if leg[0].start.spring else FIRST_LEAD
        while True:
            job = departures.schedule(leg, began, maze.ticks - began + lead)
            try:
                while True:
                    for _ in range(LARGE_SLICE):
                        next(job)
                    yield from self._stride(stay(maze, leg[0].start), self._ahead(), may_stop=False)
            except StopIteration as end:
                ticks: list[int] | None = end.value
            if ticks is None or ticks[0] >= maze.ticks:
                return ticks
            lead = 2 * lead + FIRST_LEAD

    def _went_well(self, move: Move) -> bool:
        to_take = (i for i in move.touched if i.kind.is_pickup or i.kind.role is ItemRole.SWITCH)
        return has_arrived(self._maze, move.end) and all(i.taken_at is not None for i in to_take)

    def _ahead(self) -> Vector:
        """The point on the route to look at. We look at an item until we have it."""
        here, left, tick = self._pawn.position, float(LOOK_AHEAD), self._maze.ticks
        for move in self._route:
            there = move.end.at(tick)
            if move.via and not (move.item and move.item.taken_at):
                there = move.item.position_at(tick) if move.item else move.via.position
            gap = flat_distance(here, there)
            if gap > left:
                return lerp(here, there, left / gap)
            here, left = there, left - gap
            if move.touched and any(item.taken_at is None for item in move.touched):
                break
        return here

    def _stride(
        self, steering: Steering, look_at: Vector, may_stop: bool = True
    ) -> Iterator[Controls]:
        """One tick of the route. If we face the wrong way, we may first stop and turn round."""
        while True:
            sin, cos = sin_cos(self._pawn.ry)
            x, y, z = subtract(look_at, self._pawn.position)
            gap = flat_distance(look_at, self._pawn.position)
            in_front, to_the_left = (
                ((-x * sin - z * cos) / gap, (z * sin - x * cos) / gap)
                if gap > TOO_NEAR
                else (1, 0)
            )
            turn, tilt = self._turn_head(in_front, to_the_left, y)
            if in_front > FACING or not (may_stop and self._pawn.on_ground):
                break
            yield Controls(turn=turn, tilt=tilt)
        forward, strafe = -steering.x * sin - steering.z * cos, steering.x * cos - steering.z * sin
        yield Controls(forward, strafe, steering.jump, turn, tilt)

    def _turn_head(self, in_front: float, to_the_left: float, below: float) -> tuple[float, float]:
        """Degrees of turn and tilt, from the cosine and sine of the angle still to turn."""
        if in_front < 0:
            to_the_left = 1 if to_the_left >= 0 else -1
        self._turn += (to_the_left * TURN_SPEED - self._turn) * TURN_EASE
        rx = LEVEL_TILT + STEEPEST_LOOK * max(-1, min(below / LOOK_AHEAD, 1))
        return self._turn, (rx - self._pawn.rx) * TILT_EASE


def wait_for_ground(maze: MazeRules) -> Iterator[Controls]:
    """Wait for the ground. It may never come."""
    for _ in land(maze):
        if maze.won:
            return
        yield Controls()
