"""What a level gives an author: items such as coins, and named parts such as a door.

Items and parts have meshes, so that they can be touched, hit by rays and bumped into like any
other thing. But those meshes are not drawn: drawing/level.py draws them as the maze does.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from pyengine.api.solids import PIXELS_PER_METRE, to_metres
from pyengine.api.things.group import Group
from pyengine.api.things.mesh_thing import THINNEST, BodyShape, MeshThing
from pyengine.api.things.thing import Pose, Thing
from pyengine.geometry import vector
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import angles_of
from pyengine.geometry.vector import distance, lerp
from pyengine.level.item_kinds import ItemKind
from pyengine.scene.colour import Colour, css
from pyengine.scene.meshes.primitives import ball, box
from pyengine.scene.paint import Paint, Surface

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

ITEM_RADIUS = 0.4  # of an item's height: the size of a coin's model

_ball, _box = lru_cache(64)(ball), lru_cache(256)(box)  # most items and rectangles are alike


class ItemChanges:
    """What has happened to a level's items, so that drawing need not look at them all."""

    def __init__(self) -> None:
        self.changed: dict[LevelItem, None] = {}  # those that have been moved or painted
        self.taken: tuple[LevelItem, int] | None = None  # the latest, and the tick of that


class ItemList(list["LevelItem"]):
    """The coins or keys that are left. A loop goes over a copy, so it may remove some."""

    def __iter__(self) -> Iterator["LevelItem"]:
        return iter(self[:])

    def remove(self, item: "LevelItem", /) -> None:
        """The same as `scene.remove`. It does no harm to do both."""
        if item in self:
            super().remove(item)
            item.leave_scene()


class LevelItem(MeshThing):
    """A coin, a key or the finish."""

    def __init__(
        self, scene: "Scene", kind: ItemKind, surface: Surface, left: ItemList, changes: ItemChanges
    ) -> None:
        rectangle = rectangle_in_metres(surface.rectangle)
        mesh = _ball(ITEM_RADIUS * rectangle.height, surface.paint.rgba[0], 0)
        super().__init__(scene, mesh, rectangle.centre)
        self._kind, self._surface, self._left, self._changes = kind, surface, left, changes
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
    def reach(self) -> float:
        return self._surface.rectangle.height / PIXELS_PER_METRE * self.pose.size

    def is_reached_from(self, position: vector.Vector) -> bool:
        """As in the maze, the pawn's middle must come nearer than the item's height."""
        return self.in_scene and distance(self.pose.position, position) < self.reach

    def leave_scene(self) -> None:
        if self.in_scene:
            pawn = self._scene.walker
            if pawn and self.is_reached_from(pawn.position):
                self._changes.taken = (self, self._scene.ticks)
            super().leave_scene()
            self._left.remove(self)

    def _paint(self, colour: Colour) -> None:
        super()._paint(colour)
        self._surface = self._surface._replace(paint=Paint.parse(css(colour)))
        self._changes.changed[self] = None

    def _set_pose(self, pose: Pose) -> None:
        super()._set_pose(pose)
        self._changes.changed[self] = None


class LevelPart(Group):
    """The rows of one name. Each rectangle is a thin, solid box."""

    def __init__(
        self, scene: "Scene", name: str, surfaces: Mapping[int, Surface], items: Sequence[Thing]
    ) -> None:
        """`surfaces` are by their numbers in the level's map."""
        parts = [*(_thin_box(scene, surface) for surface in surfaces.values()), *items]
        corners = [c for part in parts if isinstance(part, MeshThing) for c in part.bounds]
        super().__init__(scene, parts, lerp(*Bounds.around(corners), 0.5))
        self._surfaces, self._first_pose = surfaces, self.pose
        self.name = name

    def __repr__(self) -> str:
        return f"<{self.name} at {round(self.position, 2)}>"

    # The rest is for the engine.

    @property
    def surfaces(self) -> Mapping[int, Surface]:
        """As they are in the level's file, but in any colour that it has been given."""
        return self._surfaces

    @property
    def first_pose(self) -> Pose:
        return self._first_pose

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


def _thin_box(scene: "Scene", surface: Surface) -> MeshThing:
    centre, across, down, normal, width, height = rectangle_in_metres(surface.rectangle)
    size, angles = (width, height, THINNEST), angles_of((across, down, normal))
    thing = MeshThing(scene, _box(size, surface.paint.rgba[0]), centre, angles, BodyShape(size))
    thing.visible = not surface.invisible
    return thing


def rectangle_in_metres(rectangle: Rectangle) -> Rectangle:
    width, height = rectangle.width / PIXELS_PER_METRE, rectangle.height / PIXELS_PER_METRE
    return Rectangle(to_metres(rectangle.centre), *rectangle[1:4], width, height)
