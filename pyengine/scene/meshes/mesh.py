"""A mesh is a solid's surface, as flat faces. A shape is a mesh put somewhere in the world."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

from pyengine.geometry.bounds import Bounds
from pyengine.geometry.rotation import Axes
from pyengine.geometry.vector import ZERO, Vector, add, cross, distance, dot, length, subtract, unit

Colour = tuple[float, float, float]  # red, green and blue, from 0 to 255

UNTURNED: Axes = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


class Face(NamedTuple):
    normal: Vector  # points out of the solid
    offset: float  # how far along the normal its plane lies
    corners: tuple[int, ...]  # numbers of the mesh's points
    colour: Colour
    parallelogram: bool


class Mesh:
    def __init__(
        self,
        points: Sequence[Vector],
        faces: Iterable[tuple[Sequence[int], Colour]],
        convex: bool = False,
    ) -> None:
        """Each face is convex, and lists its corners clockwise as seen from outside.

        No face of a `convex` mesh can hide another, so they need no sorting.
        """
        self.points = points
        self.faces = [self._face(tuple(corners), colour) for corners, colour in faces]
        self.convex = convex
        self.bounds = Bounds.around(points)
        self.radius = max(map(length, points))

    def _face(self, corners: tuple[int, ...], colour: Colour) -> Face:
        a, b, c, *rest = (self.points[number] for number in corners)
        normal = unit(cross(subtract(b, a), subtract(c, a)))
        parallelogram = len(rest) == 1 and distance(add(a, c), add(b, rest[0])) < 1e-9
        return Face(normal, dot(normal, a), corners, colour, parallelogram)

    def back_to_front(self, eye: Vector) -> Sequence[int]:
        """The numbers of the faces, in the order to draw them for an eye in the mesh's own space.

        Going by their middles is right as long as neighbouring faces are of much the same size.
        """
        numbers = range(len(self.faces))
        if self.convex:
            return numbers
        return sorted(numbers, key=lambda number: -dist(self.middles[number], eye))

    @cached_property
    def middles(self) -> list[Vector]:
        return [middle([self.points[number] for number in face.corners]) for face in self.faces]


class Shape(NamedTuple):
    mesh: Mesh
    position: Vector = ZERO
    axes: Axes = UNTURNED  # where the mesh's own x, y and z point
    size: float = 1.0
    opacity: float = 1.0
    lit: bool = True  # False keeps its colours as they are, whatever the light


def middle(points: Sequence[Vector]) -> Vector:
    x, y, z = (sum(values) / len(points) for values in zip(*points, strict=True))
    return (x, y, z)
