"""Rectangles that share a plane, such as a door in a wall: the later one lies on top."""

from collections.abc import Sequence
from functools import cache

from pyengine.geometry.grid import Grid
from pyengine.geometry.polygon import area, clip
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import dot
from pyengine.scene.panel import Surface

LIFT = 0.4  # px towards the eye for each rectangle underneath: unseen, but it stops any flicker
TALLEST = 4  # rectangles in one pile; above that, only the z-index keeps the order
CROWD = 200  # neighbours to look through, the latest first


class Stacking:
    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self.surfaces = surfaces
        self.grid = Grid((surface.rectangle.bounds(), n) for n, surface in enumerate(surfaces))
        self._height = cache(self._count_beneath)

    def lifted(self, number: int, side: int) -> Surface:
        """A surface of the map, moved towards one side until it is clear of those beneath it."""
        surface = self.surfaces[number]
        lift = side * LIFT * self._height(number, TALLEST)
        return surface._replace(rectangle=surface.rectangle.moved_out(lift))

    def _count_beneath(self, number: int, limit: int) -> int:
        top = self.surfaces[number].rectangle
        near = self.grid.touching(top.bounds().grown(LIFT)) if limit else []
        earlier = [n for n in near if n < number][-CROWD:]
        beneath = (n for n in earlier if _lies_on(top, self.surfaces[n].rectangle))
        return max((1 + self._height(n, limit - 1) for n in beneath), default=0)


def _lies_on(top: Rectangle, other: Rectangle) -> bool:
    if abs(dot(top.normal, other.normal)) < 0.9999:
        return False
    corners = [top.to_own(corner) for corner in other.corners()]
    x, y = top.width / 2, top.height / 2
    shared = clip([(across, down) for across, down, _ in corners], -x, -y, x, y)
    return all(abs(z) < LIFT / 4 for _, _, z in corners) and abs(area(shared)) > 1
