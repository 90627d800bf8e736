"""Paints shapes as flat faces, one over another, for web/js/faces.js to turn into divs."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pyengine.geometry.polygon import Point, clip, cut
from pyengine.geometry.vector import Vector, dot, scale, subtract
from pyengine.scene.divs import Div, Divs, stage
from pyengine.scene.meshes.depth import back_to_front
from pyengine.scene.meshes.lens import Lens
from pyengine.scene.meshes.lighting import UP, Lighting
from pyengine.scene.meshes.mesh import Colour, Mesh, Shape

FOG_STEPS = 128  # shades of fog, and
LIGHT_STEPS = (
    40  # of each part of a light's direction: fine enough not to see, coarse enough to keep
)
LARGE = 0.15  # a shape whose radius x the fog's density is more than this is fogged face by face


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
        self.paint_in_order(back_to_front(self._in_window(shapes), self.lens))

    def paint_in_order(self, shapes: Iterable[Shape]) -> None:
        """The same, but quicker, for shapes that come furthest first."""
        for shape in self._in_window(shapes):
            self._paint_shape(shape)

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
        eye = ex, ey, ez = scale(_own(subtract(lens.eye, shape.position), shape), 1 / shape.size)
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
        colours = self._colours(shape, seen, oz)
        zoom, near, flat, faces = lens.zoom, lens.near, lens.flat, mesh.faces
        too_near = oz - mesh.radius * shape.size < near
        screen: list[Point] = []
        if flat:
            screen = [(x * zoom, y * zoom) for x, y, _ in seen]
        elif not too_near:
            screen = [(x * zoom / z, y * zoom / z) for x, y, z in seen]

        for number in mesh.back_to_front(eye):
            (nx, ny, nz), offset, corners, _, parallelogram = faces[number]
            if nx * ex + ny * ey + nz * ez <= offset:
                continue  # it faces away
            if too_near:
                self._paint_clipped([seen[n] for n in corners], colours[number], opacity)
            elif len(corners) == 3:
                a, b, c = corners
                out += screen[a] + screen[b] + screen[c] + (colours[number], opacity)
            elif flat and parallelogram:
                a, b, _, c = corners
                out += screen[a] + screen[b] + screen[c] + (colours[number], -opacity)
            else:
                self._paint_fan([screen[n] for n in corners], colours[number], opacity)

    def _paint_clipped(self, seen: list[Vector], colour: int, opacity: float) -> None:
        """What lies behind the eye has no place on the screen. Cut it off, then trim the rest."""
        lens = self.lens
        corners = [lens.project(point) for point in cut(seen, 2, lens.near, keep=1)]
        x, y = lens.window.width / 2 + 8, lens.window.height / 2 + 8
        self._paint_fan(clip(corners, -x, -y, x, y), colour, opacity)

    def _paint_fan(self, corners: list[Point], colour: int, opacity: float) -> None:
        for n in range(2, len(corners)):
            self.numbers += (*corners[0], *corners[n - 1], *corners[n], colour, opacity)

    def _colours(self, shape: Shape, seen: list[Vector], depth: float) -> Sequence[int]:
        lighting, mesh = self.lighting, shape.mesh
        light = None
        if shape.lit:
            light = (_rounded(_own(UP, shape)), _rounded(_own(lighting.to_sun, shape)))
        if mesh.radius * shape.size * lighting.fog_density < LARGE:
            fog = round(lighting.fogginess(depth) * FOG_STEPS) / FOG_STEPS
            return _evenly_fogged(mesh, lighting, light, fog)
        depths = (sum(seen[n][2] for n in face.corners) / len(face.corners) for face in mesh.faces)
        return [
            lighting.fogged(colour, lighting.fogginess(max(0, depth)))
            for colour, depth in zip(_lit(mesh, lighting, light), depths, strict=True)
        ]


Light = tuple[Vector, Vector] | None  # up, and towards the sun, in a mesh's own space


@lru_cache(512)
def _lit(mesh: Mesh, lighting: Lighting, light: Light) -> list[Colour]:
    if light is None:
        return [face.colour for face in mesh.faces]
    return [lighting.lit(face.colour, face.normal, *light) for face in mesh.faces]


@lru_cache(512)
def _evenly_fogged(mesh: Mesh, lighting: Lighting, light: Light, fog: float) -> list[int]:
    return [lighting.fogged(colour, fog) for colour in _lit(mesh, lighting, light)]


def _own(direction: Vector, shape: Shape) -> Vector:
    a, b, c = shape.axes
    return (dot(direction, a), dot(direction, b), dot(direction, c))


def _rounded(direction: Vector) -> Vector:
    x, y, z = (round(part * LIGHT_STEPS) / LIGHT_STEPS for part in direction)
    return (x, y, z)
