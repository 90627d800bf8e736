"""Questions about space: what a ray hits first, and whether two things touch.

Each has a broad phase, which compares bounding boxes, and then a narrow phase on the real shapes.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pyengine.api.vector import Vector, three_numbers
from pyengine.errors import Message
from pyengine.geometry import vector
from pyengine.geometry.convex import Hull
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.vector import advance, cross, dot, length, subtract
from pyengine.physics.rigid import Body, World
from pyengine.scene.meshes.mesh import Mesh, MeshFace

if TYPE_CHECKING:
    from pyengine.api.things.thing import Thing

TOUCHING = 0.02  # metres; shapes that are no further apart than this touch
CELL = 2  # metres, in the grid
MANY_PARTS = 8  # between two groups with more, a grid is quicker than trying every pair
RAY_STEP = 4.0  # metres of a ray that are looked up in the grid at a time
MAX_RAY_STEPS = 25  # a longer ray takes longer steps

_THE_TARGET = Message("the target")


class Hit(NamedTuple):
    """Where a ray meets a thing."""

    thing: "Thing"  # for a part of a group, the whole group
    position: Vector
    normal: Vector  # points straight out of the face that was hit, one metre long
    distance: float


class Positioned(Protocol):
    """A thing, or the pawn."""

    @property
    def position(self) -> Vector: ...


class Collider(Protocol):
    """A shape in the world."""

    @property
    def body(self) -> Body | None: ...

    @property
    def bounds(self) -> Bounds: ...

    def hulls(self, near: Bounds) -> Iterable[Hull]:
        """The convex parts of its shape. Those outside `near` may be left out."""


class RayTarget(Protocol):
    @property
    def bounds(self) -> Bounds: ...

    def ray_hit(self, origin: vector.Vector, direction: vector.Vector) -> Hit | None:
        """`direction` has length 1."""


class RayCaster:
    """Keeps things in a spatial grid, so that a ray tests only those that it passes near."""

    def __init__(self) -> None:
        self._grid: SpatialGrid[RayTarget] = SpatialGrid(smallest_cell=CELL)
        self._stored: set[RayTarget] = set()
        self._changed: dict[RayTarget, None] = {}  # the grid is brought up to date by the next ray

    def update(self, target: RayTarget) -> None:
        """For one that is new, or has moved."""
        self._changed[target] = None

    def remove(self, target: RayTarget) -> None:
        self._changed.pop(target, None)
        if target in self._stored:
            self._stored.remove(target)
            self._grid.remove(target)

    def cast(self, origin: vector.Vector, direction: vector.Vector, reach: float) -> Hit | None:
        """Go along the ray in steps, until a hit is nearer than all that is still to be tested."""
        self._store_changes()
        first: Hit | None = None
        tested: set[RayTarget] = set()
        steps, start = min(ceil(reach / RAY_STEP), MAX_RAY_STEPS), origin
        for step in range(1, steps + 1):
            so_far = reach * step / steps
            end = advance(origin, direction, so_far)
            for target in self._grid.touching(Bounds.around((start, end))):
                if target not in tested:
                    tested.add(target)
                    hit = target.ray_hit(origin, direction)
                    if hit and (first is None or hit.distance < first.distance):
                        first = hit
            if first and first.distance <= so_far:
                return first
            start = end
        return None

    def _store_changes(self) -> None:
        for target in list(self._changed):
            store = self._grid.move if target in self._stored else self._grid.insert
            store(target.bounds, target)
            self._stored.add(target)
        self._changed.clear()


def first_face(
    mesh: Mesh, origin: vector.Vector, direction: vector.Vector
) -> tuple[float, MeshFace] | None:
    """Ray-polygon intersection, in the mesh's own space: how far away the first face is, and which.

    A face is hit only from outside. So a ray that starts inside a thing leaves it freely.
    """
    middle = advance(origin, direction, max(0.0, -dot(origin, direction)))
    if length(middle) > mesh.radius + 1e-9:
        return None  # it misses the bounding sphere
    first = None
    for face in mesh.faces:
        closing, height = -dot(direction, face.normal), dot(origin, face.normal) - face.offset
        if closing > 1e-12 and height >= 0:
            distance = height / closing
            is_nearer = first is None or distance < first[0]
            if is_nearer and _is_on_face(advance(origin, direction, distance), face, mesh):
                first = (distance, face)
    return first


def _is_on_face(point: vector.Vector, face: MeshFace, mesh: Mesh) -> bool:
    """A point of the face's plane is on the face when it is on the inner side of every edge."""
    start = mesh.points[face.corners[-1]]
    for corner in face.corners:
        end = mesh.points[corner]
        if dot(cross(subtract(end, start), subtract(point, start)), face.normal) < -1e-12:
            return False
        start = end
    return True


class _SweptCollider(NamedTuple):
    """All the space that a collider passed through in a straight move."""

    collider: Collider
    move: vector.Vector

    @property
    def body(self) -> Body | None:
        return self.collider.body

    @property
    def bounds(self) -> Bounds:
        return Bounds.around(self._now_and_before(self.collider.bounds))

    def hulls(self, near: Bounds) -> Iterable[Hull]:
        hulls = self.collider.hulls(self.collider.bounds)
        return (Hull(self._now_and_before(hull.points), hull.radius) for hull in hulls)

    def _now_and_before(self, points: Sequence[vector.Vector]) -> list[vector.Vector]:
        return [*points, *(subtract(point, self.move) for point in points)]


def swept(collider: Collider, move: vector.Vector) -> Collider:
    """A move that is shorter than the collider leaves no gap behind it, and needs no sweep."""
    low, high = collider.bounds
    leaves_gap = any(abs(m) > b - a + TOUCHING for m, a, b in zip(move, low, high, strict=True))
    return _SweptCollider(collider, move) if leaves_gap else collider


def are_touching(these: Sequence[Collider], those: Sequence[Collider], world: World) -> bool:
    pairs: Iterable[tuple[Collider, Collider]] = product(these, those)
    if min(len(these), len(those)) > MANY_PARTS:
        grid = SpatialGrid(((it.bounds, n) for n, it in enumerate(those)), smallest_cell=CELL)
        pairs = ((it, those[n]) for it in these for n in grid.touching(it.bounds.grown(TOUCHING)))
    return any(_touch(one, other, world) for one, other in pairs if one is not other)


def _touch(one: Collider, other: Collider, world: World) -> bool:
    if one.body and other.body and world.in_contact(one.body, other.body):
        return True  # even if they have bounced apart again within the tick
    around_one = one.bounds.grown(TOUCHING)
    if not around_one.touches(other.bounds):
        return False
    others = list(other.hulls(around_one))
    return any(
        hull.is_within(TOUCHING, theirs)
        for hull in one.hulls(other.bounds.grown(TOUCHING))
        for theirs in others
    )


@lru_cache(256)
def convex_parts(mesh: Mesh) -> Sequence[Sequence[int]]:
    """The numbers of the points in each: the whole mesh if it is convex, or else each face."""
    is_convex = mesh.in_order or all(
        dot(point, face.normal) <= face.offset + 1e-6
        for face in mesh.faces
        for point in mesh.points
    )
    return [range(len(mesh.points))] if is_convex else [face.corners for face in mesh.faces]


def place_of(target: Positioned | Sequence[float]) -> vector.Vector:
    """The position of a thing or the pawn. A place is its own position."""
    return three_numbers(getattr(target, "position", target), _THE_TARGET)
