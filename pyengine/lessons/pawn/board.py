"""A maze as the pawn knows it: square cells, with a wall or a way between each two."""

from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.level.plan import Cell

MAX_SIDE = 30  # cells

COMPASS = ("north", "west", "south", "east")  # a heading is the number of left turns from north
STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))


def beside(cell: Cell, heading: int) -> Cell:
    right, down = STEPS[heading % 4]
    return cell[0] + right, cell[1] + down


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > MAX_SIDE:
        raise InputError(
            f"this maze is {columns:,} cells by {rows:,}. Keep each side within {MAX_SIDE}."
        )


class Board(NamedTuple):
    ways: dict[Cell, list[int]]  # for each cell that can be reached, the headings that are open
    start: Cell
    heading: int
    finish: Cell
    keys: frozenset[Cell] = frozenset()
    coins: frozenset[Cell] = frozenset()

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return max(x for x, _ in self.ways) + 1, max(y for _, y in self.ways) + 1

    def is_open(self, cell: Cell, heading: int) -> bool:
        return heading % 4 in self.ways.get(cell, ())

    def in_order(self) -> "Board":
        """So that two equal boards give the same data, however they were made."""
        ways = {cell: sorted(self.ways[cell]) for cell in sorted(self.ways)}
        return self._replace(ways=ways, heading=self.heading % 4)

    def as_data(self) -> list[Any]:
        ways = list(self.ways.items())
        return [ways, self.start, self.heading, self.finish, sorted(self.keys), sorted(self.coins)]

    @staticmethod
    def from_data(data: list[Any]) -> "Board":
        ways, start, heading, finish, keys, coins = data
        return Board(
            {tuple(cell): headings for cell, headings in ways},
            tuple(start),
            heading,
            tuple(finish),
            frozenset(map(tuple, keys)),
            frozenset(map(tuple, coins)),
        )
