"""What happens in each scene. A script leaves one job to a function, and says where the pawn goes.

Each is played three times: in the worker on the pupil's function, in the page on the answers that
it gave, and on the engine's own. The pawn's centre is at y = 0 when it stands on the floor.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, add, advance, dot, lerp, scale
from pyengine.lessons.engine import places
from pyengine.physics.pawn import WALK_SPEED, stride
from pyengine.physics.slab import CLEARANCE

Function = Callable[..., Any]
Leg = tuple[int, int, int, int]  # ticks, forward, strafe, and degrees turned in each tick


class Cut(Exception):  # noqa: N818
    """The function has no answer that the scene could go on with."""


class Pose(NamedTuple):
    position: Vector
    ry: float = 0
    rx: float = 8
    lean: float = 0  # degrees of the slope that it stands on
    seconds: float = 0.01  # since the pose before


def walking(walk: Function) -> Iterator[Pose]:
    legs = [(90, 1, 0, 0), (45, 1, 0, -2), (70, 1, 0, 0), (70, 0, 1, 0), (25, 0, 0, 0)]
    legs += [(70, 1, 1, 0), (30, 0, 0, 3), (40, -1, 0, 0), (110, 1, 0, 0)]
    position: Vector = (-260, 0, 200)
    yield Pose(position)
    for forward, strafe, ry in _steer(0, legs):
        x, z = walk(forward, strafe, ry)
        position = add(position, (x, 0, z))
        yield Pose(position, ry)


def jumping(fall: Function) -> Iterator[Pose]:
    """The pawn runs by itself. Jump is pressed before a gap, and once more in the air."""
    y, speed, on_ground = 0.0, 0.0, True
    yield Pose((0, y, 0), rx=14)
    for tick in range(370):
        z, before = -WALK_SPEED * (tick + 1), y
        y, speed = _tidy(fall(y, speed, on_ground, tick in (75, 110)))
        sinks = on_ground and y > before
        levels = [level for near, far, level in places.PLATFORMS if near >= z >= far]
        on_ground = bool(levels) and before <= levels[0] <= y and not sinks
        if on_ground:
            y, speed = levels[0], 0.0
        yield Pose((0, y, z), rx=14)


def measuring(to_own: Function) -> Iterator[Pose]:
    """The pawn only watches a coin fly about in front of the wall."""
    pose = Pose((40, 0, 420), ry=-2, rx=-5, seconds=0.025)
    yield pose
    for degrees in range(0, 361, 2):
        to_own(flight(degrees), *places.WALL[:4])
        yield pose


def flight(degrees: float) -> Vector:
    (sin, cos), (wave, _) = sin_cos(degrees + 120), sin_cos(2 * degrees + 240)
    x, y, z = _to_world(places.WALL, (150 * cos, -30 + 55 * wave, 120 + 70 * sin))
    return round(x), round(y), round(z)


def bumping(push_out: Function) -> Iterator[Pose]:
    """The pawn walks into the wall's front, into its end, and into its back."""
    legs = [(190, 1, 0, 0), (35, 0, 0, 3), (80, 1, 0, 0), (25, 1, 0, 3), (90, 1, 0, 0)]
    wall = places.WALL
    own: Vector = (-60, 50, 200)
    yield Pose(_to_world(wall, own), places.WALL_RY - 35)
    for forward, strafe, ry in _steer(-35, legs):
        own = push_out(*_tidy(add(own, stride(forward, strafe, ry))), wall.width, wall.height)
        yield Pose(_to_world(wall, own), places.WALL_RY + ry)


def climbing(is_ground: Function) -> Iterator[Pose]:
    """Each stretch of the track is asked about, and the pawn walks on for as long as it may."""
    track = places.TRACK
    inner = (_corner(a, b) for a, b in pairwise(track))
    bends = [track[0].beside(0.2), *inner, track[-1].beside(0.8)]
    yield Pose(bends[0], rx=-8)
    verdicts = []
    for stretch in track:
        verdicts.append(is_ground(stretch.normal, stretch.side * CLEARANCE))
        yield Pose(bends[0], rx=-8, seconds=0.35)
    for stretch, start, end, may_walk in zip(track, bends, bends[1:], verdicts, strict=False):
        if not may_walk:
            return
        ticks, ry = round(dist(start, end) / WALK_SPEED), 180 * (stretch.slope > 90)
        for tick in range(1, ticks + 1):
            yield Pose(lerp(start, end, tick / ticks), ry, -8, stretch.slope)


def lighting(sunlight: Function) -> Iterator[Pose]:
    """The faces of a yard are lit one by one, and then the pawn goes round the tower."""

    def at(degrees: float) -> Pose:
        sin, cos = sin_cos(degrees)
        return Pose((340 * sin, 0, 340 * cos), degrees, -12)

    yield at(-60)
    for face in places.YARD:
        sunlight(_tidy(face.rectangle.normal, digits=6))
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


def _steer(ry: int, legs: Sequence[Leg]) -> Iterator[tuple[int, int, int]]:
    for ticks, forward, strafe, turn in legs:
        for _ in range(ticks):
            ry += turn
            yield forward, strafe, ry


def _tidy(numbers: Sequence[float], digits: int = 3) -> tuple[float, ...]:
    """A pupil would rather read 4.9 than 4.900000000000001."""
    return tuple(round(number, digits) + 0.0 for number in numbers)


def _to_world(rectangle: Rectangle, own: Vector) -> Vector:
    return advance(rectangle.to_world(own[0], own[1]), rectangle.normal, own[2])


def _corner(before: places.Stretch, after: places.Stretch) -> Vector:
    """Where the pawn's centre is when it touches both."""
    out = scale(add(before.out, after.out), 1 / (1 + dot(before.out, after.out)))
    return advance(after.start, out, CLEARANCE)
