"""Walls and floors in the default look: a collage for each panel in view."""

from collections.abc import Sequence
from math import dist

from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Window
from pyengine.scene.collage import Collage
from pyengine.scene.divs import Divs
from pyengine.scene.haze import REACH
from pyengine.scene.panel import Panel, Surface
from pyengine.scene.recent import Recent
from pyengine.scene.stacking import Facing, Stacking
from pyengine.scene.wallpaper import Wallpaper

BUDGET = 420  # panels and patches that can be drawn in a frame without a GPU
MOST_THRIFT = 3.5
CLOSE = 1.5  # times its size; a panel in view that is any nearer may reach round behind the eye


class Daylight:
    smallest_panel = 250.0  # px
    reach = REACH

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self._stacking = stacking = Stacking(surfaces)
        self._thrift = 1.0
        self._wallpaper = Wallpaper(stacking)
        self._collages = Recent[tuple[Facing, bool, Window], Collage](
            lambda key: Collage(stacking, *key)
        )

    def divs(self, panels: Sequence[Panel], eye: Vector, window: Window) -> Divs:
        divs = dict(self._wallpaper.divs(panels, eye, window))
        keys = [
            (
                self._stacking.facing(panel, eye, window),
                window.chromium and dist(eye, panel.rectangle.centre) < CLOSE * panel.size,
                window,
            )
            for panel in panels
        ]
        # In an open view, decoration gives way. It does so gently, so that nothing pops.
        thrift = max(self._thrift, len(panels) / BUDGET * MOST_THRIFT)
        cost = len(panels)
        for collage in self._collages.for_frame(keys):
            divs |= collage.seen_from(eye, thrift)
            cost += collage.patch_count
        change = 1.04 if cost > BUDGET else 0.98 if cost < 0.8 * BUDGET else 1
        self._thrift = max(1.0, min(self._thrift * change, MOST_THRIFT))
        return divs
