"""Sorts whole spheres among the fragments of a tree. It is far quicker than cutting them.

The spheres go down the tree with the walk through it. Those that end in the same place are painted
by their distance.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Plane
from pyengine.geometry.vector import Vector, advance, dot, subtract, unit
from pyengine.scene.meshes.balls import is_ball
from pyengine.scene.meshes.bsp.fragment import FLAT_DEPTH, Fragment, WorldMesh
from pyengine.scene.meshes.bsp.tree import BspNode
from pyengine.scene.meshes.mesh import MeshInstance

SOLID = 0.9  # of a radius; a sphere that is this far from a plane only rests on it
MOST_TRIED = 4  # fragments of a node, as the ground. Those at rest come first.


class Sphere(NamedTuple):
    distance: float  # from the eye
    centre: Vector
    radius: float
    in_view: Vector  # its centre again, as right, down and depth
    instance: MeshInstance
    ground: Plane | None = None  # the surface that it is sunk in


Spheres = list[Sphere]  # the furthest is first


def near_and_far(
    spheres: Spheres, plane: Plane, far_side: BspNode, eye: Vector
) -> tuple[Spheres, Spheres]:
    """The plane faces the eye. A sphere that crosses it is near, unless the far side hides it."""
    (a, b, c), offset = plane
    near: Spheres = []
    far: Spheres = []
    for sphere in spheres:
        (x, y, z), radius = sphere[1:3]
        height, reach = a * x + b * y + c * z - offset, SOLID * radius
        if abs(height) >= reach:
            (near if height > 0 else far).append(sphere)
            continue
        leaf = _leaf_at(far_side, advance(sphere.centre, plane.normal, -height - FLAT_DEPTH))
        for fragment in (leaf.shown or leaf.fragments)[:MOST_TRIED]:
            sunk = _sunk_in(fragment.owner, plane, sphere)
            if sunk and fragment.owner.has_side_in(plane):
                near.append(sunk)
                break
        else:
            behind_plane = advance(sphere.centre, plane.normal, -(height + radius) / 2)
            end = advance(behind_plane, unit(subtract(eye, behind_plane)), radius)
            # Below a level plane the line must be thin, or it would always meet the floor.
            thickness = 0.8 * radius * (1 - abs(b))
            (far if _meets(far_side, eye, end, thickness) else near).append(sphere)
    return near, far


def among(
    fragments: Sequence[Fragment], spheres: Spheres, eye: Vector
) -> Iterator[MeshInstance | Spheres]:
    """The fragments of a leaf and the spheres round them, from far to near."""
    for fragment in fragments:
        if spheres:
            spheres, behind = before_and_behind(spheres, fragment, eye)
            yield from [behind] if behind else []
        yield fragment.instance
    if spheres:
        yield spheres


def by_distance(
    instances: Sequence[MeshInstance], spheres: Spheres, eye: Vector
) -> Iterator[MeshInstance | Spheres]:
    """The same for instances that there was no time to divide."""
    start = 0
    for instance in instances:
        end = bisect(
            spheres, -dist(instance.position, eye), start, key=lambda sphere: -sphere.distance
        )
        if end > start:
            yield spheres[start:end]
        start = end
        yield instance
    if spheres[start:]:
        yield spheres[start:]


def needs_cutting(sphere: Sphere, node: BspNode | None) -> bool:
    """Whether it crosses a plane of a tree, or reaches into a leaf."""
    reach = SOLID * sphere.radius
    while node and node.children:
        plane, front, back = node.children
        if abs(height := plane.distance(sphere.centre)) < reach:
            return True
        node = front if height > 0 else back
    return bool(node and node.bounds.touches(Bounds.cube(sphere.centre, reach)))


def before_and_behind(spheres: Spheres, fragment: Fragment, eye: Vector) -> tuple[Spheres, Spheres]:
    owner = fragment.owner
    if is_ball(owner.instance.mesh):
        plane = _horizon(owner, eye)
    elif owner.is_convex:
        return _round_convex(spheres, owner, eye)
    elif len(fragment.faces) == 1:
        plane = owner.plane_of(fragment.faces[0])
        plane = plane if plane.distance(eye) > 0 else plane.flipped()
    else:  # a moving group
        to_eye = unit(subtract(eye, owner.centre))
        plane = Plane(to_eye, dot(to_eye, owner.centre))
    pairs = list(zip(spheres, plane.distances([it.centre for it in spheres]), strict=True))
    return [it for it, height in pairs if height >= 0], [it for it, height in pairs if height < 0]


def _round_convex(spheres: Spheres, solid: WorldMesh, eye: Vector) -> tuple[Spheres, Spheres]:
    """The side that a sphere is furthest in front of separates it from the solid."""
    planes = [solid.plane_of(side) for side in solid.sides]
    front, centres = solid.plane_facing(eye), [it.centre for it in spheres]
    # Most are wholly in front of a side that faces the eye, such as the top of a floor.
    heights = front.distances(centres)
    for plane in planes:
        if plane != front and plane.distance(eye) > 0:
            heights = list(map(max, heights, plane.distances(centres)))
    before: Spheres = []
    behind: Spheres = []
    for sphere, height in zip(spheres, heights, strict=True):
        if height >= SOLID * (radius := sphere.radius):
            before.append(sphere)
        elif sunk := _sunk_in(solid, front, sphere):
            before.append(sunk)
        else:
            plane = max(planes, key=lambda plane: plane.distance(sphere.centre))
            height = plane.distance(sphere.centre)
            # As a tree's crown is round its trunk.
            is_round_it = height < radius / 2 and not _is_wide(solid, radius)
            shows = height > -radius and (is_round_it or plane.distance(eye) > 0)
            (before if shows else behind).append(_sunk_in(solid, plane, sphere) or sphere)
    return before, behind


def _sunk_in(solid: WorldMesh, side: Plane, sphere: Sphere) -> Sphere | None:
    """The sphere with this side as its ground, if it is partly sunk in that."""
    height, radius = side.distance(sphere.centre), sphere.radius
    if not (-radius < height < SOLID * radius and solid.is_convex and _is_wide(solid, radius)):
        return None
    below = advance(sphere.centre, side.normal, -height - FLAT_DEPTH)
    is_sunk = solid.bounds.contains(below) and not is_ball(solid.instance.mesh)
    return sphere._replace(ground=side) if is_sunk else None


def _is_wide(solid: WorldMesh, radius: float) -> bool:
    """Whether it is wide enough, both ways, for a sphere to sink into."""
    return sorted(subtract(solid.bounds.high, solid.bounds.low))[1] > 1.5 * radius


def _leaf_at(node: BspNode, point: Vector) -> BspNode:
    while node.children:
        plane, front, back = node.children
        node = front if plane.distance(point) > 0 else back
    return node


def _horizon(ball: WorldMesh, eye: Vector) -> Plane:
    """The plane of a ball's outline. It can hide only what is behind that."""
    mesh, centre, _, size, _, _ = ball.instance
    to_eye = unit(subtract(eye, centre))
    return Plane(to_eye, dot(to_eye, centre) + (mesh.radius * size) ** 2 / dist(eye, centre))


def _meets(node: BspNode, start: Vector, end: Vector, thickness: float) -> bool:
    """Whether a line comes this near to the bounds of a leaf. It is the slab test."""
    first, last = 0.0, 1.0
    for low, high, at, to in zip(*node.bounds, start, end, strict=True):
        step = to - at or 1e-12
        one, other = (low - thickness - at) / step, (high + thickness - at) / step
        first, last = max(first, min(one, other)), min(last, max(one, other))
        if first > last:
            return False
    if not node.children:
        return True
    return any(_meets(child, start, end, thickness) for child in node.children[1:])
