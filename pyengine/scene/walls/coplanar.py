"""Polygon offset, to stop z-fighting between coplanar rectangles.

Two rectangles in one plane, such as a door in a wall, flicker: the browser cannot tell which is
nearer. So the later one is moved a little towards the eye.
"""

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

OFFSET = 0.4  # px towards the eye for each rectangle underneath: unseen, but it stops any flicker
MAX_LAYERS = 4  # rectangles on top of each other; above that, only the z-index keeps the order
MAX_NEIGHBOURS = 400  # with more neighbours than this, we do not look through them
MAX_DEPTH_GAP = 12.8  # px
LEDGE_WIDTH = 600  # px
LEDGE_Z_INDEX = 150_000  # added to its own, this puts it after the walls


class PanelSide(NamedTuple):
    """A panel as it is seen from one side."""

    panel: Panel
    side: int  # 1 is the side that its normal points to
    offset: float  # px towards that side
    is_ledge: bool = False  # narrow ground, such as a step, on which no other rectangle lies

    @property
    def z_index(self) -> int:
        """A ledge goes after the walls, or the browser would cut them all along its plane."""
        return self.panel.z_index + LEDGE_Z_INDEX * self.is_ledge

    @property
    def surface(self) -> Surface:
        whole = self.panel.surface
        if not self.offset:
            return whole
        return whole._replace(rectangle=whole.rectangle.moved_out(self.side * self.offset))


class CoplanarLayers:
    """A level's surfaces, a grid to find them in, and how many lie under each."""

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self.surfaces = surfaces
        self.grid = SpatialGrid(
            (surface.rectangle.bounds(), n) for n, surface in enumerate(surfaces)
        )
        self._height, self._is_ledge = cache(self._count_beneath), cache(self._check_ledge)

    def side_seen(self, panel: Panel, eye: Vector, window: Window) -> PanelSide:
        whole, paint = panel.surface.rectangle, panel.surface.paint
        offset = OFFSET * self._height(panel.number, MAX_LAYERS)
        if offset and not paint.is_colour:  # textures come first, so their z-index is no help
            gap = smallest_depth_gap(dist(eye, whole.centre), window)
            offset = max(offset, gap * offset / OFFSET)
        return PanelSide(panel, whole.side_of(eye), offset, self._is_ledge(panel.number))

    def _count_beneath(self, number: int, limit: int) -> int:
        top = self.surfaces[number].rectangle
        height = 0
        for other in reversed(self.grid.touching(top.bounds(margin=OFFSET), MAX_NEIGHBOURS)):
            if height < limit and other < number and _lies_on(top, self.surfaces[other].rectangle):
                height = max(height, 1 + self._height(other, limit - 1))
        return height

    def _check_ledge(self, number: int) -> bool:
        ground = self.surfaces[number].rectangle
        if not ground.is_ground or min(ground.width, ground.height) >= LEDGE_WIDTH:
            return False
        near = self.grid.touching(ground.bounds(margin=OFFSET), MAX_NEIGHBOURS)
        later = (self.surfaces[other].rectangle for other in near if other > number)
        return bool(near) and not any(_lies_on(each, ground) for each in later)


def smallest_depth_gap(distance: float, window: Window) -> float:
    """How far apart two planes must be for a browser to tell which is nearer, in a few sizes.

    Perspective shrinks depth by the square of the distance, and Chromium needs 0.05 to be left.
    """
    gap, shrink = 0.1, distance / window.perspective
    while gap < min(0.15 * shrink * shrink, MAX_DEPTH_GAP):
        gap *= 2
    return gap


def _lies_on(top: Rectangle, other: Rectangle) -> bool:
    parallel = abs(dot(top.normal, other.normal)) >= 0.9999
    if not parallel or abs(top.to_own(other.centre)[2]) >= OFFSET / 4:
        return False
    corners = [top.to_own(corner) for corner in other.corners()]
    x, y = top.width / 2, top.height / 2
    shared = clip([(across, down) for across, down, _ in corners], -x, -y, x, y)
    return all(abs(z) < OFFSET / 4 for _, _, z in corners) and abs(area(shared)) > 1
