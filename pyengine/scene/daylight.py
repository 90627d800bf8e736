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

DECORATED = 200  # panels, the nearest, that get shadows and marks when there are more in view
CLOSE = 1.5  # times its size; a panel in view that is any nearer may reach round behind the eye


class Daylight:
    smallest_panel = 250.0  # px
    reach = REACH

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self._stacking = stacking = Stacking(surfaces)
        self._wallpaper = Wallpaper(stacking)
        self._collages = Recent[tuple[Facing, bool, Window], Collage](
            lambda key: Collage(stacking, *key)
        )

    def divs(self, panels: Sequence[Panel], eye: Vector, window: Window) -> Divs:
        divs = dict(self._wallpaper.divs(panels, eye, window))
        keys = [
            (
                self._stacking.facing(panel, eye, window),
                dist(eye, panel.rectangle.centre) < CLOSE * panel.size,
                window,
            )
            for panel in panels
        ]
        for rank, collage in enumerate(self._collages.for_frame(keys)):
            divs |= collage.seen_from(eye, decorated=rank < DECORATED)
        return divs
