"""Finds where a level's parts are in an author's game. scene/parts.py draws them there.

As in the maze, a part is looked at only if some place on its own way is in view. But one that the
author has moved may be anywhere, so that is looked at in every frame.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from pyengine.api.level_mechanisms import SceneMechanisms
from pyengine.api.level_things import LevelChanges, LevelPart, rectangle_in_metres
from pyengine.api.solids import to_pixels
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import ZERO, add, scale
from pyengine.scene.items import RenderState
from pyengine.scene.meshes.occlusion import WallOccluder
from pyengine.scene.paint import Surface
from pyengine.scene.parts import MovedPart, PartRenderer, fraction_open, travel_of
from pyengine.scene.renderer import Look
from pyengine.scene.visibility import BoundingGroup, Cullable


class PartDrawings:
    """All the parts of one level."""

    def __init__(
        self,
        parts: Sequence[LevelPart],
        look: Look,
        changes: LevelChanges,
        mechanisms: SceneMechanisms,
    ) -> None:
        self._look, self._changes, self._mechanisms = look, changes, mechanisms
        self._entries = {p: _Entry(p, self._on_its_own_way) for p in parts if p.surfaces}
        self._group = [BoundingGroup(list(self._entries.values()))] if self._entries else []
        self._grid = SpatialGrid((entry.bounds, part) for part, entry in self._entries.items())
        self._state: RenderState  # these two are of the latest frame
        self._blend: float

    def to_cull(self, state: RenderState, blend: float) -> list[Cullable]:
        """Call it first, in each frame."""
        self._state, self._blend = state, blend
        moved = (thing for part in self._changes.parts for thing in self._to_draw(part))
        return [*self._group, *moved]

    def touching(self, region: Bounds) -> list[MovedPart]:
        """A part that has not changed gives the same object as before."""
        near = dict.fromkeys([*self._grid.touching(region), *self._changes.parts])
        return [now for now in map(self._now, near) if now and now.bounds.touches(region)]

    def _on_its_own_way(self, part: LevelPart) -> Sequence[Cullable]:
        return () if part in self._changes.parts else self._to_draw(part)

    def _to_draw(self, part: LevelPart) -> Sequence[Cullable]:
        if not (now := self._now(part)):
            return ()
        has_stayed = part.in_scene and not part.track and self._entries[part].is_in_first_place
        return (now.renderer.in_first_place if has_stayed else now,)

    def _now(self, part: LevelPart) -> MovedPart | None:
        """None while it does not show. A door leaves the scene at once, but is seen to open."""
        entry, opened = self._entries.get(part), 0.0
        if not part.in_scene:
            is_opening = part in self._mechanisms.opened_doors
            opened = fraction_open(part.opens, self._state) if is_opening else 1
        if not (entry and part.visible and opened < 1):
            return None
        return entry.placed(self._blend, opened, self._look)


class _Entry(Cullable):
    """One part. Its bounds hold every place that it goes to by itself."""

    def __init__(self, part: LevelPart, now: Callable[[LevelPart], Sequence[Cullable]]) -> None:
        super().__init__(travel_of(list(part.surfaces.values())))
        self._part, self._now = part, now
        self._surfaces: Mapping[int, Surface] = {}
        self._renderer: PartRenderer | None = None
        self._made_for: object = None
        self._placed: MovedPart | None = None
        self.is_in_first_place = True

    def parts(self, distance: float) -> Sequence[Cullable]:
        return self._now(self._part)

    def placed(self, blend: float, opened: float, look: Look) -> MovedPart | None:
        part = self._part
        if part.surfaces is not self._surfaces:  # it has been painted
            shows = not all(surface.invisible for surface in part.surfaces.values())
            self._renderer = PartRenderer(part.surfaces, look) if shows else None
            self._surfaces = part.surfaces
        renderer, pose = self._renderer, part.pose._replace(position=part.drawn_at(blend))
        if renderer and (renderer, pose, opened) != self._made_for:
            x, y, z = (scale(axis, pose.size) for axis in pose.axes)
            origin = to_pixels(pose.to_world(part.first_pose.to_own(ZERO)))
            origin = add(origin, along_axes((x, y, z), renderer.door_offset(opened)))
            self._placed = MovedPart(renderer, origin, (x, y, z))
            self._made_for, self.is_in_first_place = (
                (renderer, pose, opened),
                pose == part.first_pose,
            )
        return self._placed if renderer else None


@lru_cache(64)
def occluders_of(part: MovedPart) -> list[tuple[Surface, WallOccluder]]:
    rows = part.renderer.surfaces.values()
    return [(row, occluder_of(row, part.placed(row.rectangle))) for row in rows]


def occluder_of(surface: Surface, rectangle: Rectangle) -> WallOccluder:
    colour, alpha = surface.paint.rgba
    return WallOccluder(rectangle_in_metres(rectangle), alpha * surface.opacity, colour)
