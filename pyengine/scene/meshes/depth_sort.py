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

from pyengine.geometry.vector import Vector, advance, cross, dot, length, scale, subtract
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.projection import Projection

TOUCHING = 0.02  # boxes that overlap by less than this are just resting on each other


class _BoundingBox:
    """An instance, the box round it, and the part of the screen that it may cover."""

    def __init__(self, instance: MeshInstance, projection: Projection) -> None:
        self.instance, self.axes = instance, instance.axes
        low, high = instance.mesh.bounds
        self.half = scale(subtract(high, low), instance.size / 2)
        self.centre = instance.position
        for axis, start, half in zip(instance.axes, low, self.half, strict=True):
            self.centre = advance(self.centre, axis, start * instance.size + half)
        self.radius = length(self.half)
        self.behind: list[_BoundingBox] = []
        self.done = False
        self.is_open = False  # it is waiting for those behind it

        x, y, self.depth = projection.to_view(self.centre)
        dx, dy, dz = map(self.reach, (projection.right, projection.down, projection.ahead))
        self.left, self.right, self.top, self.bottom = -inf, inf, -inf, inf
        if self.depth - dz > projection.near:
            near, far = (1, 1) if projection.is_orthographic else (self.depth - dz, self.depth + dz)
            self.left, self.right = (
                min((x - dx) / near, (x - dx) / far),
                max((x + dx) / near, (x + dx) / far),
            )
            self.top, self.bottom = (
                min((y - dy) / near, (y - dy) / far),
                max((y + dy) / near, (y + dy) / far),
            )

    def reach(self, direction: Vector) -> float:
        """How far the box extends from its centre in a direction."""
        (a, b, c), (x, y, z) = self.axes, self.half
        return abs(dot(a, direction)) * x + abs(dot(b, direction)) * y + abs(dot(c, direction)) * z


def back_to_front(instances: Sequence[MeshInstance], projection: Projection) -> list[MeshInstance]:
    return sorted_by_planes(instances, projection)[0]


def sorted_by_planes(
    instances: Sequence[MeshInstance], projection: Projection
) -> tuple[list[MeshInstance], bool]:
    """The order, and whether it is surely right: no boxes overlap, and there is no cycle."""
    is_right = True
    # Sweep from left to right, to compare only those that overlap on the screen.
    boxes = sorted(
        (_BoundingBox(instance, projection) for instance in instances), key=lambda box: box.left
    )
    for number, a in enumerate(boxes, start=1):
        for b in boxes[number:]:
            if b.left > a.right:
                break
            if a.top < b.bottom and b.top < a.bottom:
                side, gap = _nearer(a, b, projection.eye)
                is_right = is_right and gap > -TOUCHING
                if side:
                    (a if side > 0 else b).behind.append(b if side > 0 else a)

    # Topological sort: each comes after all that is behind it. In a cycle, one pair is wrong.
    order = []
    waiting = sorted(boxes, key=lambda box: box.depth)
    while waiting:
        box = waiting[-1]
        if box.behind:
            waiting += [other for other in box.behind if not other.done]
            is_right = is_right and not any(other.is_open for other in box.behind)
            box.behind, box.is_open = [], True
        elif not waiting.pop().done:
            box.done, box.is_open = True, False
            order.append(box.instance)
    return order, is_right


def _nearer(a: _BoundingBox, b: _BoundingBox, eye: Vector) -> tuple[int, float]:
    """1 if a may hide b, -1 if b may hide a, and 0 if neither can; and the gap between them."""
    apart = subtract(a.centre, b.centre)
    best, best_gap = (0.0, 0.0), -inf
    for direction in _candidate_axes(a, b, apart):
        size = length(direction)
        if size < 1e-6:
            continue
        across = scale(direction, (1 if dot(direction, apart) >= 0 else -1) / size)  # from b to a
        b_end = dot(b.centre, across) + b.reach(across)
        a_start = dot(a.centre, across) - a.reach(across)
        if a_start - b_end > best_gap:
            best_gap, best = a_start - b_end, (dot(eye, across) - a_start, dot(eye, across) - b_end)
        if best_gap > -TOUCHING:
            break
    # If they overlap in every direction, use the one in which they overlap least.
    past_a, past_b = best
    return (0 if past_a < 0 < past_b else 1 if past_a + past_b > 0 else -1), best_gap


def _candidate_axes(a: _BoundingBox, b: _BoundingBox, apart: Vector) -> Iterator[Vector]:
    """Separating axis test: two boxes that do not overlap have a gap along one of these."""
    if dist(a.centre, b.centre) > a.radius + b.radius:
        yield apart
    yield from (axes[n] for n in (1, 0, 2) for axes in (a.axes, b.axes))
    yield from (cross(one, other) for one, other in product(a.axes, b.axes))
