"""From a picture to the maze in it: ink, marks, cells, floor, and the two ends."""

from collections.abc import Sequence
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.flood import flood
from pyengine.level.pixels import Pixels
from pyengine.level.plan import Cell
from pyengine.level.tracing.cells import NO_MAZE, Cells, cut_into_cells
from pyengine.level.tracing.ends import find_ends
from pyengine.level.tracing.floor import floor_and_rim, openings_in
from pyengine.level.tracing.ink import Colour, Colours
from pyengine.level.tracing.marks import Mark, Marks

FINENESS = (6, 10)  # small squares across a crooked corridor; the second is for narrow doorways

# What tells a maze from a photograph, some writing or a scribble.
LEAST_SPAN = 3  # corridors each way
MOST_OPEN = 0.15  # of its outer wall
MOST_OPENINGS = 6
LEAST_REACHED = 0.5  # of its floor, from the start


class Tracing(NamedTuple):
    cells: Cells
    floor: dict[Cell, int]  # every cell that can be reached, and its steps from the finish
    start: Cell
    finish: Cell
    paper: Colour


def trace(pixels: Pixels) -> Tracing:
    """If the likeliest reading gives no maze we try the others, but its complaint is the best."""
    if not pixels.rgba:
        raise InputError(NO_MAZE)
    colours = Colours(pixels)
    papers = colours.likely_papers()
    marks = Marks(colours, *papers)
    complaints: list[InputError] = []
    for paper, ink in (papers, papers[::-1]):
        sheet = marks.taken_from(colours.ink_on(paper), paper, ink)
        for fineness in FINENESS:
            try:
                return _explore(cut_into_cells(sheet, fineness), marks.found, paper)
            except InputError as complaint:
                complaints.append(complaint)
    raise complaints[0]


def _explore(cells: Cells, marks: Sequence[Mark], paper: Colour) -> Tracing:
    floor, rim = floor_and_rim(cells)
    openings = openings_in(rim, floor)
    span = min(axis.edges[-2] - axis.edges[1] for axis in (cells.columns, cells.rows))
    walled_in = len(rim & floor) <= MOST_OPEN * len(rim) and len(openings) <= MOST_OPENINGS
    if not (floor and walled_in and span >= LEAST_SPAN * cells.corridor):
        raise InputError(NO_MAZE)

    start, finish = find_ends(cells, floor, openings, marks)
    reached = flood([finish], floor)
    if len(reached) < LEAST_REACHED * len(floor):
        raise InputError(NO_MAZE)
    return Tracing(cells, reached, start, finish, paper)
