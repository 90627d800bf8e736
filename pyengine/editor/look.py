"""How the 3D view draws pieces.

The game's look works out shadows once, for a level that never changes. Here each rectangle is a
single div in the same light, under the game's own markings, so an edit touches only its own.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from pyengine.editor.piece import START_COLOUR
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import add, advance, scale, subtract, unit
from pyengine.level.item_kinds import KEY
from pyengine.scene import models
from pyengine.scene.colour import css, mix
from pyengine.scene.divs import Div, Divs, stretch_over
from pyengine.scene.emblems import Emblem
from pyengine.scene.items import DrawnItem, RenderState, item_background
from pyengine.scene.marking_renderer import MarkingRenderer
from pyengine.scene.models import place_model
from pyengine.scene.paint import Surface
from pyengine.scene.themes import Theme, tint_over
from pyengine.scene.walls.panel import Area, Panel
from pyengine.scene.walls.textures import sheet_areas, texture_style

DIMMED = 0.3  # of a lower storey's light is taken, or one floor would vanish against another
BOX = 100  # px; the side of a plain rectangle's div, which is stretched to fit
ITEM_ZOOM = 2.2  # at their true size, items would be too small to see
MARKING_ZOOM = 20  # the eye is far further away than in the game
CACHE_SIZE = 800  # divs: enough for both sides of every piece in view


class EditorLook:
    """A Look with one div for each wall, and large items that face the eye and do not spin."""

    smallest_panel = view_distance = inf

    def __init__(self, theme: Theme) -> None:
        self.theme, self.background = theme, theme.sky.plain
        self.dimmed: set[int] = set()  # the numbers of the pieces on lower storeys
        self.detailed: set[int] = set()  # and of those with markings or a model
        self._markings = MarkingRenderer(zoom=MARKING_ZOOM)
        self._square = lru_cache(CACHE_SIZE)(_square)
        self._item = lru_cache(CACHE_SIZE)(_item)

    def backdrop(self, _state: RenderState) -> Divs:
        return {}

    def walls(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        eye, divs = state.camera.position, Divs()
        sheets = sheet_areas(panel.surface for panel in panels)
        for panel in panels:
            side, dimmed = panel.rectangle.side_of(eye), panel.number in self.dimmed
            sheet = sheets.get(panel.surface) if sheets else None
            divs[panel.name] = square = self._square(panel, sheet, side, dimmed, self.theme)
            if panel.surface.is_marked:
                own = {panel.name: square}
                if panel.number in self.detailed:
                    own |= self._markings.divs([panel], state)
                divs |= _moved(own, panel.surface, state)
        return divs

    def item(self, item: DrawnItem, _rank: int, state: RenderState) -> Divs:
        """It turns in steps of 10 degrees, so that most frames can reuse its divs."""
        emblem = state.emblems.get(item.surface.name) if item.style.opens_doors else None
        ry = 10 * round(state.camera.ry / 10)
        divs = self._item(item, ry, emblem, item.number in self.detailed)
        return _moved(divs, item.surface, state)

    def for_part(self, _surfaces: Sequence[Surface]) -> "EditorLook":
        return self


@lru_cache(1)
def start_arrow(start: Rectangle) -> Div:
    centre, across, down, normal, _, _ = start
    arrow = Rectangle(centre, across, normal, scale(down, -1), 130, 130)
    return place_model(models.chevron(START_COLOUR).divs(1), arrow)


def _moved(divs: Divs, surface: Surface, state: RenderState) -> Divs:
    """To where its path has taken it."""
    if not surface.move:
        return divs
    shift = "translate3d({:.1f}px,{:.1f}px,{:.1f}px)".format(*surface.move.offset(state.ticks))
    return {
        name: div._replace(style=div.style | {"transform": f"{shift} {div.style['transform']}"})
        for name, div in divs.items()
    }


def _item(item: DrawnItem, ry: float, emblem: Emblem | None, is_detailed: bool) -> Divs:
    (rectangle, paint, *_), style = item.surface, item.style
    size = ITEM_ZOOM * rectangle.height
    centre = advance(rectangle.centre, (0, -1, 0), (size - rectangle.height) / 2)
    where = _leaning(Rectangle(centre, *turned_axes(0, ry, 0), size, size))
    if paint.picture or not is_detailed:
        background = {"background": item_background(paint)}
        background |= {} if paint.picture else {"border-radius": "50%"}
        divs = {item.name: Div("item square", stretch_over(where, BOX, BOX) | background)}
    else:
        model = style.model(paint.colour, paint.accent)._replace(thickness=0)
        divs = {item.name: place_model(model.divs(1, near=style is not KEY.style), where)}
        if style.face:
            divs[f"{item.name}-face"] = place_model(style.face().divs(1), where.moved_out(3))
    if emblem and is_detailed:
        above = Rectangle(where.to_world(0, -0.8 * size), *where[1:4], size / 2, size / 2)
        divs[f"{item.name}-badge"] = place_model(emblem.badge().divs(1), above)
    return divs


def _leaning(upright: Rectangle) -> Rectangle:
    """Tipped back, so that it faces an eye above it."""
    down, normal = (
        unit(add(upright.down, upright.normal)),
        unit(subtract(upright.normal, upright.down)),
    )
    return upright._replace(down=down, normal=normal)


def _square(panel: Panel, sheet: Area | None, side: int, dimmed: bool, theme: Theme) -> Div:
    rectangle, paint, opacity, *_ = panel.surface
    normal = scale(rectangle.normal, side)
    shade = theme.lighting.darkness(normal)
    shade = max(0, 1.8 * shade - 0.2) if rectangle.is_upright else shade + 0.04  # sharper corners
    shade = min(shade, 0.6)  # the author must see every wall, even at night
    if dimmed:
        shade += DIMMED * (1 - shade)
    glow = (theme.glow[0], theme.glow[1] * theme.sunlight(normal))
    tint, amount = tint_over(glow, (theme.shade, shade))
    if paint.is_colour:
        colour = mix(mix(paint.colour, css(tint), amount), "transparent", 1 - opacity)
        style = stretch_over(rectangle, BOX, BOX) | {"background-color": colour}
    else:
        colour = mix("transparent", css(tint), amount)
        style = texture_style(panel.surface, Area.of(rectangle), sheet)
        style["border-image"] = f"linear-gradient({colour},{colour}) 0 fill"
    return Div("map square", style | {"z-index": str(panel.z_index)})
