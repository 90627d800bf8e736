"""The shadow that a shape throws on the ground."""

from pyengine.geometry.polygon import Point, Polygon, convex_hull
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot, scale
from pyengine.scene.meshes.mesh import Shape


def shadow(shape: Shape, ground: Rectangle, to_sun: Vector) -> Polygon:
    """Its outline in the ground's own space. The ground's normal points to the sky.

    Every point slides down the sun's ray until it lands; the shadow is a band drawn round them all.
    """
    rise = dot(to_sun, ground.normal)
    if rise < 0.05:
        return []  # the sun has set
    slide_x, slide_y = dot(to_sun, ground.across) / rise, dot(to_sun, ground.down) / rise

    def land(x: float, y: float, height: float) -> Point:
        return (x - slide_x * height, y - slide_y * height)

    # Sliding is linear, so we need only see where the shape's middle and its three axes land.
    x0, y0 = land(*ground.to_own(shape.position))
    flat = ground._replace(centre=(0, 0, 0))
    (ax, ay), (bx, by), (cx, cy) = (land(*flat.to_own(scale(a, shape.size))) for a in shape.axes)
    points = shape.mesh.points
    return convex_hull(
        [(x0 + x * ax + y * bx + z * cx, y0 + x * ay + y * by + z * cy) for x, y, z in points]
    )
