"""What the tree sorts: a mesh in the world, and the fragments that planes cut it into."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist, inf

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Plane, split
from pyengine.geometry.rotation import along_axes
from pyengine.geometry.vector import Vector, advance, dot, scale
from pyengine.scene.meshes.balls import has_simpler, simpler
from pyengine.scene.meshes.mesh import NO_ROTATION, Mesh, MeshFace, MeshInstance
from pyengine.scene.meshes.pieces import CutMesh, FaceList, Piece, with_corners

THICKNESS = 1e-4  # metres; a point that is nearer than this to a plane is on it
RESTING = 0.003  # metres that a thing may sink into what it rests on, without being cut
FLAT_DEPTH = 0.01  # metres that the bounds of a single face reach behind it

FRONT, BACK, BOTH = 1, 2, 3  # sides of a plane


class WorldMesh:
    """An instance, with its points and planes in world space.

    Where faces of two lie in one plane, that with the higher `number` shows.
    """

    def __init__(self, instance: MeshInstance, number: int, is_convex: bool | None = None) -> None:
        self.instance, self.number = instance, number
        mesh = instance.mesh
        self.is_convex = mesh.in_order and len(mesh.faces) > 3 if is_convex is None else is_convex
        self.is_loose = False  # True for a box that physics keeps out of others
        self.is_turned = instance.axes != NO_ROTATION
        self.points = to_world(instance, mesh.points)
        self.bounds = Bounds.around(self.points)
        (x0, y0, z0), (x1, y1, z1) = self.bounds
        self.centre, self.size = ((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2), dist(*self.bounds)

    def plane_of(self, face: MeshFace) -> Plane:
        _, position, axes, size, _, _ = self.instance
        normal = along_axes(axes, face.normal) if self.is_turned else face.normal
        return Plane(normal, dot(normal, position) + face.offset * size)

    @cached_property
    def sides(self) -> Sequence[MeshFace]:
        """Of a convex mesh: the faces whose planes enclose it."""
        return self.instance.mesh.faces

    @cached_property
    def inner_radius(self) -> float:
        """Of a convex mesh: all that is nearer than this to its position is inside it."""
        return min([face.offset for face in self.sides]) * self.instance.size

    def plane_facing(self, point: Vector) -> Plane:
        """Of a convex mesh: the plane of the side that a point is furthest in front of."""
        x, y, z = self.instance.point_to_own(point)
        heights = [(n := face[0])[0] * x + n[1] * y + n[2] * z - face[1] for face in self.sides]
        return self.plane_of(self.sides[heights.index(max(heights))])

    def has_side_in(self, plane: Plane) -> bool:
        """Of a convex mesh: whether one of its sides lies in a plane, and faces the same way."""
        return abs(self._side_offsets.get(_rounded(plane.normal), inf) - plane.offset) < THICKNESS

    @cached_property
    def _side_offsets(self) -> dict[Vector, float]:
        return {_rounded(normal): offset for normal, offset in map(self.plane_of, self.sides)}

    def contains(self, point: Vector) -> bool:
        """Only a convex mesh contains anything. Its surface counts as inside."""
        return (
            self.is_convex
            and self.bounds.grown(THICKNESS).contains(point)
            and self.plane_facing(point).distance(point) <= THICKNESS
        )

    def seen_from(self, eye: Vector) -> "Fragment | None":
        """For one frame: only the faces that point towards the eye, furthest first."""
        x, y, z = own = self.instance.point_to_own(eye)
        in_order = self.instance.mesh.back_to_front(own)
        faces = [face for face in in_order if (n := face[0])[0] * x + n[1] * y + n[2] * z > face[1]]
        if not faces:
            return None
        fragment = Fragment(self, faces, self.points, self.points)
        fragment.in_order = True
        return fragment

    def whole(self) -> "Fragment":
        return Fragment(self, self.instance.mesh.faces, self.points, self.points)


class Fragment:
    """Some faces of a WorldMesh, or pieces of them. It never changes.

    `points` are the mesh's and then those that cuts have added. `corners` are those in use.
    """

    def __init__(
        self,
        owner: WorldMesh,
        faces: list[MeshFace],
        points: list[Vector],
        corners: list[Vector] | None = None,
    ) -> None:
        self.owner, self.faces, self.points = owner, faces, points
        self.corners = corners or [points[n] for n in {n for face in faces for n in face.corners}]
        self.in_order = owner.instance.mesh.in_order or len(faces) == 1  # no face hides a later one
        self.is_cut = corners is not owner.points
        self.bounds = Bounds.around(self.corners) if self.is_cut else owner.bounds
        if len(faces) == 1 and any(b - a < THICKNESS for a, b in zip(*self.bounds, strict=True)):
            # Faces that lie in one plane must overlap, so that they stay together.
            behind = advance(self.corners[0], owner.plane_of(faces[0]).normal, -FLAT_DEPTH)
            self.bounds = Bounds.around((*self.bounds, behind))
        self.size = dist(*self.bounds)

    @cached_property
    def instance(self) -> MeshInstance:
        """What to paint."""
        whole = self.owner.instance
        if self.faces is whole.mesh.faces:
            return whole
        if 3 * len(self.corners) < len(self.points):  # the painter would project them all
            mesh: Mesh = CutMesh(whole.mesh, self.pieces())
        else:
            added = [whole.point_to_own(point) for point in self.points[len(self.owner.points) :]]
            mesh = FaceList(whole.mesh, self.faces, [*whole.mesh.points, *added])
        mesh.in_order = self.in_order
        return MeshInstance(mesh, *whole[1:])

    @property
    def ball_radius(self) -> float:
        """0 unless it is a whole ball, which can be drawn with fewer faces when it is far away."""
        mesh, size = self.owner.instance.mesh, self.owner.instance.size
        return mesh.radius * size if self.faces is mesh.faces and has_simpler(mesh) else 0

    def from_afar(self) -> "Fragment":
        whole = self.owner.instance
        if not self.ball_radius:
            return self
        return WorldMesh(whole._replace(mesh=simpler(whole.mesh)), self.owner.number).whole()

    def pieces(self) -> Iterator[Piece]:
        """Its faces and their outlines, in its mesh's own space."""
        whole, points, own = self.owner.instance, self.points, self.owner.instance.mesh.points
        for face in self.faces:
            yield (
                face,
                [own[n] if n < len(own) else whole.point_to_own(points[n]) for n in face.corners],
            )

    def with_faces(self, faces: list[MeshFace]) -> "Fragment":
        return self._part(faces, self.points)

    def side_of(self, plane: Plane) -> int:
        """A face in the plane is behind it if they point the same way, as its solid is."""
        (x, y, z), offset = plane
        (x0, y0, z0), (x1, y1, z1) = self.bounds
        middle = (x * (x0 + x1) + y * (y0 + y1) + z * (z0 + z1)) / 2 - offset
        reach = (abs(x) * (x1 - x0) + abs(y) * (y1 - y0) + abs(z) * (z1 - z0)) / 2
        if abs(middle) > reach + THICKNESS:
            return FRONT if middle > 0 else BACK

        distances = plane.distances(self.corners)
        low, high = min(distances), max(distances)
        if high > THICKNESS:
            return FRONT if -low <= min(RESTING, high) else BOTH
        return BACK if low < -THICKNESS else self._side_in(plane, self.faces[0])

    def split(self, plane: Plane) -> tuple["Fragment | None", "Fragment | None"]:
        """What is in front of a plane, and what is behind. The faces keep their order."""
        points = self.points[:]
        sides = [
            FRONT if distance > THICKNESS else BACK if distance < -THICKNESS else 0
            for distance in plane.distances(points)
        ]
        faces: dict[int, list[MeshFace]] = {FRONT: [], BACK: []}
        for face in self.faces:
            side = 0
            for number in face.corners:
                side |= sides[number]
            if side != BOTH:
                faces[side or self._side_in(plane, face)].append(face)
                continue
            numbers = {points[number]: number for number in face.corners}
            for side, piece in enumerate(split(list(numbers), plane, THICKNESS), start=FRONT):
                for corner in piece:
                    if corner not in numbers:
                        numbers[corner] = len(points)
                        points.append(corner)
                faces[side].append(with_corners(face, [numbers[corner] for corner in piece]))
        front, back = (self._part(f, points) if f else None for f in faces.values())
        return front, back

    def _part(self, faces: list[MeshFace], points: list[Vector]) -> "Fragment":
        part = Fragment(self.owner, faces, points)
        part.in_order |= self.in_order
        return part

    def _side_in(self, plane: Plane, face: MeshFace) -> int:
        return BACK if dot(self.owner.plane_of(face).normal, plane.normal) > 0 else FRONT


def bounds_of(fragments: Sequence[Fragment]) -> Bounds:
    if len(fragments) == 1:
        return fragments[0].bounds
    return Bounds.around([corner for fragment in fragments for corner in fragment.bounds])


def _rounded(normal: Vector) -> Vector:
    return (round(normal[0] * 997), round(normal[1] * 997), round(normal[2] * 997))


def to_world(instance: MeshInstance, points: Sequence[Vector]) -> list[Vector]:
    _, (ox, oy, oz), axes, size, _, _ = instance
    if axes == NO_ROTATION:
        return [(ox + x * size, oy + y * size, oz + z * size) for x, y, z in points]
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = (
        axes if size == 1 else [scale(it, size) for it in axes]
    )
    return [
        (
            ox + x * ax + y * bx + z * cx,
            oy + x * ay + y * by + z * cy,
            oz + x * az + y * bz + z * cz,
        )
        for x, y, z in points
    ]
