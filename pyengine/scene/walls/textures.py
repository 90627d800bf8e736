"""Texture mapping: gradients and pictures on walls and floors, cut into strips.

To sort a 3D scene, a browser cuts each div along the planes of the divs before it (binary space
partitioning). With no GPU, Chromium leaves holes when it cuts a bitmap that is partly off the
screen. So bitmaps go before everything else, and we cut them along each other's planes ourselves,
leaving it nothing to cut.

      =======+=======    <- two strips
             :
             |           <- an earlier wall, seen from above
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot
from pyengine.scene.camera import Window
from pyengine.scene.colour import NUMBER
from pyengine.scene.divs import Div, Divs, FrameCache, Style, stretch_over
from pyengine.scene.paint import Surface
from pyengine.scene.walls.coplanar import CoplanarLayers, PanelSide
from pyengine.scene.walls.panel import Area, Panel

LARGEST_BOX = 4096  # px; a larger area gets a smaller bitmap, stretched
MAX_CUT = 300  # panels that we cut, nearest first; the rest are left to the browser
MAX_STRIPS = 1200  # once there are so many, we cut no more
GAP = 0.08  # px left at a cut, so that rounding cannot put a strip across the plane

TEXTURE_CLASSES = "square texture"

Strip = tuple[PanelSide, Area, int]  # and its z-index


class TexturedWalls:
    def __init__(self, layers: CoplanarLayers, shade: Callable[[PanelSide], str]) -> None:
        """`shade` gives any see-through CSS colour to paint into a side's bitmap, as its light."""
        self._layers, self._shade = layers, shade
        self._needed = not all(surface.paint.is_colour for surface in layers.surfaces)
        self._sheets = sheet_areas(layers.surfaces)
        self._strips = FrameCache(self._strip)
        self._in_chromium = True

    def divs(self, panels: Sequence[Panel], eye: Vector, window: Window) -> Divs:
        """The textures of the panels in view, which come nearest first."""
        if not self._needed:
            return {}
        textured = (panel.texture_panel for panel in panels if not panel.surface.paint.is_colour)
        sides = [self._layers.side_seen(panel, eye, window) for panel in dict.fromkeys(textured)]
        self._in_chromium = window.chromium
        is_crowded = any(panel.is_stand_in for panel in panels)  # then strips would be too many
        count = MAX_CUT if window.chromium and not is_crowded else 0
        whole = [(far, far.panel.area, _z_index(far.panel) + 100_000) for far in sides[count:]]
        return dict(self._strips.for_frame(_cut_into_strips(frozenset(sides[:count])) + whole))

    def _strip(self, strip: Strip) -> tuple[str, Div]:
        side, area, z_index = strip
        style = texture_style(side.surface, area, self._sheets.get(side.panel.surface))
        # Both of these lie over the background. Chromium paints the shadow four times as fast,
        # and WebKit on Linux does not paint it at all.
        if (shade := self._shade(side)) and self._in_chromium:
            style["box-shadow"] = f"inset 0 0 0 {LARGEST_BOX}px {shade}"
        elif shade:
            style["border-image"] = f"linear-gradient({shade},{shade}) 0 fill"
        style["z-index"] = str(z_index)
        return f"{side.panel.name}-texture{area.left:.0f}_{area.top:.0f}", Div(
            TEXTURE_CLASSES, style
        )


def sheet_areas(surfaces: Iterable[Surface]) -> dict[Surface, Area]:
    """For each piece of a wall or a floor that was cut: the whole, which its texture covers."""
    sheets = defaultdict[object, list[Surface]](list)
    for surface in surfaces:
        if surface.editor_group and not surface.paint.is_colour:
            centre, across, down, normal, _, _ = surface.rectangle
            plane = (across, down, round(dot(centre, normal)))
            sheets[surface.editor_group, surface.paint, plane].append(surface)
    areas: dict[Surface, Area] = {}
    for pieces in sheets.values():
        lefts, tops, rights, bottoms = zip(*(Area.of(p.rectangle) for p in pieces), strict=True)
        areas |= dict.fromkeys(pieces, Area(min(lefts), min(tops), max(rights), max(bottoms)))
    return areas


def texture_style(surface: Surface, area: Area, sheet: Area | None) -> Style:
    """A box over an area of the surface, showing the part of the paint that belongs there."""
    rectangle, paint, opacity, *_ = surface
    zoom = min(1.0, LARGEST_BOX / max(area.width, area.height))  # px of box to a px of the world
    width, height = max(1, round(area.width * zoom)), max(1, round(area.height * zoom))
    style = stretch_over(area.on(rectangle), width, height)
    if opacity < 1:
        style["opacity"] = f"{opacity:g}"
    if paint.opaque:
        style["background-color"] = paint.colour

    whole = sheet or Area.of(rectangle)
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


@lru_cache(1)
def _cut_into_strips(sides: frozenset[PanelSide]) -> list[Strip]:
    strips: list[Strip] = []
    planes: dict[tuple[Vector, float], Rectangle] = {}  # many walls share one
    for side in sorted(sides, key=lambda side: (_z_index(side.panel), side.panel.name)):
        plane, z_index = side.surface.rectangle, _z_index(side.panel)
        cutting = planes.values() if len(strips) < MAX_STRIPS else ()
        strips += [(side, area, z_index) for area in _strips(side.panel.area, plane, cutting)]
        planes[plane.normal, dot(plane.normal, plane.centre)] = plane
    return strips


def _z_index(panel: Panel) -> int:
    """Floors, then walls, then slopes: so that nearly every cut runs straight."""
    rectangle = panel.rectangle
    rank = 0 if abs(rectangle.normal[1]) == 1 else 1 if rectangle.is_upright else 2
    return rank * 20_000 + panel.number


def _strips(area: Area, rectangle: Rectangle, planes: Iterable[Rectangle]) -> Iterator[Area]:
    """Cut an area of a rectangle wherever one of the planes crosses it straight."""
    across, down = {area.left, area.right}, {area.top, area.bottom}
    for plane in planes:
        slope_x, slope_y = dot(plane.normal, rectangle.across), dot(plane.normal, rectangle.down)
        depth = dot(rectangle.centre, rectangle.normal) * dot(plane.normal, rectangle.normal)
        offset = dot(plane.normal, plane.centre) - depth
        if abs(slope_y) < 1e-9 < abs(slope_x) and area.left < offset / slope_x < area.right:
            across.add(offset / slope_x)
        elif abs(slope_x) < 1e-9 < abs(slope_y) and area.top < offset / slope_y < area.bottom:
            down.add(offset / slope_y)
    for (left, right), (top, bottom) in product(pairwise(sorted(across)), pairwise(sorted(down))):
        if min(right - left, bottom - top) > 0.5:
            yield Area(left, top, right, bottom).grown(-GAP)
