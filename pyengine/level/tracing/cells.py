"""Turns a million pixels into a few thousand cells, each of them wall or open.

A maze of straight walls is cut along their edges, however thick or uneven they are:

    │ │    │ │       │ │
    ███████████████████      A round or hand-drawn one is cut into small squares.
    ███    ███       ███
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.plan import Cell
from pyengine.level.tracing.sheet import Sheet, as_number

MAX_CELLS = 401  # along each side: 200 corridors and their walls
MAX_MISFIT = 0.12  # the share of the ink that straight walls may fail to explain
FINENESS = (6, 10)  # small squares across a corridor; the second is for narrow doorways

NO_MAZE = "no maze was found in the picture. Draw clear walls, with an outer wall around them."
TOO_FINE = (
    "this is no maze, or one too large to play. "
    f"Use at most {MAX_CELLS // 2} corridors each way, or 35 if the walls are not straight."
)


class Axis:
    """Where the columns, or the rows, lie in the picture. All lengths are its px."""

    def __init__(self, edges: Sequence[float]) -> None:
        self.edges = edges
        self.middles = [(a + b) / 2 for a, b in pairwise(edges)]
        self.sizes = [b - a for a, b in pairwise(edges)]

    def under(self, length: float) -> list[range]:
        """For each cell, those that something this long covers when it is centred there."""
        edges, count = self.edges, len(self.middles)
        return [
            range(
                max(0, bisect_right(edges, middle - length / 2) - 1),
                min(count, bisect_left(edges, middle + length / 2)),
            )
            for middle in self.middles
        ]


class Cells(NamedTuple):
    walls: Sheet  # with a border of open cells
    columns: Axis
    rows: Axis
    corridor: float  # px across one
    body: float  # px across a square that fits through every doorway

    @property
    def straight(self) -> bool:
        """Only between straight walls does a body fill the corridor."""
        return self.body == self.corridor

    def middle(self, cell: Cell) -> tuple[float, float]:
        return self.columns.middles[cell[0]], self.rows.middles[cell[1]]


def ways_to_cut(sheet: Sheet) -> Iterator[Cells]:
    """The best first."""
    if 1 not in sheet.dots:
        raise InputError(NO_MAZE)
    box = sheet.main_box()
    ink = sheet.cut(box)
    flipped = ink.flipped()
    wall = _usual_run(b"\1+", ink, flipped)
    corridor = _usual_run(b"(?<=\1)\0++(?=\1)", ink, flipped)
    if box.size / max(wall, corridor) > MAX_CELLS:
        raise InputError(TOO_FINE)

    def cells(walls: Sheet, xs: list[int], ys: list[int], corridor: int, body: int) -> Cells:
        columns, rows = _bordered(xs, box.left, body), _bordered(ys, box.top, body)
        blank = bytes(walls.width)
        dots = b"".join(b"\0" + row + b"\0" for row in (blank, *walls.rows(), blank))
        return Cells(Sheet(walls.width + 2, dots), columns, rows, corridor, body)

    xs, ys = _wall_edges(flipped, wall, corridor), _wall_edges(ink, wall, corridor)
    counts = list(_count_ink(ink, xs, ys))
    if sum(min(inked, area - inked) for inked, area in counts) <= MAX_MISFIT * ink.dots.count(1):
        walls = Sheet(len(xs) - 1, bytes(2 * inked >= area for inked, area in counts))
        gaps = {*_gaps(walls, xs), *_gaps(walls.flipped(), ys)}
        narrowest = min((gap for gap in gaps if gap > corridor / 3), default=corridor)
        yield cells(walls, xs, ys, narrowest, narrowest)
        return

    for fineness in FINENESS:
        side = max(1, round(corridor / fineness))
        xs, ys = (list(range(0, length + side, side)) for length in (ink.width, ink.height))
        dots = bytes(2 * inked >= side for inked, _ in _count_ink(ink, xs, ys))
        yield cells(Sheet(len(xs) - 1, dots), xs, ys, max(corridor, 4 * side), 3 * side)


def _usual_run(pattern: bytes, *sheets: Sheet) -> int:
    """Runs along a wall or a corridor are long. The short ones, across it, give its width."""
    rows = (row for sheet in sheets for row in sheet.rows()[:: sheet.height // 60 | 1])
    lengths = sorted(len(run) for row in rows for run in re.findall(pattern, row))
    if not lengths:
        raise InputError(NO_MAZE)
    return lengths[len(lengths) // 4]


def _wall_edges(ink: Sheet, wall: int, corridor: int) -> list[int]:
    """The rows at which much ink begins, or much ink ends."""
    steps = list(pairwise([0, *map(as_number, ink.rows()), 0]))
    begins = {y: (below & ~above).bit_count() for y, (above, below) in enumerate(steps)}
    ends = {y: (above & ~below).bit_count() for y, (above, below) in enumerate(steps)}
    apart, least = (wall + corridor) // 4, (corridor + 1) // 2
    peaks = _peaks(begins, apart, least) | _peaks(ends, apart, least)
    edges = sorted(_peaks(peaks, min(wall, corridor) // 3, least))
    return edges if len(edges) > 1 else [0, ink.height]


def _peaks(strengths: dict[int, int], apart: int, least: int) -> dict[int, int]:
    """A ragged edge shows in several rows. Keep the strongest, and none near it."""
    peaks: dict[int, int] = {}
    for y in sorted(strengths, key=lambda y: -strengths[y]):
        if strengths[y] >= least and peaks.keys().isdisjoint(range(y - apart, y + apart + 1)):
            peaks[y] = strengths[y]
    return peaks


def _count_ink(ink: Sheet, xs: list[int], ys: list[int]) -> Iterator[tuple[int, int]]:
    """The inked pixels of each cell, and all its pixels."""
    if max(len(xs), len(ys)) - 1 > MAX_CELLS:
        raise InputError(TOO_FINE)
    rows = ink.rows()
    for top, bottom in pairwise(ys):
        band = rows[top:bottom][:255]  # as many as a byte can count
        totals = sum(map(as_number, band)).to_bytes(ink.width)
        for left, right in pairwise(xs):
            yield sum(totals[left:right]), (right - left) * len(band)


def _gaps(walls: Sheet, edges: list[int]) -> Iterator[int]:
    for row in walls.rows():
        for gap in re.finditer(b"(?<=\1)\0++(?=\1)", row):
            yield edges[gap.end()] - edges[gap.start()]


def _bordered(edges: list[int], offset: int, border: int) -> Axis:
    return Axis([offset + edge for edge in (edges[0] - border, *edges, edges[-1] + border)])
