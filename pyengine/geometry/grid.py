"""A hierarchical spatial hash grid: finds what is near a place without testing everything.

Each item is known only by its bounding box. One size of cell cannot suit both a coin and a floor
a mile wide. So there is a grid for each size of item, whose cells are at least as large as the
item along every axis. An item is stored once, in the cell of its low corner, and can stick out
only into the next cell:

        |       |  +----|--+    |
        |       |  | item  |    |      To find what touches a region, look in the
        |       |  *----|--+    |      region's cells and in the cells just before.
                  stored here
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, product
from math import dist, floor, inf
from typing import Generic, NamedTuple, TypeVar

from pyengine.geometry.vector import ZERO, Vector

SMALLEST_CELL = 512  # px
GROWTH = 8  # how many times larger each size of cell is than the one before

T = TypeVar("T")
Triple = tuple[int, int, int]
Entry = tuple[float, float, float, float, float, float, int]  # low, high, and the item's number
Cell = dict[int, Entry]  # by number


class Bounds(NamedTuple):
    """An axis-aligned bounding box: everything from the smallest x, y and z to the largest."""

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

    def distance_to(self, point: Vector) -> float:
        """0 for a point inside it."""
        return dist(point, tuple(map(max, self.low, map(min, self.high, point))))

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


class SpatialGrid(Generic[T]):
    """Items must be hashable, and each can be in the grid only once."""

    def __init__(
        self,
        items: Iterable[tuple[Bounds, T]] = (),
        smallest_cell: float = SMALLEST_CELL,
        growth: int = GROWTH,
    ) -> None:
        """The usual `smallest_cell` suits pixels. Give a smaller one for metres."""
        self._smallest_cell, self._growth = smallest_cell, growth
        self._numbers = count()  # each item gets the next, which sets its order in an answer
        self._items: dict[int, T] = {}
        self._entries: dict[T, Entry] = {}
        self.looked_at = 0  # items so far: a measure of work that is the same on every machine
        self._grids: dict[Vector, dict[Triple, Cell]] = {}  # by the size of their cells
        self._largest: dict[Vector, Vector] = {}  # how far an item in each can stick out
        self._store([self._new_entry(bounds, item) for bounds, item in items])

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        """In the order they were inserted."""
        return iter(self._items.values())

    def insert(self, bounds: Bounds, item: T) -> None:
        self._store([self._new_entry(bounds, item)])

    def move(self, bounds: Bounds, item: T) -> None:
        """Give an item new bounds. It keeps its place in the order."""
        entry = self._entries[item] = (*bounds.low, *bounds.high, self._take_out(item))
        self._store([entry])

    def remove(self, item: T) -> None:
        del self._items[self._take_out(item)], self._entries[item]

    def touching(self, region: Bounds, limit: float = inf) -> list[T]:
        """The items whose bounds touch a region, in the order they were inserted.

        If the cells to look through hold more than `limit` items, the answer is empty. That is
        for callers that would rather do without than wait.
        """
        (left, top, back), (right, bottom, front) = region
        near: list[Entry] = []
        for size, cells in self._grids.items():
            (x, y, z), (wide, tall, deep) = size, self._largest[size]
            xs = range(floor((left - wide) / x), floor(right / x) + 1)
            ys = range(floor((top - tall) / y), floor(bottom / y) + 1)
            zs = range(floor((back - deep) / z), floor(front / z) + 1)
            # A very large region covers more cells than are in use: try only those in use.
            many = len(xs) * len(ys) * len(zs) > len(cells)
            for cell in cells if many else product(xs, ys, zs):
                if cell in cells:
                    if len(near) + len(cells[cell]) > limit:
                        return []
                    near += cells[cell].values()
        self.looked_at += len(near)
        numbers = [
            number
            for x0, y0, z0, x1, y1, z1, number in near
            if x0 <= right and left <= x1 and z0 <= front and back <= z1
            if y0 <= bottom and top <= y1
        ]
        return [self._items[number] for number in sorted(numbers)]

    def _new_entry(self, bounds: Bounds, item: T) -> Entry:
        if item in self._entries:
            raise ValueError(f"{item} is in the grid already.")
        (x0, y0, z0), (x1, y1, z1) = bounds
        number = next(self._numbers)
        self._items[number] = item
        entry = self._entries[item] = (x0, y0, z0, x1, y1, z1, number)
        return entry

    def _store(self, entries: list[Entry]) -> None:
        by_shape: dict[Vector, list[Entry]] = {}  # a level has far fewer shapes than items
        for entry in entries:
            x0, y0, z0, x1, y1, z1, _ = entry
            by_shape.setdefault((x1 - x0, y1 - y0, z1 - z0), []).append(entry)
        spare = self._smallest_cell / SMALLEST_CELL  # far more than any rounding error
        for (wide, tall, deep), alike in by_shape.items():
            x, y, z = size = self._cell_size(wide, tall, deep)
            a, b, c = self._largest.get(size, ZERO)
            self._largest[size] = (max(a, wide + spare), max(b, tall + spare), max(c, deep + spare))
            cells = self._grids.setdefault(size, {})
            for entry in alike:
                cell = (floor(entry[0] / x), floor(entry[1] / y), floor(entry[2] / z))
                cells.setdefault(cell, {})[entry[6]] = entry

    def _take_out(self, item: T) -> int:
        """Take an item out of its cell, and give its number."""
        x0, y0, z0, x1, y1, z1, number = self._entries[item]
        x, y, z = size = self._cell_size(x1 - x0, y1 - y0, z1 - z0)
        cells, cell = self._grids[size], (floor(x0 / x), floor(y0 / y), floor(z0 / z))
        del cells[cell][number]
        if not cells[cell]:
            del cells[cell]
        return number

    def _cell_size(self, wide: float, tall: float, deep: float) -> Vector:
        return (self._cell_side(wide), self._cell_side(tall), self._cell_side(deep))

    def _cell_side(self, extent: float) -> float:
        side = self._smallest_cell
        while side < extent:
            side *= self._growth
        return side


class NearbyCache(Generic[T]):
    """The items around a moving point. It asks the grid again only when the point has gone far.

    It does not notice changes to the grid, so make a new one after any.
    """

    PADDING = 60.0  # px that the point may move before we ask again

    def __init__(
        self,
        grid: SpatialGrid[T],
        comes_near: Callable[[T, Bounds], bool] = lambda *_: True,
    ) -> None:
        """`comes_near` is a more exact test, for items that fill little of their bounds."""
        self._comes_near = comes_near
        self._grid = grid
        self._known = Bounds((1, 1, 1), (0, 0, 0))  # empty, so it contains no point
        self._items: list[T] = []

    def along(self, start: Vector, end: Vector) -> list[T]:
        """Everything that touches the way from start to end, and perhaps a little more."""
        if not self._known.contains(start, end):
            self._known = Bounds.around((start, end)).grown(self.PADDING)
            touching = self._grid.touching(self._known)
            self._items = [item for item in touching if self._comes_near(item, self._known)]
        self._grid.looked_at += len(self._items)
        return self._items
