"""What the pawn has painted and built on the floor of its maze."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.level.cell_set import Cell
from pyengine.scene.colour import css, rgb

MAX_BLOCKS = 20  # in one tower
LONGEST_COLOUR = 60  # characters


class Tile(NamedTuple):
    """What one cell holds. Its tower of blocks has the cell's colour."""

    colour: str = ""  # in CSS
    blocks: int = 0

    def __str__(self) -> str:
        """As a lesson file has it, like "red 3"."""
        return " ".join(str(part) for part in self if part)


BARE = Tile()


def colour_code(colour: Any) -> str:
    """One spelling for each colour, like "#ff0000" for "Red". Empty if it is no colour."""
    try:
        return css(rgb(colour))
    except InputError:
        return ""


class Floor(Mapping[Cell, Tile]):
    """The cells that are not bare. It never changes: `with_tile` gives a new one.

    A playback keeps the floor of every step, so floors share the rows that they have in common.
    """

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, Tile]] = {}
        self._hash = 0

    @staticmethod
    def of(tiles: Iterable[tuple[Cell, Tile]]) -> "Floor":
        floor = Floor()
        for cell, tile in tiles:
            floor = floor.with_tile(cell, tile)
        return floor

    def at(self, cell: Cell) -> Tile:
        column, row = cell
        return self._rows.get(row, {}).get(column, BARE)

    def with_tile(self, cell: Cell, tile: Tile) -> "Floor":
        column, row = cell
        floor = Floor()
        floor._rows = self._rows | {row: self._rows.get(row, {}) | {column: tile}}
        floor._hash = self._hash ^ hash((cell, self.at(cell))) ^ hash((cell, tile))
        return floor

    def __getitem__(self, cell: Cell) -> Tile:
        if self.at(cell) == BARE:
            raise KeyError(cell)
        return self.at(cell)

    def __iter__(self) -> Iterator[Cell]:
        """Row by row, from the top left."""
        for row, tiles in sorted(self._rows.items()):
            yield from ((column, row) for column in sorted(tiles) if tiles[column] != BARE)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not (isinstance(other, Floor) and self._hash == other._hash):
            return False
        return self._rows == other._rows or super().__eq__(other)


BARE_FLOOR = Floor()
