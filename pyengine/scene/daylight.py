"""Walls and floors in the default look: a collage for each panel in view."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import dist

from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Window
from pyengine.scene.collage import Collage
from pyengine.scene.divs import Divs
from pyengine.scene.haze import REACH
from pyengine.scene.panel import REMEMBERED, Panel, Surface
from pyengine.scene.stacking import Stacking
from pyengine.scene.wallpaper import Wallpaper

CLOSE = 1.5  # times its size; a panel in view that is any nearer may reach round behind the eye


class Daylight:
    smallest_panel = 250.0  # px
    reach = REACH

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        stacking = Stacking(surfaces)
        self._wallpaper = Wallpaper(stacking)
        self._collage = lru_cache(REMEMBERED)(partial(Collage, stacking))

    def divs(self, panels: Sequence[Panel], eye: Vector, window: Window) -> Divs:
        divs = dict(self._wallpaper.divs(panels, eye, cut=window.chromium))
        for panel in panels:
            close = dist(eye, panel.rectangle.centre) < CLOSE * panel.size
            collage = self._collage(panel, panel.rectangle.side_of(eye), close, window.chromium)
            divs |= collage.seen_from(eye)
        return divs
