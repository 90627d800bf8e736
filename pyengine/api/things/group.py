"""A group: several things that move, turn and hide as one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from pyengine.api.things.mesh_thing import MeshThing
from pyengine.api.things.queries import Collider
from pyengine.api.things.thing import Pose, Thing, check_thing
from pyengine.errors import InputError
from pyengine.geometry import vector
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import bearing, shortest_turn
from pyengine.scene.colour import Colour

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

TURN_SPEED = 4  # degrees a tick, in a chase


class Group(Thing):
    """Scene.group makes one. Its parts move, turn and hide together."""

    def __init__(self, scene: "Scene", parts: Sequence[Thing], at: Sequence[float]) -> None:
        super().__init__(scene, at)
        self._parts = list(parts)
        for part in parts:
            part._pose_in_group = part.pose._replace(position=self._pose.to_own(part.position))
            part._group = self
        self._colour = parts[0].colour

    @staticmethod
    def of(scene: "Scene", things: Sequence[Thing], at: Sequence[float] | None) -> "Group":
        """From what an author gave, which may also be one list of things."""
        if len(things) == 1 and isinstance(things[0], Iterable):
            things = tuple(things[0])
        parts = list(dict.fromkeys(map(check_thing, things)))
        if not parts:
            raise InputError("a group needs parts. Write: scene.group(body, head)")
        if any(part.group or not part.in_scene for part in parts):
            raise InputError("a part of this group is in another group, or has been removed.")
        if any(isinstance(part, MeshThing) and part.is_loose for part in parts):
            raise InputError("a thing with a mass moves by itself, so it cannot be in a group.")
        if at is None:
            shapes = [corner for part in parts for c in part.colliders() for corner in c.bounds]
            at = vector.lerp(*Bounds.around(shapes or [part.position for part in parts]), 0.5)
        return Group(scene, parts, at)

    @property
    def parts(self) -> list[Thing]:
        return [part for part in self._parts if part.in_scene]

    @property
    def solid(self) -> bool:
        return any(getattr(part, "solid", False) for part in self.parts)

    @solid.setter
    def solid(self, solid: bool) -> None:
        for part in self._parts:
            if hasattr(part, "solid"):
                part.solid = solid

    def with_parts(self) -> Iterator[Thing]:
        yield self
        for part in self.parts:
            yield from part.with_parts()

    def colliders(self) -> Sequence[Collider]:
        return [collider for part in self._parts for collider in part.colliders()]

    def walk_by(self, move: vector.Vector) -> None:
        """A group also turns, so that its front goes first."""
        super().walk_by(move)
        if move[0] or move[2]:
            turn = shortest_turn(bearing(move) - self.angles.y)
            self.turn(ry=max(-TURN_SPEED, min(turn, TURN_SPEED)))

    def _paint(self, colour: Colour) -> None:
        super()._paint(colour)
        for part in self._parts:
            part._paint(colour)

    def _set_pose(self, pose: Pose) -> None:
        super()._set_pose(pose)
        for part in self._parts:
            part._set_own_pose(part._pose_in_group)
