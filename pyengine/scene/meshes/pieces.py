"""A mesh that is made of pieces of another mesh's faces."""

from collections.abc import Iterable, Sequence

from pyengine.geometry.plane import Outline
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector
from pyengine.scene.meshes.edges import EdgeLine
from pyengine.scene.meshes.mesh import Mesh, MeshFace

Piece = tuple[MeshFace, Outline]  # a face, and the part of it that is left, in its mesh's own space


class CutMesh(Mesh):
    """To draw it in the whole mesh's place, use `instance._replace(mesh=CutMesh(...))`."""

    def __init__(self, whole: Mesh, pieces: Iterable[Piece]) -> None:
        numbers: dict[Vector, int] = {}
        self.faces = [
            with_corners(face, [numbers.setdefault(corner, len(numbers)) for corner in outline])
            for face, outline in pieces
        ]
        self.points = list(numbers)
        self.in_order, self.bounds, self.radius = whole.in_order, whole.bounds, whole.radius


class FaceList(Mesh):
    """Some of a mesh's faces, in the order to paint them. It is quick to make.

    `points` begins with the mesh's own points. Any after those are corners of new pieces.
    """

    def __init__(self, whole: Mesh, faces: list[MeshFace], points: list[Vector]) -> None:
        self._whole, self.faces, self.points = whole, faces, points
        self.in_order, self.bounds, self.radius = True, whole.bounds, whole.radius

    def edge_lines(self, face: MeshFace, rectangle: Rectangle) -> Sequence[EdgeLine]:
        if max(face.corners) < len(self._whole.points):
            return self._whole.edge_lines(face, rectangle)  # which has kept them
        return super().edge_lines(face, rectangle)


def with_corners(face: MeshFace, corners: Iterable[int]) -> MeshFace:
    """A piece of a face. This is `face._replace`, but twice as fast."""
    return MeshFace(face[0], face[1], tuple(corners), face[3], False, *face[5:])
