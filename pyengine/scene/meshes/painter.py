"""Painter's algorithm: faces are painted from far to near, each over those before it.

For each instance: skip the faces that point away, project the rest, and shade them. The result is a
list of numbers, which web/js/ui/faces.js turns into flat divs.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, attrgetter

from pyengine.geometry.polygon import Point, clip, cut
from pyengine.geometry.vector import Vector, lerp
from pyengine.scene.colour import Colour, packed
from pyengine.scene.detail import FULL
from pyengine.scene.divs import Div, Divs, Texture, stage
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.depth_sort import back_to_front
from pyengine.scene.meshes.effects import Particle
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance
from pyengine.scene.meshes.projection import Projection
from pyengine.scene.meshes.surface import SurfacePainter, has_room_for_edges
from pyengine.scene.paint import Picture

HAS_RECTANGLE, HAS_TEXTURE = attrgetter("rectangle"), attrgetter("texture")
CLIP_DISTANCE = 0.5  # an instance that is nearer to the eye than this may need clipping
MAX_TEXTURES = 2000  # as in textures.js; the nearest are kept
ELLIPSE, SHADED_BALL = 2, 4  # see Painter
PALE = 170  # white does not show on a colour whose red, green and blue are all above this


class Painter:
    """Each face is eight numbers: three corners in px, its colour, and its opacity.

    It is a triangle, or with a negative opacity the parallelogram that the corners begin.
    An impostor has its middle and two radii in place of the corners. Its last number is ELLIPSE
    plus its opacity, or SHADED_BALL plus the darkness of its shaded side.
    """

    def __init__(self, projection: Projection, lighting: Lighting) -> None:
        self.projection = projection
        self.lighting = lighting
        self.detail = FULL  # with less, short edge lines are left out
        self.numbers: list[float] = []
        self.textures: list[Texture] = []
        self._pictures: dict[str, Picture] = {}

    @property
    def pictures(self) -> list[Picture]:
        """Those on the faces that have been painted."""
        return list(self._pictures.values())

    @property
    def face_count(self) -> int:
        return len(self.numbers) // 8

    def take_away(self, spans: Sequence[range]) -> None:
        """Take away some flat faces that have been painted. Their numbers must be in order."""
        for span in reversed(spans):
            del self.numbers[8 * span.start : 8 * span.stop]
        gone = [number for span in spans for number in span]
        self.textures = [
            it._replace(place=it.place - bisect_left(gone, it.place)) for it in self.textures
        ]

    def paint(self, instances: Iterable[MeshInstance]) -> None:
        """Paint these over all that is there already, the nearer ones over the further."""
        self.paint_in_order(self.in_order(instances))

    def in_order(self, instances: Iterable[MeshInstance]) -> list[MeshInstance]:
        """Those that may show, furthest first."""
        return back_to_front(self._in_window(instances), self.projection)

    def paint_in_order(self, instances: Iterable[MeshInstance]) -> None:
        """The same, but quicker, for instances that come furthest first."""
        for instance in self._in_window(instances):
            self._paint_instance(instance)

    def paint_flat(self, corners: Sequence[Vector], colour: Colour, opacity: float) -> None:
        """One convex outline, such as a shadow, unlit and seen from either side."""
        in_view = [self.projection.to_view(corner) for corner in corners]
        self._paint_clipped(in_view, packed(colour), opacity)

    def paint_particles(self, particles: Iterable[Particle], colour: Colour) -> None:
        """Billboards: little squares that face the eye."""
        number, projection = packed(colour), self.projection
        for position, size, opacity in particles:
            x, y, depth = projection.to_view(position)
            if depth > projection.near:
                left, top = projection.project((x - size / 2, y - size / 2, depth))
                right, bottom = projection.project((x + size / 2, y + size / 2, depth))
                self.numbers += (left, top, right, top, left, bottom, number, -opacity)

    def render(self, background: str, backdrop: Divs, overlay: Divs) -> Div:
        """The stage, with all that has been painted."""
        faces = array("f", self.numbers).tobytes()
        world = Div("flat", {}, faces=faces, textures=tuple(self.textures[-MAX_TEXTURES:]))
        return stage({"background": background}, backdrop, world, overlay)

    def _in_window(self, instances: Iterable[MeshInstance]) -> list[MeshInstance]:
        return [
            s for s in instances if self.projection.in_frustum(s.position, s.mesh.radius * s.size)
        ]

    def _paint_instance(self, instance: MeshInstance) -> None:
        """This runs for every face in every frame, so its arithmetic is written out in full."""
        mesh, position, _, size, opacity, _ = instance
        projection, out = self.projection, self.numbers
        # Back-face culling. Rather than turn every normal, turn the eye into the mesh's own space.
        ex, ey, ez = eye = instance.point_to_own(projection.eye)
        faces = [
            face
            for face in mesh.back_to_front(eye)
            if (normal := face[0])[0] * ex + normal[1] * ey + normal[2] * ez > face[1]
        ]
        if not faces:
            return
        middle, radius, surface = projection.to_view(position), mesh.radius * size, None
        may_have_edges = has_room_for_edges(radius, middle[2], projection, self.detail)
        if any(map(HAS_RECTANGLE if may_have_edges else HAS_TEXTURE, faces)):
            surface = SurfacePainter(instance, eye, projection, self.lighting)
        too_near = not projection.is_orthographic and middle[2] - radius < CLIP_DISTANCE
        if too_near or self.lighting.fog_varies_over(radius):
            self._paint_face_by_face(instance, faces, surface)
            return

        screen = projection.project_all(instance)
        colours = shade_faces(self.lighting, instance, faces, [middle[2]] * len(faces))
        for face, colour in zip(faces, colours, strict=True):
            corners = face.corners
            if face.texture:
                pass  # it is painted below
            elif len(corners) == 3:
                a, b, c = corners
                out += (*screen[a], *screen[b], *screen[c], colour, opacity)
            elif len(corners) == 4:
                a, b, c, d = corners
                (ax, ay), (bx, by), (cx, cy), (dx, dy) = screen[a], screen[b], screen[c], screen[d]
                if projection.is_orthographic and face.parallelogram:
                    out += (ax, ay, bx, by, dx, dy, colour, -opacity)
                else:
                    out += (ax, ay, bx, by, cx, cy, colour, opacity)
                    out += (ax, ay, cx, cy, dx, dy, colour, opacity)
            else:
                self._paint_fan([screen[n] for n in corners], colour, opacity)
            if surface:
                self._paint_surface(surface, face, middle[2])

    def _paint_face_by_face(
        self, instance: MeshInstance, faces: list[MeshFace], surface: SurfacePainter | None
    ) -> None:
        """For an instance that may reach behind the eye, or is so large that its fog varies."""
        projection = self.projection
        in_view = projection.all_to_view(instance)
        outcodes = [projection.outcode(point) for point in in_view]
        # A face whose corners are all beyond the same side of the view cannot show.
        faces = [face for face in faces if not reduce(and_, [outcodes[n] for n in face.corners])]
        outlines = [[in_view[n] for n in face.corners] for face in faces]
        depths = [sum([z for _, _, z in outline]) / len(outline) for outline in outlines]
        if not self.lighting.fog_varies_over(instance.mesh.radius * instance.size):
            depths = [projection.to_view(instance.position)[2]] * len(faces)
        colours = shade_faces(self.lighting, instance, faces, depths)
        for face, outline, colour, depth in zip(faces, outlines, colours, depths, strict=True):
            if not face.texture:
                self._paint_clipped(outline, colour, instance.opacity)
            if surface:
                self._paint_surface(surface, face, depth)

    def _paint_surface(self, surface: SurfacePainter, face: MeshFace, depth: float) -> None:
        """Its picture or its text, or else its edge lines."""
        rectangle, texture, place = face.rectangle, face.texture, self.face_count
        if not rectangle:
            return
        if texture is None:
            surface.edges(face, rectangle, self.detail, self.numbers)
        elif isinstance(texture, str):
            self.textures.append(surface.text(face, rectangle, texture, place))
        else:
            self._pictures[texture.name] = texture
            self.textures.append(surface.picture(face, rectangle, texture.name, depth, place))

    def _paint_clipped(self, in_view: list[Vector], colour: int, opacity: float) -> None:
        """Near-plane clipping: cut off what is behind the eye, and then what is far off screen."""
        projection = self.projection
        if in_view and min([z for _, _, z in in_view]) < projection.near:
            in_view = cut(in_view, 2, projection.near, keep=1)
        corners = [projection.project(point) for point in in_view]
        x, y = projection.window.width / 2 + 8, projection.window.height / 2 + 8
        if any(abs(px) > 3 * x or abs(py) > 3 * y for px, py in corners):
            corners = clip(corners, -x, -y, x, y)
        self._paint_fan(corners, colour, opacity)

    def _paint_fan(self, corners: list[Point], colour: int, opacity: float) -> None:
        """Fan triangulation of a convex polygon."""
        for n in range(2, len(corners)):
            self.numbers += (*corners[0], *corners[n - 1], *corners[n], colour, opacity)


def tinted(colour: Colour, tint: float) -> Colour:
    """Mixed with white, or for a negative tint with black. A pale colour is always made darker."""
    lighter = tint > 0 and min(colour) < PALE
    return lerp(colour, (255, 255, 255) if lighter else (0, 0, 0), abs(tint))


def shade_faces(
    lighting: Lighting, instance: MeshInstance, faces: Sequence[MeshFace], depths: Sequence[float]
) -> list[int]:
    """Flat shading: `Lighting.colour_of` for many faces, packed.

    Written out in full, it is five times as fast.
    """
    if not instance.lit:
        return [packed(face.colour) for face in faces]
    (ux, uy, uz), (sx, sy, sz) = instance.to_own(lighting.to_sky), instance.to_own(lighting.to_sun)
    (r0, g0, b0), (r1, g1, b1) = lighting.ground, lighting.sky
    r1, g1, b1 = r1 - r0, g1 - g0, b1 - b0
    (r2, g2, b2), colours, last = lighting.sun, [], None
    for ((x, y, z), _, _, (r, g, b), _, tint, _, _), depth in zip(faces, depths, strict=True):
        if tint:
            r, g, b = tinted((r, g, b), tint)
        if depth != last:
            last, fog, (r3, g3, b3) = depth, lighting.fog_at(depth), lighting.fog
            clear, r3, g3, b3 = 1 - fog, r3 * fog + 0.5, g3 * fog + 0.5, b3 * fog + 0.5
        up, sun = (1 + x * ux + y * uy + z * uz) / 2, x * sx + y * sy + z * sz
        if sun < 0:
            sun = 0
        r *= r0 + r1 * up + r2 * sun
        g *= g0 + g1 * up + g2 * sun
        b *= b0 + b1 * up + b2 * sun
        colours.append(
            int((r if r < 255 else 255) * clear + r3) << 16
            | int((g if g < 255 else 255) * clear + g3) << 8
            | int((b if b < 255 else 255) * clear + b3)
        )
    return colours
