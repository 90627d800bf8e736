"""Flat shading with one div for each wall and floor, as the tutorial draws them."""

from collections.abc import Sequence

from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Window
from pyengine.scene.colour import mix
from pyengine.scene.divs import Div, Divs, FrameCache, stretch_over
from pyengine.scene.light import CLASSIC_LIGHT
from pyengine.scene.walls.coplanar import CoplanarLayers, PanelSide
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.textures import LARGEST_BOX, TexturedWalls


class ClassicWalls:
    def __init__(self, layers: CoplanarLayers) -> None:
        self._layers = layers
        self._textures = TexturedWalls(layers, _shade)
        self._squares = FrameCache(_square)

    def divs(self, panels: Sequence[Panel], eye: Vector, window: Window) -> Divs:
        plain = [
            self._layers.side_seen(p, eye, window) for p in panels if p.surface.paint.is_colour
        ]
        return self._textures.divs(panels, eye, window) | dict(self._squares.for_frame(plain))


def _square(side: PanelSide) -> tuple[str, Div]:
    panel, (rectangle, paint, opacity, *_) = side.panel, side.surface
    box = (max(1, round(min(size, LARGEST_BOX))) for size in (panel.area.width, panel.area.height))
    shaded = mix(paint.colour, "black", CLASSIC_LIGHT.darkness(rectangle.normal))
    style = stretch_over(panel.area.on(rectangle), *box) | {
        "background-color": mix(shaded, "transparent", 1 - opacity),
        "z-index": str(side.z_index),
    }
    return panel.name, Div("map square", style)


def _shade(side: PanelSide) -> str:
    return f"rgb(0 0 0/{CLASSIC_LIGHT.darkness(side.panel.rectangle.normal):.3f})"
