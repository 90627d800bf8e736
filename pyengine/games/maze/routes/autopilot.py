"""Path following: plays a maze along a tour, and works the controls as a person would.

The pawn keeps exactly to the route, whichever way it looks. So the view can turn smoothly, and
look round a corner a moment before the pawn gets there.
"""

from collections.abc import Generator, Iterator
from itertools import chain

from pyengine.games.controls import Controls
from pyengine.games.maze.routes.moves import Move, MoveTester, Steering, has_arrived, steer
from pyengine.games.maze.routes.nav_graph import flat_distance
from pyengine.games.maze.routes.time_slicing import LARGE_SLICE, run_slice, run_to_end
from pyengine.games.maze.routes.tour import Tour
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, lerp, subtract

LOOK_AHEAD = 170  # px along the route
TURN_SPEED = 2.6  # degrees a tick, at most
TURN_EASE = 0.2  # the fraction of a change in turning speed that one tick makes
TILT_EASE = 0.03
LEVEL_TILT = 4  # degrees; on the level, we look a little down
STEEPEST_LOOK = 25  # degrees more, up or down, on the way up or down
TOO_NEAR = 10  # px; a point this close has no direction worth turning to
FACING = 0.35  # the cosine of the angle within which we are facing our way well enough to walk
PLANNED = 60  # moves; we plan no further ahead than this
MAX_FAILURES = 20  # moves that may go wrong before we give up
LONGEST_FALL = 3000  # ticks

STAND = Steering(0, 0, jump=False)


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
        """If time-sliced, as in a page, it plans a little on each tick. Otherwise all at once."""
        self._maze, self._pawn, self._tester = maze, maze.pawn, tester
        self._time_sliced, self._last_key_last = time_sliced, last_key_last
        self._turn = 0.0  # degrees a tick

    def play(self) -> Iterator[Controls]:
        for _ in range(MAX_FAILURES):
            yield from wait_for_ground(self._maze)
            if not self._pawn.on_ground or not (yield from self._follow_a_tour()):
                return

    def _follow_a_tour(self) -> Generator[Controls, None, bool]:
        """True if something went wrong, so that it is worth planning again."""
        tour = Tour(self._maze, self._tester, last_key_last=self._last_key_last)
        job, route = tour.plan(), tour.route
        if not self._time_sliced:
            run_to_end(job)
        while not self._maze.won:
            if not route:
                if not run_slice(job, LARGE_SLICE) and not route:
                    return False
                yield from self._stride(STAND, self._pawn.position)
                continue
            move = route.popleft()
            for steering in steer(self._pawn, move.end, move.how):
                if len(route) < PLANNED:
                    run_slice(job)
                yield from self._stride(steering, self._ahead(chain([move], route)))
            if not self._maze.won and not self._went_well(move):
                self._tester.forget(move)
                return True
        return False

    def _went_well(self, move: Move) -> bool:
        missed = any(item.taken_at is None and item.kind.is_pickup for item in move.touched)
        return has_arrived(self._pawn, move.end) and not missed

    def _ahead(self, route: Iterator[Move]) -> Vector:
        """The point on the route to look at. We look at an item until we have it."""
        here, left = self._pawn.position, float(LOOK_AHEAD)
        for move in route:
            gap = flat_distance(here, move.end.position)
            if gap > left:
                return lerp(here, move.end.position, left / gap)
            here, left = move.end.position, left - gap
            if any(item.taken_at is None for item in move.touched):
                break
        return here

    def _stride(self, steering: Steering, look_at: Vector) -> Iterator[Controls]:
        """One tick of the route. If we face the wrong way, we first stop and turn round."""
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
            if in_front > FACING or not self._pawn.on_ground:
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
    for _ in range(LONGEST_FALL):
        if maze.pawn.on_ground or maze.won:
            return
        yield Controls()
