"""A scene's camera: behind a target, or else in the pawn's eyes, or else where it was put."""

from pyengine.api.pawn.follow import FollowCamera
from pyengine.api.pawn.walker import Walker
from pyengine.api.solids import SceneSolids
from pyengine.api.things.thing import Thing
from pyengine.games.game import View
from pyengine.geometry.vector import lerp
from pyengine.scene.camera import Camera
from pyengine.scene.meshes.mesh import MeshInstance


class SceneCamera:
    def __init__(self, solids: SceneSolids) -> None:
        self._solids = solids
        self._placed = Camera((0, -6, 9), 30, 0)
        self._before: Camera | None = None  # where it was placed at the start of this tick
        self._follower: FollowCamera | None = None

    def place(self, camera: Camera, pawn: Walker | None) -> None:
        self._placed = camera
        if not pawn:
            self._follower = None

    def follow(self, target: Thing | Walker | None, behind: float, above: float) -> None:
        if not (self._follower and self._follower.target is target):
            self._follower = None if target is None else FollowCamera(self._solids, target)
        if self._follower:
            self._follower.set_arm(behind, above)

    def begin_tick(self) -> None:
        self._before = self._placed

    def end_tick(self) -> None:
        if self._follower:
            self._follower.step()

    def at(self, view: View, pawn: Walker | None) -> Camera:
        if eye := self._follower or pawn:
            return eye.camera(view)
        before, now = self._before, self._placed
        if view.blend == 1 or not before or (before.rx, before.ry) != (now.rx, now.ry):
            return now
        return now._replace(position=lerp(before.position, now.position, view.blend))

    def pawn_shapes(self, view: View, pawn: Walker | None) -> list[MeshInstance]:
        """The pawn's body, unless the camera looks through its eyes."""
        if not (pawn and self._follower):
            return []
        return pawn.shapes(view, self._follower.camera(view).position)
