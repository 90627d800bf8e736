"""Effects that are painted with meshes: shadows on the ground, and particles."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pyengine.geometry.polygon import Point, Polygon, convex_hull
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, add, advance, dot, scale, unit
from pyengine.scene.meshes.mesh import MeshInstance


def shadow(instance: MeshInstance, ground: Rectangle, to_sun: Vector) -> Polygon:
    """Planar projected shadow, in the ground's own space. The ground's normal points up.

    Every point slides down the sun's ray until it lands. The shadow is their convex hull.
    """
    rise = dot(to_sun, ground.normal)
    if rise < 0.05:
        return []  # the sun has set
    slide_x, slide_y = dot(to_sun, ground.across) / rise, dot(to_sun, ground.down) / rise

    def land(x: float, y: float, height: float) -> Point:
        return (x - slide_x * height, y - slide_y * height)

    # Sliding is linear, so we need only see where the instance's middle and its three axes land.
    x0, y0 = land(*ground.to_own(instance.position))
    flat = ground._replace(centre=(0, 0, 0))
    (ax, ay), (bx, by), (cx, cy) = (
        land(*flat.to_own(scale(a, instance.size))) for a in instance.axes
    )
    points = instance.mesh.points
    return convex_hull(
        [(x0 + x * ax + y * bx + z * cx, y0 + x * ay + y * by + z * cy) for x, y, z in points]
    )


class Particle(NamedTuple):
    position: Vector
    size: float
    opacity: float


class Particles:
    """Particle system: they fly out, fall and fade. Where each is follows from its age alone."""

    def __init__(
        self, count: int, speed: float, size: float, lifetime: float, gravity: float
    ) -> None:
        """Speed and gravity are per second, and lifetime is in seconds."""
        rng = Random(count)
        self.lifetime, self.gravity = lifetime, gravity
        self._pool: list[tuple[Vector, float]] = []
        for _ in range(count):
            direction = unit((rng.uniform(-1, 1), rng.uniform(-1.3, -0.1), rng.uniform(-1, 1)))
            self._pool.append(
                (scale(direction, speed * rng.uniform(0.4, 1)), size * rng.uniform(0.6, 1))
            )

    def burst(self, origin: Vector, age: float) -> Iterator[Particle]:
        """All of them, `age` seconds after they start together."""
        if 0 <= age < self.lifetime:
            yield from (self._particle(origin, *start, age) for start in self._pool)

    def stream(self, origin: Vector, time: float, wind: Vector) -> Iterator[Particle]:
        """They start one after another, and each starts again when it has faded."""
        for number, (velocity, size) in enumerate(self._pool):
            age = (time + self.lifetime * number / len(self._pool)) % self.lifetime
            yield self._particle(origin, add(velocity, wind), size, age)

    def _particle(self, origin: Vector, velocity: Vector, size: float, age: float) -> Particle:
        position = add(advance(origin, velocity, age), (0, self.gravity * age * age / 2, 0))
        return Particle(position, size, min(1.0, 2.5 * (1 - age / self.lifetime)))
