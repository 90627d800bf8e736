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
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import atan2, ceil, dist, floor, hypot, tau

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Line
from pyengine.geometry.vector import Vector
from pyengine.scene.camera import Camera, Window

RAYS = 8192  # in a full circle: about two for each pixel
MAX_UNGROUPED = 3  # things; it takes more than this to make a group
SMALLEST_GROUP = 400  # px across

Heights = tuple[float, float]  # the y of a top and of a bottom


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
        # atan2 gives the angle to each end, and tau (2 pi) is a full circle.
        a, b = atan2(x - ax, z - az) * (RAYS / tau), atan2(x - bx, z - bz) * (RAYS / tau)
        if a > b:
            a, b = b, a
        return (a, b) if b - a <= RAYS / 2 else (b, a + RAYS)  # ray 0 may lie between

    def faces(self, eye: Vector) -> bool:
        """Back-face culling: False if the eye is on a side that is not drawn."""
        return True

    def parts(self, distance: float) -> Sequence["Cullable"]:
        """The smaller things to test in its place, from this distance. With none, it is drawn."""
        return ()


def visible_things(
    world: Cullable, camera: Camera, window: Window, view_distance: float
) -> Iterator[Cullable]:
    """The things that may show in the window, nearest first."""
    x, y, z = eye = camera.position
    buffer = _OcclusionBuffer(camera, window)
    # Two priority queues: `heappop` always takes out the entry with the least distance.
    walls: list[tuple[float, Heights, int]] = []  # (distance to the far end, heights, rays)
    tie_breaker = count()  # 0, 1, 2... decides between equal distances
    queue = [(0.0, next(tie_breaker), world)]  # the things still to visit

    while queue:
        near, _, thing = heappop(queue)
        if near > view_distance:
            return
        while walls and walls[0][0] < near:  # a wall covers its rays once we are past its far end
            buffer.cover(*heappop(walls)[1:])

        # Cull it if all its rays are outside the window or covered, or if it is too far away.
        first, last = thing.ray_span(x, z) if near else (0, RAYS)
        rays = buffer.rays(floor(first) - 1, ceil(last) + 1)
        if not rays or buffer.hides(thing.heights, rays):
            continue
        top, bottom = thing.heights
        distance = hypot(near, top - y if y < top else y - bottom if y > bottom else 0)
        if distance > view_distance:
            continue

        # Look inside it, or else keep it. A wall that is kept hides what lies behind it.
        if parts := thing.parts(distance):
            for part in parts:
                if part.faces(eye):
                    heappush(queue, (part.distance_from_above(x, z), next(tie_breaker), part))
            continue
        yield thing
        if thing.wall and near and top < y < bottom:
            far = max(dist(thing.wall[0], (x, z)), dist(thing.wall[1], (x, z)))
            rays = buffer.rays(ceil(first - 1e-6), floor(last + 1e-6))
            heappush(walls, (far, (top - 1e-6, bottom + 1e-6), rays))


class _OcclusionBuffer:
    """Remembers which rays the walls cover. A set of rays is an integer, with a bit for each.

    `a | b` is the rays in either set, `a & b` those in both, and `a & ~b` those only in a.
    Rays outside the window get no bit, so what is out there is culled too (frustum culling).
    """

    def __init__(self, camera: Camera, window: Window) -> None:
        ahead, half_field = camera.ry / 360 * RAYS, camera.half_field_of_view(window) / 360 * RAYS
        self._edge = floor(ahead - half_field)  # the number of the ray that is bit 0
        self._count = min(RAYS, ceil(ahead + half_field) - self._edge + 1)
        self._all = (1 << self._count) - 1
        self._open = self._all  # those that no wall covers, of whatever heights
        self._covered: dict[Heights, int] = {}

    def rays(self, first: int, last: int) -> int:
        """The set of the rays from first to last that pass through the window."""
        start = (first - self._edge) % RAYS
        end = start + last - first + 1
        # For example, (1 << 5) - (1 << 2) is 0b11100: bits 2, 3 and 4.
        bits = (1 << end) - (1 << start) if start < self._count else 0
        if end > RAYS:  # they go on round the circle, and come in from the other side
            bits |= (1 << end - RAYS) - 1
        return bits & self._all

    def cover(self, heights: Heights, rays: int) -> None:
        self._covered[heights] = self._covered.get(heights, 0) | rays
        self._open &= ~rays

    def hides(self, heights: Heights, rays: int) -> bool:
        """Whether, along each of these rays, a wall hides everything between these heights."""
        if rays & self._open:
            return False
        for (top, bottom), covered in self._covered.items():
            if top <= heights[0] and heights[1] <= bottom and not (rays := rays & ~covered):
                return True
        return False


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
