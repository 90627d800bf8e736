"""What happens in each scene. A script calls one function, and yields where the pawn goes.

Each is run three times: in the sandbox on the pupil's function, in the page on the answers that
it gave, and on the engine's own. The floor is at y = 50, and a pawn on it has its centre at y = 0.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import atan2, degrees, dist, hypot
from typing import Any, NamedTuple

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos, turned_axes
from pyengine.geometry.vector import Vector, add, advance, cross, dot, lerp, scale
from pyengine.physics.pawn import WALK_SPEED, stride
from pyengine.physics.slab import CLEARANCE

Function = Callable[..., Any]
Steering = tuple[int, int, int, int]  # ticks, forward, strafe, and degrees turned in each tick

FLOOR = CLEARANCE

# The z of each one's near and far end, and the y of a pawn that stands on it.
PLATFORMS = ((150, -250, 0.0), (-400, -750, -60.0), (-800, -1300, 120.0))

# Turned by the angle of a 3-4-5 triangle, so that a pupil can check its sums by hand.
WALL = Rectangle((0, -50, 0), (0.8, 0, -0.6), (0, 1, 0), (0.6, 0, 0.8), 400, 200)
WALL_RY = degrees(atan2(0.6, 0.8))


class UnusableAnswerError(Exception):
    """The function has no answer that the scene could go on with."""


class ScenePose(NamedTuple):
    position: Vector
    ry: float = 0
    rx: float = 8
    lean: float = 0  # degrees of the slope that it stands on
    seconds: float = 0.01  # since the pose before


class TrackSegment(NamedTuple):
    """Part of a track that runs along -z and curves up until it is overhead."""

    start: Vector
    end: Vector
    slope: float  # degrees
    side: int  # 1 if its normal points at the pawn, -1 if away

    @property
    def out(self) -> Vector:
        """Towards the pawn."""
        sin, cos = sin_cos(self.slope)
        return (0, -cos, sin)

    @property
    def normal(self) -> Vector:
        _, y, z = scale(self.out, self.side)
        return (0, round(y, 4) + 0.0, round(z, 4) + 0.0)

    def beside(self, fraction: float) -> Vector:
        return advance(lerp(self.start, self.end, fraction), self.out, CLEARANCE)


def _track(*segments: tuple[float, float, int]) -> Iterator[TrackSegment]:
    start: Vector = (0, FLOOR, 100)
    for slope, length, side in segments:
        sin, cos = sin_cos(slope)
        end = advance(start, (0, -sin, -cos), length)
        yield TrackSegment(start, end, slope, side)
        start = end


TRACK = list(
    _track(
        (0, 240, 1), (20, 200, 1), (0, 160, -1), (35, 180, -1), (0, 200, 1),
        (50, 160, 1), (90, 140, 1), (150, 160, 1), (180, 220, -1),
    )
)  # fmt: skip


class YardFace(NamedTuple):
    """It is seen only from the side that its normal points to."""

    rectangle: Rectangle
    colour: str
    pointed: bool = False  # a triangle, with its tip in the middle of the rectangle's top


def _yard() -> Iterator[YardFace]:
    """A floor, four walls, and an eight-sided tower with a pointed roof."""
    yield YardFace(Rectangle((0, FLOOR, 0), *turned_axes(90, 0, 0), 900, 900), "#ffffff")
    for ry in range(0, 360, 90):
        axes = turned_axes(0, ry, 0)
        yield YardFace(Rectangle(advance((0, -20, 0), axes[2], -450), *axes, 900, 140), "#f0c0ff")
    radius, rise, eaves = 100, 120, FLOOR - 180
    width, slant = 2 * radius * (2**0.5 - 1), hypot(radius, rise)
    for ry in range(-90, 270, 45):
        across, down, out = turned_axes(0, ry, 0)
        middle = advance((0, FLOOR - 90, 0), out, radius)
        yield YardFace(Rectangle(middle, across, down, out, width, 180), "#fff0b8")
        down = advance((0, rise / slant, 0), out, radius / slant)
        middle = advance((0, eaves - rise / 2, 0), out, radius / 2)
        roof = Rectangle(middle, across, down, cross(across, down), width, slant)
        yield YardFace(roof, "#ff9a5c", pointed=True)


YARD = list(_yard())


def walking(walk: Function) -> Iterator[ScenePose]:
    steering = [(90, 1, 0, 0), (45, 1, 0, -2), (70, 1, 0, 0), (70, 0, 1, 0), (25, 0, 0, 0)]
    steering += [(70, 1, 1, 0), (30, 0, 0, 3), (40, -1, 0, 0), (110, 1, 0, 0)]
    position: Vector = (-260, 0, 200)
    yield ScenePose(position)
    for forward, strafe, ry in _steer(0, steering):
        x, z = walk(forward, strafe, ry)
        position = add(position, (x, 0, z))
        yield ScenePose(position, ry)


def jumping(fall: Function) -> Iterator[ScenePose]:
    """The pawn runs by itself. Jump is pressed before a gap, and once more in the air."""
    y, speed, on_ground = 0.0, 0.0, True
    yield ScenePose((0, y, 0), rx=14)
    for tick in range(370):
        z, before = -WALK_SPEED * (tick + 1), y
        y, speed = _rounded(fall(y, speed, on_ground, tick in (75, 110)))
        sinks = on_ground and y > before
        levels = [level for near, far, level in PLATFORMS if near >= z >= far]
        on_ground = bool(levels) and before <= levels[0] <= y and not sinks
        if on_ground:
            y, speed = levels[0], 0.0
        yield ScenePose((0, y, z), rx=14)


def measuring(to_own: Function) -> Iterator[ScenePose]:
    """The pawn only watches a coin fly about in front of the wall."""
    pose = ScenePose((40, 0, 420), ry=-2, rx=-5, seconds=0.025)
    yield pose
    for angle in range(0, 361, 2):
        to_own(flight(angle), *WALL[:4])
        yield pose


def flight(angle: float) -> Vector:
    (sin, cos), (wave, _) = sin_cos(angle + 120), sin_cos(2 * angle + 240)
    x, y, z = _to_world(WALL, (150 * cos, -30 + 55 * wave, 120 + 70 * sin))
    return round(x), round(y), round(z)


def bumping(push_out: Function) -> Iterator[ScenePose]:
    """The pawn walks into the wall's front, into its end, and into its back."""
    steering = [(190, 1, 0, 0), (35, 0, 0, 3), (80, 1, 0, 0), (25, 1, 0, 3), (90, 1, 0, 0)]
    wall = WALL
    own: Vector = (-60, 50, 200)
    yield ScenePose(_to_world(wall, own), WALL_RY - 35)
    for forward, strafe, ry in _steer(-35, steering):
        own = push_out(*_rounded(add(own, stride(forward, strafe, ry))), wall.width, wall.height)
        yield ScenePose(_to_world(wall, own), WALL_RY + ry)


def climbing(is_ground: Function) -> Iterator[ScenePose]:
    """The function is asked about each segment, and the pawn walks while it is ground."""
    track = TRACK
    inner = (_corner(a, b) for a, b in pairwise(track))
    bends = [track[0].beside(0.2), *inner, track[-1].beside(0.8)]
    yield ScenePose(bends[0], rx=-8)
    answers = []
    for segment in track:
        answers.append(is_ground(segment.normal, segment.side * CLEARANCE))
        yield ScenePose(bends[0], rx=-8, seconds=0.35)
    for segment, start, end, may_walk in zip(track, bends, bends[1:], answers, strict=False):
        if not may_walk:
            return
        ticks, ry = round(dist(start, end) / WALK_SPEED), 180 * (segment.slope > 90)
        for tick in range(1, ticks + 1):
            yield ScenePose(lerp(start, end, tick / ticks), ry, -8, segment.slope)


def lighting(sunlight: Function) -> Iterator[ScenePose]:
    """The faces of a yard are lit one by one, and then the pawn goes round the tower."""

    def at(angle: float) -> ScenePose:
        sin, cos = sin_cos(angle)
        return ScenePose((340 * sin, 0, 340 * cos), angle, -12)

    yield at(-60)
    for face in YARD:
        sunlight(_rounded(face.rectangle.normal, digits=6))
        yield at(-60)._replace(seconds=0.15)
    yield from (at(-60 + 0.8 * tick) for tick in range(1, 451))


SCRIPTS = {
    "stride": walking,
    "fall": jumping,
    "to_own": measuring,
    "push_out": bumping,
    "is_ground": climbing,
    "sunlight": lighting,
}


def _steer(ry: int, steering: Sequence[Steering]) -> Iterator[tuple[int, int, int]]:
    for ticks, forward, strafe, turn in steering:
        for _ in range(ticks):
            ry += turn
            yield forward, strafe, ry


def _rounded(numbers: Sequence[float], digits: int = 3) -> tuple[float, ...]:
    """A pupil would rather read 4.9 than 4.900000000000001."""
    return tuple(round(number, digits) + 0.0 for number in numbers)


def _to_world(rectangle: Rectangle, own: Vector) -> Vector:
    return advance(rectangle.to_world(own[0], own[1]), rectangle.normal, own[2])


def _corner(before: TrackSegment, after: TrackSegment) -> Vector:
    """Where the pawn's centre is when it touches both."""
    out = scale(add(before.out, after.out), 1 / (1 + dot(before.out, after.out)))
    return advance(after.start, out, CLEARANCE)
