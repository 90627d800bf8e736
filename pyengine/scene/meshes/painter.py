"""Paints shapes as flat faces, one over another, for web/js/faces.js to turn into divs."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from pyengine.geometry.polygon import Point, clip, cut
from pyengine.geometry.vector import Vector, scale, subtract
from pyengine.scene.divs import Div, Divs, stage
from pyengine.scene.meshes.depth import back_to_front
from pyengine.scene.meshes.lens import Lens
from pyengine.scene.meshes.lighting import Lighting, packed
from pyengine.scene.meshes.mesh import Colour, Shape
from pyengine.scene.meshes.particles import Speck

WIDE = 4.0  # a point this many times further aside than ahead is far out of the window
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
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = (
            scale(lens.turn(a), shape.size) for a in shape.axes
        )
        ox, oy, oz = lens.see(shape.position)
        seen = [
            (
                ox + x * ax + y * bx + z * cx,
                oy + x * ay + y * by + z * cy,
                oz + x * az + y * bz + z * cz,
            )
            for x, y, z in mesh.points
        ]
        zoom, near, flat = lens.zoom, lens.near, lens.flat
        # A point behind the eye, or far out of the window, has no place: its faces are clipped.
        screen: list[Any]
        if flat:
            screen = [(x * zoom, y * zoom) for x, y, _ in seen]
        else:
            screen = [
                (x * zoom / z, y * zoom / z) if z > near and abs(x) + abs(y) < WIDE * z else None
                for x, y, z in seen
            ]
        some_lost = None in screen

        faces = [
            face
            for face in mesh.back_to_front((ex, ey, ez))
            if face[0][0] * ex + face[0][1] * ey + face[0][2] * ez > face[1]  # it faces the eye
        ]
        depths = [oz] * len(faces)
        if mesh.radius * shape.size * self.lighting.fog_density > LARGE:
            depths = [sum(seen[n][2] for n in face.corners) / len(face.corners) for face in faces]

        colours = self.lighting.shade(shape, faces, depths)
        for (_, _, corners, _, parallelogram), colour in zip(faces, colours, strict=True):
            finish = (colour, opacity)
            if some_lost and not all(screen[n] for n in corners):
                if any(seen[n][2] > near for n in corners):
                    self._paint_clipped([seen[n] for n in corners], *finish)
            elif len(corners) == 3:
                a, b, c = corners
                out += screen[a] + screen[b] + screen[c] + finish
            elif flat and parallelogram:
                a, b, _, d = corners
                out += screen[a] + screen[b] + screen[d] + (colour, -opacity)
            elif len(corners) == 4:
                a, b, c, d = corners
                out += screen[a] + screen[b] + screen[c] + finish
                out += screen[a] + screen[c] + screen[d] + finish
            else:
                self._paint_fan([screen[n] for n in corners], *finish)

    def _paint_clipped(self, seen: list[Vector], colour: int, opacity: float) -> None:
        """What lies behind the eye has no place on the screen. Cut it off, then trim the rest."""
        lens = self.lens
        if min(depth for _, _, depth in seen) < lens.near:
            seen = cut(seen, 2, lens.near, keep=1)
        corners = [lens.project(point) for point in seen]
        x, y = lens.window.width / 2 + 8, lens.window.height / 2 + 8
        self._paint_fan(clip(corners, -x, -y, x, y), colour, opacity)

    def _paint_fan(self, corners: list[Point], colour: int, opacity: float) -> None:
        for n in range(2, len(corners)):
            self.numbers += (*corners[0], *corners[n - 1], *corners[n], colour, opacity)
