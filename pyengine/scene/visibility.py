"""Occlusion culling: leave out what walls hide, and what is outside the window.

To cull is to leave out, and to occlude is to hide. Most of a maze cannot be seen, and a div that is
not drawn costs nothing.

Seen from above, rays spread out from the eye, one for each bit of a big integer. We visit things
from near to far. A wall covers the rays that hit it, and a thing whose rays are all covered is
hidden. A thing may be a group of others, and then they are all hidden.

        \\   |   /   /                 rays      1 1 1 1
         \\  | =====   wall            covered   0 0 1 1
          \\ | / /
           eye

A wall only hides what lies between its own top and bottom, and only while the eye does too.
So we may draw a thing that turns out to be hidden, but never leave out one that shows.

We cull for a view cell: all the places near the eye at once. The answer then stays right for some
frames (visible_set.py). For that, each thing counts as a little wider than it is, and each wall as
a little narrower.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import asin, atan2, ceil, dist, floor, hypot, inf, tau
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Line, Point
from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Camera, Window

RAYS = 8192  # in a full circle: about two for each pixel
MAX_UNGROUPED = 3  # things; it takes more than this to make a group
SMALLEST_GROUP = 400  # px across

Heights = tuple[float, float]  # the y of a top and of a bottom
Rays = int  # a set of rays, with one bit for each


class ViewCell(NamedTuple):
    """A set of views. The eye is within `radius` px of `centre`, and sees only between two rays."""

    centre: Vector
    radius: float
    first_ray: int
    ray_count: int

    @staticmethod
    def of(camera: Camera, window: Window, radius: float = 0, turn: float = 0) -> "ViewCell":
        """What a camera sees. It may also move by `radius` px, and turn by `turn` degrees."""
        half = camera.half_field_of_view(window) + turn
        first, last = floor((camera.ry - half) / 360 * RAYS), ceil((camera.ry + half) / 360 * RAYS)
        return ViewCell(camera.position, radius, first, min(RAYS, last - first + 1))

    def contains(self, other: "ViewCell") -> bool:
        end = (other.first_ray - self.first_ray) % RAYS + other.ray_count
        has_rays = end <= self.ray_count or self.ray_count == RAYS
        return has_rays and dist(self.centre, other.centre) + other.radius <= self.radius

    def rays(self, first: int, last: int) -> Rays:
        """The set of its rays from first to last. `first_ray` is bit 0."""
        _, _, first_ray, ray_count = self
        start = (first - first_ray) % RAYS
        end = start + last - first + 1
        # For example, (1 << 5) - (1 << 2) is 0b11100: bits 2, 3 and 4.
        bits = (1 << min(end, ray_count)) - (1 << start) if start < ray_count else 0
        if end > RAYS:  # they go on round the circle, and come in from the other side
            bits |= (1 << min(end - RAYS, ray_count)) - 1
        return bits

    def parallax(self, distance: float) -> float:
        """By how many rays a point at this distance seems to move, as the eye leaves the centre."""
        return asin(self.radius / distance) * (RAYS / tau)


class Cullable:
    """What culling keeps or leaves out: a panel (a piece of a rectangle), an item or a group."""

    __slots__ = ("bounds", "heights", "wall")

    def __init__(self, bounds: Bounds, wall: Line | None = None) -> None:
        """`wall` is the x and z of its two ends, if it is upright and we cannot see through it."""
        self.bounds, self.wall = bounds, wall
        self.heights = (bounds.low[1], bounds.high[1])

    def distance_from_above(self, x: float, z: float) -> float:
        """How far its bounds are from a point, seen from above."""
        (x0, _, z0), (x1, _, z1) = self.bounds
        return hypot(
            x0 - x if x < x0 else x - x1 if x > x1 else 0,
            z0 - z if z < z0 else z - z1 if z > z1 else 0,
        )

    def ray_span(self, x: float, z: float) -> tuple[float, float]:
        """The numbers of the rays that touch its two sides, for an eye outside its bounds."""
        (x0, _, z0), (x1, _, z1) = self.bounds
        if self.wall:
            (ax, az), (bx, bz) = self.wall
        elif x0 <= x <= x1:  # straight in front of one side, we see just that side,
            ax, bx = x0, x1
            az = bz = z0 if z < z0 else z1
        elif z0 <= z <= z1:
            az, bz = z0, z1
            ax = bx = x0 if x < x0 else x1
        else:  # and from off a corner, the diagonal that lies across our view
            ax, bx = x0, x1
            az, bz = (z1, z0) if (x < x0) == (z < z0) else (z0, z1)
        a, b = _ray_to(ax, az, x, z), _ray_to(bx, bz, x, z)
        if a > b:
            a, b = b, a
        return (a, b) if b - a <= RAYS / 2 else (b, a + RAYS)  # ray 0 may lie between

    def in_front(self, eye: Vector) -> float:
        """Back-face culling: the px that the eye is in front of it. Below 0 it is not drawn."""
        return inf

    def parts(self, distance: float) -> Sequence["Cullable"]:
        """The smaller things to test in its place, from this distance. With none, it is drawn."""
        return ()


def visible_things(world: Cullable, cell: ViewCell, view_distance: float) -> Iterator[Cullable]:
    """The things that may show from a cell, nearest first."""
    return (thing for thing, _ in things_with_rays(world, cell, view_distance))


def things_with_rays(
    world: Cullable, cell: ViewCell, view_distance: float, lod_bias: float = 1
) -> Iterator[tuple[Cullable, Rays]]:
    """The same, with the rays that may meet each. A larger `lod_bias` gives fewer, larger parts."""
    x, y, z = centre = cell.centre
    radius = cell.radius
    buffer, reach = _OcclusionBuffer(cell), view_distance + radius
    # Two priority queues: `heappop` always takes out the entry with the least distance.
    walls: list[tuple[float, Heights, Line]] = []  # by the distance to the far end
    tie_breaker = count()  # 0, 1, 2... decides between equal distances
    queue = [(0.0, next(tie_breaker), world)]  # the things still to visit

    while queue:
        near, _, thing = heappop(queue)
        if near > reach:
            return
        while walls and walls[0][0] < near:  # a wall covers its rays once we are past its far end
            buffer.cover(*heappop(walls)[1:])

        # Cull it if all its rays are outside the window or covered, or if it is too far away.
        if near > radius:
            (first, last), wider = thing.ray_span(x, z), cell.parallax(near) + 1
            rays = cell.rays(floor(first - wider), ceil(last + wider))
        else:
            rays = cell.rays(0, RAYS)
        if not rays or buffer.hides(thing.heights, rays):
            continue
        top, bottom = thing.heights
        distance = hypot(near, top - y if y < top else y - bottom if y > bottom else 0)
        if distance > reach:
            continue

        # Look inside it, or else keep it. A wall that is kept hides what lies behind it.
        if parts := thing.parts(distance * lod_bias):
            for part in parts:
                if part.in_front(centre) >= -radius:
                    heappush(queue, (part.distance_from_above(x, z), next(tie_breaker), part))
            continue
        yield thing, rays
        is_beside = near > radius and top + radius < y < bottom - radius
        if thing.wall and is_beside and thing.in_front(centre) > radius:
            far = max(dist(thing.wall[0], (x, z)), dist(thing.wall[1], (x, z)))
            heappush(walls, (far, (top - 1e-6, bottom + 1e-6), thing.wall))


class _OcclusionBuffer:
    """Remembers which rays the walls cover, from wherever the eye is in a cell.

    `a | b` is the rays in either set, `a & b` those in both, and `a & ~b` those only in a.
    Rays outside the window get no bit, so what is out there is culled too (frustum culling).
    """

    def __init__(self, cell: ViewCell) -> None:
        self._cell = cell
        self._open = cell.rays(0, RAYS)  # those that no wall covers, of whatever heights
        self._covered: dict[Heights, Rays] = {}
        # For the end of a wall: how many rays are covered just before it, and just after it.
        self._before: dict[tuple[Heights, Point], float] = {}
        self._after: dict[tuple[Heights, Point], float] = {}

    def cover(self, heights: Heights, wall: Line) -> None:
        """The eye may move, and look round a wall's end. But not where another wall joins it."""
        eye, (start, end) = self._cell.centre[::2], wall
        first, last = _ray_to(*start, *eye), _ray_to(*end, *eye)
        if (last - first) % RAYS > RAYS / 2:
            first, last, start, end = last, first, end, start
        width = (last - first) % RAYS
        start_joint, end_joint = (heights, _rounded(start)), (heights, _rounded(end))
        before = max(self._before.get(start_joint, -inf), -self._cell.parallax(dist(start, eye)))
        after = max(self._after.get(end_joint, -inf), -self._cell.parallax(dist(end, eye)))
        self._before[end_joint], self._after[start_joint] = before + width, after + width

        if before + width + after > 1:
            rays = self._cell.rays(ceil(first - before), floor(first + width + after))
            self._covered[heights] = self._covered.get(heights, 0) | rays
            self._open &= ~rays

    def hides(self, heights: Heights, rays: Rays) -> bool:
        """Whether, along each of these rays, a wall hides everything between these heights."""
        if rays & self._open:
            return False
        for (top, bottom), covered in self._covered.items():
            if top <= heights[0] and heights[1] <= bottom and not (rays := rays & ~covered):
                return True
        return False


def _ray_to(x: float, z: float, eye_x: float, eye_z: float) -> float:
    """The number of the ray to a point. atan2 gives its angle, and tau (2 pi) is a full circle."""
    return atan2(eye_x - x, eye_z - z) * (RAYS / tau)


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


class BoundingGroup(Cullable):
    """Bounding volume hierarchy: groups within groups, so that one test can cull thousands."""

    __slots__ = ("members",)

    def __init__(self, things: list[Cullable], subdivide: bool = True) -> None:
        side = SMALLEST_GROUP
        # Group by ever larger squares. Four of them always meet at zero, so four may be left.
        while subdivide and len(things) > 4 * MAX_UNGROUPED:
            things = _grouped(things, side)
            side *= 2
        self.members = things
        super().__init__(Bounds.around([corner for thing in things for corner in thing.bounds]))

    def parts(self, distance: float) -> Sequence[Cullable]:
        return self.members


def _grouped(things: list[Cullable], side: int) -> list[Cullable]:
    """A group for each square of the map. What is too large for a square waits for larger ones."""
    squares: dict[tuple[float, float], list[Cullable]] = {}
    grouped = []
    for thing in things:
        (x0, _, z0), (x1, _, z1) = thing.bounds
        if x1 - x0 > side or z1 - z0 > side:
            grouped.append(thing)
        else:
            squares.setdefault((x0 // side, z0 // side), []).append(thing)
    for members in squares.values():
        grouped += (
            [BoundingGroup(members, subdivide=False)] if len(members) > MAX_UNGROUPED else members
        )
    return grouped
