"""A mesh that is made of pieces of another mesh's faces."""

from collections.abc import Iterable

from pyengine.geometry.plane import Outline
from pyengine.geometry.vector import Vector
from pyengine.scene.meshes.mesh import Mesh, MeshFace

Piece = tuple[MeshFace, Outline]  # a face, and the part of it that is left, in its mesh's own space


def pieces_of(mesh: Mesh) -> list[Piece]:
    """Its faces, whole."""
    return [(face, [mesh.points[number] for number in face.corners]) for face in mesh.faces]


class CutMesh(Mesh):
    """To draw it in the whole mesh's place, use `instance._replace(mesh=CutMesh(...))`."""

    def __init__(self, whole: Mesh, pieces: Iterable[Piece]) -> None:
        numbers: dict[Vector, int] = {}
        self.faces = [
            face._replace(
                corners=tuple([numbers.setdefault(corner, len(numbers)) for corner in outline]),
                parallelogram=False,
            )
            for face, outline in pieces
        ]
        self.points = list(numbers)
        self.in_order, self.bounds, self.radius = whole.in_order, whole.bounds, whole.radius
