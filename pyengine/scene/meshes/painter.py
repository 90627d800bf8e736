"""Paints shapes as flat faces, one over another, for web/js/faces.js to turn into divs."""

from array import array
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_

from pyengine.geometry.polygon import Point, clip, cut
from pyengine.geometry.vector import Vector, scale, subtract
from pyengine.scene.divs import Div, Divs, stage
from pyengine.scene.meshes.depth import back_to_front
from pyengine.scene.meshes.lens import Lens
from pyengine.scene.meshes.lighting import Lighting, packed
from pyengine.scene.meshes.mesh import Colour, Face, Shape
from pyengine.scene.meshes.particles import Speck

CLEAR = 0.5  # a shape that comes nearer to the eye than this may need clipping
LARGE = 0.6  # a shape whose radius x the fog's density is more than this is fogged face by face


class Painter:
    """Each face is eight numbers: three corners in px, its colour, and its opacity.

    It is a triangle, or with a negative opacity the parallelogram that the corners begin.
    """

    def __init__(self, lens: Lens, lighting: Lighting) -> None:
        self.lens = lens
        self.lighting = lighting
        self.numbers: list[float] = []

    def paint(self, shapes: Iterable[Shape]) -> None:
        """Paint these over all that is there already, the nearer ones over the further."""
        self.paint_in_order(self.in_order(shapes))

    def in_order(self, shapes: Iterable[Shape]) -> list[Shape]:
        """Those that may show, furthest first."""
        return back_to_front(self._in_window(shapes), self.lens)

    def paint_in_order(self, shapes: Iterable[Shape]) -> None:
        """The same, but quicker, for shapes that come furthest first."""
        for shape in self._in_window(shapes):
            self._paint_shape(shape)

    def paint_flat(self, corners: Sequence[Vector], colour: Colour, opacity: float) -> None:
        """One convex outline, such as a shadow, unlit and seen from either side."""
        seen = [self.lens.see(corner) for corner in corners]
        self._paint_clipped(seen, packed(colour), opacity)

    def paint_specks(self, specks: Iterable[Speck], colour: Colour) -> None:
        """Little squares that face the eye."""
        number, lens = packed(colour), self.lens
        for position, size, opacity in specks:
            x, y, depth = lens.see(position)
            if depth > lens.near:
                left, top = lens.project((x - size / 2, y - size / 2, depth))
                right, bottom = lens.project((x + size / 2, y + size / 2, depth))
                self.numbers += (left, top, right, top, left, bottom, number, -opacity)

    def film(self, sky: str, backdrop: Divs, overlay: Divs) -> Div:
        """The stage, with all that has been painted."""
        world = Div("flat", {}, faces=array("f", self.numbers).tobytes())
        return stage({"background": sky}, backdrop, world, overlay)

    def _in_window(self, shapes: Iterable[Shape]) -> list[Shape]:
        return [s for s in shapes if self.lens.may_show(s.position, s.mesh.radius * s.size)]

    def _paint_shape(self, shape: Shape) -> None:
        """This runs for every face in every frame, so its arithmetic is written out in full."""
        mesh, lens, opacity, out = shape.mesh, self.lens, shape.opacity, self.numbers
        # Rather than turn every normal into the world, turn the eye into the mesh's own space.
        ex, ey, ez = scale(shape.to_own(subtract(lens.eye, shape.position)), 1 / shape.size)
        faces = [
            face
            for face in mesh.back_to_front((ex, ey, ez))
            if (normal := face[0])[0] * ex + normal[1] * ey + normal[2] * ez > face[1]
        ]
        middle, radius = lens.see(shape.position), mesh.radius * shape.size
        too_near = not lens.flat and middle[2] - radius < CLEAR
        if too_near or radius * self.lighting.fog_density > LARGE:
            self._paint_with_care(shape, faces)
            return

        screen = lens.project_all(shape)
        colours = self.lighting.shade(shape, faces, [middle[2]] * len(faces))
        for (_, _, corners, _, parallelogram), colour in zip(faces, colours, strict=True):
            if len(corners) == 3:
                a, b, c = corners
                out += (*screen[a], *screen[b], *screen[c], colour, opacity)
            elif lens.flat and parallelogram:
                a, b, _, d = corners
                out += (*screen[a], *screen[b], *screen[d], colour, -opacity)
            else:
                self._paint_fan([screen[n] for n in corners], colour, opacity)

    def _paint_with_care(self, shape: Shape, faces: list[Face]) -> None:
        """For a shape that may reach behind the eye, or is so large that its fog varies."""
        lens = self.lens
        seen = lens.see_all(shape)
        sides = [lens.sides_passed(point) for point in seen]
        # A face whose corners have all passed the same side of the view cannot show.
        faces = [face for face in faces if not reduce(and_, [sides[n] for n in face.corners])]
        outlines = [[seen[n] for n in face.corners] for face in faces]
        depths = [sum([z for _, _, z in outline]) / len(outline) for outline in outlines]
        if shape.mesh.radius * shape.size * self.lighting.fog_density <= LARGE:
            depths = [lens.see(shape.position)[2]] * len(faces)
        for outline, colour in zip(
            outlines, self.lighting.shade(shape, faces, depths), strict=True
        ):
            self._paint_clipped(outline, colour, shape.opacity)

    def _paint_clipped(self, seen: list[Vector], colour: int, opacity: float) -> None:
        """What lies behind the eye has no place on the screen. Cut it off, then trim the rest."""
        lens = self.lens
        if seen and min([z for _, _, z in seen]) < lens.near:
            seen = cut(seen, 2, lens.near, keep=1)
        corners = [lens.project(point) for point in seen]
        x, y = lens.window.width / 2 + 8, lens.window.height / 2 + 8
        if any(abs(px) > 3 * x or abs(py) > 3 * y for px, py in corners):
            corners = clip(corners, -x, -y, x, y)
        self._paint_fan(corners, colour, opacity)

    def _paint_fan(self, corners: list[Point], colour: int, opacity: float) -> None:
        for n in range(2, len(corners)):
            self.numbers += (*corners[0], *corners[n - 1], *corners[n], colour, opacity)
