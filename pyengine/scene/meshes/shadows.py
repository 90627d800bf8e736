"""The shapes of shadows, floor tiles and bands of fog in a game of your own. Lengths are metres.

All are decals: pieces of a face that points up, painted straight after that face. So they
stop at its edges, all that is in front covers them, and two that overlap are no darker than one.

The sun casts a mesh's shadow at the height of the mesh's own lowest point. From there the shadow
drops straight down, so that a player in the air can see where they will land.
"""

from functools import cached_property, lru_cache
from itertools import product
from math import atan2, cos, dist, floor, hypot, log, sin, sqrt, tau
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Outline, Plane, inside, split
from pyengine.geometry.polygon import Point, Polygon, box, convex_hull, cut, edges, simplified
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import ZERO, Vector, cross, dot, lerp, subtract, unit
from pyengine.scene.colour import rgb
from pyengine.scene.light import SHADE, Lighting
from pyengine.scene.meshes.balls import is_ball
from pyengine.scene.meshes.bsp.fragment import WorldMesh, to_world
from pyengine.scene.meshes.bsp.scenery import Sight
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance

SHADOW = 0.24  # the fraction of SHADE that is mixed into a face's colour
MAX_DROP = 20.0
MAX_SLANT = 1.2  # a shadow is at most this many times as long as its mesh is tall
MAX_CORNERS = 10  # each more costs a div
TOUCHING = 0.02
LEVEL = 0.9999  # a face is level if its normal points this much upwards
FOG_STEP = 0.04  # the fraction of fog between one band and the next
TILE, TILE_REACH, TILE_SHADE = 2.0, 6.5, 0.07  # the reach is in tiles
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
        normal = along_axes(instance.axes, face.normal)
        self.plane, self.is_level = Plane(normal, dot(normal, corners[0])), -normal[1] > LEVEL
        self.bounds = Bounds.around(corners)
        self.decals: list[FaceDecal] = []  # in this frame
        self.kept: list[FaceDecal] = []  # the shadows of meshes at rest
        self._squares: dict[tuple[int, int], FaceDecal | None] = {}
        self._tiles: tuple[object, list[FaceDecal]] = (None, [])

    def start_frame(self, sight: Sight, lighting: Lighting, tile_strength: float) -> None:
        """Its decals begin with the bands of fog and the tiles, which only a large floor has."""
        eye, self.decals, self._lighting = sight.projection.eye, [], lighting
        if self._is_floor and self.plane.distance(eye) > 0:
            self.decals = self._fog_bands(sight, lighting)
            tiles = self._tiles_near(eye, tile_strength) if self.is_level and tile_strength else []
            self.decals += [tile for tile in tiles if sight.includes(tile.centre, tile.radius)]

    def y_at(self, x: float, z: float) -> float:
        (a, b, c), offset = self.plane
        return (offset - a * x - c * z) / b

    def shadow_of(self, caster: Caster, slant: Point) -> FaceDecal | None:
        mesh, ((x0, _, z0), (x1, _, z1)) = caster.mesh, self.bounds
        y = self.y_at(mesh.centre[0], mesh.centre[2])
        if y < (caster.top if self.is_level else mesh.centre[1]) + TOUCHING:
            return None  # it is buried, or this face is its own
        if y < caster.bottom - TOUCHING and not mesh.bounds.grown(-TOUCHING).touches(self.bounds):
            return None  # it is beside this face, and not sunk in it
        if not mesh.is_convex and mesh.bounds.grown(TOUCHING).contains(*self.bounds):
            return None
        polygon = caster.outline(y if self.is_level else caster.bottom, slant)
        if len(polygon) < 3:
            return None
        xs, zs = zip(*polygon, strict=True)
        if min(xs) > x1 or max(xs) < x0 or min(zs) > z1 or max(zs) < z0:
            return None
        corners = [(x, y if self.is_level else self.y_at(x, z), z) for x, z in polygon]
        return self._decal(to_world(self._inverse, corners), self._in_shadow)

    def _tiles_near(self, eye: Vector, strength: float) -> list[FaceDecal]:
        """A faint checkerboard. On a plain floor you could not see yourself move."""
        if not (side := self.face.rectangle):
            return []
        x, y, _ = side.to_own(self.instance.point_to_own(eye))
        x, y = round(x) / TILE, round(y) / TILE  # in tiles; they are chosen again after each metre
        if self._tiles[0] != (x, y, strength):
            tiles = []
            for column, row in product(_in_reach(x, side.width), _in_reach(y, side.height)):
                away = hypot(column + 0.5 - x, row + 0.5 - y) / TILE_REACH
                if (column + row) % 2 and away < 1 and (square := self._square(side, column, row)):
                    shade = TILE_SHADE * strength * min(1, 3 * (1 - away))
                    tiles.append(FaceDecal(self._darker(shade), *square[1:]))
            self._tiles = ((x, y, strength), tiles)
        return self._tiles[1]

    def _square(self, side: Rectangle, column: int, row: int) -> FaceDecal | None:
        if (column, row) not in self._squares:
            corners = box(column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE)
            outline = [side.to_world(*corner) for corner in corners]
            self._squares[column, row] = self._decal(outline, self.face)
        return self._squares[column, row]

    def _fog_bands(self, sight: Sight, lighting: Lighting) -> list[FaceDecal]:
        """A face has one fog. So a very large one is painted in bands, from near to far."""
        instance, projection = self.instance, sight.projection
        if not lighting.fog_varies_over(instance.mesh.radius * instance.size):
            return []
        ahead = instance.to_own(projection.ahead)
        start, bands = dot(ahead, instance.point_to_own(projection.eye)), []
        depths = _fog_steps(lighting.fog_density, lighting.fog_range and (*lighting.fog_range,))
        planes = [Plane(ahead, start + depth / instance.size) for depth in depths]
        rest = self.outline
        for number, plane in enumerate(planes[:-2]):
            if not (rest := split(rest, plane)[0]):
                break
            # Each goes on under the next. Otherwise cracks show between such thin triangles.
            bands.append(split(rest, planes[number + 2 if number else 1])[1])
        face = self.face._replace(rectangle=None)
        return [FaceDecal(face, band, instance.position, 0) for band in bands if band]

    def _darker(self, fraction: float) -> MeshFace:
        """In a strong light a pale face is brighter than a screen can show, so dim it to that."""
        pairs = zip(self.face.colour, self._lighting.light_on(self.plane.normal), strict=True)
        red, green, blue = (min(part, 255 / max(1, light)) for part, light in pairs)
        return self.face._replace(colour=lerp((red, green, blue), _SHADE, fraction), rectangle=None)

    def _decal(self, outline: Outline, face: MeshFace) -> FaceDecal | None:
        if not (outline := inside(outline, self._sides)):
            return None
        low, high = to_world(self.instance, Bounds.around(outline))
        return FaceDecal(face, outline, lerp(low, high, 0.5), dist(low, high) / 2)

    @cached_property
    def _is_floor(self) -> bool:
        side = self.face.rectangle
        if side:
            return not self.face.texture and min(side.width, side.height) >= SMALLEST_FLOOR
        return dist(*self.bounds) > 5 * SMALLEST_FLOOR

    @cached_property
    def _sides(self) -> list[Plane]:
        normals = [unit(cross(subtract(b, a), self.face.normal)) for a, b in edges(self.outline)]
        return [Plane(n, dot(n, a)) for n, a in zip(normals, self.outline, strict=True)]

    @cached_property
    def _inverse(self) -> MeshInstance:
        """`to_world` with this takes points from the world into the mesh's own space."""
        mesh, _, (a, b, c), size, _, _ = self.instance
        x, y, z = zip(a, b, c, strict=True)
        return MeshInstance(mesh, self.instance.point_to_own(ZERO), (x, y, z), 1 / size)

    @cached_property
    def _in_shadow(self) -> MeshFace:
        face, rectangle = self.face, self.face.rectangle
        if face.texture:
            return face._replace(tint=face.tint - SHADOW)
        # The edge lines of blocks are painted again, over the shadow.
        is_small = rectangle and min(rectangle.width, rectangle.height) < TILE
        return self._darker(SHADOW)._replace(rectangle=rectangle if is_small else None)


@lru_cache(1)
def _fog_steps(density: float, fog_range: tuple[float, float] | None) -> list[float]:
    """The depths between bands, from the eye to beyond everything. It inverts Lighting.fog_at."""
    clear = [1 - step * FOG_STEP for step in range(1, round(1 / FOG_STEP))]
    if fog_range:
        start, end = fog_range
        return [0, *(end - (end - start) * sqrt(each) for each in clear), 1e9]
    return [0, *(sqrt(-log(each)) / density for each in clear), 1e9]


def _in_reach(eye: float, width: float) -> range:
    """The columns or rows of a floor's tiles that are near the eye."""
    edge = width / 2 / TILE
    return range(floor(max(-edge, eye - TILE_REACH)), floor(min(edge, eye + TILE_REACH)) + 1)


def _ellipse(ball: MeshInstance, ground: float, slant: Point) -> Polygon:
    """A ball's shadow."""
    (x, y, z), radius = ball.position, 0.97 * ball.mesh.radius * ball.size
    x, z = x + slant[0] * (ground - y), z + slant[1] * (ground - y)
    turn, long = atan2(slant[1], slant[0]), radius * hypot(1, *slant)
    c, s = cos(turn), sin(turn)
    return [
        (x + a * long * c - b * radius * s, z + a * long * s + b * radius * c) for a, b in _RING
    ]
