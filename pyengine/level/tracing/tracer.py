"""From a picture to the maze in it: ink, marks, cells, floor, and the two ends."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.pixels import Pixels
from pyengine.level.plan import Cell
from pyengine.level.tracing.cells import NO_MAZE, Cells, ways_to_cut
from pyengine.level.tracing.ends import find_ends
from pyengine.level.tracing.floor import floor_and_rim, islands, steps_from
from pyengine.level.tracing.ink import Colour, Colours
from pyengine.level.tracing.marks import Mark, Marks
from pyengine.level.tracing.sheet import Sheet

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
    papers, marks = colours.likely_papers(), Marks(colours)
    complaints: list[InputError] = []
    for paper, ink in (papers, papers[::-1]):
        sheet = marks.taken_from(colours.ink_on(paper), paper, ink)
        for outcome in _attempts(sheet, marks.found, paper):
            if isinstance(outcome, Tracing):
                return outcome
            complaints.append(outcome)
    raise complaints[0]


def _attempts(sheet: Sheet, marks: Sequence[Mark], paper: Colour) -> Iterator[Tracing | InputError]:
    try:
        for cells in ways_to_cut(sheet):
            try:
                yield _explore(cells, marks, paper)
            except InputError as complaint:
                yield complaint
    except InputError as complaint:
        yield complaint


def _explore(cells: Cells, marks: Sequence[Mark], paper: Colour) -> Tracing:
    floor, rim = floor_and_rim(cells)
    if not floor or not _is_walled_in(cells, rim & floor, rim):
        raise InputError(NO_MAZE)
    start, finish = find_ends(cells, floor, rim & floor, marks)
    reached = steps_from(finish, floor)
    if len(reached) < LEAST_REACHED * len(floor):
        raise InputError(NO_MAZE)
    return Tracing(cells, reached, start, finish, paper)


def _is_walled_in(cells: Cells, doorways: Set[Cell], rim: Set[Cell]) -> bool:
    span = min(sum(axis.sizes[1:-1]) for axis in (cells.columns, cells.rows))
    return (
        span >= LEAST_SPAN * cells.corridor
        and len(doorways) <= MOST_OPEN * len(rim)
        and len(list(islands(doorways))) <= MOST_OPENINGS
    )
