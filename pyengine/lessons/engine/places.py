"""The shapes that the scenes are played among. The floor is at y = 50, under the pawn's feet."""

from collections.abc import Iterator
from math import atan2, degrees, hypot
from typing import NamedTuple

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos, turned_axes
from pyengine.geometry.vector import Vector, advance, cross, lerp, scale
from pyengine.physics.slab import CLEARANCE

FLOOR = CLEARANCE

# The z of each one's near and far end, and the y of a pawn that stands on it.
PLATFORMS = ((150, -250, 0.0), (-400, -750, -60.0), (-800, -1300, 120.0))

# Turned by the angle of a 3-4-5 triangle, so that a pupil can check its sums by hand.
WALL = Rectangle((0, -50, 0), (0.8, 0, -0.6), (0, 1, 0), (0.6, 0, 0.8), 400, 200)
WALL_RY = degrees(atan2(0.6, 0.8))


class Stretch(NamedTuple):
    """Part of a track that runs along -z and curls up and over, like a breaking wave."""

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

    def beside(self, share: float) -> Vector:
        return advance(lerp(self.start, self.end, share), self.out, CLEARANCE)


def _track(*stretches: tuple[float, float, int]) -> Iterator[Stretch]:
    start: Vector = (0, FLOOR, 100)
    for slope, length, side in stretches:
        sin, cos = sin_cos(slope)
        end = advance(start, (0, -sin, -cos), length)
        yield Stretch(start, end, slope, side)
        start = end


TRACK = list(
    _track(
        (0, 240, 1), (20, 200, 1), (0, 160, -1), (35, 180, -1), (0, 200, 1),
        (50, 160, 1), (90, 140, 1), (150, 160, 1), (180, 220, -1),
    )
)  # fmt: skip


class Face(NamedTuple):
    """It is seen only from the side that its normal points to."""

    rectangle: Rectangle
    colour: str
    pointed: bool = False  # a triangle, with its tip in the middle of the rectangle's top


def _yard() -> Iterator[Face]:
    """A floor, four walls, and an eight-sided tower with a pointed roof."""
    yield Face(Rectangle((0, FLOOR, 0), *turned_axes(90, 0, 0), 900, 900), "#ffffff")
    for ry in range(0, 360, 90):
        axes = turned_axes(0, ry, 0)
        yield Face(Rectangle(advance((0, -20, 0), axes[2], -450), *axes, 900, 140), "#f0c0ff")
    radius, rise, eaves = 100, 120, FLOOR - 180
    width, slant = 2 * radius * (2**0.5 - 1), hypot(radius, rise)
    for ry in range(-90, 270, 45):
        across, down, out = turned_axes(0, ry, 0)
        middle = advance((0, FLOOR - 90, 0), out, radius)
        yield Face(Rectangle(middle, across, down, out, width, 180), "#fff0b8")
        down = advance((0, rise / slant, 0), out, radius / slant)
        middle = advance((0, eaves - rise / 2, 0), out, radius / 2)
        roof = Rectangle(middle, across, down, cross(across, down), width, slant)
        yield Face(roof, "#ff9a5c", pointed=True)


YARD = list(_yard())
