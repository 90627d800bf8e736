"""Chooses the start and the finish: a person's marks, then coloured markers, then openings."""

from collections.abc import Sequence

from pyengine.errors import InputError, Message
from pyengine.geometry.polygon import Point
from pyengine.level.cell_set import Cell
from pyengine.level.tracing.ground import Ground, where_it_fits
from pyengine.level.tracing.guide import Guide
from pyengine.level.tracing.ink import Marker

# In widths of a corridor:
MAX_MARKER_DISTANCE = 2.5  # a spot outside that is further from an opening is a decoration
MIN_MARKER_SIZE = 0.2
MIN_ROUTE = 3
ROOM = 1.7  # the least that a room in the middle measures each way
OFF_CENTRE = 1.25  # the furthest that the room may be from the very middle

NO_ENDS = Message(
    "no start and finish were found in the maze. "
    "Mark them, or leave two openings in its outer wall."
)
TOO_NEAR = Message("the start and the finish are too close together. Mark them further apart.")
NO_WAY = Message(
    "there is no way from the start to the finish. "
    "Mark them inside the maze, or open a wall, or widen the narrow places."
)


def find_ends(
    ground: Ground, markers: Sequence[Marker], guide: Guide, most_openings: int
) -> tuple[Cell, Cell]:
    """With more openings than `most_openings`, it does not choose among them."""
    openings = ground.openings
    marked = _marked_cells(ground, markers)
    start, finish = (point and _tapped_cell(ground, point) for point in (guide.start, guide.finish))
    if start and finish:
        return _farthest_end(ground, start, [finish])
    if end := start or finish:
        others = [cell for _, cell in marked if not _are_near(ground, end, cell)]
        others = others or [cell for cell in openings if not _are_near(ground, end, cell)]
        if len(others) > 1:
            raise InputError(NO_ENDS)
        end, other = _farthest_end(ground, end, others or [_middle(ground)])
        return (end, other) if start else (other, end)

    if len(marked) > 1:
        return _farthest_end(ground, marked[0][1], [marked[-1][1]])
    if len(openings) > most_openings:
        raise InputError(
            "the outer wall has {count} openings. Mark the start and the finish.",
            count=len(openings),
        )
    # Beside two openings, a lone yellow or blue spot is more likely a coin or a pond than an end.
    if marked and openings and (marked[0][0] in ("green", "red") or len(openings) == 1):
        [(hue, cell)] = marked
        if not all(_are_near(ground, cell, opening) for opening in openings):
            marker, opening = _farthest_end(ground, cell, openings)
            return (marker, opening) if hue == "green" else (opening, marker)
    if len(openings) > 1:
        return _farthest_end(ground, openings[0], openings)
    if openings:
        return _farthest_end(ground, openings[0], [_middle(ground)])
    raise InputError(NO_ENDS)


def _middle(ground: Ground) -> Cell:
    """The middle is a goal if the maze is round, or has a room there."""
    cells = ground.cells
    if not cells.straight and ground.is_round:
        return ground.nearest(ground.middle, ground.floor)[1]
    if rooms := where_it_fits(cells, ROOM * cells.corridor, ground.floor):
        distance, cell = ground.nearest(ground.middle, rooms)
        if distance < OFF_CENTRE:
            return cell
    raise InputError(NO_ENDS)


def _farthest_end(ground: Ground, start: Cell, ends: list[Cell]) -> tuple[Cell, Cell]:
    """The start, and the end that is the longest walk from it."""
    steps = ground.steps_from(start)
    end = max(ends, key=lambda cell: steps.get(cell, 0))
    if steps.get(end, 0) < ground.steps(MIN_ROUTE):
        raise InputError(TOO_NEAR if steps.keys() >= set(ends) else NO_WAY)
    return start, end


def _are_near(ground: Ground, a: Cell, b: Cell) -> bool:
    """Whether the walk between two cells is too short to be a route."""
    reach = ground.steps(MIN_ROUTE)
    around = ground.floor & (
        (x, y) for x, y in ground.floor if abs(x - a[0]) + abs(y - a[1]) < reach
    )
    return around.flood_fill([a]).get(b, reach) < reach


def _marked_cells(ground: Ground, markers: Sequence[Marker]) -> list[tuple[str, Cell]]:
    """The hue and the cell of each marker. A drawing of several colours counts once."""
    marked: list[tuple[str, Cell]] = []
    for hue, _, box, area in markers:
        is_line = box.size > 1.5 * ground.cells.corridor and area < box.size * box.size / 8
        if is_line and ground.holds(box.middle):
            continue  # somebody began to solve the maze
        cell = box.size >= MIN_MARKER_SIZE * ground.cells.corridor and _cell_at(ground, box.middle)
        if cell and not any(_are_near(ground, cell, other) for _, other in marked):
            marked.append((hue, cell))
    return marked


def _cell_at(ground: Ground, point: Point) -> Cell | None:
    """A point in the maze stays where it is. One outside means the opening beside it, if any."""
    distance, cell = ground.nearest(point, ground.floor)
    if not ground.holds(point):
        if not ground.gaps:
            return None
        if ground.nearest(ground.cells.middle(cell), ground.gaps)[0] > 0.5:  # behind the wall
            distance, cell = ground.nearest(point, ground.gaps)
    return cell if distance <= MAX_MARKER_DISTANCE else None


def _tapped_cell(ground: Ground, point: Point) -> Cell:
    return _cell_at(ground, point) or ground.nearest(point, ground.floor)[1]
