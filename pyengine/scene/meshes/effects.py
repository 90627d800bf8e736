"""The shadow that a shape throws on the ground."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pyengine.geometry.polygon import Point, Polygon, convex_hull
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, add, advance, dot, scale, unit
from pyengine.scene.meshes.mesh import MeshInstance


def shadow(shape: MeshInstance, ground: Rectangle, to_sun: Vector) -> Polygon:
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


# Specks that fly out from a point, fall and fade.


class Particle(NamedTuple):
    position: Vector
    size: float
    opacity: float


class Particles:
    """A fixed pool, used for one burst after another. Where each is follows from its age alone."""

    def __init__(self, count: int, speed: float, size: float, life: float, gravity: float) -> None:
        """Speed and gravity are per second, and life is in seconds."""
        dice = Random(count)
        self.life, self.gravity = life, gravity
        self._pool: list[tuple[Vector, float]] = []
        for _ in range(count):
            way = unit((dice.uniform(-1, 1), dice.uniform(-1.3, -0.1), dice.uniform(-1, 1)))
            self._pool.append(
                (scale(way, speed * dice.uniform(0.4, 1)), size * dice.uniform(0.6, 1))
            )

    def burst(self, origin: Vector, age: float) -> Iterator[Particle]:
        """All of them, `age` seconds after they set out together."""
        if 0 <= age < self.life:
            yield from (self._speck(origin, *particle, age) for particle in self._pool)

    def stream(self, origin: Vector, time: float, wind: Vector) -> Iterator[Particle]:
        """They set out one after another, and each starts again when it has faded."""
        for number, (velocity, size) in enumerate(self._pool):
            age = (time + self.life * number / len(self._pool)) % self.life
            yield self._speck(origin, add(velocity, wind), size, age)

    def _speck(self, origin: Vector, velocity: Vector, size: float, age: float) -> Particle:
        position = add(advance(origin, velocity, age), (0, self.gravity * age * age / 2, 0))
        return Particle(position, size, min(1.0, 2.5 * (1 - age / self.life)))
