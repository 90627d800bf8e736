"""Gradients and pictures on walls and floors, hung in strips.

To sort a 3D scene, a browser cuts each div along the planes of the divs before it. With no GPU,
Chromium leaves holes when it cuts a bitmap that is partly off the screen. So bitmaps go before
everything else, and we cut them along each other's planes ourselves, leaving it nothing to cut.

      =======+=======    <- two strips
             :
             |           <- an earlier wall, seen from above
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Generic, TypeVar

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot
from pyengine.scene.camera import Window
from pyengine.scene.colour import NUMBER
from pyengine.scene.divs import Div, Divs, Style, stretch_over
from pyengine.scene.paint import Surface
from pyengine.scene.walls.coplanar import CoplanarLayers, Facing
from pyengine.scene.walls.panel import Area, Panel

NEAREST = 300  # sheets that we cut; a view with more is left to the browser beyond them
GAP = 0.08  # px left at a cut, so that rounding cannot put a strip across the plane

Strip = tuple[Facing, Area, int]  # and its z-index


class Wallpaper:
    def __init__(
        self, stacking: CoplanarLayers, finish: Callable[[Panel], Style] = lambda _: {}
    ) -> None:
        """`finish` gives any further style for a sheet."""
        self._stacking = stacking
        self._finish = finish
        self._needed = not all(surface.paint.is_colour for surface in stacking.surfaces)
        self._strips = Recent(self._strip)

    def divs(self, panels: Iterable[Panel], eye: Vector, window: Window) -> Divs:
        """The paper for the panels in view, which come nearest first."""
        if not self._needed:
            return {}
        papered = (panel.sheet for panel in panels if not panel.surface.paint.is_colour)
        sheets = [self._stacking.facing(sheet, eye, window) for sheet in dict.fromkeys(papered)]
        count = NEAREST if window.chromium else 0
        whole = [(far, far.panel.area, _order(far.panel) + 100_000) for far in sheets[count:]]
        return dict(self._strips.for_frame(_cut_up(frozenset(sheets[:count])) + whole))

    def _strip(self, strip: Strip) -> tuple[str, Div]:
        sheet, area, order = strip
        style = (
            texture_style(sheet.surface, area) | self._finish(sheet.panel) | {"z-index": str(order)}
        )
        return f"{sheet.panel.name}-paper{area.left:.0f}_{area.top:.0f}", Div("square", style)


@lru_cache(1)
def _cut_up(sheets: frozenset[Facing]) -> list[Strip]:
    strips: list[Strip] = []
    planes: dict[tuple[Vector, float], Rectangle] = {}  # many walls share one
    for sheet in sorted(sheets, key=lambda sheet: (_order(sheet.panel), sheet.panel.name)):
        plane, order = sheet.surface.rectangle, _order(sheet.panel)
        strips += [
            (sheet, area, order) for area in _strips(sheet.panel.area, plane, planes.values())
        ]
        planes[plane.normal, dot(plane.normal, plane.centre)] = plane
    return strips


def _order(sheet: Panel) -> int:
    """A z-index. Floors, then walls, then slopes: so that nearly every cut runs straight."""
    rectangle = sheet.rectangle
    rank = 0 if abs(rectangle.normal[1]) == 1 else 1 if rectangle.is_upright else 2
    return rank * 20_000 + sheet.number


def _strips(area: Area, sheet: Rectangle, planes: Iterable[Rectangle]) -> Iterator[Area]:
    across, down = {area.left, area.right}, {area.top, area.bottom}
    for plane in planes:
        lean_x, lean_y = dot(plane.normal, sheet.across), dot(plane.normal, sheet.down)
        depth = dot(sheet.centre, sheet.normal) * dot(plane.normal, sheet.normal)
        offset = dot(plane.normal, plane.centre) - depth
        if abs(lean_y) < 1e-9 < abs(lean_x) and area.left < offset / lean_x < area.right:
            across.add(offset / lean_x)
        elif abs(lean_x) < 1e-9 < abs(lean_y) and area.top < offset / lean_y < area.bottom:
            down.add(offset / lean_y)
    for (left, right), (top, bottom) in product(pairwise(sorted(across)), pairwise(sorted(down))):
        if min(right - left, bottom - top) > 0.5:
            yield Area(left, top, right, bottom).grown(-GAP)


# The style of a div that wears part of a surface's gradient or picture.


LARGEST_BOX = 4096  # px


def texture_style(surface: Surface, area: Area) -> Style:
    """A box over an area of the surface, showing the part of the paint that belongs there."""
    rectangle, paint, opacity, _ = surface
    zoom = min(1.0, LARGEST_BOX / max(area.width, area.height))  # px of box to a px of the world
    width, height = max(1, round(area.width * zoom)), max(1, round(area.height * zoom))
    style = stretch_over(area.on(rectangle), width, height)
    if opacity < 1:
        style["opacity"] = f"{opacity:g}"
    if paint.opaque:
        style["background-color"] = paint.colour

    whole = Area.of(rectangle)
    zoom_x, zoom_y = width / area.width, height / area.height
    if paint.picture:
        name = paint.picture.name
        image = f"var({name},linear-gradient({paint.colour},{paint.colour}))"
        size = f"calc(var({name}-width,1px)*{zoom_x:.6f}) calc(var({name}-height,1px)*{zoom_y:.6f})"
    else:
        image = re.sub(rf"({NUMBER})px", lambda px: f"{float(px[1]) * zoom:g}px", paint.gradient)
        size = f"{max(whole.width * zoom_x, 1):.2f}px {max(whole.height * zoom_y, 1):.2f}px"
    corner = f"{(whole.left - area.left) * zoom_x:.2f}px {(whole.top - area.top) * zoom_y:.2f}px"
    return style | {
        "background-image": image,
        "background-size": size,
        "background-position": corner,
    }


# Keeps things that are costly to make for as long as frames go on asking for them.


SPARE = 1500  # things kept although the latest frame did not ask for them

Key = TypeVar("Key", bound=Hashable)
Thing = TypeVar("Thing")


class Recent(Generic[Key, Thing]):
    def __init__(self, make: Callable[[Key], Thing]) -> None:
        self._make = make
        self._kept: dict[Key, Thing] = {}

    def for_frame(self, keys: Sequence[Key]) -> list[Thing]:
        kept = self._kept
        things = [
            kept[key] if key in kept else kept.setdefault(key, self._make(key)) for key in keys
        ]
        if len(kept) > len(keys) + SPARE:
            self._kept = dict(zip(keys, things, strict=True))
        return things
