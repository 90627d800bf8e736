"""A mesh is a solid's surface, as flat faces. An instance is a mesh placed in the world."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from math import dist
from typing import NamedTuple, Self

from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import Axes
from pyengine.geometry.vector import ZERO, Vector, add, cross, distance, dot, length, subtract, unit
from pyengine.scene.colour import Colour, ColourLike, rgb
from pyengine.scene.meshes.edges import EdgeLine, edge_lines
from pyengine.scene.meshes.mesh_checks import read_faces, read_points
from pyengine.scene.paint import Picture

NO_ROTATION: Axes = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


class MeshFace(NamedTuple):
    normal: Vector  # points out of the solid
    offset: float  # how far along the normal its plane lies
    corners: tuple[int, ...]  # numbers of the mesh's points
    colour: Colour
    parallelogram: bool
    tint: float = 0.0  # the fraction of white that is mixed into its colour; negative for black
    # The whole side of a box, which stays the same when the face is cut into pieces. A texture
    # is stretched over it. With no texture, its edges are marked.
    rectangle: Rectangle | None = None
    texture: Picture | str | None = None  # a picture, or a label's text


class Mesh:
    def __init__(
        self,
        points: Sequence[Vector],
        faces: Iterable[tuple[Sequence[int], ColourLike]],
        in_order: bool = False,
    ) -> None:
        """Each face is convex, and lists its corners clockwise as seen from outside.

        `in_order` promises that no face hides a later one, as in a convex solid. It saves sorting.
        """
        self._set_points(read_points(points), in_order)
        self.faces = [self._face(*face) for face in read_faces(faces, len(self.points))]

    def _set_points(self, points: list[Vector], in_order: bool) -> None:
        self.points, self.in_order = points, in_order
        self.bounds = Bounds.around(points)
        self.radius = max(map(length, points))

    def _face(self, corners: tuple[int, ...], colour: Colour) -> MeshFace:
        a, b, c, *rest = (self.points[number] for number in corners)
        # The first three corners may lie on one line, and then they show no direction.
        normals = (cross(subtract(b, a), subtract(other, a)) for other in (c, *rest))
        normal = unit(next((each for each in normals if length(each) > 1e-14), ZERO))
        parallelogram = len(rest) == 1 and distance(add(a, c), add(b, rest[0])) < 1e-9
        return MeshFace(normal, dot(normal, a), corners, colour, parallelogram)

    @property
    def colour(self) -> Colour:
        """Of its first face."""
        return self.faces[0].colour

    def painted(self, colour: ColourLike) -> "Mesh":
        """The same shape in one colour. It is quick, since the faces are made on first use."""
        return _PaintedMesh(self, rgb(colour))

    def with_picture(self, picture: Picture | None) -> "Mesh":
        """The same box with this picture on each side, or with none."""
        return self.with_faces(
            [f._replace(texture=picture) if f.rectangle else f for f in self.faces]
        )

    def with_faces(self, faces: list[MeshFace]) -> Self:
        """A copy that shares its points. The faces must have the same corners as before."""
        mesh = copy(self)
        mesh.faces = faces
        return mesh

    def back_to_front(self, eye: Vector) -> Sequence[MeshFace]:
        """Painter's algorithm: the faces, furthest first, for an eye in the mesh's own space.

        Sorting by centroid is right as long as neighbouring faces are about the same size.
        """
        if self.in_order:
            return self.faces
        distances = [-dist(point, eye) for point in self.centroids]
        return [self.faces[n] for n in sorted(range(len(distances)), key=distances.__getitem__)]

    @staticmethod
    def layered(meshes: Iterable["Mesh"]) -> "Mesh":
        """One mesh, in which each of these is drawn over those before it."""
        points: list[Vector] = []
        faces = []
        for mesh in meshes:
            faces += [([len(points) + n for n in face.corners], face.colour) for face in mesh.faces]
            points += mesh.points
        return Mesh(points, faces, in_order=True)

    def part(self, numbers: Iterable[int]) -> "Mesh":
        """A mesh of just these faces."""
        faces = [self.faces[number] for number in numbers]
        used = sorted({corner for face in faces for corner in face.corners})
        new = {old: place for place, old in enumerate(used)}
        part = Mesh.__new__(Mesh)  # without __init__, since the faces have been checked already
        part._set_points([self.points[old] for old in used], self.in_order)
        part.faces = [f._replace(corners=tuple([new[old] for old in f.corners])) for f in faces]
        return part

    def edge_lines(self, face: MeshFace, rectangle: Rectangle) -> Sequence[EdgeLine]:
        lines = self._edge_lines.get(face.corners)
        if lines is None:
            corners = tuple([self.points[number] for number in face.corners])
            lines = self._edge_lines[face.corners] = edge_lines(rectangle, corners)
        return lines

    @cached_property
    def _edge_lines(self) -> dict[tuple[int, ...], Sequence[EdgeLine]]:
        return {}

    @cached_property
    def centroids(self) -> list[Vector]:
        return [centroid([self.points[number] for number in face.corners]) for face in self.faces]


class _PaintedMesh(Mesh):
    def __init__(self, mesh: Mesh, colour: Colour) -> None:
        self.points, self.in_order = mesh.points, mesh.in_order
        self.bounds, self.radius = mesh.bounds, mesh.radius
        self._colour = colour
        self._unpainted: list[MeshFace] = vars(mesh).get("faces") or vars(mesh).get(
            "_unpainted", []
        )

    @cached_property
    def faces(self) -> list[MeshFace]:  # type: ignore[override]
        return [MeshFace._make((*face[:3], self._colour, *face[4:])) for face in self._unpainted]


class MeshInstance(NamedTuple):
    mesh: Mesh
    position: Vector = ZERO
    axes: Axes = NO_ROTATION  # where the mesh's own x, y and z point
    size: float = 1.0
    opacity: float = 1.0
    lit: bool = True  # False keeps its colours as they are, whatever the light

    def to_own(self, direction: Vector) -> Vector:
        """A direction of the world, in the mesh's own space."""
        (x, y, z), ((a, b, c), (d, e, f), (g, h, i)) = direction, self.axes
        return (x * a + y * b + z * c, x * d + y * e + z * f, x * g + y * h + z * i)

    def point_to_own(self, point: Vector) -> Vector:
        (x, y, z), (px, py, pz), size = point, self.position, self.size
        return self.to_own(((x - px) / size, (y - py) / size, (z - pz) / size))


def centroid(points: Sequence[Vector]) -> Vector:
    x, y, z = (sum(values) / len(points) for values in zip(*points, strict=True))
    return (x, y, z)
