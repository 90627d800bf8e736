"""The rules of Runner. The ball is `x` across the track, `along` it, and `height` off the snow.

One unit of length is the width of a lane.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, Counter, Result

FRAMES_PER_TICK = 60 / TICKS_PER_SECOND  # the tutorial's figures are per frame
WORLD_RADIUS = 26.0
START_SPEED = 0.008 * FRAMES_PER_TICK * WORLD_RADIUS  # units a tick
TOP_SPEED = 1.35 * START_SPEED
SPEED_UP_TICKS = 120 * TICKS_PER_SECOND  # from the one to the other

BALL_RADIUS = 0.2
HOP_SPEED = 0.06 * FRAMES_PER_TICK  # units a tick, upwards
JUMP_SPEED = 0.1 * FRAMES_PER_TICK
GRAVITY = 0.005 * FRAMES_PER_TICK * FRAMES_PER_TICK
STEERING = 0.12  # of the way to its lane that the ball moves in a tick

ROW_TICKS = 50  # between rows, and between points
AHEAD = 20.0  # where a row appears, well past the horizon
BEHIND = 4.0  # where it is removed
TREE_REACH = 0.6  # from its foot; higher up the tree is narrower
LOG_RADIUS = 0.15
LOG_LENGTH = 0.9
ENDING_TICKS = 90  # from a hit to the result

LANES = (-1, 0, 1)
LOG_CHANCE = 0.15  # that an obstacle is a log and not a tree
BARRIER_CHANCE = 0.06  # that a row is logs across every lane, which must be jumped

ObstacleKind = Literal["tree", "log"]
Row = dict[int, ObstacleKind]  # by lane


class Obstacle(NamedTuple):
    kind: ObstacleKind
    lane: int
    along: float


class RunnerRules:
    def __init__(self, seed: int = 0) -> None:
        self.lane = 0
        self.x = self.along = self.height = 0.0
        self.rise_speed = 0.0  # units a tick
        self.hopping = False
        self.obstacles: deque[Obstacle] = deque()
        self.ticks = 0
        self.hit_at: int | None = None  # tick
        self.previous = (0.0, 0.0, 0.0)  # x, along and height a tick ago
        self._rows = random_rows(Random(seed))
        self._input_buffer: deque[int] = deque(maxlen=2)  # -1 or 1 for a hop, 0 for a jump
        self._held = Controls()

    @property
    def speed(self) -> float:
        return START_SPEED + (TOP_SPEED - START_SPEED) * min(1.0, self.ticks / SPEED_UP_TICKS)

    @property
    def score(self) -> int:
        return (self.hit_at or self.ticks) // ROW_TICKS

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        self.ticks += 1
        self.previous = (self.x, self.along, self.height)
        if self.hit_at:
            return ()
        self._buffer_input(controls)
        sounds = self._use_input()
        self._move()
        self._update_obstacles()
        if any(map(self._touches, self.obstacles)):
            self.hit_at = self.ticks
            return [sound.CRASH]
        return sounds

    @property
    def result(self) -> Result | None:
        if not self.hit_at or self.ticks - self.hit_at < ENDING_TICKS:
            return None
        return self.result_so_far

    @property
    def decided(self) -> bool:
        return self.hit_at is not None

    @property
    def result_so_far(self) -> Result:
        seconds = (self.hit_at or self.ticks) / TICKS_PER_SECOND
        return Result(False, self.score, seconds, [Counter("score", self.score)])

    def state(self) -> Sequence[float]:
        return (self.x, self.along, self.height, *(n for o in self.obstacles for n in o[1:]))

    def _buffer_input(self, controls: Controls) -> None:
        """Input buffering: a press counts once, and waits if the ball is still in the air."""
        if (side := _side(controls)) and side != _side(self._held):
            self._input_buffer.append(side)
        if controls.jump and not self._held.jump:
            self._input_buffer.append(0)
        self._held = controls

    def _use_input(self) -> list[sound.Sound]:
        if not self._input_buffer or self.hopping:
            return []
        if side := self._input_buffer[0]:
            self._input_buffer.popleft()
            if self.lane + side not in LANES:
                return []
            self.lane += side
            if not self.height:  # in mid-jump it just steers
                self.rise_speed, self.hopping = HOP_SPEED, True
            return [sound.HOP]
        if self.height:
            return []
        self._input_buffer.popleft()
        self.rise_speed = JUMP_SPEED
        return [sound.JUMP]

    def _move(self) -> None:
        self.along += self.speed
        self.x += (self.lane - self.x) * STEERING
        self.height += self.rise_speed - GRAVITY / 2
        self.rise_speed -= GRAVITY
        if self.height < 1e-9:
            self.height, self.rise_speed, self.hopping = 0.0, 0.0, False

    def _update_obstacles(self) -> None:
        if self.ticks % ROW_TICKS == 0:
            row = next(self._rows)
            self.obstacles += [
                Obstacle(kind, lane, self.along + AHEAD) for lane, kind in row.items()
            ]
        while self.obstacles and self.obstacles[0].along < self.along - BEHIND:
            self.obstacles.popleft()

    def _touches(self, obstacle: Obstacle) -> bool:
        across, ahead = abs(obstacle.lane - self.x), obstacle.along - self.along
        if obstacle.kind == "tree":
            reach = TREE_REACH - 0.3 * self.height  # no jump clears its top
            return across * across + ahead * ahead < reach * reach
        past_end = max(0.0, across - LOG_LENGTH / 2)
        above = self.height + BALL_RADIUS - LOG_RADIUS
        reach = BALL_RADIUS + LOG_RADIUS
        return past_end * past_end + ahead * ahead + above * above < reach * reach


def random_rows(rng: Random) -> Iterator[Row]:
    """Random obstacles, with always a way through: one hop leads from any gap to the next."""
    gaps = list(LANES)
    while True:
        if len(gaps) < len(LANES) and rng.random() < BARRIER_CHANCE:
            yield dict.fromkeys(LANES, "log")
            yield {}  # room to land
            gaps = list(LANES)

        first = LANES[int(rng.random() * 3)]
        blocked = [first]
        if rng.random() < 0.5:
            # A second obstacle leaves just one gap, which all the last row's must be next to.
            others = [lane for lane in LANES if lane != first]
            reachable = [gap for gap in others if all(abs(gap - last) <= 1 for last in gaps)]
            if reachable:
                gap = reachable[int(rng.random() * len(reachable))]
                blocked = [lane for lane in LANES if lane != gap]
        gaps = [lane for lane in LANES if lane not in blocked]
        yield {lane: "log" if rng.random() < LOG_CHANCE else "tree" for lane in blocked}


def _side(controls: Controls) -> int:
    return (controls.strafe > 0.5) - (controls.strafe < -0.5)
