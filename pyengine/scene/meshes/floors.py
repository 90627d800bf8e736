"""Finds the faces that point up, and adds their decals: shadows, tiles and bands of fog.

shadows.py has the shapes. Those on a mesh at rest are kept from one frame to the next.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import dist, floor, hypot, log, sqrt

from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.plane import Plane, split
from pyengine.geometry.polygon import Point
from pyengine.geometry.vector import Vector, cross, dot, length, subtract
from pyengine.scene.detail import MEDIUM, detail_fade
from pyengine.scene.light import UP, Lighting
from pyengine.scene.meshes.balls import has_simpler
from pyengine.scene.meshes.bsp.fragment import WorldMesh, to_own
from pyengine.scene.meshes.bsp.scenery import SMALLEST_CELL, Sight
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance
from pyengine.scene.meshes.pieces import FaceList, with_corners
from pyengine.scene.meshes.shadows import (
    MAX_SLANT,
    SMALLEST_FLOOR,
    TILE,
    Caster,
    FaceDecal,
    UpFace,
    darker,
)

STEEPEST = 0.75  # a face gets shadows if its normal points at least this much upwards
SMALLEST_TOP, SMALLEST_SLOPE = 0.08, 0.4  # square metres of a face that gets shadows
MOVING_SHADOWS, RESTING_SHADOWS = 20, 60  # the most in a frame; the largest on the screen are drawn
SMALLEST_SHADOW = 5  # px of radius
TILE_SHADE, TILE_REACH = 0.07, 6.5  # the reach is in tiles
FOG_STEP = 0.025  # the fraction of fog between one band and the next


class Receiver:
    """An instance that shadows may fall on."""

    def __init__(self, instance: MeshInstance) -> None:
        self.instance = instance
        x, y, z = instance.to_own(UP)
        self.tops = [
            UpFace(instance, face)
            for face in instance.mesh.faces
            if (up := (n := face[0])[0] * x + n[1] * y + n[2] * z) > STEEPEST
            if face.rectangle
            or _is_large(instance, face, SMALLEST_TOP if up > 0.9999 else SMALLEST_SLOPE)
        ]
        corners = [corner for top in self.tops for corner in top.bounds]
        self.bounds = Bounds.around(corners or [instance.position])
        self.casters: tuple[object, list[Caster]] = (None, [])  # those at rest, and the sun's slant
        self.version = -1  # of the scenery, when they were looked up
        self.shadows: list[tuple[UpFace, FaceDecal]] = []  # of those
        self.tiles: dict[UpFace, tuple[object, list[FaceDecal]]] = {}

    def shadows_of(self, casters: Iterable[Caster], slant: Point) -> list[tuple[UpFace, FaceDecal]]:
        return [
            (top, shadow)
            for caster in casters
            if caster.reach.touches(self.bounds)
            for top in self.tops
            if caster.reach.touches(top.bounds) and (shadow := top.shadow_of(caster, slant))
        ]


class Floors:
    def __init__(self) -> None:
        self._casters: dict[WorldMesh, Caster] = {}  # those at rest
        self._grid: SpatialGrid[Caster] = SpatialGrid(smallest_cell=SMALLEST_CELL)
        self._version = 0
        self._receivers: dict[int, Receiver] = {}  # by the id of the instance, which each keeps
        self._slant: Point | None = None

    def set_casts(self, mesh: WorldMesh, casts: bool) -> None:
        """Say whether a mesh at rest has a shadow."""
        if casts and mesh not in self._casters:
            caster = self._casters[mesh] = Caster(mesh)
            self._grid.insert(caster.reach, caster)
            self._version += 1
        elif not casts and mesh in self._casters:
            self._grid.remove(self._casters.pop(mesh))
            self._version += 1

    def with_decals(
        self,
        instances: Sequence[MeshInstance],
        moving: Iterable[WorldMesh],
        sight: Sight,
        lighting: Lighting,
        detail: float,
    ) -> list[MeshInstance]:
        """The same instances, with more faces. `moving` has the meshes that are not at rest."""
        eye, slant = sight.projection.eye, shadow_slant(lighting.to_sun)
        if slant != self._slant:
            self._slant, self._version = slant, self._version + 1
        by_size = sorted(moving, key=lambda mesh: -mesh.size / (dist(mesh.centre, eye) + 0.1))
        casters = [Caster(mesh) for mesh in by_size[: round(MOVING_SHADOWS * (0.4 + 0.6 * detail))]]

        before, self._receivers = self._receivers, {}
        for instance in instances:
            if _may_receive(instance):
                self._receivers[id(instance)] = before.get(id(instance)) or Receiver(instance)
        receivers = [r for r in self._receivers.values() if r.tops]

        decals: dict[UpFace, list[FaceDecal]] = {}
        for receiver in receivers:
            for top in receiver.tops if receiver.instance.mesh.radius > 2 else ():
                if top.is_level and top.plane.distance(eye) > 0:
                    tiles = _tiles(receiver, top, eye, detail_fade(detail, MEDIUM))
                    decals[top] = _fog_bands(top, sight, lighting) + _in_sight(tiles, sight)
        if slant:
            resting = self._resting_shadows(receivers, slant, sight, detail)
            for top, shadow in resting + [
                s for r in receivers for s in r.shadows_of(casters, slant)
            ]:
                decals.setdefault(top, []).append(shadow)

        on_faces: dict[int, dict[int, list[FaceDecal]]] = {}
        for top, on_it in decals.items():
            if on_it:
                on_faces.setdefault(id(top.instance), {})[id(top.face)] = on_it
        return [_with(it, on_faces[id(it)], eye) if id(it) in on_faces else it for it in instances]

    def _resting_shadows(
        self, receivers: list[Receiver], slant: Point, sight: Sight, detail: float
    ) -> list[tuple[UpFace, FaceDecal]]:
        eye, zoom, found = sight.projection.eye, sight.projection.zoom, []
        for receiver in receivers:
            if receiver.version != self._version:
                casters = self._grid.touching(receiver.bounds) if self._casters else []
                if receiver.casters != (slant, casters):
                    receiver.shadows = receiver.shadows_of(casters, slant)
                receiver.version, receiver.casters = self._version, (slant, casters)
            found += [
                (px, top, shadow)
                for top, shadow in receiver.shadows
                if (px := shadow.radius * zoom / (dist(shadow.centre, eye) + 0.1)) > SMALLEST_SHADOW
                if top.plane.distance(eye) > 0 and sight.includes(shadow.centre, shadow.radius)
            ]
        found.sort(key=lambda each: -each[0])
        most = round(RESTING_SHADOWS * (0.2 + 0.8 * detail))
        return [(top, shadow) for _, top, shadow in found[:most]]


def shadow_slant(to_sun: Vector) -> Point | None:
    """How far a shadow moves along x and z for each metre of height. None after sunset."""
    x, y, z = to_sun
    rise = max(-y, hypot(x, z) / MAX_SLANT)
    return (-x / rise, -z / rise) if y < -0.05 else None


def _may_receive(instance: MeshInstance) -> bool:
    """A quick test, which leaves out labels, small things and balls."""
    mesh = instance.mesh
    return instance.lit and mesh.radius * instance.size > 0.4 and not has_simpler(mesh)


def _is_large(instance: MeshInstance, face: MeshFace, least_area: float) -> bool:
    first, *others = (instance.mesh.points[number] for number in face.corners)
    sides = [subtract(corner, first) for corner in others]
    area = sum([length(cross(a, b)) for a, b in pairwise(sides)]) / 2
    return area * instance.size**2 >= least_area


def _in_sight(decals: list[FaceDecal], sight: Sight) -> list[FaceDecal]:
    return [decal for decal in decals if sight.includes(decal.centre, decal.radius)]


def _tiles(receiver: Receiver, top: UpFace, eye: Vector, strength: float) -> list[FaceDecal]:
    """A faint checkerboard near the eye. On a plain floor you could not see yourself move."""
    side = top.face.rectangle
    if not (side and strength) or top.face.texture or min(side.width, side.height) < SMALLEST_FLOOR:
        return []
    x, y, _ = side.to_own(to_own(top.instance, eye))
    x, y = round(x) / TILE, round(y) / TILE  # in tiles. They are chosen again after each metre.
    key, tiles = receiver.tiles.get(top, (None, []))
    if key != (x, y, strength):
        tiles = []
        for column, row in product(_within_reach(x, side.width), _within_reach(y, side.height)):
            away = hypot(column + 0.5 - x, row + 0.5 - y) / TILE_REACH
            if (column + row) % 2 and away < 1 and (tile := top.tile(column, row)):
                shade = TILE_SHADE * strength * min(1, 3 * (1 - away))
                tiles.append(FaceDecal(darker(top.face, shade), *tile[1:]))
        receiver.tiles[top] = ((x, y, strength), tiles)
    return tiles


def _within_reach(eye: float, width: float) -> range:
    edge = width / 2 / TILE
    return range(floor(max(-edge, eye - TILE_REACH)), floor(min(edge, eye + TILE_REACH)) + 1)


def _fog_bands(top: UpFace, sight: Sight, lighting: Lighting) -> list[FaceDecal]:
    """A face has one fog. So a very large floor is painted in bands, each further than the last."""
    instance, projection, density = top.instance, sight.projection, lighting.fog_density
    is_large = lighting.fog_varies_over(instance.mesh.radius * instance.size)
    if not is_large or top.face.texture or dist(*top.bounds) * density < 4 * FOG_STEP:
        return []
    ahead = instance.to_own(projection.ahead)
    start = dot(ahead, to_own(instance, projection.eye))
    face, bands = top.face._replace(rectangle=None), []
    rest = split(top.outline, Plane(ahead, start))[0]
    for step in range(1, round(1 / FOG_STEP)):
        if not rest:
            break
        depth = sqrt(-log(1 - step * FOG_STEP)) / density  # the inverse of Lighting.fog_at
        rest, band = split(rest, Plane(ahead, start + depth / instance.size))
        bands.append(band)
    return [FaceDecal(face, band, instance.position, 0) for band in (*bands, rest) if band]


def _with(instance: MeshInstance, decals: dict[int, list[FaceDecal]], eye: Vector) -> MeshInstance:
    """`decals` has those of each face, by the face's id."""
    mesh, faces = instance.mesh, []
    points = list(mesh.points)
    for face in mesh.back_to_front(to_own(instance, eye)):
        faces.append(face)
        for look, outline, _, _ in decals.get(id(face), ()):
            faces.append(with_corners(look, range(len(points), len(points) + len(outline))))
            points += outline
    return MeshInstance(FaceList(mesh, faces, points), *instance[1:])
