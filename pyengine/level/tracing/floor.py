"""Where a body can stand: clear of the walls, and not outside the maze."""

from collections.abc import Iterator, Set

from pyengine.level.flood import flood, neighbours
from pyengine.level.plan import Cell
from pyengine.level.tracing.cells import Axis, Cells
from pyengine.level.tracing.sheet import Sheet, any_of

WIDEST_OPENING = 3  # corridors; a wider gap in the outer wall is a bay, and part of the outside


def _islands(floor: Set[Cell]) -> Iterator[set[Cell]]:
    """The parts of a floor that have no way between them."""
    seen: set[Cell] = set()
    for cell in sorted(floor):
        if cell not in seen:
            island = set(flood([cell], floor))
            seen |= island
            yield island


def openings_in(rim: Set[Cell], floor: Set[Cell]) -> list[Cell]:
    """The middle of each gap in the outer wall, from the top."""
    doorways = rim & floor
    # The cells of a slanting gap touch only at their corners, but the floor behind joins them.
    porches = {near for cell in doorways for near in (cell, *neighbours(cell))} & floor
    gaps = [sorted(porch & doorways) for porch in _islands(porches)]
    return sorted((gap[len(gap) // 2] for gap in gaps), key=lambda cell: cell[::-1])


def floor_and_rim(cells: Cells) -> tuple[set[Cell], set[Cell]]:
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
