"""Paints what is on the sides of blocks and labels: edge lines, pictures and text."""

from math import ceil, hypot, log2, sqrt

from pyengine.geometry.polygon import offset_outwards
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import Vector, scale
from pyengine.scene.colour import packed
from pyengine.scene.divs import Texture
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance
from pyengine.scene.meshes.projection import Projection

LINE_WIDTH = 0.02  # metres
THINNEST, THICKEST = 1.2, 2.2  # px
LINE_OPACITY = 0.25
CLEAR_SPACING = 9.0  # px; lines that are closer together fade, and at a quarter of this are gone
SHORTEST_LINE = 140  # px; shorter ones are left out at the lowest detail, and none at full detail
DARK = 150  # a colour whose red, green and blue add up to less than this gets white lines

OVERLAP = 0.6  # px that a picture grows on every side, so that no crack shows
SMALLEST_BITMAP, LARGEST_BITMAP = 32, 1024  # px
LIGHT_STEPS, FOG_STEPS = 51, 50  # the browser paints a picture again for each step
TEXT_PX = 100  # for each unit of a label's mesh, as in .label in stage.css


def has_room_for_edges(radius: float, depth: float, projection: Projection, detail: float) -> bool:
    """False for a mesh that is too small on the screen for any edge line to show."""
    least = max(CLEAR_SPACING / 4, SHORTEST_LINE * (1 - detail))
    return 2 * radius * projection.zoom > least * (depth - radius)


class SurfacePainter:
    """For the faces of one instance that have a rectangle. `eye` is in the mesh's own space."""

    def __init__(
        self, instance: MeshInstance, eye: Vector, projection: Projection, lighting: Lighting
    ) -> None:
        self.instance, self.eye = instance, eye
        self.projection, self.lighting = projection, lighting
        self.origin, *self.axes = projection.origin_and_axes(instance)

    def edges(self, face: MeshFace, rectangle: Rectangle, detail: float, out: list[float]) -> None:
        """Add a thin parallelogram to a Painter's numbers for each edge line that shows.

        This runs for every block in every frame, so its arithmetic is written out in full.
        """
        projection, size = self.projection, self.instance.size
        zoom, eye = projection.zoom, rectangle.to_own(self.eye)
        (ox, oy, oz), ((ax, ay, az), (bx, by, bz), (cx, cy, cz)) = self.origin, self.axes
        colour, fog_at = 0xFFFFFF if sum(face.colour) < DARK else 0, self.lighting.fog_at
        shortest = SHORTEST_LINE * (1 - detail) / zoom  # for each unit of distance
        for axis, at, start, end, inward, ends in self.instance.mesh.edge_lines(face, rectangle):
            aside, along, height = eye[axis] - at, eye[1 - axis], eye[2]
            if aside * inward < 0:
                continue
            beyond = start - along if along < start else along - end if along > end else 0
            away = sqrt(aside * aside + height * height) + 1e-9  # from the line, if it were endless
            distance = sqrt(away * away + beyond * beyond)
            cell = rectangle.height if axis else rectangle.width
            clearness = zoom * cell * height / (away * distance * CLEAR_SPACING)
            if clearness < 0.25 or end - start < shortest * distance:
                continue
            (x, y, z), (u, v, w) = ends
            line = projection.project_line(
                (
                    ox + x * ax + y * bx + z * cx,
                    oy + x * ay + y * by + z * cy,
                    oz + x * az + y * bz + z * cz,
                ),
                (
                    ox + u * ax + v * bx + w * cx,
                    oy + u * ay + v * by + w * cy,
                    oz + u * az + v * bz + w * cz,
                ),
            )
            if line:
                x, y, u, v = line
                width = zoom * LINE_WIDTH / (distance * size)
                width = THINNEST if width < THINNEST else THICKEST if width > THICKEST else width
                half = width / 2 / (hypot(u - x, v - y) + 1e-9)
                dx, dy = (v - y) * half, (x - u) * half
                strength = (1 if clearness > 1 else clearness) * (1 - fog_at(distance * size))
                opacity = ceil(strength * 8) / 8 * LINE_OPACITY  # in steps, so it seldom changes
                out += (x - dx, y - dy, u - dx, v - dy, x + dx, y + dy, colour, -opacity)

    def picture(
        self, face: MeshFace, rectangle: Rectangle, name: str, depth: float, place: int
    ) -> Texture:
        """A picture is lit as a face is: multiplied by the light, and then mixed with the fog."""
        x, y, height = rectangle.to_own(self.eye)
        beside = max(0, abs(x) - rectangle.width / 2), max(0, abs(y) - rectangle.height / 2)
        px = self.projection.zoom / (hypot(*beside, height) + 1e-9)  # for a unit, where nearest
        size = _bitmap_side(rectangle.width * px), _bitmap_side(rectangle.height * px)

        light = self.lighting.light_on(along_axes(self.instance.axes, face.normal))
        r, g, b = (
            round(min(1, max(0, part * (1 + face.tint))) * LIGHT_STEPS) * 255 / LIGHT_STEPS
            for part in light
        )
        fog = round(self.lighting.fog_at(depth) * FOG_STEPS) / FOG_STEPS
        colours = packed(face.colour), packed((r, g, b)), packed(self.lighting.fog), fog
        margin = OVERLAP / px
        return Texture(place, "picture", name, size, colours, *self._shape(face, rectangle, margin))

    def text(self, face: MeshFace, rectangle: Rectangle, text: str, place: int) -> Texture:
        size = round(rectangle.width * TEXT_PX), round(rectangle.height * TEXT_PX)
        colours = (packed(face.colour),)
        return Texture(place, "text", text, size, colours, *self._shape(face, rectangle, 0))

    def _shape(
        self, face: MeshFace, rectangle: Rectangle, margin: float
    ) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """A Texture's matrix and outline, for the rectangle with a margin round it."""
        width, height = rectangle.width + 2 * margin, rectangle.height + 2 * margin
        axes, zoom = (self.axes[0], self.axes[1], self.axes[2]), self.projection.zoom
        ax, ay, az = along_axes(axes, scale(rectangle.across, width))
        bx, by, bz = along_axes(axes, scale(rectangle.down, height))
        cx, cy, cz = along_axes(axes, rectangle.to_world(-width / 2, -height / 2))
        cx, cy, cz = cx + self.origin[0], cy + self.origin[1], cz + self.origin[2]
        matrix = (ax * zoom, ay * zoom, az, bx * zoom, by * zoom, bz, cx * zoom, cy * zoom, cz)

        points = self.instance.mesh.points
        outline = [rectangle.to_own(points[number])[:2] for number in face.corners]
        at_corners = (rectangle.width + rectangle.height) / 2 * (1 - 1e-6)
        if len(outline) == 4 and all(abs(x) + abs(y) > at_corners for x, y in outline):
            return matrix, ()
        grown = offset_outwards(outline, margin)
        return matrix, tuple([n + 0.5 for x, y in grown for n in (x / width, y / height)])


def _bitmap_side(px: float) -> int:
    """A power of two, so that it seldom changes. This is mipmapping."""
    return 1 << ceil(log2(min(LARGEST_BITMAP, max(SMALLEST_BITMAP, px))))
