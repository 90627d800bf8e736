"""What a level gives an author: items such as coins, and named parts such as a door.

Items and parts have meshes, so that they can be touched, hit by rays and bumped into like any
other thing. But those meshes are not drawn: drawing/level.py draws them as the maze does.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from pyengine.api.solids import PIXELS_PER_METRE, to_metres, to_pixels
from pyengine.api.things.group import Group
from pyengine.api.things.mesh_thing import THINNEST, BodyShape, MeshThing
from pyengine.api.things.queries import Collider
from pyengine.api.things.thing import Pose, Thing
from pyengine.geometry import vector
from pyengine.geometry.grid import Bounds
from pyengine.geometry.motion import Motion
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes, angles_of
from pyengine.geometry.vector import add, distance, lerp, subtract
from pyengine.level.item_kinds import ItemKind, ItemRole
from pyengine.scene.colour import Colour, css
from pyengine.scene.meshes.primitives import ball, box
from pyengine.scene.paint import Paint, Surface

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

ITEM_RADIUS = 0.4  # of an item's height: the size of a coin's model

_ball, _box = lru_cache(64)(ball), lru_cache(256)(box)  # most items and rectangles are alike


class LevelChanges:
    """What has happened in a level, so that drawing and physics need not look at all of it."""

    def __init__(self, scene: "Scene") -> None:
        self._scene, self._began = scene, scene.ticks
        self.changed: dict[LevelItem, None] = {}  # the items that the author has moved or painted
        self.parts: dict[LevelPart, None] = {}  # and the parts
        self.picked_up: list[LevelItem] = []  # in this tick
        self.taken: tuple[LevelItem, int] | None = None  # the latest, and the scene's tick of that

    @property
    def ticks(self) -> int:
        """The level's own time. It starts with the level, so a second level plays like a first."""
        return self._scene.ticks - self._began


class Tracked(Thing, ABC):
    """A thing that may have a `move` in its level. If the author moves it, its track goes along.

    Its `pose` is always right. Its solid shapes follow only when `catch_up` is called.
    """

    _track: Motion | None = None
    _is_catching_up = False

    def follow_track(self, track: Motion | None, changes: LevelChanges) -> None:
        self._track, self._changes, self._home = track, changes, self._pose.position

    @property
    def track(self) -> Motion | None:
        return self._track

    @property
    def pose(self) -> Pose:
        return self._pose._replace(position=self.drawn_at(1)) if self._track else super().pose

    def drawn_at(self, blend: float) -> vector.Vector:
        if not self._track:
            return super().drawn_at(blend)
        tick = max(0.0, self._changes.ticks - 1 + blend)
        return add(self._home, to_metres(self._track.offset(tick)))

    def catch_up(self) -> None:
        if self._track and self._in_scene:
            self._is_catching_up = True
            self.position = self.drawn_at(1)
            self._is_catching_up = False

    def colliders(self) -> Sequence[Collider]:
        self.catch_up()
        return super().colliders()

    def _set_pose(self, pose: Pose) -> None:
        if not self._is_catching_up:
            if self._track:
                self._home = add(self._home, subtract(pose.position, self.drawn_at(1)))
            self._note_change()
        super()._set_pose(pose)

    @abstractmethod
    def travel(self) -> Bounds:
        """The box, in px, that holds it wherever its level's file says that it goes."""

    @abstractmethod
    def _note_change(self) -> None: ...


class ItemList(list["LevelItem"]):
    """The coins or keys that are left. A loop goes over a copy, so it may remove some."""

    def __iter__(self) -> Iterator["LevelItem"]:
        return iter(self[:])

    def remove(self, item: "LevelItem", /) -> None:
        """The same as `scene.remove`. It does no harm to do both."""
        if item in self:
            super().remove(item)
            item.leave_scene()


class LevelItem(Tracked, MeshThing):
    """A coin, a key, a guard or any other item."""

    def __init__(
        self,
        scene: "Scene",
        kind: ItemKind,
        surface: Surface,
        left: ItemList,
        changes: LevelChanges,
    ) -> None:
        rectangle = rectangle_in_metres(surface.rectangle)
        mesh = _ball(ITEM_RADIUS * rectangle.height, surface.paint.rgba[0], 0)
        super().__init__(scene, mesh, rectangle.centre)
        self._kind, self._surface, self._left = kind, surface, left
        self.follow_track(surface.move, changes)
        self.name = surface.name
        left.append(self)

    def __repr__(self) -> str:
        return f"<{self._kind.name} at {round(self.position, 2)}>"

    # The rest is for the engine.

    @property
    def surface(self) -> Surface:
        """As it is in the level's file, but in any colour that it has been given."""
        return self._surface

    @property
    def role(self) -> ItemRole:
        return self._kind.role

    def travel(self) -> Bounds:
        return self._surface.reach_bounds()

    @property
    def reach(self) -> float:
        return self._surface.rectangle.height / PIXELS_PER_METRE * self.pose.size

    def is_reached_from(self, position: vector.Vector) -> bool:
        """As in the maze, the pawn's middle must come nearer than the item's height."""
        return self.in_scene and distance(self.pose.position, position) < self.reach

    def leave_scene(self) -> None:
        if self.in_scene:
            pawn = self._scene.walker
            if pawn and self._kind.is_pickup and self.is_reached_from(pawn.position):
                self._changes.picked_up.append(self)
                self._changes.taken = (self, self._scene.ticks)
            super().leave_scene()
            self._left.remove(self)

    def _paint(self, colour: Colour) -> None:
        super()._paint(colour)
        self._surface = self._surface._replace(paint=Paint.parse(css(colour)))
        self._note_change()

    def _note_change(self) -> None:
        self._changes.changed[self] = None


class LevelPart(Tracked, Group):
    """Rows that have one name, one `move` and one `opens`. Each rectangle is a thin, solid box.

    If more than that has one name, such as a door and its key, a part holds them all as `members`.
    """

    def __init__(
        self,
        scene: "Scene",
        name: str,
        surfaces: Mapping[int, Surface],
        members: Sequence["LevelPart | LevelItem"],
        changes: LevelChanges,
    ) -> None:
        """`surfaces` are by their numbers in the level's map."""
        self._members = members
        parts = [*(_thin_box(scene, surface) for surface in surfaces.values()), *members]
        self._first_bounds: Bounds = Bounds.around(
            corner
            for part in parts
            for corner in (part._first_bounds if isinstance(part, LevelPart) else part.bounds)
        )
        super().__init__(scene, parts, lerp(*self._first_bounds, 0.5))
        self._surfaces, self._first_pose = surfaces, self.pose
        self.name = name
        first = next(iter(surfaces.values()), None)
        self._opens = first.opens if first else ""
        self.follow_track(first.move if first else None, changes)

    def __repr__(self) -> str:
        return f"<{self.name or 'part'} at {round(self.position, 2)}>"

    # The rest is for the engine.

    @property
    def surfaces(self) -> Mapping[int, Surface]:
        """As they are in the level's file, but in any colour that it has been given."""
        return self._surfaces

    @property
    def first_pose(self) -> Pose:
        return self._first_pose

    @property
    def opens(self) -> str:
        return self._opens

    def travel(self) -> Bounds:
        return Bounds.around(corner for row in self._surfaces.values() for corner in row.travel())

    def enter_scene(self) -> None:
        super().enter_scene()
        for part in self._parts:
            if not part.in_scene:
                part.enter_scene()

    def _paint(self, colour: Colour) -> None:
        super()._paint(colour)
        paint = Paint.parse(css(colour))
        if any(surface.paint != paint for surface in self._surfaces.values()):
            self._surfaces = {n: s._replace(paint=paint) for n, s in self._surfaces.items()}

    def _set_own_pose(self, pose: Pose) -> None:
        for member in self._members:  # they keep their places in it, so those must be up to date
            member.catch_up()
        super()._set_own_pose(pose)

    def _note_change(self) -> None:
        self._changes.parts[self] = None


def _thin_box(scene: "Scene", surface: Surface) -> MeshThing:
    centre, across, down, normal, width, height = rectangle_in_metres(surface.rectangle)
    size, angles = (width, height, THINNEST), angles_of((across, down, normal))
    thing = MeshThing(scene, _box(size, surface.paint.rgba[0]), centre, angles, BodyShape(size))
    thing.visible = not surface.invisible
    return thing


def rectangle_in_metres(rectangle: Rectangle) -> Rectangle:
    width, height = rectangle.width / PIXELS_PER_METRE, rectangle.height / PIXELS_PER_METRE
    return Rectangle(to_metres(rectangle.centre), *rectangle[1:4], width, height)


def placed(rectangle: Rectangle, pivot: vector.Vector, pose: Pose) -> Rectangle:
    """A rectangle of the level, in px, once the point `pivot` has been given a pose, in metres."""
    centre = pose.to_world(subtract(to_metres(rectangle.centre), pivot))
    across, down, normal = (along_axes(pose.axes, axis) for axis in rectangle[1:4])
    width, height = rectangle.width * pose.size, rectangle.height * pose.size
    return Rectangle(to_pixels(centre), across, down, normal, width, height)
