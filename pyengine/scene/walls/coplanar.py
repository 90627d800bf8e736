"""Rectangles that share a plane, such as a door in a wall: the later one lies on top."""

from collections.abc import Sequence
from functools import cache
from math import dist
from typing import NamedTuple

from pyengine.geometry.grid import SpatialGrid
from pyengine.geometry.polygon import area, clip
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot
from pyengine.scene.camera import Window
from pyengine.scene.paint import Surface
from pyengine.scene.walls.panel import Panel

LIFT = 0.4  # px towards the eye for each rectangle underneath: unseen, but it stops any flicker
TALLEST = 4  # rectangles in one pile; above that, only the z-index keeps the order
CROWD = 400  # with more neighbours than this, we do not look through them
WIDEST_GAP = 12.8  # px


class Facing(NamedTuple):
    """A panel as it is seen from one side."""

    panel: Panel
    side: int  # 1 is the side that its normal points to
    lift: float  # px towards that side

    @property
    def surface(self) -> Surface:
        whole = self.panel.surface
        if not self.lift:
            return whole
        return whole._replace(rectangle=whole.rectangle.moved_out(self.side * self.lift))


class CoplanarLayers:
    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self.surfaces = surfaces
        self.grid = SpatialGrid(
            (surface.rectangle.bounds(), n) for n, surface in enumerate(surfaces)
        )
        self._height = cache(self._count_beneath)

    def facing(self, panel: Panel, eye: Vector, window: Window) -> Facing:
        whole, paint = panel.surface.rectangle, panel.surface.paint
        lift = LIFT * self._height(panel.number, TALLEST)
        if lift and not paint.is_colour:  # wallpaper comes first, so its z-index is no help
            lift = max(lift, visible_gap(dist(eye, whole.centre), window) * lift / LIFT)
        return Facing(panel, whole.side_of(eye), lift)

    def _count_beneath(self, number: int, limit: int) -> int:
        top = self.surfaces[number].rectangle
        height = 0
        for other in reversed(self.grid.touching(top.bounds(margin=LIFT), CROWD)):
            if height < limit and other < number and _lies_on(top, self.surfaces[other].rectangle):
                height = max(height, 1 + self._height(other, limit - 1))
        return height


def visible_gap(distance: float, window: Window) -> float:
    """How far apart two planes must be for a browser to tell which is nearer, in a few sizes.

    Perspective squeezes depth by the square of the distance, and Chromium needs 0.05 to be left.
    """
    gap, squeeze = 0.1, distance / window.perspective
    while gap < min(0.15 * squeeze * squeeze, WIDEST_GAP):
        gap *= 2
    return gap


def _lies_on(top: Rectangle, other: Rectangle) -> bool:
    if abs(dot(top.normal, other.normal)) < 0.9999 or abs(top.to_own(other.centre)[2]) >= LIFT / 4:
        return False
    corners = [top.to_own(corner) for corner in other.corners()]
    x, y = top.width / 2, top.height / 2
    shared = clip([(across, down) for across, down, _ in corners], -x, -y, x, y)
    return all(abs(z) < LIFT / 4 for _, _, z in corners) and abs(area(shared)) > 1
