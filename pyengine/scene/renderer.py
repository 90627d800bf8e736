"""The renderer: it draws a level from any camera, and knows nothing of a game's rules.

    surfaces, items ─► cull ─► panels and items in view ─► a Look ─► divs ─► the camera's stage

A panel is a piece of a wall or floor. Large rectangles are cut into panels (walls/panel.py), so
that the hidden pieces can be culled.

The maze, the lessons and the editor all draw with it:

    renderer = LevelRenderer(level.map, level.items_by_style)
    stage = renderer.render(RenderState(level.start, Window()))
"""

from collections.abc import Mapping, Sequence
from typing import Protocol

from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import ZERO
from pyengine.scene.colour import css
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import DrawnItem, ItemStyle, RenderState
from pyengine.scene.light import VIEW_DISTANCE
from pyengine.scene.paint import Surface
from pyengine.scene.themes import DAY, Theme
from pyengine.scene.visibility import BoundingGroup, Cullable, visible_things
from pyengine.scene.walls.classic import ClassicWalls
from pyengine.scene.walls.coplanar import CoplanarLayers
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.panel_renderer import PanelRenderer
from pyengine.scene.walls.textures import LARGEST_BOX


class Look(Protocol):
    """One way to turn panels and items into divs. Any class with these members is a Look."""

    background: str  # a CSS colour
    smallest_panel: float  # px
    view_distance: float  # px

    def backdrop(self, state: RenderState, /) -> Divs: ...

    def walls(self, panels: Sequence[Panel], state: RenderState, /) -> Divs: ...

    def item(self, item: DrawnItem, rank: int, state: RenderState, /) -> Divs:
        """`rank` is 0 for the nearest item in view, 1 for the next, and so on."""


class LevelRenderer:
    def __init__(
        self,
        surfaces: Sequence[Surface],
        items: Mapping[ItemStyle, Sequence[Surface]],
        look: Look | None = None,
    ) -> None:
        self._look = look = look or DefaultLook(surfaces)
        self.items = [
            DrawnItem(style, number, surface)
            for style, of_one_kind in items.items()
            for number, surface in enumerate(of_one_kind)
        ]
        things: list[Cullable] = [
            Panel(surface, number, look.smallest_panel)
            for number, surface in enumerate(surfaces)
            if not surface.invisible
        ]
        things += [item for item in self.items if not item.surface.invisible]
        self._world = BoundingGroup(things or [Cullable(Bounds.cube(ZERO, 0))])  # never empty
        painted = (*surfaces, *(item.surface for item in self.items))
        self.pictures = list({s.paint.picture for s in painted if s.paint.picture})

    def render(
        self, state: RenderState, extras: Divs | None = None, overlay: Divs | None = None
    ) -> Div:
        """Cull, then draw. `extras` are more divs for the 3D world, such as the hint's arrows."""
        return self.draw(self.cull(state), state, extras or {}, overlay or {})

    def cull(self, state: RenderState, moving: Sequence[Cullable] = ()) -> list[Cullable]:
        """Occlusion culling: the panels and items that may show, nearest first.

        `moving` are more things to test in this frame only.
        """
        world = BoundingGroup([self._world, *moving], subdivide=False) if moving else self._world
        return list(visible_things(world, state.camera, state.window, self._look.view_distance))

    def draw(
        self, visible: Sequence[Cullable], state: RenderState, extras: Divs, overlay: Divs
    ) -> Div:
        """The stage, with just these panels and items."""
        look = self._look
        world = look.walls([thing for thing in visible if isinstance(thing, Panel)], state)
        items = (it for it in visible if isinstance(it, DrawnItem) and not state.is_taken(it))
        for rank, item in enumerate(items):
            world |= look.item(item, rank, state)
        world |= extras
        backdrop = look.backdrop(state)
        return state.camera.render(state.window, look.background, backdrop, world, overlay)


class DefaultLook:
    """A sky, shadows, fog and decals (flat patterns on walls), with items as 3D models."""

    smallest_panel = 250.0
    view_distance = VIEW_DISTANCE

    def __init__(self, surfaces: Sequence[Surface], theme: Theme = DAY) -> None:
        self.theme, self.background = theme, css(theme.lighting.fog)
        self.layers = CoplanarLayers(surfaces)
        self._walls = PanelRenderer(self.layers, theme)

    def backdrop(self, state: RenderState) -> Divs:
        return self.theme.sky.divs(state.camera, state.window, state.detail)

    def walls(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        return self._walls.divs(panels, state.camera.position, state.window, state.detail)

    def item(self, item: DrawnItem, rank: int, state: RenderState) -> Divs:
        return item.as_model(state, rank, self.layers)


class ClassicLook:
    """The plain look of `look=classic`: one div for each wall and item, on any machine."""

    background = "#C0FFFF"
    smallest_panel: float = LARGEST_BOX
    view_distance = 100_000.0

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self._walls = ClassicWalls(CoplanarLayers(surfaces))

    def backdrop(self, _state: RenderState) -> Divs:
        return {}

    def walls(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        return self._walls.divs(panels, state.camera.position, state.window)

    def item(self, item: DrawnItem, _rank: int, state: RenderState) -> Divs:
        return item.as_square(state)
