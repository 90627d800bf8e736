"""Draws an author's level as the maze does, with the author's meshes among its walls.

    the level ─► cull ─► panels and items in view ─► divs in 3D
                                   │ occluders
    meshes ────────────────────────┴─► cut ─► faces on a flat layer, in front of those divs

Both use the same projection, so a mesh ends exactly at the edge of the wall that hides it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from pyengine.api.drawing.level_part import PartDrawings, occluder_of, occluders_of
from pyengine.api.level_mechanisms import SceneMechanisms
from pyengine.api.level_things import (
    LevelChanges,
    LevelItem,
    LevelPart,
    placed,
    rectangle_in_metres,
)
from pyengine.api.solids import to_metres, to_pixels
from pyengine.api.things.thing import Thing
from pyengine.games.game import View
from pyengine.games.maze.draw import PICKUP_TICKS, hurt_fade
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.vector import ZERO, Vector, add, scale, subtract
from pyengine.level import Level
from pyengine.scene.camera import Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.floors import shadow_slant
from pyengine.scene.meshes.ground_shadows import ground_shadow
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.occlusion import ModelOccluder, Occluder, Occlusion
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.projection import Projection
from pyengine.scene.meshes.shadows import MAX_DROP
from pyengine.scene.paint import Picture
from pyengine.scene.parts import MovedPart
from pyengine.scene.visibility import Cullable
from pyengine.scene.walls.coplanar import MAX_NEIGHBOURS
from pyengine.scene.walls.flat_ground import GROUND
from pyengine.scene.walls.panel import Panel

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

MAX_SHADOWS = 12  # the nearest things get one
SHADOW_DROPS = (
    1.0,
    MAX_DROP,
)  # metres below a thing in which we look for ground, one after the other


class _Shadow(NamedTuple):
    shapes: Sequence[MeshInstance]  # that cast it
    region: Bounds  # px; where ground was looked for
    parts: list[MovedPart]  # those that were there
    mesh: MeshInstance | None


class LevelDrawing:
    def __init__(
        self,
        scene: "Scene",
        whole: Thing,
        level: Level,
        parts: Sequence[LevelPart],
        items: Sequence[LevelItem],
        changes: LevelChanges,
        mechanisms: SceneMechanisms,
    ) -> None:
        self._scene, self._whole, self._changes = scene, whole, changes
        self._mechanisms = mechanisms
        rows = level.map + level.scenery
        # The author may move any part away, so the renderer is given the level without them.
        fixed = tuple(
            s._replace(opacity=0) if s.name or s.move or s.opens else s for s in level.map
        )
        self._renderer = replace(level, map=fixed).renderer()
        self._ground = SpatialGrid(
            (s.rectangle.bounds(), n) for n, s in enumerate(fixed) if not s.invisible
        )
        self._parts = PartDrawings(parts, self._renderer.look, changes, mechanisms)
        self._drawn_as = dict(zip(items, self._renderer.items, strict=True))
        self._item_of = {drawn.name: item for item, drawn in self._drawn_as.items()}
        self._as_in_file = set(self._renderer.items)
        self._occluder = cache(lambda n: occluder_of(rows[n], rows[n].rectangle))
        self._shadows: dict[tuple[int, ...], _Shadow] = {}
        self._state = RenderState(level.start, Window())
        self._visible: list[Cullable] = []
        self.pictures = self._renderer.pictures

    def painter(self, projection: Projection, view: View) -> Painter:
        """Find what a frame shows of the level. Gives the painter for that frame's meshes."""
        camera, zoom = projection.camera, max(1, round(projection.zoom))  # CSS gets whole px
        self._state = RenderState(
            camera._replace(position=to_pixels(camera.position)),
            view.window._replace(zoom=zoom),
            view.detail,
            view.reduced_motion,
            ticks=max(0.0, self._changes.ticks - 1 + view.blend),
            is_taken=self._is_on,
            opened=self._mechanisms.opened,
            bounced=self._mechanisms.bounced,
            fog=self._scene.lighting.fog if self._scene.has_own_sky else None,
        )
        moving = self._parts.to_cull(self._state, view.blend)
        moving += [self._redrawn(it, view.blend) for it in self._changes.changed if _shows(it)]
        visible = self._renderer.cull(self._state, moving) if self._whole.visible else []
        self._visible = [v for v in visible if not (isinstance(v, DrawnItem) and self._has_left(v))]

        painter = PainterAmongWalls(
            self, Projection(camera, view.window, zoom), self._scene.lighting
        )
        painter.paint_in_order(self._ground_shadows(view, painter.projection))
        return painter

    def occlusion(self) -> Occlusion:
        """What hides meshes in this frame."""
        eye = to_metres(self._state.camera.position)
        return Occlusion(eye, list(self._occluders(eye)), list(self._item_occluders(eye)))

    def render(self, meshes: Div, background: str) -> Div:
        """The stage. `meshes` is the flat layer, and `background` is the author's sky."""
        overlay = {"meshes": meshes} | self._pickup_animation()
        overlay |= hurt_fade(self._mechanisms.respawned_at, self._state)
        stage = self._renderer.draw(self._visible, self._state, {}, overlay)
        if not self._scene.has_own_sky:
            return stage
        backdrop = stage.children["backdrop"].children
        without_sky = {name: div for name, div in backdrop.items() if name == GROUND}
        layers = {**stage.children, "backdrop": Div("", {}, without_sky)}
        return Div(stage.classes, stage.style | {"background": background}, layers)

    # Items

    def _is_on(self, drawn: DrawnItem) -> bool:
        item = self._item_of[drawn.name]
        return item in self._mechanisms.pressed or item is self._mechanisms.checkpoint

    def _has_left(self, drawn: DrawnItem) -> bool:
        """For an item in its first place. One that has changed is drawn again, by `_redrawn`."""
        item = self._item_of[drawn.name]
        return drawn in self._as_in_file and (item in self._changes.changed or not _shows(item))

    def _redrawn(self, item: LevelItem, blend: float) -> DrawnItem:
        rectangle, pose = item.surface.rectangle, item.pose._replace(position=item.drawn_at(blend))
        moved = placed(rectangle, to_metres(rectangle.centre), pose)
        if move := item.track:  # the drawing adds this again; a guard needs it, to face its way
            moved = moved._replace(centre=subtract(moved.centre, move.offset(self._state.ticks)))
        surface, before = item.surface._replace(rectangle=moved), self._drawn_as[item]
        if surface != before.surface or before in self._as_in_file:
            self._drawn_as[item] = DrawnItem(before.style, before.number, surface)
        return self._drawn_as[item]

    def _pickup_animation(self) -> Divs:
        state, taken = self._state, self._changes.taken
        if not taken or state.reduced_motion or state.ticks - taken[1] > PICKUP_TICKS:
            return {}
        return self._drawn_as[taken[0]].pickup_animation(state.detail)

    def _item_occluders(self, eye: Vector) -> Iterator[ModelOccluder]:
        for item in self._visible:
            if isinstance(item, DrawnItem) and item.surface.opacity > 0.5:
                centre, *_, width, height = rectangle_in_metres(item.surface.at(self._state.ticks))
                yield ModelOccluder(eye, centre, max(width, height), partial(self._corners, item))

    def _corners(self, item: DrawnItem) -> list[list[Vector]]:
        return [list(map(to_metres, part)) for part in item.convex_parts(self._state)]

    # Walls and floors

    def _occluders(self, eye: Vector) -> Iterator[Occluder]:
        """Only the rectangles in view: whatever a hidden one hides is hidden already."""
        numbers = dict.fromkeys(it.number for it in self._visible if isinstance(it, Panel))
        yield from map(self._occluder, numbers)
        for part in self._visible:
            if isinstance(part, MovedPart):
                for row, occluder in occluders_of(part):
                    if row.side in (0, occluder.rectangle.side_of(eye)):
                        yield occluder

    def _ground_shadows(self, view: View, projection: Projection) -> list[MeshInstance]:
        """A group has one shadow. That of a thing at rest is kept from the last frame."""
        groups: dict[Thing | None, list[MeshInstance]] = {None: self._scene.pawn_shapes(view)}
        for thing in self._scene.things:
            if thing.visible:
                groups.setdefault(thing.whole, []).append(thing.shape(view.blend))
        casters = [
            shapes
            for shapes in groups.values()
            if any(projection.in_frustum(s.position, s.mesh.radius * s.size + 3) for s in shapes)
        ]
        casters.sort(key=lambda shapes: dist(shapes[0].position, projection.eye))
        before, self._shadows = self._shadows, {}
        for shapes in casters[:MAX_SHADOWS] if self._whole.visible else ():
            key = tuple(map(id, shapes))  # the shapes are kept too, so no others get their ids
            kept = before.get(key)
            is_right = kept and kept.parts == self._parts.touching(kept.region)
            self._shadows[key] = kept if kept and is_right else self._ground_shadow(shapes)
        return [shadow.mesh for shadow in self._shadows.values() if shadow.mesh]

    def _ground_shadow(self, shapes: Sequence[MeshInstance]) -> _Shadow:
        slant = shadow_slant(self._scene.lighting.to_sun)
        around = [c for s in shapes for c in Bounds.cube(s.position, s.mesh.radius * s.size)]
        low, high = Bounds.around(around)
        sideways = scale((slant[0], 0, slant[1]), high[1] - low[1]) if slant else ZERO
        for drop in SHADOW_DROPS:
            corners = [low, high, add(low, sideways), add(add(high, sideways), (0, drop, 0))]
            region = Bounds.around(map(to_pixels, corners))
            parts = self._parts.touching(region)
            ground = list(map(self._occluder, self._ground.touching(region, MAX_NEIGHBOURS)))
            ground += [occluder for part in parts for _, occluder in occluders_of(part)]
            if mesh := ground_shadow(shapes, ground, slant) if slant else None:
                break
        return _Shadow(shapes, region, parts, mesh)


class PainterAmongWalls(Painter):
    """Paints only what the level does not hide, and renders the level behind that."""

    def __init__(self, level: LevelDrawing, projection: Projection, lighting: Lighting) -> None:
        super().__init__(projection, lighting)
        self._level = level
        self.occlusion = cache(level.occlusion)  # not needed in a frame with no mesh in view

    @property
    def pictures(self) -> list[Picture]:
        return [*super().pictures, *self._level.pictures]

    def paint_in_order(self, instances: Iterable[MeshInstance]) -> None:
        parts = (self.occlusion().visible_part(each) for each in self._in_window(instances))
        super().paint_in_order([part for part in parts if part])

    def render(self, background: str, backdrop: Divs, overlay: Divs) -> Div:
        flat = super().render(background, backdrop, overlay).children["world"]
        return self._level.render(flat, background)


def _shows(item: LevelItem) -> bool:
    return item.in_scene and item.visible and not item.surface.invisible
