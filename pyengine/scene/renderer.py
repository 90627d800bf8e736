"""The renderer: it draws a level from any camera, and knows nothing of a game's rules.

    surfaces, items ─► cull ─► panels and items in view ─► a Look ─► divs ─► the camera's stage

A panel is a piece of a wall or floor. Large rectangles are cut into panels (walls/panel.py), so
that the hidden pieces can be culled.

The maze, the lessons and the editor all draw with it:

    renderer = level.renderer()
    stage = renderer.render(RenderState(level.start, Window()))
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from pyengine.scene.colour import css
from pyengine.scene.divs import Div, Divs
from pyengine.scene.draw_budget import DrawBudget
from pyengine.scene.emblems import find_emblems
from pyengine.scene.items import DrawnItem, ItemStyle, RenderState
from pyengine.scene.light import VIEW_DISTANCE
from pyengine.scene.marking_renderer import MarkingRenderer
from pyengine.scene.paint import Picture, Surface
from pyengine.scene.parts import (
    MovedPart,
    Part,
    PartRenderer,
    fraction_open,
    group_into_parts,
    panel_of,
)
from pyengine.scene.themes import DAY, Theme
from pyengine.scene.visibility import BoundingGroup, Cullable, ViewCell, visible_things
from pyengine.scene.visible_set import VisibleSet
from pyengine.scene.walls.classic import ClassicWalls
from pyengine.scene.walls.coplanar import CoplanarLayers
from pyengine.scene.walls.flat_ground import lowest_level, take_ground
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.panel_renderer import PanelRenderer
from pyengine.scene.walls.textures import LARGEST_BOX

MAX_PRELOADED = 300  # pictures


class Look(Protocol):
    """One way to turn panels and items into divs. Any class with these members is a Look."""

    background: str  # a CSS colour
    smallest_panel: float  # px
    view_distance: float  # px

    def backdrop(self, state: RenderState, /) -> Divs: ...

    def walls(self, panels: Sequence[Panel], state: RenderState, /) -> Divs: ...

    def item(self, item: DrawnItem, rank: int, state: RenderState, /) -> Divs:
        """`rank` is 0 for the nearest item in view, 1 for the next, and so on."""

    def for_part(self, surfaces: Sequence[Surface], /) -> "Look":
        """The same look, for a part that has left its place in the level."""


class LevelRenderer:
    def __init__(
        self,
        surfaces: Sequence[Surface],
        items: Mapping[ItemStyle, Sequence[Surface]],
        look: Look | None = None,
    ) -> None:
        self.look = look = look or DefaultLook(surfaces)
        self.items = [
            DrawnItem(style, number, surface)
            for style, of_one_kind in items.items()
            for number, surface in enumerate(of_one_kind)
        ]
        things: list[Cullable] = [
            panel_of(surface, number, look)
            for number, surface in enumerate(surfaces)
            if not (surface.invisible or surface.move or surface.opens)
        ]
        self._open_doors: set[str] = set()  # the names of those that have begun to open
        things += [
            Part(PartRenderer(part, look), self._open_doors) for part in group_into_parts(surfaces)
        ]
        things += [item for item in self.items if not item.surface.invisible]
        self._budget, self._visible_set = DrawBudget(things), VisibleSet(look.view_distance)
        painted = (*surfaces, *(item.surface for item in self.items))
        self.pictures = list({s.paint.picture for s in painted if s.paint.picture})
        openers = {style.model: each for style, each in items.items() if style.opens_doors}
        self.emblems = find_emblems(surfaces, openers)

    def render(
        self, state: RenderState, extras: Divs | None = None, overlay: Divs | None = None
    ) -> Div:
        """Cull, then draw. `extras` are more divs, anywhere in the 3D world."""
        visible = self.cull(state)
        return self.draw(visible, state, extras or {}, overlay or {}, above_ground=not extras)

    def cull(self, state: RenderState, moving: Sequence[Cullable] = ()) -> list[Cullable]:
        """Occlusion culling: the panels, moved parts and items that may show, nearest first.

        `moving` are more things to test in this frame only.
        """
        open_doors = {name for name in state.opened if fraction_open(name, state)}
        if changed := open_doors ^ self._open_doors:
            self._open_doors ^= changed
            self._visible_set.forget()

        def in_view(level: Cullable) -> Iterable[Cullable]:
            things: Iterable[Cullable]
            if moving or self._budget.is_crowded:  # then no two frames have the same things
                world = BoundingGroup([level, *moving], subdivide=False)
                view = ViewCell.of(state.camera, state.window)
                things = visible_things(world, view, self.look.view_distance)
                self._visible_set.forget()
            else:
                things = self._visible_set.in_view(level, state.camera, state.window, state.detail)
            return (now for it in things if (now := it.now(state) if type(it) is Part else it))

        return self._budget.choose(in_view, state)

    def pictures_for(self, visible: Sequence[Cullable]) -> Sequence[Picture]:
        """Those that the page should have. Of thousands, it would be slow to decode them all."""
        if len(self.pictures) <= MAX_PRELOADED:
            return self.pictures
        rows = [thing.surface for thing in visible if isinstance(thing, Panel | DrawnItem)]
        for part in (thing for thing in visible if isinstance(thing, MovedPart)):
            rows += part.renderer.surfaces.values()
        return [row.paint.picture for row in rows if row.paint.picture]

    def draw(
        self,
        visible: Sequence[Cullable],
        state: RenderState,
        extras: Divs,
        overlay: Divs,
        above_ground: bool = True,
    ) -> Div:
        """The stage, with just these things. `above_ground` says that no extra is under a floor."""
        look = self.look
        if self.emblems:
            state = state._replace(emblems=self.emblems)
        panels = [thing for thing in visible if isinstance(thing, Panel)]
        panels = self._budget.with_few_textures(panels, state)
        lowest = lowest_level(visible, state.camera, state.window) if above_ground else None
        world = look.walls(panels, state._replace(lowest=lowest))
        backdrop = look.backdrop(state)
        if lowest is not None:
            backdrop |= take_ground(world, state.camera, state.window)
        for part in visible:
            if isinstance(part, MovedPart):
                world |= part.renderer.divs(state, part.origin, part.axes)
        items = (it for it in visible if isinstance(it, DrawnItem) and state.shows(it))
        for rank, item in enumerate(items):
            world |= look.item(item, rank, state)
        world |= extras
        return state.camera.render(state.window, look.background, backdrop, world, overlay)


class DefaultLook:
    """A sky, shadows, fog and decals (flat patterns on walls), with items as 3D models."""

    smallest_panel = 250.0
    view_distance = VIEW_DISTANCE

    def __init__(self, surfaces: Sequence[Surface], theme: Theme = DAY) -> None:
        self.theme, self.background = theme, css(theme.lighting.fog)
        # What may move away must leave no shadow of itself on the rest.
        fixed = [s._replace(opacity=0) if s.move or s.opens else s for s in surfaces]
        self.layers = CoplanarLayers(fixed)
        self._walls = PanelRenderer(self.layers, theme)
        self._markings = MarkingRenderer(surfaces, self.layers, theme.lighting)

    def backdrop(self, state: RenderState) -> Divs:
        return self.theme.sky.divs(state.camera, state.window, state.detail)

    def walls(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        eye, fog = state.camera.position, state.fog or self.theme.sky.horizon(state.detail)
        walls = self._walls.divs(panels, eye, state.window, state.detail, fog, state.lowest)
        return walls | self._markings.divs(panels, state)

    def item(self, item: DrawnItem, rank: int, state: RenderState) -> Divs:
        return item.as_model(state, rank, self.layers)

    def for_part(self, surfaces: Sequence[Surface]) -> Look:
        return DefaultLook(surfaces, self.theme)


class ClassicLook:
    """The plain look of `look=classic`: one div for each wall and item, on any machine."""

    background = "#C0FFFF"
    smallest_panel: float = LARGEST_BOX
    view_distance = 100_000.0

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        layers = CoplanarLayers(surfaces)
        self._walls, self._markings = ClassicWalls(layers), MarkingRenderer(surfaces, layers)

    def backdrop(self, _state: RenderState) -> Divs:
        return {}

    def walls(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        walls = self._walls.divs(panels, state.camera.position, state.window)
        return walls | self._markings.divs(panels, state)

    def item(self, item: DrawnItem, _rank: int, state: RenderState) -> Divs:
        return item.as_square(state)

    def for_part(self, surfaces: Sequence[Surface]) -> Look:
        return ClassicLook(surfaces)
