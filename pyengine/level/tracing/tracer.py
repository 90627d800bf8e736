"""From a picture to the maze in it: ink, marks, cells, floor, and the two ends."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.pixels import Pixels, Sheet, any_of
from pyengine.level.plan import Cell, flood_fill, neighbours
from pyengine.level.tracing.cells import NO_MAZE, Axis, CellGrid, cut_into_cells
from pyengine.level.tracing.ink import Colour, Colours, Mark, Marks

FINENESS = (6, 10)  # small squares across a crooked corridor; the second is for narrow doorways

# What tells a maze from a photograph, some writing or a scribble.
LEAST_SPAN = 3  # corridors each way
MOST_OPEN = 0.15  # of its outer wall
MOST_OPENINGS = 6
LEAST_REACHED = 0.5  # of its floor, from the start


class Tracing(NamedTuple):
    cells: CellGrid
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


def _explore(cells: CellGrid, marks: Sequence[Mark], paper: Colour) -> Tracing:
    floor, rim = floor_and_rim(cells)
    openings = openings_in(rim, floor)
    span = min(axis.edges[-2] - axis.edges[1] for axis in (cells.columns, cells.rows))
    walled_in = len(rim & floor) <= MOST_OPEN * len(rim) and len(openings) <= MOST_OPENINGS
    if not (floor and walled_in and span >= LEAST_SPAN * cells.corridor):
        raise InputError(NO_MAZE)

    start, finish = find_ends(cells, floor, openings, marks)
    reached = flood_fill([finish], floor)
    if len(reached) < LEAST_REACHED * len(floor):
        raise InputError(NO_MAZE)
    return Tracing(cells, reached, start, finish, paper)


# Where a body can stand: clear of the walls, and not outside the maze.


WIDEST_OPENING = 3  # corridors; a wider gap in the outer wall is a bay, and part of the outside


def _islands(floor: Set[Cell]) -> Iterator[set[Cell]]:
    """The parts of a floor that have no way between them."""
    seen: set[Cell] = set()
    for cell in sorted(floor):
        if cell not in seen:
            island = set(flood_fill([cell], floor))
            seen |= island
            yield island


def openings_in(rim: Set[Cell], floor: Set[Cell]) -> list[Cell]:
    """The middle of each gap in the outer wall, from the top."""
    doorways = rim & floor
    # The cells of a slanting gap touch only at their corners, but the floor behind joins them.
    porches = {near for cell in doorways for near in (cell, *neighbours(cell))} & floor
    gaps = [sorted(porch & doorways) for porch in _islands(porches)]
    return sorted((gap[len(gap) // 2] for gap in gaps), key=lambda cell: cell[::-1])


def floor_and_rim(cells: CellGrid) -> tuple[set[Cell], set[Cell]]:
    """The cells to stand on; and the outermost cells of the maze, wall or not."""
    walls, columns, rows, _, corridor, body = cells
    blocked = _thickened(_thickened(walls.flipped(), columns, body).flipped(), rows, body).rows()
    across = _spans(walls, rows, WIDEST_OPENING * corridor)
    down = _spans(walls.flipped(), columns, WIDEST_OPENING * corridor)
    inside = {(x, y) for y, span in enumerate(across) for x in span if y in down[x]}
    rim = {cell for cell in inside if not inside.issuperset(neighbours(cell))}
    return {(x, y) for x, y in inside if not blocked[y][x]}, rim


def _thickened(walls: Sheet, axis: Axis, body: float) -> Sheet:
    """A cell is blocked if a body there would reach into a wall above or below."""
    rows = walls.rows()
    thick = (any_of((rows[y] for y in under), walls.width) for under in axis.under(body))
    return Sheet(walls.width, b"".join(thick))


def _spans(walls: Sheet, axis: Axis, opening: float) -> list[range]:
    """Each row from its first wall to its last, as if the outer wall had no openings."""
    rows, near = walls.rows(), axis.under(opening)

    def bridged(depths: list[int]) -> list[int]:
        # Push a board, as wide as an opening, in from the side: how deep does it get at each row?
        stopped = [min(depths[y] for y in under) for under in near]
        return [max(stopped[y] for y in under) for under in near]

    lefts = bridged([len(row) - len(row.lstrip(b"\0")) for row in rows])
    rights = bridged([len(row) - len(row.rstrip(b"\0")) for row in rows])
    return [range(left, walls.width - right) for left, right in zip(lefts, rights, strict=True)]


# Picks the start and the finish: coloured marks if there are any, and otherwise openings.


MARK_REACH = 2.5  # corridors; a spot further from the floor is a decoration
SMALLEST_MARK = 0.2  # corridors
SHORTEST_ROUTE = 3  # corridors

NO_ENDS = (
    "this is no maze, or one with no start and finish. "
    "Leave two openings in the outer wall, or add a bright green spot and a bright red one. "
    "Crop off any frame, and light a photograph evenly."
)
NO_WAY = "there is no way from the start to the finish. Open a wall, or widen the narrow places."


def find_ends(
    cells: CellGrid, floor: Set[Cell], openings: list[Cell], marks: Sequence[Mark]
) -> tuple[Cell, Cell]:
    marked = [(mark.hue, cell) for mark in marks if (cell := _marked(cells, floor, mark))]

    if len(marked) > 1:
        return _furthest(cells, floor, marked[0][1], [marked[-1][1]])
    # Beside two openings, a lone yellow or blue spot is more likely a coin or a pond than an end.
    if marked and openings and (marked[0][0] in ("green", "red") or len(openings) == 1):
        [(hue, cell)] = marked
        mark, opening = _furthest(cells, floor, cell, openings)
        return (mark, opening) if hue == "green" else (opening, mark)
    if len(openings) > 1:
        return _furthest(cells, floor, openings[0], openings)
    if openings and not cells.straight:  # a round maze leads to its middle
        x, y = ((axis.edges[0] + axis.edges[-1]) / 2 for axis in (cells.columns, cells.rows))
        return _furthest(cells, floor, openings[0], [_nearest(cells, floor, x, y)[1]])
    raise InputError(NO_ENDS)


def _furthest(
    cells: CellGrid, floor: Set[Cell], start: Cell, ends: list[Cell]
) -> tuple[Cell, Cell]:
    """The start, and the end that is the longest walk from it."""
    steps = flood_fill([start], floor)
    end = max(ends, key=lambda cell: steps.get(cell, 0))
    stride = cells.corridor if cells.straight else cells.columns.sizes[1]
    if steps.get(end, 0) * stride < SHORTEST_ROUTE * cells.corridor:
        raise InputError(NO_WAY)
    return start, end


def _marked(cells: CellGrid, floor: Set[Cell], mark: Mark) -> Cell | None:
    if mark.box.size < SMALLEST_MARK * cells.corridor:
        return None
    squared, cell = _nearest(cells, floor, *mark.box.middle)
    reach = MARK_REACH * cells.corridor
    return cell if squared <= reach * reach else None


def _nearest(cells: CellGrid, floor: Set[Cell], x: float, y: float) -> tuple[float, Cell]:
    """The square of the distance from a point to the floor, and the cell there."""
    across = [(middle - x) * (middle - x) for middle in cells.columns.middles]
    down = [(middle - y) * (middle - y) for middle in cells.rows.middles]
    return min((across[column] + down[row], (column, row)) for column, row in floor)
