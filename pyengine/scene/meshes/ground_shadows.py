"""The shadow of a mesh on the floors and ramps of a level. Lengths are metres.

It is a planar projected shadow (see effects.py). It stops at a wall, and falls only on the highest
floor. Both follow from one rule: it covers only ground that can be seen from the mesh's middle.
"""

from collections.abc import Sequence

from pyengine.geometry.plane import Outline, Plane, outside
from pyengine.geometry.polygon import clip, convex_hull, simplified
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, advance, dot, scale, subtract
from pyengine.scene.colour import rgb
from pyengine.scene.light import SHADE
from pyengine.scene.meshes.effects import shadow
from pyengine.scene.meshes.mesh import Mesh, MeshInstance, centroid
from pyengine.scene.meshes.occlusion import FLUSH, WallOccluder

OPACITY = 0.3
MAX_CORNERS = 10  # each more costs a div
FACING_UP = turned_axes(90, 0, 0)


def ground_shadow(
    shapes: Sequence[MeshInstance], near: Sequence[WallOccluder], to_sun: Vector
) -> MeshInstance | None:
    """One shadow for all the shapes, as a flat, see-through mesh.

    `near` has the level's rectangles that are round them and below them.
    """
    if not (grounds := [each for each in near if each.rectangle.is_ground]):
        return None
    middle = max(shapes, key=lambda shape: shape.mesh.radius * shape.size).position
    level = Rectangle(middle, *FACING_UP, 0, 0)
    hull = convex_hull([corner for shape in shapes for corner in shadow(shape, level, to_sun)])
    outline = [level.to_world(*corner) for corner in simplified(hull, MAX_CORNERS)]
    volumes = [each.volume(middle) for each in near if each.opacity == 1]
    pieces = []
    for ground in grounds:
        if landed := _slide_onto(ground.rectangle, outline, middle, to_sun):
            left = [landed]
            for volume in volumes:
                left = [piece for whole in left for piece in outside(whole, volume)]
            pieces += left
            # A carpet and the floor under it are in one plane, and must not both get the shadow.
            (normal, offset), *sides = ground.volume(middle)
            volumes.append([Plane(normal, offset + 2 * FLUSH), *sides])
    return _flat_mesh(pieces) if pieces else None


def _slide_onto(ground: Rectangle, outline: Outline, middle: Vector, to_sun: Vector) -> Outline:
    """The part of an outline that the sun's rays carry down onto a rectangle, facing up."""
    if ground.normal[1] > 0:
        ground = ground._replace(down=scale(ground.down, -1), normal=scale(ground.normal, -1))
    rise = dot(to_sun, ground.normal)
    if rise < 0.05 or ground.to_own(middle)[2] < 2 * FLUSH:
        return []
    landed = (advance(corner, to_sun, -ground.to_own(corner)[2] / rise) for corner in outline)
    x, y = ground.width / 2, ground.height / 2
    corners = clip([ground.to_own(corner)[:2] for corner in landed], -x, -y, x, y)
    return [ground.to_world(*corner) for corner in corners]


def _flat_mesh(outlines: list[Outline]) -> MeshInstance:
    middle = centroid([corner for outline in outlines for corner in outline])
    points: list[Vector] = []
    faces = []
    for outline in outlines:
        faces.append((range(len(points), len(points) + len(outline)), rgb(SHADE)))
        points += [subtract(corner, middle) for corner in outline]
    return MeshInstance(Mesh(points, faces, in_order=True), middle, opacity=OPACITY, lit=False)
