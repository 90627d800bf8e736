"""Reduces a million pixels to a grid of a few thousand cells, each of them wall or open.

A maze of straight walls is cut along their edges, however thick or uneven they are:

    │ │    │ │       │ │
    ███████████████████      A round or hand-drawn one is cut into small squares.
    ███    ███       ███

The *body* is a square that stands for the player. It fits every corridor, and no crack in a wall.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from math import ceil
from typing import NamedTuple

from pyengine.errors import InputError, Message
from pyengine.level.cell_set import Cell
from pyengine.level.pixels import Bitmap, PixelBox, as_integer

MAX_CELLS = 401  # along each side: 200 corridors and their walls
# Room for 35 corridors at any angle, with walls as wide:
MAX_SPAN, MAX_SQUARES = 100, 920  # widths of a corridor, and small squares, along each side
MAX_ERROR = 0.12  # the fraction of the ink that may differ from a grid of straight walls
MAX_CUTS = 2.5  # per corridor width; with enough cuts, a grid would match any picture
MIN_WALL_INK = 0.33  # of a cell's area; the soft, round end of a wall covers well under half
NARROW = 0.65  # of the usual corridor: a narrower column of cells is a line of walls
BODY_WIDTH = 0.86  # of the narrowest straight corridor
MAX_BAND = 255  # rows of a cell that are counted: as many as a byte can count

WALL = b"\1+"
GAP = b"(?<=\1)\0++(?=\1)"  # a regular expression for the paper between two walls

NO_MAZE = Message(
    "no maze was found in the picture. "
    "Crop it to the maze, and mark the start and the finish. The walls must be clear lines."
)
TOO_FINE = Message(
    "this is no maze, or one too large to play. "
    "Use at most {most} corridors each way, or 35 if the walls are not straight.",
    most=MAX_CELLS // 2,
)


class Resolution(NamedTuple):
    """The small squares for walls that are not straight."""

    across: int  # a corridor
    most: int  # along each side
    grows: bool = False  # whether they become larger when there would be too many


COARSE = Resolution(6, MAX_SQUARES)
FINE = Resolution(10, MAX_CELLS)  # for narrow doorways
FINE_AND_LARGE = Resolution(10, MAX_SQUARES, grows=True)  # this is slow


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

    def at(self, place: float) -> int:
        """The cell that a place is in. Beyond the ends, this is the first or the last."""
        return bisect_right(self.edges, place, 1, len(self.middles)) - 1


class CellGrid(NamedTuple):
    walls: Bitmap  # with a border of open cells
    columns: Axis
    rows: Axis
    straight: bool  # whether they were cut along the walls
    corridor: float  # px across one
    body: float  # px across a square that fits through every doorway

    def middle(self, cell: Cell) -> tuple[float, float]:
        return self.columns.middles[cell[0]], self.rows.middles[cell[1]]

    def at(self, point: tuple[float, float]) -> Cell:
        return self.columns.at(point[0]), self.rows.at(point[1])


def cut_into_cells(ink: Bitmap, box: PixelBox, resolution: Resolution, straight: bool) -> CellGrid:
    """Cuts up the ink, which fills a box of the picture."""
    transposed = ink.transposed()
    wall = usual_run_length(WALL, ink, transposed)
    corridor = usual_run_length(GAP, ink, transposed)
    if box.size / (max(wall, corridor) + 1) > MAX_CELLS:  # the widths were rounded down
        raise InputError(TOO_FINE)

    xs, ys = _wall_edges(transposed, wall, corridor), _wall_edges(ink, wall, corridor)
    heights = [min(bottom - top, MAX_BAND) for top, bottom in pairwise(ys)]
    areas = ((right - left) * height for height in heights for left, right in pairwise(xs))
    counts = list(zip(_count_ink(ink, xs, ys, MAX_CELLS), areas, strict=True))
    error = sum(min(inked, area - inked) for inked, area in counts)
    cuts = (len(xs) + len(ys) - 4) * corridor / (ink.width + ink.height)
    if straight := straight and error <= MAX_ERROR * ink.data.count(1) and cuts <= MAX_CUTS:
        walls = Bitmap(len(xs) - 1, bytes(inked >= MIN_WALL_INK * area for inked, area in counts))
        gaps = {*_gaps(walls, xs), *_gaps(walls.transposed(), ys)}
        sizes = {high - low for edges in (xs, ys) for low, high in pairwise(edges)}
        gaps |= {size for size in sizes if size >= NARROW * corridor}
        corridor = min((gap for gap in gaps if gap > corridor / 3), default=corridor)
        body = BODY_WIDTH * corridor
    else:
        least = ceil(box.size / resolution.most) if resolution.grows else 1
        side = max(least, round(corridor / resolution.across))
        if box.size > MAX_SPAN * max(corridor, COARSE.across * side):
            raise InputError(TOO_FINE)
        xs, ys = (list(range(0, length + side, side)) for length in (ink.width, ink.height))
        squares = _count_ink(ink, xs, ys, resolution.most)
        walls = Bitmap(len(xs) - 1, bytes([2 * inked >= side for inked in squares]))
        corridor, body = max(corridor, 4 * side), 3 * side

    columns, rows = _axis(xs, box.left, body), _axis(ys, box.top, body)
    return CellGrid(walls.padded(), columns, rows, straight, corridor, body)


def usual_run_length(pattern: bytes, *bitmaps: Bitmap) -> int:
    """The lower quartile of the run lengths, in px.

    Runs along a wall or a corridor are long. The short ones go across it, and give its width.
    """
    rows = (row for bitmap in bitmaps for row in bitmap.rows()[:: bitmap.height // 60 | 1])
    lengths = sorted(len(run) for row in rows for run in re.findall(pattern, row))
    if not lengths:
        raise InputError(NO_MAZE)
    return lengths[len(lengths) // 4]


def _wall_edges(ink: Bitmap, wall: int, corridor: int) -> list[int]:
    """Edge detection by projection profile: the rows at which much ink begins or ends."""
    steps = list(pairwise([0, *map(as_integer, ink.rows()), 0]))
    begins = {y: (below & ~above).bit_count() for y, (above, below) in enumerate(steps)}
    ends = {y: (above & ~below).bit_count() for y, (above, below) in enumerate(steps)}
    apart, least = (wall + corridor) // 4, (corridor + 1) // 2
    peaks = _peaks(begins, apart, least) | _peaks(ends, apart, least)
    strong = sorted(_peaks(peaks, min(wall, corridor) // 3, least))
    if len(strong) < 2:
        return [0, ink.height]

    # Where no wall runs along a line of the maze, only the ends of other walls show it.
    edges, room = strong[:1], ceil(NARROW * corridor)
    for top, bottom in pairwise(strong):
        wall_ends = {y: begins[y] + ends[y] for y in range(top + room, bottom - room + 1)}
        edges += [*sorted(_peaks(wall_ends, wall // 2, (wall + 3) // 4)), bottom]
    return _subdivided(edges, corridor)


def _subdivided(edges: list[int], corridor: int) -> list[int]:
    """A long plain stretch becomes several cells, so that a step is never much over a corridor."""
    finer = edges[:1]
    for low, high in pairwise(edges):
        parts = max(1, (high - low) // corridor)
        finer += [low + (high - low) * n // parts for n in range(1, parts + 1)]
    return finer


def _peaks(strengths: dict[int, int], apart: int, least: int) -> dict[int, int]:
    """Non-maximum suppression: a rough edge shows in several rows, so keep only the strongest."""
    peaks: dict[int, int] = {}
    for y in sorted(strengths, key=lambda y: -strengths[y]):
        if strengths[y] >= least and peaks.keys().isdisjoint(range(y - apart, y + apart + 1)):
            peaks[y] = strengths[y]
    return peaks


def _count_ink(ink: Bitmap, xs: list[int], ys: list[int], most: int) -> list[int]:
    """The inked pixels of each cell. There may be `most` cells each way."""
    if max(len(xs), len(ys)) - 1 > most:
        raise InputError(TOO_FINE)
    rows, columns = ink.rows(), list(starmap(slice, pairwise(xs)))
    bands = (rows[top:bottom][:MAX_BAND] for top, bottom in pairwise(ys))
    totals = (sum(map(as_integer, band)).to_bytes(ink.width) for band in bands)
    return [sum(total[column]) for total in totals for column in columns]


def _gaps(walls: Bitmap, edges: list[int]) -> Iterator[int]:
    """The width in px of each open stretch between two walls in a row."""
    for row in walls.rows():
        for gap in re.finditer(GAP, row):
            yield edges[gap.end()] - edges[gap.start()]


def _axis(edges: list[int], offset: int, border: float) -> Axis:
    return Axis([offset + edge for edge in (edges[0] - border, *edges, edges[-1] + border)])
