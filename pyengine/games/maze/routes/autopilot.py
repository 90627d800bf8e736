"""Plays a maze by following a tour, and works the controls as a person would.

The feet keep exactly to the route, whichever way the head is turned. That leaves the head free
to turn smoothly, and to look round a corner a moment before the feet get there.
"""

from collections.abc import Generator, Iterator
from itertools import chain

from pyengine.games.controls import Controls
from pyengine.games.maze.routes.moves import Move, Moves, Push, has_arrived, steer
from pyengine.games.maze.routes.nav_graph import apart
from pyengine.games.maze.routes.time_slicing import HARD, think_a_little, think_through
from pyengine.games.maze.routes.tour import Tour
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, lerp, subtract

LOOK_AHEAD = 170  # px along the route
TURN_SPEED = 2.6  # degrees a tick, at most
TURN_EASE = 0.2  # the share of a change in turning speed that one tick makes
TILT_EASE = 0.03
DOWNCAST = 4  # degrees; on the level, we look a little down
STEEPEST_LOOK = 25  # degrees more, up or down, on the way up or down
BLIND = 10  # px; a point this close has no direction worth turning to
FACING = 0.35  # the cosine of the angle within which we are facing our way well enough to walk
PLANNED = 60  # moves; we think no further ahead than this
SLIPS = 20  # moves that may go wrong before we give up
LONGEST_FALL = 3000  # ticks

STAND = Push(0, 0, jump=False)


def autopilot(game: MazeRules, _seed: int) -> Iterator[Controls]:
    """Every coin that can be had, the keys, and the finish. It ends early if it finds no way."""
    return Pilot(game, Moves(game)).play()


class Pilot:
    def __init__(
        self, maze: MazeRules, moves: Moves, in_a_page: bool = True, last_key_last: bool = False
    ) -> None:
        """In a page it thinks a little on each tick. Otherwise it has all the time it wants."""
        self._maze, self._pawn, self._moves = maze, maze.pawn, moves
        self._in_a_page, self._last_key_last = in_a_page, last_key_last
        self._turn = 0.0  # degrees a tick

    def play(self) -> Iterator[Controls]:
        for _ in range(SLIPS):
            yield from landing(self._maze)
            if not self._pawn.on_ground or not (yield from self._follow_a_tour()):
                return

    def _follow_a_tour(self) -> Generator[Controls, None, bool]:
        """True if something went wrong, so that it is worth planning again."""
        tour = Tour(self._maze, self._moves, last_key_last=self._last_key_last)
        thinking, route = tour.plan(), tour.route
        if not self._in_a_page:
            think_through(thinking)
        while not self._maze.won:
            if not route:
                if not think_a_little(thinking, HARD) and not route:
                    return False
                yield from self._stride(STAND, self._pawn.position)
                continue
            move = route.popleft()
            for push in steer(self._pawn, move.end, move.gait):
                if len(route) < PLANNED:
                    think_a_little(thinking)
                yield from self._stride(push, self._ahead(chain([move], route)))
            if not self._maze.won and not self._went_well(move):
                self._moves.forget(move)
                return True
        return False

    def _went_well(self, move: Move) -> bool:
        missed = any(item.taken_at is None and item.kind != "finish" for item in move.touched)
        return has_arrived(self._pawn, move.end) and not missed

    def _ahead(self, route: Iterator[Move]) -> Vector:
        """The point on the route to look at. We keep our eyes on an item until we have it."""
        here, left = self._pawn.position, float(LOOK_AHEAD)
        for move in route:
            gap = apart(here, move.end.position)
            if gap > left:
                return lerp(here, move.end.position, left / gap)
            here, left = move.end.position, left - gap
            if any(item.taken_at is None for item in move.touched):
                break
        return here

    def _stride(self, push: Push, sight: Vector) -> Iterator[Controls]:
        """One tick of the route. If we face the wrong way, we first stop and turn round."""
        while True:
            sin, cos = sin_cos(self._pawn.ry)
            x, y, z = subtract(sight, self._pawn.position)
            gap = apart(sight, self._pawn.position)
            in_front, to_the_left = (
                ((-x * sin - z * cos) / gap, (z * sin - x * cos) / gap) if gap > BLIND else (1, 0)
            )
            turn, tilt = self._turn_head(in_front, to_the_left, y)
            if in_front > FACING or not self._pawn.on_ground:
                break
            yield Controls(turn=turn, tilt=tilt)
        forward, strafe = -push.x * sin - push.z * cos, push.x * cos - push.z * sin
        yield Controls(forward, strafe, push.jump, turn, tilt)

    def _turn_head(self, in_front: float, to_the_left: float, below: float) -> tuple[float, float]:
        """Degrees of turn and tilt, from the cosine and sine of the angle still to turn."""
        if in_front < 0:
            to_the_left = 1 if to_the_left >= 0 else -1
        self._turn += (to_the_left * TURN_SPEED - self._turn) * TURN_EASE
        rx = DOWNCAST + STEEPEST_LOOK * max(-1, min(below / LOOK_AHEAD, 1))
        return self._turn, (rx - self._pawn.rx) * TILT_EASE


def landing(maze: MazeRules) -> Iterator[Controls]:
    """Wait for the ground. It may never come."""
    for _ in range(LONGEST_FALL):
        if maze.pawn.on_ground or maze.won:
            return
        yield Controls()
