"""A group: several things that move, turn and hide as one."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pyengine.api.things.queries import Collider
from pyengine.api.things.thing import Pose, Thing
from pyengine.geometry import vector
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
