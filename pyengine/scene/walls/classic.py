"""Walls and floors as the tutorial draws them: one div each, darkened by the sun's angle."""

from collections.abc import Sequence

from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Window
from pyengine.scene.colour import mix
from pyengine.scene.detail import FULL
from pyengine.scene.divs import Div, Divs, Style, stretch_over
from pyengine.scene.light import classic_shade
from pyengine.scene.paint import Surface
from pyengine.scene.walls.coplanar import CoplanarLayers, Facing
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.textures import LARGEST_BOX, Recent, Wallpaper


class Classic:
    smallest_panel = LARGEST_BOX
    reach = 100_000.0  # px

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self._stacking = CoplanarLayers(surfaces)
        self._wallpaper = Wallpaper(self._stacking, _shade_over)
        self._squares = Recent(_square)

    def divs(
        self, panels: Sequence[Panel], eye: Vector, window: Window, detail: float = FULL
    ) -> Divs:
        """It has no decoration, so it is the same at any detail."""
        plain = [self._stacking.facing(p, eye, window) for p in panels if p.surface.paint.is_colour]
        return self._wallpaper.divs(panels, eye, window) | dict(self._squares.for_frame(plain))


def _square(facing: Facing) -> tuple[str, Div]:
    panel, (rectangle, paint, opacity, _) = facing.panel, facing.surface
    box = (max(1, round(min(size, LARGEST_BOX))) for size in (panel.area.width, panel.area.height))
    shaded = mix(paint.colour, "black", classic_shade(rectangle.normal))
    style = stretch_over(panel.area.on(rectangle), *box) | {
        "background-color": mix(shaded, "transparent", 1 - opacity),
        "z-index": str(panel.depth_order),
    }
    return panel.name, Div("map square", style)


def _shade_over(panel: Panel) -> Style:
    black = f"rgb(0 0 0/{classic_shade(panel.rectangle.normal):.3f})"
    return {"border-image": f"linear-gradient({black},{black}) 0 fill"}
