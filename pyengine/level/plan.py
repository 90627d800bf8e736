"""A maze seen from above, as a table of cells. Pictures, text and the generator all make one."""

from collections.abc import Sequence
from typing import NamedTuple

Cell = tuple[int, int]  # column and row, from the top left


class Plan(NamedTuple):
    """Whoever makes one sees to it that the pawn fits its corridors and cannot leave it."""

    walls: Sequence[bytes]  # a row of cells each, from the top: 1 for wall, 0 for open
    widths: Sequence[float]  # of each column, in px of the world; it runs along x
    depths: Sequence[float]  # of each row; it runs along z
    start: Cell
    finish: Cell
    keys: Sequence[Cell] = ()
    coins: Sequence[Cell] = ()
