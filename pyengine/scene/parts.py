"""Parts of a level that leave their first place: lifts, doors, and what an author's game moves.

A part is always drawn in its first place, but for an eye that has moved the opposite way. A div
round those divs takes them to where the part is now. So its pattern and its pictures move with it,
and from one frame to the next only the transform of that div changes.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import dist
from typing import TYPE_CHECKING

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import Axes, along_axes
from pyengine.geometry.vector import (
    ZERO,
    Vector,
    add,
    dot,
    length,
    lerp,
    scale,
    subtract,
    unit,
)
from pyengine.scene.cached_divs import NOT_CACHED, CachedDivs, cache_radius
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div, Divs, matrix3d
from pyengine.scene.draw_budget import Assembly, DrawBudget
from pyengine.scene.items import RenderState
from pyengine.scene.models import FLAT
from pyengine.scene.paint import Surface
from pyengine.scene.visibility import BoundingGroup, Cullable, ViewCell, visible_things
from pyengine.scene.walls.coplanar import OFFSET, smallest_depth_gap
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.textures import TEXTURE_CLASSES

if TYPE_CHECKING:
    from pyengine.scene.renderer import Look

OPENING_TICKS = 40  # for a door to slide away
MARKED_PANEL = 300.0  # px
STRAIGHT_DOWN = 90  # degrees; a camera that looks this way has every bearing in view
NEAR = 100  # px
TEXTURES_Z_INDEX, PART_Z_INDEX = "99999", "399999"  # after the level's own textures, and its walls
OFFSET_RANGE = 25  # px that the eye moves while the polygon offset changes from none to all


class PartRenderer:
    """Draws some rows of a level's map, in their first place or anywhere else."""

    def __init__(self, surfaces: Mapping[int, Surface], look: "Look") -> None:
        """`surfaces` are by their numbers in the map. At least one is not invisible."""
        self.surfaces = {n: surface for n, surface in surfaces.items() if not surface.invisible}
        self._look = look
        self.bounds = _bounds_of(self.surfaces.values())
        self._name = f"part{min(self.surfaces)}"
        self._has_spring = any(surface.bounce for surface in self.surfaces.values())
        self._groups = NOT_CACHED
        self._offset = ZERO

    @cached_property
    def in_first_place(self) -> Cullable:
        """Its panels, to be culled and drawn with the level's. There they hide what is behind."""
        return BoundingGroup([panel_of(s, n, self._look) for n, s in self.surfaces.items()])

    def door_offset(self, fraction: float) -> Vector:
        """How far it has gone when it is this fraction open. It speeds up, as if it fell."""
        return scale(_way_to_open(self.bounds), fraction * fraction) if fraction else ZERO

    def divs(self, state: RenderState, origin: Vector, axes: Axes) -> Divs:
        """With the world's origin moved to `origin`, and its axes turned and stretched alike."""
        from_origin = subtract(state.camera.position, origin)
        x, y, z = (dot(from_origin, axis) / dot(axis, axis) for axis in axes)
        eye = (x, y, z)
        distance = self.bounds.distance_to(eye)
        # From close by, it is worth leaving out what is beside the window.
        angles = state.camera[1:] if distance < NEAR and axes == FLAT else (STRAIGHT_DOWN, 0)
        key = (angles, state.window, state.detail, state.fog)
        ticks = state.ticks if self._has_spring else 0  # nothing else on it changes with time
        if not self._groups.is_valid(key, eye, ticks):
            radius = cache_radius(distance, state.detail)
            groups = self._draw(state._replace(camera=Camera(eye, *angles)), radius)
            self._groups = CachedDivs.at_distance(groups, key, eye, ticks, distance, state.detail)
            self._offset = self._polygon_offset(eye, state)
        move = {"transform": matrix3d(*axes, add(origin, along_axes(axes, self._offset)))}
        return {
            name: Div(group.classes, group.style | move, group.children)
            for name, group in self._groups.divs.items()
        }

    def _draw(self, state: RenderState, radius: float) -> Divs:
        """In its first place, for any eye within `radius` px of the camera's.

        Textures get a group of their own, since they must come first.
        """
        look, budget = self._on_its_own
        cell = ViewCell.of(state.camera, state.window, radius)
        in_view = budget.choose(lambda rows: visible_things(rows, cell, look.view_distance), state)
        panels = budget.with_few_textures([p for p in in_view if isinstance(p, Panel)], state)
        groups: dict[str, Divs] = {}  # by z-index
        for name, div in look.walls(panels, state).items():
            z_index = TEXTURES_Z_INDEX if div.classes == TEXTURE_CLASSES else PART_Z_INDEX
            groups.setdefault(z_index, {})[name] = div
        return {
            f"{self._name}-{z}": Div("part", {"z-index": z}, divs) for z, divs in groups.items()
        }

    @cached_property
    def _on_its_own(self) -> tuple["Look", DrawBudget]:
        """As a small level, so that it does not take the shadows of its first place with it."""
        look = self._look.for_part(list(self.surfaces.values()))
        panels: list[Cullable] = []
        for own_number, (number, surface) in enumerate(self.surfaces.items()):
            panels.append(panel := panel_of(surface, own_number, look))
            panel.name = f"map{number}"
        return look, DrawBudget(panels)

    def _polygon_offset(self, eye: Vector, state: RenderState) -> Vector:
        """A little towards the eye, so that a lift does not flicker where it lies on a floor."""
        x, _, z = lerp(*self.bounds, 0.5)
        foot = (x, self.bounds.high[1], z)
        size = 2 * OFFSET + smallest_depth_gap(dist(eye, foot), state.window)
        x, y, z = (max(-1.0, min(way / OFFSET_RANGE, 1.0)) for way in subtract(eye, foot))
        return scale((x, y, z), size)


class Part(Cullable):
    """Rows that have a `move`, or that are a door.

    Its bounds hold every place that it goes to. So while all of those are hidden it costs nothing,
    and nobody asks where it is.
    """

    def __init__(self, renderer: PartRenderer, open_doors: Container[str]) -> None:
        """The caller keeps `open_doors` up to date."""
        self.renderer, self._open_doors = renderer, open_doors
        rows = list(renderer.surfaces.values())
        self._move, self._opens = rows[0].move, rows[0].opens
        super().__init__(travel_of(rows))

    def parts(self, distance: float) -> Sequence[Cullable]:
        """A closed door is culled like a wall."""
        has_left = self._move or self._opens in self._open_doors
        return () if has_left else (self.renderer.in_first_place,)

    def now(self, state: RenderState) -> "MovedPart | None":
        """Where it is in this frame. A door that has opened is nowhere."""
        opened = fraction_open(self._opens, state)
        if opened == 1:
            return None
        offset = self._move.offset(state.ticks) if self._move else ZERO
        return MovedPart(self.renderer, add(offset, self.renderer.door_offset(opened)))


class MovedPart(Assembly):
    """Where a part is in one frame. `origin` and `axes` are as in `PartRenderer.divs`."""

    def __init__(self, renderer: PartRenderer, origin: Vector, axes: Axes = FLAT) -> None:
        bounds = renderer.bounds
        if axes != FLAT:
            corners = product(*zip(*bounds, strict=True))
            bounds = Bounds.around([along_axes(axes, (x, y, z)) for x, y, z in corners])
        super().__init__(_moved(bounds, origin), len(renderer.surfaces))
        self.renderer, self.origin, self.axes = renderer, origin, axes

    def placed(self, rectangle: Rectangle) -> Rectangle:
        """Where one of its rectangles is now."""
        centre, across, down, normal = (along_axes(self.axes, each) for each in rectangle[:4])
        size = length(normal)
        return Rectangle(
            add(self.origin, centre),
            *(unit(across), unit(down), unit(normal)),
            *(rectangle.width * size, rectangle.height * size),
        )


def panel_of(surface: Surface, number: int, look: "Look") -> Panel:
    """In any look a marked row is cut small near the eye, since a panel has only a few markings."""
    smallest = min(look.smallest_panel, MARKED_PANEL) if surface.is_marked else look.smallest_panel
    return Panel(surface, number, smallest)


def group_into_parts(surfaces: Sequence[Surface]) -> list[dict[int, Surface]]:
    """The visible rows that move or open, by number. A row with no name is a part by itself."""
    parts: dict[object, dict[int, Surface]] = {}
    for number, surface in enumerate(surfaces):
        if (surface.move or surface.opens) and not surface.invisible:
            key = (surface.name or number, surface.move, surface.opens)
            parts.setdefault(key, {})[number] = surface
    return list(parts.values())


def travel_of(rows: Sequence[Surface]) -> Bounds:
    """The box round every place that a part goes to, as it moves and as it opens."""
    bounds, move = _bounds_of(rows), rows[0].move
    if rows[0].opens:
        shown = _bounds_of([row for row in rows if not row.invisible] or rows)
        bounds = Bounds.around([*bounds, *_moved(bounds, _way_to_open(shown))])
    return move.sweep(bounds) if move else bounds


def fraction_open(name: str, state: RenderState) -> float:
    if name not in state.opened:
        return 0
    if state.reduced_motion:
        return 1
    return max(0.0, min((state.ticks - state.opened[name]) / OPENING_TICKS, 1.0))


def _way_to_open(door: Bounds) -> Vector:
    """A door sinks into the floor. One that lies flat slides away sideways."""
    width, height, depth = subtract(door.high, door.low)
    if height >= min(width, depth):
        return (0, height, 0)
    return (width, 0, 0) if width <= depth else (0, 0, depth)


def _bounds_of(rows: Iterable[Surface]) -> Bounds:
    return Bounds.around([corner for row in rows for corner in row.rectangle.bounds()])


def _moved(bounds: Bounds, offset: Vector) -> Bounds:
    return Bounds(add(bounds.low, offset), add(bounds.high, offset))
