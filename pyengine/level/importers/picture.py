"""A picture of a maze as a Plan. `level/tracing/` finds the maze; here it is sized for the pawn."""

from math import ceil

from pyengine.level.pixels import Pixels
from pyengine.level.plan import Plan
from pyengine.level.tracing import trace
from pyengine.level.tracing.cells import Axis

NARROWEST = 160  # px of the world across the body that traced the maze; the pawn needs 100
THINNEST = 20  # px; a wall drawn with a fine pen is built this thick


def plan_from_picture(pixels: Pixels) -> Plan:
    """Begin with solid rock, and dig wherever a body can go. So there is no outside to walk in."""
    cells, floor, start, finish, _ = trace(pixels)
    across, down = cells.columns.under(cells.body), cells.rows.under(cells.body)
    # One more cell all round closes the openings, so every column and row moves along by one.
    walls = [bytearray(b"\1" * (len(across) + 2)) for _ in range(len(down) + 2)]
    for x, y in floor:
        for row in down[y]:
            walls[row + 1][across[x].start + 1 : across[x].stop + 1] = bytes(len(across[x]))

    def in_world(axis: Axis) -> list[int]:
        sizes = (max(THINNEST, ceil(size * NARROWEST / cells.body)) for size in axis.sizes)
        return [THINNEST, *sizes, THINNEST]

    return Plan(
        [bytes(row) for row in walls],
        in_world(cells.columns),
        in_world(cells.rows),
        (start[0] + 1, start[1] + 1),
        (finish[0] + 1, finish[1] + 1),
    )
