"""What stands in the way. Rows are random, but there is always a way through."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, Counter, Result

LANES = (-1, 0, 1)
LOG_SHARE = 0.15  # of obstacles; the rest are trees
BARRIER_SHARE = 0.06  # of rows are logs across every lane, which must be jumped

ObstacleKind = Literal["tree", "log"]
Row = dict[int, ObstacleKind]  # by lane


def random_rows(dice: Random) -> Iterator[Row]:
    """There is time for one hop between two rows. So every gap has a gap near it in the next."""
    gaps = list(LANES)
    while True:
        if len(gaps) < len(LANES) and dice.random() < BARRIER_SHARE:
            yield dict.fromkeys(LANES, "log")
            yield {}  # room to land
            gaps = list(LANES)

        first = LANES[int(dice.random() * 3)]
        blocked = [first]
        if dice.random() < 0.5:
            # A second obstacle leaves just one gap, which all the last row's must be next to.
            others = [lane for lane in LANES if lane != first]
            fair = [gap for gap in others if all(abs(gap - last) <= 1 for last in gaps)]
            if fair:
                gap = fair[int(dice.random() * len(fair))]
                blocked = [lane for lane in LANES if lane != gap]
        gaps = [lane for lane in LANES if lane not in blocked]
        yield {lane: "log" if dice.random() < LOG_SHARE else "tree" for lane in blocked}


# The rules of Runner. The ball is `x` across the track, `along` it, and `height` off the snow.


FRAME = 60 / TICKS_PER_SECOND  # the tutorial's figures are per frame; a tick is this much of one
WORLD_RADIUS = 26.0
START_SPEED = 0.008 * FRAME * WORLD_RADIUS  # a tick
TOP_SPEED = 1.35 * START_SPEED
SPEED_UP_TICKS = 120 * TICKS_PER_SECOND  # from the one to the other

BALL_RADIUS = 0.2
HOP_SPEED = 0.06 * FRAME  # upwards, a tick
JUMP_SPEED = 0.1 * FRAME
GRAVITY = 0.005 * FRAME * FRAME
STEERING = 0.12  # of the way to its lane that the ball moves in a tick

ROW_TICKS = 50  # between rows, and between points
AHEAD = 20.0  # where a row appears, well past the horizon
BEHIND = 4.0  # where it is forgotten
TREE_REACH = 0.6  # from its foot; higher up the crown narrows
LOG_RADIUS = 0.15
LOG_LENGTH = 0.9
ENDING_TICKS = 90  # from a hit to the result


class Obstacle(NamedTuple):
    kind: ObstacleKind
    lane: int
    along: float


class RunnerRules:
    def __init__(self, seed: int = 0) -> None:
        self.lane = 0
        self.x = self.along = self.height = 0.0
        self.rise = 0.0  # a tick
        self.hopping = False
        self.obstacles: deque[Obstacle] = deque()
        self.ticks = 0
        self.hit_at: int | None = None  # tick
        self.previous = (0.0, 0.0, 0.0)  # x, along and height a tick ago
        self._rows = random_rows(Random(seed))
        self._wishes: deque[int] = deque(maxlen=2)  # -1 or 1 for a hop, 0 for a jump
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
        self._remember(controls)
        sounds = self._act()
        self._move()
        self._renew_course()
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

    def _remember(self, controls: Controls) -> None:
        """A press counts once, and waits its turn if the ball is still in the air."""
        if (way := _side(controls)) and way != _side(self._held):
            self._wishes.append(way)
        if controls.jump and not self._held.jump:
            self._wishes.append(0)
        self._held = controls

    def _act(self) -> list[sound.Sound]:
        if not self._wishes or self.hopping:
            return []
        if way := self._wishes[0]:
            self._wishes.popleft()
            if self.lane + way not in LANES:
                return []
            self.lane += way
            if not self.height:  # in mid-jump it just steers
                self.rise, self.hopping = HOP_SPEED, True
            return [sound.HOP]
        if self.height:
            return []
        self._wishes.popleft()
        self.rise = JUMP_SPEED
        return [sound.JUMP]

    def _move(self) -> None:
        self.along += self.speed
        self.x += (self.lane - self.x) * STEERING
        self.height += self.rise - GRAVITY / 2
        self.rise -= GRAVITY
        if self.height < 1e-9:
            self.height, self.rise, self.hopping = 0.0, 0.0, False

    def _renew_course(self) -> None:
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


def _side(controls: Controls) -> int:
    return (controls.strafe > 0.5) - (controls.strafe < -0.5)
