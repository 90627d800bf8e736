"""Walls and floors as the tutorial draws them: one div each, darkened by the sun's angle."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Window
from pyengine.scene.coat import LARGEST_BOX
from pyengine.scene.colour import mix
from pyengine.scene.divs import Div, Divs, Style, lay_on
from pyengine.scene.light import classic_shade
from pyengine.scene.panel import REMEMBERED, Panel, Surface
from pyengine.scene.patch import LAYER
from pyengine.scene.stacking import Stacking
from pyengine.scene.wallpaper import Wallpaper


class Classic:
    smallest_panel = LARGEST_BOX
    reach = 100_000.0  # px

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        stacking = Stacking(surfaces)
        self._wallpaper = Wallpaper(stacking, _shade_over)
        self._square = lru_cache(REMEMBERED)(partial(_square, stacking))

    def divs(self, panels: Sequence[Panel], eye: Vector, window: Window) -> Divs:
        return self._wallpaper.divs(panels, eye, cut=window.chromium) | {
            panel.name: self._square(panel, panel.rectangle.side_of(eye))
            for panel in panels
            if panel.surface.paint.is_colour or panel.surface.opaque
        }


def _square(stacking: Stacking, panel: Panel, side: int) -> Div:
    """A plain colour: the paint itself, or the backing of its wallpaper."""
    rectangle, paint, opacity = stacking.lifted(panel.number, side)
    where = panel.area.on(rectangle).moved_out(0 if paint.is_colour else -side * LAYER)
    box = (max(1, round(min(size, LARGEST_BOX))) for size in (where.width, where.height))
    shaded = mix(paint.colour, "black", classic_shade(rectangle.normal))
    style = {"background-color": mix(shaded, "transparent", 1 - opacity)}
    return Div("map square", lay_on(where, *box) | style | {"z-index": str(panel.depth_order)})


def _shade_over(panel: Panel) -> Style:
    black = f"rgb(0 0 0/{classic_shade(panel.rectangle.normal):.3f})"
    return {"border-image": f"linear-gradient({black},{black}) 0 fill"}
