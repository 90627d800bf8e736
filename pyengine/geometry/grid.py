"""Boxes that line up with the world's axes: a cheap first answer to "is it anywhere near?"."""

from collections.abc import Callable, Iterable
from itertools import product
from math import floor, inf
from typing import Generic, NamedTuple, TypeVar

from pyengine.geometry.vector import ZERO, Vector


class Bounds(NamedTuple):
    """Everything from the smallest x, y and z to the largest."""

    low: Vector
    high: Vector

    @staticmethod
    def around(points: Iterable[Vector]) -> "Bounds":
        xs, ys, zs = zip(*points, strict=True)
        return Bounds((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @staticmethod
    def cube(centre: Vector, reach: float) -> "Bounds":
        return Bounds(centre, centre).grown(reach)

    def grown(self, margin: float) -> "Bounds":
        (x0, y0, z0), (x1, y1, z1) = self
        return Bounds(
            (x0 - margin, y0 - margin, z0 - margin), (x1 + margin, y1 + margin, z1 + margin)
        )

    def contains(self, *points: Vector) -> bool:
        (x0, y0, z0), (x1, y1, z1) = self
        for x, y, z in points:  # noqa: SIM110 (all() takes twice as long)
            if not (x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1):
                return False
        return True

    def touches(self, other: "Bounds") -> bool:
        low, high = self
        start, end = other
        return (
            low[0] <= end[0]
            and start[0] <= high[0]
            and low[2] <= end[2]
            and start[2] <= high[2]
            and low[1] <= end[1]
            and start[1] <= high[1]
        )


# A spatial grid: finds the things near a place without looking at all the others.
#
# One size of cell cannot suit both a coin and a floor a mile wide. So there is a grid for each
# size of thing, whose cells are at least as large as the thing along every axis, and each thing is
# filed once, under the cell of its low corner. It can stick out only into the next cell:
#
#         |       |  +----|--+    |
#         |       |  | thing |    |      To find what touches a place, look in the
#         |       |  *----|--+    |      place's cells and in the cells just before.
#                   filed here


SMALLEST_CELL = 512  # px
GROWTH = 8  # how much larger each size of cell is than the one before

Thing = TypeVar("Thing")
Triple = tuple[int, int, int]
Entry = tuple[float, float, float, float, float, float, int]  # low, high, and the thing's number


class SpatialGrid(Generic[Thing]):
    def __init__(self, things: Iterable[tuple[Bounds, Thing]]) -> None:
        self._things: list[Thing] = []
        by_shape: dict[Vector, list[Entry]] = {}  # a level has far fewer shapes than things
        for number, (((x0, y0, z0), (x1, y1, z1)), thing) in enumerate(things):
            self._things.append(thing)
            entry = (x0, y0, z0, x1, y1, z1, number)
            by_shape.setdefault((x1 - x0, y1 - y0, z1 - z0), []).append(entry)

        self._grids: dict[Triple, dict[Triple, list[Entry]]] = {}  # by the size of their cells
        self._largest: dict[Triple, Vector] = {}  # how far a thing in each can stick out
        for (wide, tall, deep), entries in by_shape.items():
            x, y, z = size = (_cell_size(wide), _cell_size(tall), _cell_size(deep))
            a, b, c = self._largest.get(size, ZERO)
            self._largest[size] = (max(a, wide + 1), max(b, tall + 1), max(c, deep + 1))
            cells = self._grids.setdefault(size, {})
            for entry in entries:
                cell = (floor(entry[0] / x), floor(entry[1] / y), floor(entry[2] / z))
                cells.setdefault(cell, []).append(entry)

    def touching(self, place: Bounds, crowd: float = inf) -> list[Thing]:
        """The things whose bounds touch the place, in the order they were given.

        For callers that can do without: nothing, if there is more than a `crowd` to look through.
        """
        (left, top, back), (right, bottom, front) = place
        near: list[Entry] = []
        for size, cells in self._grids.items():
            (x, y, z), (wide, tall, deep) = size, self._largest[size]
            xs = range(floor((left - wide) / x), floor(right / x) + 1)
            ys = range(floor((top - tall) / y), floor(bottom / y) + 1)
            zs = range(floor((back - deep) / z), floor(front / z) + 1)
            # A very large place has more cells than the grid has things in: try only those.
            many = len(xs) * len(ys) * len(zs) > len(cells)
            for cell in cells if many else product(xs, ys, zs):
                if cell in cells:
                    if len(near) + len(cells[cell]) > crowd:
                        return []
                    near += cells[cell]
        numbers = [
            number
            for x0, y0, z0, x1, y1, z1, number in near
            if x0 <= right and left <= x1 and z0 <= front and back <= z1
            if y0 <= bottom and top <= y1
        ]
        return [self._things[number] for number in sorted(numbers)]


class NearbyCache(Generic[Thing]):
    """The things around a traveller. Asks the grid again only when the traveller has moved on."""

    ROOM = 60.0  # px that the traveller may wander before we ask again

    def __init__(
        self,
        grid: SpatialGrid[Thing],
        comes_near: Callable[[Thing, Bounds], bool] = lambda *_: True,
    ) -> None:
        """`comes_near` is a second opinion, for things that fill little of their bounds."""
        self._comes_near = comes_near
        self._grid = grid
        self._known = Bounds((1, 1, 1), (0, 0, 0))  # nowhere, so far
        self._things: list[Thing] = []

    def along(self, start: Vector, end: Vector) -> list[Thing]:
        """Everything that touches the way from start to end, and perhaps a little more."""
        if not self._known.contains(start, end):
            self._known = Bounds.around((start, end)).grown(self.ROOM)
            touching = self._grid.touching(self._known)
            self._things = [thing for thing in touching if self._comes_near(thing, self._known)]
        return self._things


def _cell_size(extent: float) -> int:
    size = SMALLEST_CELL
    while size < extent:
        size *= GROWTH
    return size
