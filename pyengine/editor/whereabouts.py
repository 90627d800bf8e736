"""Finds the pieces near a place on the plan. Unlike geometry's Grid, it can change."""

from collections import defaultdict
from itertools import product
from math import hypot

from pyengine.editor.piece import Piece
from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Point

CELL = 500  # px
SPRAWL = 64  # cells; a piece that covers more is not filed, but considered everywhere

Cell = tuple[int, int]


class Whereabouts:
    def __init__(self) -> None:
        self._cells: defaultdict[Cell | None, set[int]] = defaultdict(set)

    def move(self, number: int, old: Piece | None, new: Piece | None) -> None:
        for cell in _cells(old):
            self._cells[cell].discard(number)
        for cell in _cells(new):
            self._cells[cell].add(number)

    def near(self, point: Point, reach: float) -> set[int]:
        """The numbers of all that are within reach, and perhaps a few more."""
        xs, zs = _span(Bounds.cube((point[0], 0, point[1]), reach))
        many = len(xs) * len(zs) > len(self._cells)
        cells = self._cells if many else (None, *product(xs, zs))
        return {number for cell in cells for number in self._cells.get(cell, ())}


def gap(piece: Piece, point: Point) -> float:
    """How far its bounds are from a point, seen from above."""
    (x0, _, z0), (x1, _, z1) = piece.bounds
    x, z = point
    return hypot(max(x0 - x, 0, x - x1), max(z0 - z, 0, z - z1))


def _span(bounds: Bounds) -> tuple[range, range]:
    (x0, _, z0), (x1, _, z1) = bounds
    return range(int(x0 // CELL), int(x1 // CELL) + 1), range(int(z0 // CELL), int(z1 // CELL) + 1)


def _cells(piece: Piece | None) -> list[Cell | None]:
    if not piece:
        return []
    xs, zs = _span(piece.bounds)
    return [None] if len(xs) * len(zs) > SPRAWL else [*product(xs, zs)]
