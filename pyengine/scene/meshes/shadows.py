"""The shapes of shadows and floor tiles in a game of your own. Lengths are metres.

Both are decals: darker pieces of a face that points up, painted straight after that face. So they
stop at its edges, all that is in front covers them, and two that overlap are no darker than one.

The sun casts a mesh's shadow at the height of the mesh's own lowest point. From there the shadow
drops straight down, so that a player in the air can see where they will land.
"""

from functools import cached_property
from math import atan2, cos, dist, hypot, sin, tau
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Outline, Plane, inside
from pyengine.geometry.polygon import Point, Polygon, area, convex_hull, cut, edges, simplified
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import Vector, cross, dot, lerp, subtract, unit
from pyengine.scene.colour import rgb
from pyengine.scene.light import SHADE
from pyengine.scene.meshes.balls import is_ball
from pyengine.scene.meshes.bsp.fragment import WorldMesh, to_own, to_world
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance

SHADOW = 0.24  # the fraction of SHADE that is mixed into a face's colour
MAX_DROP = 20.0
MAX_SLANT = 1.2  # a shadow is at most this many times as long as its mesh is tall
MAX_CORNERS = 10  # each more costs a div
TOUCHING = 0.02
TILE = 2.0
SMALLEST_FLOOR = 4.0  # wide; a narrower box gets no tiles

_SHADE = rgb(SHADE)
_RING = [(cos(n / MAX_CORNERS * tau), sin(n / MAX_CORNERS * tau)) for n in range(MAX_CORNERS)]


class FaceDecal(NamedTuple):
    face: MeshFace  # for its colour
    outline: Outline  # in its mesh's own space
    centre: Vector  # a sphere round it, in the world
    radius: float


class Caster:
    """A mesh that casts a shadow."""

    def __init__(self, mesh: WorldMesh) -> None:
        self.mesh = mesh
        (x0, self.top, z0), (x1, self.bottom, z1) = mesh.bounds
        more = MAX_SLANT * (self.bottom - self.top)
        self.reach = Bounds(  # where its shadow may be, wherever the sun is
            (x0 - more, self.top + TOUCHING, z0 - more),
            (x1 + more, self.bottom + MAX_DROP, z1 + more),
        )
        self._last: tuple[object, Polygon] = (None, [])

    def outline(self, ground: float, slant: Point) -> Polygon:
        """The shadow, as x and z, of the part that is above the ground's y."""
        ground = ground if ground < self.bottom - TOUCHING else self.bottom
        if self._last[0] != (ground, slant):
            self._last = ((ground, slant), self._outline(ground, slant))
        return self._last[1]

    def _outline(self, ground: float, slant: Point) -> Polygon:
        instance, points, (dx, dz) = self.mesh.instance, self.mesh.points, slant
        if ground > instance.position[1] and is_ball(instance.mesh):
            return _ellipse(instance, ground, slant)
        if ground < self.bottom:
            faces = ([points[n] for n in face.corners] for face in instance.mesh.faces)
            points = list({corner for face in faces for corner in cut(face, 1, ground, keep=-1)})
        hull = convex_hull([(x + dx * (ground - y), z + dz * (ground - y)) for x, y, z in points])
        return simplified(hull, MAX_CORNERS)


class UpFace:
    """A face that shadows fall on."""

    def __init__(self, instance: MeshInstance, face: MeshFace) -> None:
        self.instance, self.face = instance, face
        self.outline = [instance.mesh.points[number] for number in face.corners]
        corners = to_world(instance, self.outline)
        self.bounds, self.area = Bounds.around(corners), abs(area([(x, z) for x, _, z in corners]))
        normal = along_axes(instance.axes, face.normal)
        self.plane, self.is_level = Plane(normal, dot(normal, corners[0])), normal[1] < -0.9999
        self._tiles: dict[tuple[int, int], FaceDecal | None] = {}

    @cached_property
    def sides(self) -> list[Plane]:
        normals = [unit(cross(subtract(b, a), self.face.normal)) for a, b in edges(self.outline)]
        return [Plane(n, dot(n, a)) for n, a in zip(normals, self.outline, strict=True)]

    def y_at(self, x: float, z: float) -> float:
        (a, b, c), offset = self.plane
        return (offset - a * x - c * z) / b

    def shadow_of(self, caster: Caster, slant: Point) -> FaceDecal | None:
        mesh, ((x0, _, z0), (x1, _, z1)) = caster.mesh, self.bounds
        y = self.y_at(mesh.centre[0], mesh.centre[2])
        if y < (caster.top if self.is_level else mesh.centre[1]) + TOUCHING:
            return None  # it is buried, or this face is its own
        if not mesh.is_convex and mesh.bounds.grown(TOUCHING).contains(*self.bounds):
            return None
        polygon = caster.outline(y if self.is_level else caster.bottom, slant)
        if len(polygon) < 3:
            return None
        xs, zs = zip(*polygon, strict=True)
        if min(xs) > x1 or max(xs) < x0 or min(zs) > z1 or max(zs) < z0:
            return None
        outline = [to_own(self.instance, (x, self.y_at(x, z), z)) for x, z in polygon]
        return self.decal(outline, self._in_shadow)

    def tile(self, column: int, row: int) -> FaceDecal | None:
        if (column, row) not in self._tiles and (rectangle := self.face.rectangle):
            corners = ((0, 0), (1, 0), (1, 1), (0, 1))
            square = [rectangle.to_world((column + a) * TILE, (row + b) * TILE) for a, b in corners]
            self._tiles[column, row] = self.decal(square, self.face)
        return self._tiles[column, row]

    def decal(self, outline: Outline, face: MeshFace) -> FaceDecal | None:
        if not (outline := inside(outline, self.sides)):
            return None
        low, high = to_world(self.instance, Bounds.around(outline))
        return FaceDecal(face, outline, lerp(low, high, 0.5), dist(low, high) / 2)

    @cached_property
    def _in_shadow(self) -> MeshFace:
        face, rectangle = self.face, self.face.rectangle
        if face.texture:
            return face._replace(tint=face.tint - SHADOW)
        # The edge lines of blocks are painted again, over the shadow.
        is_small = rectangle and min(rectangle.width, rectangle.height) < SMALLEST_FLOOR
        return darker(face, SHADOW)._replace(rectangle=rectangle if is_small else None)


def darker(face: MeshFace, fraction: float) -> MeshFace:
    return face._replace(colour=lerp(face.colour, _SHADE, fraction), rectangle=None)


def _ellipse(ball: MeshInstance, ground: float, slant: Point) -> Polygon:
    """A ball's shadow."""
    (x, y, z), radius = ball.position, 0.97 * ball.mesh.radius * ball.size
    x, z = x + slant[0] * (ground - y), z + slant[1] * (ground - y)
    turn, long = atan2(slant[1], slant[0]), radius * hypot(1, *slant)
    c, s = cos(turn), sin(turn)
    return [
        (x + a * long * c - b * radius * s, z + a * long * s + b * radius * c) for a, b in _RING
    ]
