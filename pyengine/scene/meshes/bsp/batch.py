"""Batching: the faces of several meshes are copied into one, which is quicker to paint."""

from typing import NamedTuple, Self

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Outline, Plane
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import Vector, dot, length, subtract
from pyengine.scene.meshes.bsp.fragment import Fragment, WorldMesh, to_world
from pyengine.scene.meshes.mesh import Mesh, MeshFace


class FaceSplit(NamedTuple):
    """A node of a batch's own BSP tree. A leaf is a list of faces that is in order as it is."""

    plane: Plane
    front: "FaceTree"
    back: "FaceTree"


FaceTree = FaceSplit | list[MeshFace]


class BatchMesh(Mesh):
    """Its own space is the world's, moved to an `origin`. Add its faces, and call `finished`."""

    def __init__(self, origin: Vector) -> None:
        self.origin = origin
        self.faces = []
        self._numbers: dict[Vector, int] = {}

    def add(self, owner: WorldMesh, face: MeshFace, outline: Outline) -> MeshFace:
        """`outline` has the face's corners in world space."""
        numbers, (normal, offset) = self._numbers, owner.plane_of(face)
        corners = tuple([numbers.setdefault(corner, len(numbers)) for corner in outline])
        rectangle = face.rectangle and self._moved(owner, face.rectangle)
        offset -= dot(normal, self.origin)
        face = MeshFace(
            normal, offset, corners, face.colour, False, face.tint, rectangle, face.texture
        )
        self.faces.append(face)
        return face

    def add_fragment(self, fragment: Fragment) -> list[MeshFace]:
        owner, points = fragment.owner, fragment.points
        return [self.add(owner, f, [points[n] for n in f.corners]) for f in fragment.faces]

    def finished(self, tree: FaceTree | None = None) -> Self:
        """With no tree, the faces are in order as they were added."""
        self._tree = self.faces if tree is None else tree
        self.in_order = isinstance(self._tree, list)
        self.points = [subtract(point, self.origin) for point in self._numbers]
        self.bounds, self.radius = Bounds.around(self.points), max(map(length, self.points))
        self._last: tuple[Vector | None, list[MeshFace]] = (None, [])
        self._numbers = {}
        return self

    def back_to_front(self, eye: Vector) -> list[MeshFace]:
        """At each plane, what is on the other side from the eye comes first."""
        if eye != self._last[0]:
            (x, y, z), faces, waiting = eye, [], [self._tree]
            while waiting:
                node = waiting.pop()
                if isinstance(node, list):
                    faces += node
                else:
                    ((a, b, c), offset), front, back = node
                    waiting += (front, back) if a * x + b * y + c * z > offset else (back, front)
            self._last = (eye, faces)
        return self._last[1]

    def _moved(self, owner: WorldMesh, rectangle: Rectangle) -> Rectangle:
        instance, axes = owner.instance, rectangle[1:4]
        centre = subtract(to_world(instance, [rectangle.centre])[0], self.origin)
        a, b, c = [along_axes(instance.axes, axis) for axis in axes] if owner.is_turned else axes
        size = instance.size
        return Rectangle(centre, a, b, c, rectangle.width * size, rectangle.height * size)
