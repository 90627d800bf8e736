"""Walls and floors in the default look: it draws the panels in view, and keeps their divs."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from pyengine.geometry.vector import Vector, scale
from pyengine.scene.cached_divs import CachedDivs
from pyengine.scene.camera import Window
from pyengine.scene.colour import Colour
from pyengine.scene.detail import BARE, FULL, STEP, DetailBudget, LevelOfDetail
from pyengine.scene.divs import Divs
from pyengine.scene.themes import DAY, Theme
from pyengine.scene.walls import decals
from pyengine.scene.walls.coplanar import CoplanarLayers
from pyengine.scene.walls.drawn_panel import DrawnPanel, baked_light
from pyengine.scene.walls.flat_ground import hides_nothing
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.textures import TexturedWalls

CACHE_SIZE = 1500  # drawn panels, in case they come back into view
CLOSE = 1.5  # times its size; a panel in view that is any nearer may reach behind the eye

# Time slicing. A panel whose fog or detail is a little out of date can wait for a later frame.
MAX_REDRAWS = 8  # of such panels in a frame
OVERDUE = 3  # times its tolerance that the eye may move before a panel can wait no longer


class _CachedPanel(NamedTuple):
    cached: CachedDivs  # its key is the level of detail
    limit: float  # px that the eye may move before it can wait no longer
    quad_count: int


class PanelRenderer:
    """Most panels look as they did in the last frame, and cost one distance check."""

    def __init__(self, layers: CoplanarLayers, theme: Theme = DAY) -> None:
        self._layers, self._theme = layers, theme
        self._textures = TexturedWalls(layers, lambda side: baked_light(side, theme, self._window))
        self._budget = DetailBudget()
        sun = scale(theme.lighting.to_sun, -1)
        self._shadows = lru_cache(CACHE_SIZE)(
            lambda panel, side: decals.shadows_on(panel.rectangle, side, layers, sun)
        )
        self._drawn_panel = lru_cache(CACHE_SIZE)(DrawnPanel)
        self._last_frame: dict[Panel, _CachedPanel] = {}
        self._window, self._fog = Window(), theme.lighting.fog
        self._lowest: int | None = None

    def divs(
        self,
        panels: Sequence[Panel],
        eye: Vector,
        window: Window,
        detail: float = FULL,
        fog: Colour | None = None,
        lowest: int | None = None,
    ) -> Divs:
        fog = fog or self._theme.lighting.fog
        is_alike = (window, fog, lowest) == (self._window, self._fog, self._lowest)
        before = self._last_frame if is_alike else {}
        self._last_frame, self._window, self._fog, self._lowest = {}, window, fog, lowest
        lod = self._budget.choose(len(panels), detail)
        divs, div_count = self._textures.divs(panels, eye, window), len(panels)
        redraws = 0
        for panel in panels:
            entry = before.get(panel) or self._draw(panel, eye, lod)
            if not entry.cached.is_valid(lod, eye):
                is_overdue = abs(entry.cached.key.detail - lod.detail) > STEP
                is_overdue |= dist(eye, entry.cached.eye) > entry.limit
                if is_overdue or redraws < MAX_REDRAWS:
                    entry, redraws = self._draw(panel, eye, lod), redraws + 1
            self._last_frame[panel] = entry
            divs |= entry.cached.divs
            div_count += entry.quad_count
        self._budget.record(div_count)
        return divs

    def _draw(self, panel: Panel, eye: Vector, lod: LevelOfDetail) -> _CachedPanel:
        window, rectangle = self._window, panel.rectangle
        has_layers = lod.detail > BARE
        past_close = dist(eye, rectangle.centre) - CLOSE * panel.size if has_layers else inf
        side = self._layers.side_seen(panel, eye, window)
        flat = hides_nothing(side, self._lowest)
        close = (window.chromium or flat) and past_close < 0
        drawn = self._drawn_panel(side, close, flat, window, self._theme, self._shadows)
        # From the other side, or from close by, it takes another DrawnPanel.
        same_panel = min(abs(rectangle.to_own(eye)[2]), abs(past_close))
        tolerance = drawn.update(eye, lod, self._fog)
        limit = min(OVERDUE * tolerance, same_panel)
        cached = CachedDivs(drawn.divs, lod, eye, min(tolerance, limit))
        return _CachedPanel(cached, limit, drawn.quad_count)
