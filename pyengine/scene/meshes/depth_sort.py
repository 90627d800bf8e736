"""Depth sorting for the painter's algorithm, by separating planes.

Sorting by distance is not enough: a floor's middle can be nearer than a ball that stands on it.
But between two solids that do not overlap there is always a plane, and the one on the eye's side
of that plane can never be hidden by the other.

        far solid   :   near solid          eye
          [####]    :     [####]             o
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist, inf
from operator import attrgetter

from pyengine.geometry.vector import ZERO, Vector, cross, length, scale
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.projection import Projection

TOUCHING = 0.02  # boxes that overlap by less than this are just resting on each other


class _BoundingBox:
    """An instance, the box round it, and the part of the screen that it may cover.

    A pile has hundreds of pairs to compare in every frame, so the arithmetic is written out.
    """

    def __init__(self, instance: MeshInstance, projection: Projection) -> None:
        mesh, (x, y, z), self.axes, size, _, _ = self.instance = instance
        (x0, y0, z0), (x1, y1, z1) = mesh.bounds
        (a, b, c), (d, e, f), (g, h, i) = self.axes
        size /= 2
        u, v, w = (x0 + x1) * size, (y0 + y1) * size, (z0 + z1) * size
        self.centre = (
            x + a * u + d * v + g * w,
            y + b * u + e * v + h * w,
            z + c * u + f * v + i * w,
        )
        u, v, w = self.half = (x1 - x0) * size, (y1 - y0) * size, (z1 - z0) * size
        self._to_sides = (a * u, b * u, c * u, d * v, e * v, f * v, g * w, h * w, i * w)
        self.radius = dist(self.half, ZERO)
        # Of two spheres that are apart, the one with the lower "power" is on the eye's side.
        self.power = dist(self.centre, projection.eye) ** 2 - self.radius**2
        self.behind: list[_BoundingBox] = []
        self.done = False
        self.is_open = False  # it is waiting for those behind it

        x, y, depth = projection.to_view(self.centre)
        dx, dy = self.reach(projection.right), self.reach(projection.down)
        dz = self.reach(projection.ahead)
        self.left, self.right, self.top, self.bottom = -inf, inf, -inf, inf
        if depth - dz > projection.near:
            near, far = (1, 1) if projection.is_orthographic else (depth - dz, depth + dz)
            self.left = (x - dx) / (near if x < dx else far)
            self.right = (x + dx) / (near if x > -dx else far)
            self.top = (y - dy) / (near if y < dy else far)
            self.bottom = (y + dy) / (near if y > -dy else far)

    def reach(self, direction: Vector) -> float:
        """How far the box extends from its centre in a direction."""
        a, b, c, d, e, f, g, h, i = self._to_sides
        x, y, z = direction
        return abs(a * x + b * y + c * z) + abs(d * x + e * y + f * z) + abs(g * x + h * y + i * z)


def back_to_front(instances: Sequence[MeshInstance], projection: Projection) -> list[MeshInstance]:
    return sorted_by_planes(instances, projection)[0]


def sorted_by_planes(
    instances: Sequence[MeshInstance], projection: Projection
) -> tuple[list[MeshInstance], bool]:
    """The order, and whether it is surely right: no boxes overlap, and there is no cycle."""
    is_right = True
    # Sweep from left to right, to compare only those that overlap on the screen.
    boxes = sorted([_BoundingBox(it, projection) for it in instances], key=attrgetter("left"))
    for number, a in enumerate(boxes, start=1):
        right, top, bottom = a.right, a.top, a.bottom
        for b in boxes[number:]:
            if b.left > right:
                break
            if top < b.bottom and b.top < bottom:
                if dist(a.centre, b.centre) > a.radius + b.radius:
                    side = b.power - a.power
                else:
                    side, gap = _nearer(a, b, projection.eye)
                    is_right = is_right and gap > -TOUCHING
                if side > 0:
                    a.behind.append(b)
                elif side < 0:
                    b.behind.append(a)

    # Topological sort: each comes after all that is behind it. In a cycle, one pair is wrong.
    order = []
    waiting = sorted(boxes, key=attrgetter("power"))
    while waiting:
        box = waiting[-1]
        if box.behind:
            left = [other for other in box.behind if not other.done]
            is_right = is_right and not any(other.is_open for other in left)
            box.behind, box.is_open = [], True
            waiting += [other for other in left if not other.is_open]
        elif not waiting.pop().done:
            box.done, box.is_open = True, False
            order.append(box.instance)
    return order, is_right


def _nearer(a: _BoundingBox, b: _BoundingBox, eye: Vector) -> tuple[float, float]:
    """1 if a may hide b, -1 if b may hide a, and 0 if neither can; and the gap between them."""
    (ax, ay, az), (bx, by, bz) = a.centre, b.centre
    dx, dy, dz = ax - bx, ay - by, az - bz
    best, gap = (ZERO, 0.0, 0.0), -inf
    for direction, of_a, of_b in _candidate_axes(a, b, (dx, dy, dz)):
        apart = dx * direction[0] + dy * direction[1] + dz * direction[2]
        if abs(apart) - of_a - of_b > gap:
            gap, best = abs(apart) - of_a - of_b, (direction, apart, of_b)
            if gap > -TOUCHING:
                break
    # If they overlap in every direction, use the one in which they overlap least.
    (x, y, z), apart, of_b = best
    towards_a = (eye[0] - bx) * x + (eye[1] - by) * y + (eye[2] - bz) * z
    past_b = (towards_a if apart >= 0 else -towards_a) - of_b
    return (0 if 0 < past_b < gap else 1 if past_b > gap / 2 else -1), gap


def _candidate_axes(
    a: _BoundingBox, b: _BoundingBox, apart: Vector
) -> Iterator[tuple[Vector, float, float]]:
    """Separating axis test: two boxes that do not overlap have a gap along one of these.

    Each comes with how far the two boxes reach along it. A side of one box is tried only if the
    other's centre is in front of it.
    """
    x, y, z = apart
    for n in (1, 0, 2):
        for box in (a, b):
            axis, half = box.axes[n], box.half[n]
            if abs(x * axis[0] + y * axis[1] + z * axis[2]) > half:
                yield (axis, half, b.reach(axis)) if box is a else (axis, a.reach(axis), half)
    for one, other in product(a.axes, b.axes):
        if (size := length(across := cross(one, other))) > 1e-6:
            across = scale(across, 1 / size)
            yield across, a.reach(across), b.reach(across)
