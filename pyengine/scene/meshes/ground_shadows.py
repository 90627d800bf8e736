"""The shadow of a mesh on the floors and ramps of a level. Lengths are metres.

It has the same shape as on a box (see shadows.py). It stops at a wall, and falls only on the
highest floor. Both follow from one rule: it covers only what can be seen from the mesh's middle.
"""

from collections.abc import Sequence
from math import inf

from pyengine.geometry.plane import Outline, Plane, outside
from pyengine.geometry.polygon import Point, Polygon, clip, convex_hull, simplified
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, subtract
from pyengine.scene.colour import rgb
from pyengine.scene.light import SHADE
from pyengine.scene.meshes.bsp.fragment import WorldMesh
from pyengine.scene.meshes.mesh import Mesh, MeshInstance, centroid
from pyengine.scene.meshes.occlusion import FLUSH, Volume, WallOccluder
from pyengine.scene.meshes.shadows import MAX_CORNERS, SHADOW, Caster

SMALL = 0.2  # of the largest shape; a smaller one, such as an eye, adds nothing to the shadow


def ground_shadow(
    shapes: Sequence[MeshInstance], near: Sequence[WallOccluder], slant: Point
) -> MeshInstance | None:
    """One shadow for all the shapes, as a flat, see-through mesh.

    `near` has the level's rectangles that are round them and below them.
    """
    largest = max(shapes, key=_radius)
    middle = x, y, z = largest.position
    grounds = [each for each in near if each.rectangle.is_ground]
    if not (grounds := [each for each in grounds if _y_at(each, x, z) > y + 2 * FLUSH]):
        return None
    under = (each for each in grounds if _is_over(each.rectangle, middle))
    ground_y = min((_y_at(each, x, z) for each in under), default=inf)
    casters = [Caster(WorldMesh(s, 0)) for s in shapes if _radius(s) >= SMALL * _radius(largest)]
    corners = [corner for caster in casters for corner in caster.outline(ground_y, slant)]
    outline = simplified(convex_hull(corners), MAX_CORNERS)

    pieces: list[Outline] = []
    covered: list[Volume] = []
    for ground in grounds:
        if landed := _dropped_onto(ground, outline):
            left, walls = [landed], [each for each in near if each.may_hide(landed, middle)]
            for volume in (*covered, *(wall.volume(middle) for wall in walls)):
                left = [piece for whole in left for piece in outside(whole, volume)]
            pieces += left
            # A carpet and the floor under it are in one plane, and must not both get the shadow.
            (normal, offset), *sides = ground.volume(middle)
            covered.append([Plane(normal, offset + 2 * FLUSH), *sides])
    return _flat_mesh(pieces) if pieces else None


def _radius(shape: MeshInstance) -> float:
    return shape.mesh.radius * shape.size


def _y_at(ground: WallOccluder, x: float, z: float) -> float:
    (a, b, c), offset = ground.plane
    return (offset - a * x - c * z) / b


def _is_over(ground: Rectangle, point: Vector) -> bool:
    x, y, _ = ground.to_own(point)
    return abs(x) <= ground.width / 2 and abs(y) <= ground.height / 2


def _dropped_onto(ground: WallOccluder, outline: Polygon) -> Outline:
    """The part of an outline, in x and z, that lands on a rectangle when it falls straight down."""
    rectangle = ground.rectangle
    landed = [rectangle.to_own((x, _y_at(ground, x, z), z))[:2] for x, z in outline]
    x, y = rectangle.width / 2, rectangle.height / 2
    return [rectangle.to_world(*corner) for corner in clip(landed, -x, -y, x, y)]


def _flat_mesh(outlines: list[Outline]) -> MeshInstance:
    middle = centroid([corner for outline in outlines for corner in outline])
    points: list[Vector] = []
    faces = []
    for outline in outlines:
        faces.append((range(len(points), len(points) + len(outline)), rgb(SHADE)))
        points += [subtract(corner, middle) for corner in outline]
    return MeshInstance(Mesh(points, faces, in_order=True), middle, opacity=SHADOW, lit=False)
