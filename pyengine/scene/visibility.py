"""Which things can be seen. Most of a maze cannot, and a div that is not drawn costs nothing.

Seen from above, rays fan out from the eye, one for each bit of a big integer. We visit things
from near to far. A wall covers the rays that hit it, and a thing whose rays are all covered is
hidden, along with everything inside it.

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

RAYS = 8192  # round the compass: about two for each pixel
FEW = 3  # things that are not worth making a group of
SMALLEST_GROUP = 400  # px across

Heights = tuple[float, float]  # the y of a top and of a bottom


class Thing:
    """Anything that may be in view."""

    __slots__ = ("bounds", "heights", "wall")

    def __init__(self, bounds: Bounds, wall: Line | None = None) -> None:
        """`wall` gives the x and z of the ends of a thing that is upright and opaque."""
        self.bounds, self.wall = bounds, wall
        self.heights = (bounds.low[1], bounds.high[1])

    def gap(self, x: float, z: float) -> float:
        """How far its bounds are from a point, seen from above."""
        (x0, _, z0), (x1, _, z1) = self.bounds
        return hypot(
            x0 - x if x < x0 else x - x1 if x > x1 else 0,
            z0 - z if z < z0 else z - z1 if z > z1 else 0,
        )

    def span(self, x: float, z: float) -> tuple[float, float]:
        """The numbers of the rays that graze it on either side, for an eye outside its bounds."""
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
        a, b = atan2(x - ax, z - az) * (RAYS / tau), atan2(x - bx, z - bz) * (RAYS / tau)
        if a > b:
            a, b = b, a
        return (a, b) if b - a <= RAYS / 2 else (b, a + RAYS)  # the compass may wrap between them

    def shows_to(self, eye: Vector) -> bool:
        """False if it has its back turned."""
        return True

    def parts(self, distance: float) -> Sequence["Thing"]:
        """What to consider in its place when it is this near. Empty: draw the thing itself."""
        return ()


class Group(Thing):
    """Neighbouring things, in groups within groups, so that one test can dismiss thousands."""

    __slots__ = ("members",)

    def __init__(self, things: list[Thing], gather: bool = True) -> None:
        side = SMALLEST_GROUP
        while gather and len(things) > 4 * FEW:  # four squares meet at zero, however large
            things = _gathered(things, side)
            side *= 2
        self.members = things
        super().__init__(Bounds.around([corner for thing in things for corner in thing.bounds]))

    def parts(self, distance: float) -> Sequence[Thing]:
        return self.members


def _gathered(things: list[Thing], side: int) -> list[Thing]:
    """A group for each square of the map. What is too large for a square waits for larger ones."""
    squares: dict[tuple[float, float], list[Thing]] = {}
    gathered = []
    for thing in things:
        (x0, _, z0), (x1, _, z1) = thing.bounds
        if x1 - x0 > side or z1 - z0 > side:
            gathered.append(thing)
        else:
            squares.setdefault((x0 // side, z0 // side), []).append(thing)
    for members in squares.values():
        gathered += [Group(members, gather=False)] if len(members) > FEW else members
    return gathered


def in_view(world: Thing, camera: Camera, window: Window, reach: float) -> Iterator[Thing]:
    """The things within reach that may show in the window, nearest first."""
    x, y, z = eye = camera.position
    fan = _Fan(camera, window)
    walls: list[tuple[float, Heights, int]] = []  # seen, but not yet wholly passed
    ticket = count()  # settles ties in the queue
    queue = [(0.0, next(ticket), world)]

    while queue:
        near, _, thing = heappop(queue)
        if near > reach:
            return
        while walls and walls[0][0] < near:
            fan.cover(*heappop(walls)[1:])

        first, last = thing.span(x, z) if near else (0, RAYS)
        rays = fan.rays(floor(first) - 1, ceil(last) + 1)
        if not rays or fan.hides(thing.heights, rays):
            continue
        top, bottom = thing.heights
        distance = hypot(near, top - y if y < top else y - bottom if y > bottom else 0)
        if distance > reach:
            continue

        if parts := thing.parts(distance):
            for part in parts:
                if part.shows_to(eye):
                    heappush(queue, (part.gap(x, z), next(ticket), part))
            continue
        yield thing
        if thing.wall and near and top < y < bottom:
            far = max(dist(thing.wall[0], (x, z)), dist(thing.wall[1], (x, z)))
            rays = fan.rays(ceil(first - 1e-6), floor(last + 1e-6))
            heappush(walls, (far, (top - 1e-6, bottom + 1e-6), rays))


class _Fan:
    """The rays that pass through the window, and those of them that walls have covered."""

    def __init__(self, camera: Camera, window: Window) -> None:
        ahead, half_field = camera.ry / 360 * RAYS, camera.half_field(window) / 360 * RAYS
        self._edge = floor(ahead - half_field)  # the number of the ray that is bit 0
        self._count = min(RAYS, ceil(ahead + half_field) - self._edge + 1)
        self._all = (1 << self._count) - 1
        self._open = self._all  # those that no wall covers, of whatever heights
        self._covered: dict[Heights, int] = {}

    def rays(self, first: int, last: int) -> int:
        """The bits for those from first to last that pass through the window."""
        start = (first - self._edge) % RAYS
        end = start + last - first + 1
        bits = (1 << end) - (1 << start) if start < self._count else 0
        if end > RAYS:  # they go on round the compass, and come in from the other side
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
