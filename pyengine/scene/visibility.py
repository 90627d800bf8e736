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
from math import atan2, ceil, floor, hypot, tau

from pyengine.geometry.bounds import Bounds
from pyengine.geometry.polygon import Point
from pyengine.scene.camera import Camera, Window

RAYS = 8192  # round the compass: about two for each pixel
ALL_RAYS = (1 << RAYS) - 1
GROUP_SIZE = 8  # things in the smallest groups


class Thing:
    """Anything that may be in view."""

    __slots__ = ("bounds", "footprint", "is_wall")

    def __init__(self, bounds: Bounds, wall: tuple[Point, Point] | None = None) -> None:
        """`wall` gives the x and z of the ends of a thing that is upright and opaque."""
        (x0, _, z0), (x1, _, z1) = self.bounds = bounds
        self.footprint = wall or ((x0, z0), (x1, z1), (x1, z0), (x0, z1))
        self.is_wall = wall is not None

    def parts(self, distance: float) -> Sequence["Thing"]:
        """What to consider in its place when it is this near. Empty: draw the thing itself."""
        return ()


class Group(Thing):
    """Neighbouring things, in groups within groups, so that one test can dismiss thousands."""

    __slots__ = ("members",)

    def __init__(self, things: list[Thing]) -> None:
        if len(things) > GROUP_SIZE:
            xs = [thing.bounds.low[0] for thing in things]
            zs = [thing.bounds.low[2] for thing in things]
            axis = 0 if max(xs) - min(xs) > max(zs) - min(zs) else 2
            things = sorted(things, key=lambda t: t.bounds.low[axis] + t.bounds.high[axis])
            half = len(things) // 2
            things = [Group(things[:half]), Group(things[half:])]
        self.members = things
        super().__init__(Bounds.around(corner for thing in things for corner in thing.bounds))

    def parts(self, distance: float) -> Sequence[Thing]:
        return self.members


def in_view(world: Thing, camera: Camera, window: Window, reach: float) -> Iterator[Thing]:
    """The things within reach that may show in the window, nearest first."""
    x, y, z = camera.position
    ahead, half_field = camera.ry / 360 * RAYS, camera.half_field(window) / 360 * RAYS
    field = _rays(floor(ahead - half_field), ceil(ahead + half_field))
    covered: dict[tuple[float, float], int] = {}  # rays, by the top and bottom of their walls
    walls: list[tuple[float, tuple[float, float], int]] = []  # seen, but not yet wholly passed
    ticket = count()  # settles ties in the queue
    queue = [(0.0, next(ticket), world)]

    while queue:
        near, _, thing = heappop(queue)
        while walls and walls[0][0] < near:
            _, heights, rays = heappop(walls)
            covered[heights] = covered.get(heights, 0) | rays

        top, bottom = thing.bounds.low[1], thing.bounds.high[1]
        first, last = _span(thing.footprint, x, z) if near else (0, RAYS)
        showing = field & _rays(floor(first) - 1, ceil(last) + 1)
        for (wall_top, wall_bottom), rays in covered.items():
            if wall_top <= top and bottom <= wall_bottom:
                showing &= ~rays
        distance = hypot(near, max(top - y, y - bottom, 0))
        if not showing or distance > reach:
            continue

        parts = thing.parts(distance)
        for part in parts:
            (x0, _, z0), (x1, _, z1) = part.bounds
            gap = hypot(max(x0 - x, x - x1, 0), max(z0 - z, z - z1, 0))
            heappush(queue, (gap, next(ticket), part))
        if not parts:
            yield thing
            if thing.is_wall and near and top < y < bottom:
                far = max(hypot(end_x - x, end_z - z) for end_x, end_z in thing.footprint)
                rays = _rays(ceil(first - 1e-6), floor(last + 1e-6))
                heappush(walls, (far, (top - 1e-6, bottom + 1e-6), rays))


def _span(footprint: Sequence[Point], x: float, z: float) -> tuple[float, float]:
    """The numbers of the rays that graze a footprint on either side, for an eye outside it."""
    bearings = [atan2(x - point_x, z - point_z) for point_x, point_z in footprint]
    if max(bearings) - min(bearings) > tau / 2:  # it lies across the point where the compass wraps
        bearings = [bearing % tau for bearing in bearings]
    return min(bearings) * (RAYS / tau), max(bearings) * (RAYS / tau)


def _rays(first: int, last: int) -> int:
    """The bits from first to last, wrapping round the compass."""
    if last - first >= RAYS:
        return ALL_RAYS
    bits = ((1 << (last - first + 1)) - 1) << (first % RAYS)
    return (bits | bits >> RAYS) & ALL_RAYS
