"""A spatial grid: finds the things near a place without looking at all the others.

One size of cell cannot suit both a coin and a floor a mile wide. So there is a grid for each
size of thing, whose cells are at least as large as the thing along every axis, and each thing is
filed once, under the cell of its low corner. It can stick out only into the next cell:

        |       |  +----|--+    |
        |       |  | thing |    |      To find what touches a place, look in the
        |       |  *----|--+    |      place's cells and in the cells just before.
                  filed here
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from math import inf
from typing import Generic, TypeVar

from pyengine.geometry.bounds import Bounds
from pyengine.geometry.vector import Vector

SMALLEST_CELL = 512  # px
GROWTH = 8  # how much larger each size of cell is than the one before

Thing = TypeVar("Thing")
Triple = tuple[int, ...]


class Grid(Generic[Thing]):
    def __init__(self, things: Iterable[tuple[Bounds, Thing]]) -> None:
        self._things = list(things)
        self._grids: dict[Triple, dict[Triple, list[int]]] = defaultdict(dict)
        for number, ((low, high), _) in enumerate(self._things):
            x, y, z = size = tuple(_cell_size(high[axis] - low[axis]) for axis in range(3))
            cell = (int(low[0] // x), int(low[1] // y), int(low[2] // z))
            self._grids[size].setdefault(cell, []).append(number)

    def touching(self, place: Bounds, crowd: float = inf) -> list[Thing]:
        """The things whose bounds touch the place, in the order they were given.

        For callers that can do without: nothing, if there is more than a `crowd` to look through.
        """
        numbers: list[int] = []
        for size, cells in self._grids.items():
            xs, ys, zs = (
                range(int(low // side) - 1, int(high // side) + 1)
                for low, high, side in zip(place.low, place.high, size, strict=True)
            )
            # A very large place has more cells than the grid has things in: try only those.
            many = len(xs) * len(ys) * len(zs) > len(cells)
            for cell in cells if many else product(xs, ys, zs):
                filed = cells.get(cell, ())
                if len(numbers) + len(filed) > crowd:
                    return []
                numbers += filed
        things = self._things
        return [things[n][1] for n in sorted(numbers) if things[n][0].touches(place)]


class Surroundings(Generic[Thing]):
    """The things around a traveller. Asks the grid again only when the traveller has moved on."""

    ROOM = 60.0  # px that the traveller may wander before we ask again

    def __init__(
        self, grid: Grid[Thing], comes_near: Callable[[Thing, Bounds], bool] = lambda *_: True
    ) -> None:
        """`comes_near` is a second opinion, for things that fill little of their bounds."""
        self._comes_near = comes_near
        self._grid = grid
        self._known = Bounds((1, 1, 1), (0, 0, 0))  # nowhere, so far
        self._things: list[Thing] = []

    def along(self, start: Vector, end: Vector) -> list[Thing]:
        """Everything that touches the way from start to end, and perhaps a little more."""
        if not (self._known.contains(start) and self._known.contains(end)):
            self._known = Bounds.around((start, end)).grown(self.ROOM)
            touching = self._grid.touching(self._known)
            self._things = [thing for thing in touching if self._comes_near(thing, self._known)]
        return self._things


def _cell_size(extent: float) -> int:
    size = SMALLEST_CELL
    while size < extent:
        size *= GROWTH
    return size
