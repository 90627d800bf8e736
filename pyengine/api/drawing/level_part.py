"""Draws a named part of a level, such as a door or a lift, wherever the author has moved it.

In its first place, its panels are drawn with all the others. Anywhere else it is still drawn in
its first place, but for an eye that has moved the opposite way. One more transform then takes
those divs to where the part is now. So its pattern and its pictures move with it.
"""

from collections.abc import Mapping, Sequence

from pyengine.api.level_things import LevelPart, rectangle_in_metres
from pyengine.api.solids import to_metres, to_pixels
from pyengine.api.things.thing import Pose
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import ZERO, Vector, scale, subtract
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Divs, matrix3d
from pyengine.scene.items import RenderState
from pyengine.scene.meshes.occlusion import WallOccluder
from pyengine.scene.paint import Surface
from pyengine.scene.renderer import DefaultLook
from pyengine.scene.visibility import BoundingGroup, Cullable, visible_things
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.panel_renderer import PanelRenderer

STRAIGHT_DOWN = 90  # degrees; a camera that looks this way has every bearing in view


class PartDrawing(Cullable):
    def __init__(self, part: LevelPart, look: DefaultLook) -> None:
        super().__init__(Bounds.cube(ZERO, 0))
        self._part, self._look = part, look
        self._surfaces: Mapping[int, Surface] = {}
        self._panels = Cullable(self.bounds)
        self._renderer: PanelRenderer | None = None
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
            smallest = self._look.smallest_panel
            self._panels = BoundingGroup([Panel(s, n, smallest) for n, s in shown.items()])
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
        return (self._panels,) if self.pose == self._part.first_pose else ()

    def divs(self, state: RenderState) -> Divs:
        """For one that has moved."""
        pose, first = self.pose or self._part.pose, self._part.first_pose
        eye = first.to_world(pose.to_own(to_metres(state.camera.position)))
        camera = Camera(to_pixels(eye), STRAIGHT_DOWN, 0)
        in_view = visible_things(self._panels, camera, state.window, self._look.view_distance)
        panels = [panel for panel in in_view if isinstance(panel, Panel)]
        self._renderer = self._renderer or PanelRenderer(self._look.layers)
        divs = self._renderer.divs(panels, camera.position, state.window, state.detail)

        x, y, z = (scale(axis, pose.size) for axis in pose.axes)
        move = matrix3d(x, y, z, to_pixels(pose.to_world(first.to_own(ZERO))))
        return {
            name: div._replace(style=div.style | {"transform": f"{move} {div.style['transform']}"})
            for name, div in divs.items()
        }


def placed(rectangle: Rectangle, pivot: Vector, pose: Pose) -> Rectangle:
    """A rectangle of the level, in px, once the point `pivot` has been given a pose, in metres."""
    centre = pose.to_world(subtract(to_metres(rectangle.centre), pivot))
    across, down, normal = (along_axes(pose.axes, axis) for axis in rectangle[1:4])
    width, height = rectangle.width * pose.size, rectangle.height * pose.size
    return Rectangle(to_pixels(centre), across, down, normal, width, height)


def occluder_of(surface: Surface, rectangle: Rectangle) -> WallOccluder:
    colour, alpha = surface.paint.rgba
    return WallOccluder(rectangle_in_metres(rectangle), alpha * surface.opacity, colour)
