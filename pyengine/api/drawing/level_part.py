"""Follows a named part of a level, such as a door or a lift, wherever the author has moved it.

scene/parts.py draws it there.
"""

from collections.abc import Mapping, Sequence

from pyengine.api.level_things import LevelPart, placed, rectangle_in_metres
from pyengine.api.solids import to_pixels
from pyengine.api.things.thing import Pose
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import ZERO, scale
from pyengine.scene.meshes.occlusion import WallOccluder
from pyengine.scene.paint import Surface
from pyengine.scene.parts import MovedPart, PartRenderer
from pyengine.scene.renderer import Look
from pyengine.scene.visibility import Cullable


class PartDrawing(Cullable):
    def __init__(self, part: LevelPart, look: Look) -> None:
        super().__init__(Bounds.cube(ZERO, 0))
        self._part, self._look = part, look
        self._surfaces: Mapping[int, Surface] = {}
        self._renderer: PartRenderer | None = None
        self.pose: Pose | None = None  # None while it does not show
        self.occluders: dict[int, WallOccluder] = {}  # where its rectangles are now, by number

    def update(self, blend: float) -> bool:
        """Before each frame. Gives whether it has changed."""
        part = self._part
        shows = part.in_scene and part.visible
        pose = part.pose._replace(position=part.drawn_at(blend)) if shows else None
        if pose == self.pose and part.surfaces is self._surfaces:
            return False
        shown = {n: surface for n, surface in part.surfaces.items() if not surface.invisible}
        if shown and part.surfaces is not self._surfaces:
            self._renderer = PartRenderer(shown, self._look)
        self._surfaces, self.pose = part.surfaces, pose
        self.occluders = {}
        if pose and shown:
            self.occluders = {
                n: occluder_of(surface, placed(surface.rectangle, part.first_pose.position, pose))
                for n, surface in shown.items()
            }
            corners = (corner for each in self.occluders.values() for corner in each.outline)
            super().__init__(Bounds.around(to_pixels(c) for c in corners))
        return True

    def parts(self, distance: float) -> Sequence[Cullable]:
        renderer, pose, first = self._renderer, self.pose, self._part.first_pose
        if not (renderer and pose):
            return ()
        if pose == first:
            return (renderer.in_first_place,)
        x, y, z = (scale(axis, pose.size) for axis in pose.axes)
        origin = to_pixels(pose.to_world(first.to_own(ZERO)))
        return (MovedPart(renderer, self.bounds, origin, (x, y, z)),)


def occluder_of(surface: Surface, rectangle: Rectangle) -> WallOccluder:
    colour, alpha = surface.paint.rgba
    return WallOccluder(rectangle_in_metres(rectangle), alpha * surface.opacity, colour)
