"""Gradients and pictures on walls and floors, hung in strips.

To sort a 3D scene, a browser cuts each div along the planes of the divs before it. With no GPU,
Chromium leaves holes when it cuts a bitmap that is partly off the screen. So bitmaps go before
everything else, and we cut them along each other's planes ourselves, leaving it nothing to cut.

      =======+=======    <- two strips
             :
             |           <- an earlier wall, seen from above
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot
from pyengine.scene.coat import coat
from pyengine.scene.divs import Div, Divs, Style
from pyengine.scene.panel import REMEMBERED, Area, Panel
from pyengine.scene.stacking import Stacking

NEAREST = 48  # sheets that we cut; those further off are small, and come to no harm
GAP = 0.02  # px left at a cut, so that rounding cannot put a strip across the plane

Sheet = tuple[Panel, int]  # and the side it is seen from


class Wallpaper:
    def __init__(self, stacking: Stacking, finish: Callable[[Panel], Style] = lambda _: {}) -> None:
        """`finish` gives any further style for a sheet."""
        self._stacking = stacking
        self._finish = finish
        self._hung = lru_cache(1)(self._hang)
        self._strip = lru_cache(REMEMBERED)(self._new_strip)

    def divs(self, panels: Iterable[Panel], eye: Vector, cut: bool) -> Divs:
        """The paper for the panels in view, which come nearest first."""
        papered = (panel.sheet for panel in panels if not panel.surface.paint.is_colour)
        sheets = [(sheet, sheet.rectangle.side_of(eye)) for sheet in dict.fromkeys(papered)]
        count = NEAREST if cut else 0
        return self._hung(frozenset(sheets[:count]), frozenset(sheets[count:]))

    def _hang(self, near: frozenset[Sheet], far: frozenset[Sheet]) -> Divs:
        divs: Divs = {}
        planes: list[Rectangle] = []
        for sheet, side in sorted(near, key=lambda pair: (_order(pair[0]), pair[0].name)):
            plane = self._stacking.lifted(sheet.number, side).rectangle
            for area in _strips(sheet.area, plane, planes):
                name = f"{sheet.name}-paper{area.left:.0f}_{area.top:.0f}"
                divs[name] = self._strip(sheet, side, area, _order(sheet))
            planes.append(plane)
        for sheet, side in far:
            name = f"{sheet.name}-paper{sheet.area.left:.0f}_{sheet.area.top:.0f}"
            divs[name] = self._strip(sheet, side, sheet.area, _order(sheet) + 100_000)
        return divs

    def _new_strip(self, sheet: Panel, side: int, area: Area, order: int) -> Div:
        style = coat(self._stacking.lifted(sheet.number, side), area) | self._finish(sheet)
        return Div("square", style | {"z-index": str(order)})


def _order(sheet: Panel) -> int:
    """A z-index. Floors, then walls, then slopes: so that nearly every cut runs straight."""
    rectangle = sheet.rectangle
    rank = 0 if abs(rectangle.normal[1]) == 1 else 1 if rectangle.is_upright else 2
    return rank * 20_000 + sheet.number


def _strips(area: Area, sheet: Rectangle, planes: Sequence[Rectangle]) -> Iterator[Area]:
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
