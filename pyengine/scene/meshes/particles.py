"""Specks that fly out from a point, fall and fade."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from pyengine.geometry.vector import Vector, add, advance, scale, unit


class Speck(NamedTuple):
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

    def burst(self, origin: Vector, age: float) -> Iterator[Speck]:
        """All of them, `age` seconds after they set out together."""
        if 0 <= age < self.life:
            yield from (self._speck(origin, *particle, age) for particle in self._pool)

    def stream(self, origin: Vector, time: float, wind: Vector) -> Iterator[Speck]:
        """They set out one after another, and each starts again when it has faded."""
        for number, (velocity, size) in enumerate(self._pool):
            age = (time + self.life * number / len(self._pool)) % self.life
            yield self._speck(origin, add(velocity, wind), size, age)

    def _speck(self, origin: Vector, velocity: Vector, size: float, age: float) -> Speck:
        position = add(advance(origin, velocity, age), (0, self.gravity * age * age / 2, 0))
        return Speck(position, size, min(1.0, 2.5 * (1 - age / self.life)))
