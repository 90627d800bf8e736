"""Finds the faces that point up, and chooses their decals (see shadows.py) for each frame.

The shadows of meshes at rest on meshes at rest are kept from one frame to the next.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist, hypot, inf
from operator import attrgetter

from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.polygon import Point
from pyengine.geometry.vector import Vector, cross, length, subtract
from pyengine.scene.detail import MEDIUM, detail_fade
from pyengine.scene.light import UP, Lighting
from pyengine.scene.meshes.bsp.fragment import WorldMesh
from pyengine.scene.meshes.bsp.scenery import SMALLEST_CELL, Sight
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance
from pyengine.scene.meshes.pieces import FaceList, with_corners
from pyengine.scene.meshes.shadows import LEVEL, MAX_SLANT, Caster, UpFace

STEEPEST = 0.75  # a face gets shadows if its normal points at least this much upwards
SMALLEST_RECEIVER, SMALLEST_RAMP = 0.45, 1.2  # metres of radius
SMALLEST_TOP, SMALLEST_SLOPE = 0.08, 0.5  # square metres, of a face that is not a block's
MOVING_SHADOWS, RESTING_SHADOWS = 16, 50  # the most in a frame; the largest on the screen are drawn
MAX_RECEIVERS = 200  # the largest on the screen
MAX_TRIED = 100  # faces, for the shadow of one moving thing
SHADOW_WORK = 2500  # shadows of meshes at rest that one frame may work out
SMALLEST_SHADOW = 8  # px of radius
STEP_DOWN = 1.2  # metres below the face that a moving thing is over, that its shadow still reaches


class Receiver:
    """An instance that shadows may fall on."""

    def __init__(self, instance: MeshInstance) -> None:
        self.instance = instance
        x, y, z = instance.to_own(UP)
        least = STEEPEST if instance.mesh.radius * instance.size > SMALLEST_RAMP else LEVEL
        self.tops = [
            UpFace(instance, face)
            for face in instance.mesh.faces
            if (up := (normal := face[0])[0] * x + normal[1] * y + normal[2] * z) > least
            if face.rectangle
            or _area(instance, face) >= (SMALLEST_TOP if up > LEVEL else SMALLEST_SLOPE)
        ]
        corners = [corner for top in self.tops for corner in top.bounds]
        self.bounds = Bounds.around(corners or [instance.position])
        self.version = -1  # of the casters at rest, when we last looked for those above it
        self._cast_by: tuple[Sequence[Caster], Point] | None = None

    def keep_shadows(self, casters: Sequence[Caster], slant: Point) -> None:
        if self._cast_by != (casters, slant):
            self._cast_by, most = (casters, slant), SHADOW_WORK // len(self.tops) + 1
            for top in self.tops:
                near = [caster for caster in casters if caster.reach.touches(top.bounds)]
                top.kept = [shadow for it in near[:most] if (shadow := top.shadow_of(it, slant))]

    def with_decals(self, eye: Vector) -> MeshInstance:
        decals = {id(top.face): top.decals for top in self.tops if top.decals}
        if not decals:
            return self.instance
        mesh, faces = self.instance.mesh, []
        points = list(mesh.points)
        for face in mesh.back_to_front(self.instance.point_to_own(eye)):
            faces.append(face)
            for look, outline, _, _ in decals.get(id(face), ()):
                faces.append(with_corners(look, range(len(points), len(points) + len(outline))))
                points += outline
        return MeshInstance(FaceList(mesh, faces, points), *self.instance[1:])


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
        moving: Sequence[WorldMesh],
        sight: Sight,
        lighting: Lighting,
        detail: float,
    ) -> list[MeshInstance]:
        """The same instances, with more faces. `moving` has the casters that are not at rest."""
        eye, before = sight.projection.eye, self._receivers
        # In a pile most have no shadow, so the few shadows there are go down to the ground.
        pile = {
            it.instance.position for it in moving if it.is_loose and it.size < 2 * SMALLEST_RAMP
        }
        pile = pile if len(pile) > MOVING_SHADOWS else set()
        large = [
            each
            for each in instances
            if each.lit and each.mesh.radius * each.size > SMALLEST_RECEIVER
            if each.position not in pile
        ]
        if len(large) > MAX_RECEIVERS:
            large.sort(key=lambda it: it.mesh.radius * it.size / (dist(it.position, eye) + 0.1))
        self._receivers = receivers = {
            id(each): before.get(id(each)) or Receiver(each) for each in large[-MAX_RECEIVERS:]
        }
        tops = [top for receiver in receivers.values() for top in receiver.tops]
        for top in tops:
            top.start_frame(sight, lighting, tile_strength=detail_fade(detail, MEDIUM))
        if slant := shadow_slant(lighting.to_sun):
            self._update_kept(slant)
            _add_kept(tops, sight, round(RESTING_SHADOWS * (0.2 + 0.8 * detail)))
            for mesh in _largest(moving, sight, round(MOVING_SHADOWS * (0.4 + 0.6 * detail))):
                self._drop_shadow(Caster(mesh), slant, eye)
        return [
            it.with_decals(eye) if (it := receivers.get(id(each))) else each for each in instances
        ]

    def _update_kept(self, slant: Point) -> None:
        if slant != self._slant:
            self._slant, self._version = slant, self._version + 1
        # Time slicing: those that have waited longest come first, and of those the nearest.
        work_left, near_to_far = SHADOW_WORK, reversed(self._receivers.values())
        for receiver in sorted(near_to_far, key=attrgetter("version")):
            if receiver.tops and receiver.version != self._version and work_left > 0:
                receiver.version, casters = self._version, self._grid.touching(receiver.bounds)
                receiver.keep_shadows(casters, slant)
                work_left -= len(casters)

    def _drop_shadow(self, caster: Caster, slant: Point, eye: Vector) -> None:
        """On the highest face below it. Lower ones are in that face's shadow already."""
        (x, _, z), reach, lowest = caster.mesh.centre, caster.reach, inf
        near = (each for each in self._receivers.values() if reach.touches(each.bounds))
        tops = [top for receiver in near for top in receiver.tops if reach.touches(top.bounds)]
        for top in sorted(tops, key=lambda top: top.y_at(x, z))[:MAX_TRIED]:
            y = top.y_at(x, z)
            if y > lowest:
                break
            if top.plane.distance(eye) > 0 and (shadow := top.shadow_of(caster, slant)):
                top.decals.append(shadow)
                if top.bounds.grown(1e-6).contains((x, y, z)):
                    lowest = min(lowest, y + STEP_DOWN)


def _add_kept(tops: list[UpFace], sight: Sight, most: int) -> None:
    eye, zoom = sight.projection.eye, sight.projection.zoom
    found = [
        (px, top, shadow)
        for top in tops
        if top.kept and top.plane.distance(eye) > 0
        for shadow in top.kept
        if (px := shadow.radius * zoom / (dist(shadow.centre, eye) + 0.1)) > SMALLEST_SHADOW
        if sight.includes(shadow.centre, shadow.radius)
    ]
    for _, top, shadow in sorted(found, key=lambda each: -each[0])[:most]:
        top.decals.append(shadow)


def _largest(meshes: Iterable[WorldMesh], sight: Sight, most: int) -> list[WorldMesh]:
    eye, zoom = sight.projection.eye, sight.projection.zoom
    px = {mesh: mesh.size / 2 * zoom / (dist(mesh.centre, eye) + 0.1) for mesh in meshes}
    return sorted([it for it in px if px[it] > SMALLEST_SHADOW], key=lambda it: -px[it])[:most]


def shadow_slant(to_sun: Vector) -> Point | None:
    """How far a shadow moves along x and z for each metre of height. None after sunset."""
    x, y, z = to_sun
    rise = max(-y, hypot(x, z) / MAX_SLANT)
    return (-x / rise, -z / rise) if y < -0.05 else None


def _area(instance: MeshInstance, face: MeshFace) -> float:
    first, *others = (instance.mesh.points[number] for number in face.corners)
    sides = [subtract(corner, first) for corner in others]
    return sum([length(cross(a, b)) for a, b in pairwise(sides)]) / 2 * instance.size**2
