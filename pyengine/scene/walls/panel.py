"""Adaptive subdivision: rectangles are cut into panels, which are smaller near the eye.

A long wall is partly near and partly far, partly in view and partly hidden. So a rectangle is
halved again and again as you come near, and each panel is drawn, or not, with its own fog.

        +---------------+-------+---+---+
        |               |       |   |-+-|
        |               |-------+---+-+-|  <- eye
        |               |       |   |   |
        +---------------+-------+---+---+
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot
from pyengine.scene.paint import Surface
from pyengine.scene.visibility import Cullable

SPLIT_DISTANCE = 1.6  # a panel is cut when it is nearer than this many times its size
TEXTURE_SIZE = 1200  # px; a gradient or picture is cut no smaller, since bitmaps are costly


class Area(NamedTuple):
    """Part of a plane, measured along a rectangle's `across` and `down` from the world's origin.

    Neighbours in one plane share these numbers, so their patterns continue without a break.
    """

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(rectangle: Rectangle) -> "Area":
        x, y = dot(rectangle.centre, rectangle.across), dot(rectangle.centre, rectangle.down)
        dx, dy = rectangle.width / 2, rectangle.height / 2
        return Area(x - dx, y - dy, x + dx, y + dy)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, margin: float) -> "Area":
        left, top, right, bottom = self
        return Area(left - margin, top - margin, right + margin, bottom + margin)

    def within(self, other: "Area") -> "Area":
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def halves(self) -> tuple["Area", "Area"]:
        """Cut across the longer side, on a round number, where a floor's tiles meet."""
        if self.width >= self.height:
            cut = 100 * round((self.left + self.right) / 200)
            return self._replace(right=cut), self._replace(left=cut)
        cut = 100 * round((self.top + self.bottom) / 200)
        return self._replace(bottom=cut), self._replace(top=cut)

    def on(self, whole: Rectangle) -> Rectangle:
        """This area of a rectangle's plane, as a rectangle in the world."""
        x = (self.left + self.right) / 2 - dot(whole.centre, whole.across)
        y = (self.top + self.bottom) / 2 - dot(whole.centre, whole.down)
        return Rectangle(whole.to_world(x, y), *whole[1:4], self.width, self.height)


class Panel(Cullable):
    """An area of the map's rectangle `number`. One of `smallest` px is not cut again."""

    __slots__ = (
        "_depth",
        "_halves",
        "_part",
        "_plain",
        "is_marked",
        "is_stand_in",
        "name",
        "number",
        "rectangle",
        "size",
        "smallest",
        "surface",
        "texture_panel",
    )

    def __init__(
        self, surface: Surface, number: int, smallest: float, area: Area | None = None
    ) -> None:
        self.surface, self.number, self.smallest = surface, number, smallest
        self.name = f"map{number}"
        self.is_marked = surface.is_marked  # asked in every frame
        self.is_stand_in = False  # for a panel with a texture; see `plain`
        self._part = area
        self.rectangle = rectangle = area.on(surface.rectangle) if area else surface.rectangle
        self._depth = dot(rectangle.centre, rectangle.normal)  # of its plane, from the origin
        self.size = max(rectangle.width, rectangle.height)
        self.texture_panel = self  # this or a larger panel, whose bitmap covers this area
        self._halves: Sequence[Panel] = ()
        self._plain: Panel | None = None
        wall = None
        if rectangle.is_upright and surface.opaque:
            x, y = rectangle.width / 2, rectangle.height / 2
            wall = (rectangle.to_world(-x, -y)[::2], rectangle.to_world(x, y)[::2])
        super().__init__(rectangle.bounds(), wall)

    @property
    def area(self) -> Area:
        return self._part or Area.of(self.rectangle)

    def in_front(self, eye: Vector) -> float:
        side = self.surface.side
        if not side:
            return inf
        return side * (dot(eye, self.rectangle.normal) - self._depth)

    def parts(self, distance: float) -> Sequence[Cullable]:
        if self.size <= self.smallest or self.size <= distance / SPLIT_DISTANCE:
            return ()
        if not self._halves:
            self._halves = list(map(self._half, self.area.halves(), "ab"))
        return self._halves

    def plain(self) -> "Panel":
        """The same panel, in the average colour of its gradient or picture."""
        if self.surface.paint.is_colour:
            return self
        if not self._plain:
            surface = self.surface._replace(paint=self.surface.paint.average())
            self._plain = Panel(surface, self.number, self.smallest, self._part)
            self._plain.name, self._plain.is_stand_in = self.name, True
        return self._plain

    def _half(self, area: Area, letter: str) -> "Panel":
        half = Panel(self.surface, self.number, self.smallest, area)
        half.name = self.name + letter
        if self.texture_panel.size <= TEXTURE_SIZE:
            half.texture_panel = self.texture_panel
        return half

    @property
    def z_index(self) -> int:
        """Of two rectangles in one plane, it puts the later on top.

        Browsers also cut up later divs along the planes of earlier ones, so the ground goes first.
        (Only textures go before it.)
        """
        return (200_000 if self.rectangle.is_ground else 300_000) + 2 * self.number
