"""A set of the cells of one grid, stored as one byte for each cell of the grid.

A `set` of 250,000 tuples is too large for the processor's cache, so each look-up waits for memory.
Bytes are small, neighbours lie close together, and `&`, `|` and `-` work on all of them at once.
"""

from collections.abc import Iterable, Iterator, Set
from itertools import compress, product
from typing import TypeVar

Cell = tuple[int, int]  # column and row, from the top left
T = TypeVar("T")


class CellSet(Set[Cell]):
    """It gives its cells in reading order. Two sets that are combined must be of one grid."""

    def __init__(self, stride: int, data: bytes) -> None:
        """`data` has rows of `stride` bytes, with a border of zeros: each cell has neighbours."""
        self._stride, self._data = stride, data
        self._columns, self._rows = stride - 2, len(data) // stride - 2
        self._size = data.count(1)

    @staticmethod
    def of_rows(rows: Iterable[bytes]) -> "CellSet":
        """Each row has 1 for a cell in the set, and 0 for any other."""
        padded = [b"\0" + row + b"\0" for row in rows]
        border = bytes(len(padded[0]))
        return CellSet(len(border), b"".join([border, *padded, border]))

    @staticmethod
    def whole_grid(columns: int, rows: int) -> "CellSet":
        return CellSet.of_rows([b"\1" * columns] * rows)

    def rows(self) -> list[bytes]:
        """As `of_rows` takes them."""
        starts = (self._index((0, y)) for y in range(self._rows))
        return [self._data[start : start + self._columns] for start in starts]

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Cell]:
        places = product(range(-1, self._rows + 1), range(-1, self._columns + 1))
        return ((x, y) for y, x in compress(places, self._data))

    def __contains__(self, cell: Cell) -> bool:  # type: ignore[override]
        x, y = cell
        is_on_grid = 0 <= x < self._columns and 0 <= y < self._rows
        return is_on_grid and self._data[(y + 1) * self._stride + x + 1] == 1

    def __and__(self, other: Iterable[Cell]) -> "CellSet":
        return self._from_integer(self._as_integer(self) & self._as_integer(other))

    def __or__(self, other: Iterable[Cell]) -> "CellSet":  # type: ignore[override]
        """The other's cells must be on the grid."""
        return self._from_integer(self._as_integer(self) | self._as_integer(other))

    def __sub__(self, other: Iterable[Cell]) -> "CellSet":
        return self._from_integer(self._as_integer(self) & ~self._as_integer(other))

    @classmethod
    def _from_iterable(cls, cells: Iterable[T]) -> set[T]:
        """`Set` uses this for an answer with a plain set on the left, as in `cells & self`."""
        return set(cells)

    def boundary(self) -> "CellSet":
        """The cells that have a neighbour outside the set. A shift by 8 bits is one column."""
        cells, row = self._as_integer(self), 8 * self._stride
        return self._from_integer(cells & ~(cells << 8 & cells >> 8 & cells << row & cells >> row))

    def flood_fill(self, sources: Iterable[Cell]) -> dict[Cell, int]:
        """Breadth-first search: the fewest steps from a source to each cell that can be reached.

        The result is in the order in which the cells were reached, so the nearest come first.
        """
        frontiers = self._frontiers(map(self._index, sources), bytearray(self._data))
        return {
            self._cell(index): steps
            for steps, frontier in enumerate(frontiers)
            for index in frontier
        }

    def reached_from(self, sources: Iterable[Cell]) -> "CellSet":
        """The same cells as in `flood_fill`, without their steps. This is quicker."""
        reached = bytearray(len(self._data))
        for frontier in self._frontiers(map(self._index, sources), bytearray(self._data)):
            for index in frontier:
                reached[index] = 1
        return CellSet(self._stride, bytes(reached))

    def components(self) -> Iterator[set[Cell]]:
        """Connected components: the groups of cells that have no way between them."""
        unseen, first = bytearray(self._data), 0
        while (first := unseen.find(1, first)) >= 0:
            frontiers = self._frontiers([first], unseen)
            yield {self._cell(index) for frontier in frontiers for index in frontier}

    def _frontiers(self, sources: Iterable[int], unseen: bytearray) -> Iterator[list[int]]:
        """The sources, then the cells one step away, and so on. Each becomes 0 in `unseen`."""
        stride, frontier = self._stride, list(dict.fromkeys(sources))
        for index in frontier:
            unseen[index] = 0
        while frontier:
            yield frontier
            previous, frontier = frontier, []
            for index in previous:
                for neighbour in (index - stride, index - 1, index + 1, index + stride):
                    if unseen[neighbour]:
                        unseen[neighbour] = 0
                        frontier.append(neighbour)

    def _cell(self, index: int) -> Cell:
        return index % self._stride - 1, index // self._stride - 1

    def _index(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def _as_integer(self, cells: Iterable[Cell]) -> int:
        """The bytes of some cells on this grid, or on its border, as one large number."""
        if isinstance(cells, CellSet):
            return int.from_bytes(cells._data)
        data = bytearray(len(self._data))
        for index in map(self._index, cells):
            data[index] = 1
        return int.from_bytes(data)

    def _from_integer(self, cells: int) -> "CellSet":
        return CellSet(self._stride, cells.to_bytes(len(self._data)))
