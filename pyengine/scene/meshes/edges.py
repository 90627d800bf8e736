"""Edge lines: they show where one block ends and the next begins.

Each line is a div, so we draw as few as we can. A face marks only the edges that lead away from the
eye. Each of its other edges is a corner of the block, or is marked by the nearer block beside it.

        +=====+=====+
        #     #     #       = and # are marked by the face inside them
        +=====+=====+
        #     |     #
        +-----+-----+
             eye

A face may cover many blocks, or only a piece of one. So the lines are those of an endless grid, in
which the face's rectangle is one cell.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from pyengine.geometry.polygon import Polygon, edges
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector

ON_LINE = 1e-5  # of a cell; a corner that is this near a line of the grid lies on it


class EdgeLine(NamedTuple):
    """In its rectangle's own space, it keeps one coordinate and runs along the other."""

    axis: int  # the coordinate that it keeps: 0 for x, 1 for y
    at: float
    start: float  # the other coordinate, at each end
    end: float
    inward: int  # 1 or -1 if the face is only on that side of it, and 0 if it is on both
    ends: tuple[Vector, Vector]  # in the mesh's own space


@lru_cache(4096)  # most blocks of a game are the same size
def edge_lines(rectangle: Rectangle, corners: tuple[Vector, ...]) -> Sequence[EdgeLine]:
    """The lines of the rectangle's grid that cross a convex face, or run along its outline."""
    outline = [rectangle.to_own(corner)[:2] for corner in corners]
    lines = []
    for axis, cell in enumerate((rectangle.width, rectangle.height)):
        in_cells = [(point[axis] / cell + 0.5, point[1 - axis]) for point in outline]
        low, high = min(in_cells)[0], max(in_cells)[0]
        for number in range(ceil(low - ON_LINE), floor(high + ON_LINE) + 1):
            crossings = _crossings(in_cells, number)
            at, start, end = (number - 0.5) * cell, min(crossings), max(crossings)
            if end - start > ON_LINE:
                inward = (number < high - ON_LINE) - (number > low + ON_LINE)
                a, b = (rectangle.to_world(*((n, at) if axis else (at, n))) for n in (start, end))
                lines.append(EdgeLine(axis, at, start, end, inward, (a, b)))
    return lines


def _crossings(outline: Polygon, x: float) -> list[float]:
    """The y of each place where the outline meets the upright line through x."""
    found = []
    for (ax, ay), (bx, by) in edges(outline):
        if abs(ax - x) <= 2 * ON_LINE:
            found.append(ay)
        elif (ax < x) != (bx < x) and abs(bx - x) > 2 * ON_LINE:
            found.append(ay + (by - ay) * (x - ax) / (bx - ax))
    return found
