"""Picks the start and the finish: coloured marks if there are any, and otherwise openings."""

from collections.abc import Sequence, Set

from pyengine.errors import InputError
from pyengine.level.flood import flood
from pyengine.level.plan import Cell
from pyengine.level.tracing.cells import Cells
from pyengine.level.tracing.marks import Mark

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
    cells: Cells, floor: Set[Cell], openings: list[Cell], marks: Sequence[Mark]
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


def _furthest(cells: Cells, floor: Set[Cell], start: Cell, ends: list[Cell]) -> tuple[Cell, Cell]:
    """The start, and the end that is the longest walk from it."""
    steps = flood([start], floor)
    end = max(ends, key=lambda cell: steps.get(cell, 0))
    stride = cells.corridor if cells.straight else cells.columns.sizes[1]
    if steps.get(end, 0) * stride < SHORTEST_ROUTE * cells.corridor:
        raise InputError(NO_WAY)
    return start, end


def _marked(cells: Cells, floor: Set[Cell], mark: Mark) -> Cell | None:
    if mark.box.size < SMALLEST_MARK * cells.corridor:
        return None
    squared, cell = _nearest(cells, floor, *mark.box.middle)
    reach = MARK_REACH * cells.corridor
    return cell if squared <= reach * reach else None


def _nearest(cells: Cells, floor: Set[Cell], x: float, y: float) -> tuple[float, Cell]:
    """The square of the distance from a point to the floor, and the cell there."""
    across = [(middle - x) * (middle - x) for middle in cells.columns.middles]
    down = [(middle - y) * (middle - y) for middle in cells.rows.middles]
    return min((across[column] + down[row], (column, row)) for column, row in floor)
