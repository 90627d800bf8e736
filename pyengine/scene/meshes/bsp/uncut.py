"""Sorts fragments when there is no time to cut them. Of two that overlap, one is wholly in front.

Very many are sorted by distance. That is wrong for a floor, whose middle is nearer than much that
stands on it. So the rest are first divided into those before the floor and those behind it.
"""

from collections.abc import Iterator, Sequence
from math import dist

from pyengine.geometry.vector import Vector, lerp
from pyengine.scene.meshes.bsp.fragment import THICKNESS, Fragment, WorldMesh
from pyengine.scene.meshes.bsp.spheres import Spheres, before_and_behind, by_distance
from pyengine.scene.meshes.depth_sort import sorted_by_planes
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.pieces import CutMesh
from pyengine.scene.meshes.projection import Projection

MAX_PAIRED = 150  # more meshes than this take too long to compare in pairs
MAX_DIVIDERS = 6  # floors and walls, each of which divides what the one before has left
DIVIDER_SIZE = 3  # times the usual size of the solids round it
MAX_SIDES = 40  # of a divider, since each side is compared with every fragment


def far_to_near_uncut(
    fragments: Sequence[Fragment], spheres: Spheres, projection: Projection, depth: int = 0
) -> Iterator[MeshInstance | Spheres]:
    eye = projection.eye
    if depth == MAX_DIVIDERS or len(fragments) <= MAX_PAIRED or not (solid := _divider(fragments)):
        yield from by_distance(sorted_uncut(fragments, projection)[0], spheres, eye)
        return
    near, far = _divide([it for it in fragments if it is not solid], solid.owner, eye)
    near_spheres, far_spheres = before_and_behind(spheres, solid, eye)
    yield from far_to_near_uncut(far, far_spheres, projection, depth + 1)
    yield solid.instance
    yield from far_to_near_uncut(near, near_spheres, projection, depth + 1)


def sorted_uncut(
    fragments: Sequence[Fragment], projection: Projection
) -> tuple[list[MeshInstance], bool]:
    """Far to near, and whether that order is surely right."""
    by_owner: dict[WorldMesh, list[Fragment]] = {}
    for fragment in fragments:
        by_owner.setdefault(fragment.owner, []).append(fragment)
    instances = []
    for owner, own in by_owner.items():
        whole = owner.instance
        if len(own) == 1:
            instances.append(own[0].instance)
            continue
        # These are single faces of an author's own mesh.
        pieces = (piece for each in own for piece in each.pieces())
        instances.append(whole._replace(mesh=CutMesh(whole.mesh, pieces)))
    if len(instances) > MAX_PAIRED:
        return sorted(instances, key=lambda each: -dist(each.position, projection.eye)), False
    return sorted_by_planes(instances, projection)


def _divider(fragments: Sequence[Fragment]) -> Fragment | None:
    """The largest solid, if it is much larger than most. A label is not a solid."""
    sizes = [
        it.size * (it.owner.is_convex and len(it.owner.sides) <= MAX_SIDES) for it in fragments
    ]
    largest, usual = max(sizes), sorted(sizes)[len(sizes) // 2]
    return fragments[sizes.index(largest)] if largest > DIVIDER_SIZE * usual else None


def _divide(
    fragments: Sequence[Fragment], solid: WorldMesh, eye: Vector
) -> tuple[list[Fragment], list[Fragment]]:
    """A fragment is near if its middle is before a side that faces the eye, or if it sticks out."""
    sides = [plane for plane in map(solid.plane_of, solid.sides) if plane.distance(eye) > 0]
    near: list[Fragment] = []
    far: list[Fragment] = []
    for fragment in fragments:
        middle = lerp(*fragment.bounds, 0.5)
        points = fragment.corners if solid.bounds.contains(middle) else [middle]
        is_near = any(max(side.distances(points)) > THICKNESS for side in sides)
        (near if is_near else far).append(fragment)
    return near, far
