"""The square cells that a lesson lays over a level, and how well the level's walls fit them.

+---+---+---+
|   |   |   |     A wall fits if it runs along a line, from one corner to another.
+===+===+---+
|   | ==|== |     The upper wall fits. The lower one does not.
+---+---+---+
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pyengine.errors import InputError, quote
from pyengine.geometry.polygon import Point
from pyengine.level.document import number
from pyengine.physics.slab import CLEARANCE, SKIN

SMALLEST, LARGEST = 100, 1000  # px; a smaller cell has no room for the pawn
USUAL_SIZES = (200, 250, 300, 150, 100)  # px, the likeliest first
SLACK = 0.1  # of a cell; a thick wall's faces lie this far from its line
ROOM = 4  # walls; so few say nothing about the grid that they were built on

Wall = Sequence[Point]  # its four corners, seen from above


class Cells(NamedTuple):
    size: int  # px
    middle: Point  # of any one cell

    @staticmethod
    def at_corner(size: int, corner: Point = (0, 0)) -> "Cells":
        return Cells(size, (corner[0] + size / 2, corner[1] + size / 2))

    @property
    def corner(self) -> Point:
        x, z = ((at - self.size / 2) % self.size for at in self.middle)
        return x, z

    def as_fields(self) -> dict[str, Any]:
        corner = [int(at) if at == int(at) else at for at in self.corner]
        return {"cell_size": self.size, "cell_corner": corner}

    def fits(self, wall: Wall) -> bool:
        slack = min(SLACK * self.size, self.size / 2 - CLEARANCE) + SKIN
        line_counts = []
        for axis, first in enumerate(self.corner):
            places = [point[axis] - first for point in wall]
            lines = [round(place / self.size) for place in places]
            if any(abs(at - n * self.size) > slack for at, n in zip(places, lines, strict=True)):
                return False
            line_counts.append(len(set(lines)))
        return min(line_counts) == 1  # or else it is a diagonal

    def misfits(self, walls: Sequence[Wall]) -> int:
        return sum(not self.fits(wall) for wall in walls)


def read_cells(fields: Mapping[str, Any]) -> Cells | None:
    """From a level's fields. None if they give no size."""
    size, corner = fields.get("cell_size"), fields.get("cell_corner") or [0, 0]
    if size is None:
        return None
    if type(size) is not int or not SMALLEST <= size <= LARGEST:
        raise InputError(
            f'"cell_size" is {quote(size)}. Write a whole number from {SMALLEST} to {LARGEST}.'
        )
    if not (isinstance(corner, list) and len(corner) == 2):
        raise InputError(f'"cell_corner" is {quote(corner)}. Write two numbers: [x, z].')
    x, z = (number(at, '"cell_corner"') for at in corner)
    return Cells.at_corner(size, (x, z))


def cells_for(walls: Sequence[Wall], size: int) -> Cells:
    """They lie on the editor's grid, unless the walls were clearly built on another."""
    plain = Cells.at_corner(size)
    if not _mostly_miss(walls, plain):
        return plain
    _, shifted = best_fit(walls, size, plain.middle)
    return plain if _mostly_miss(walls, shifted) else shifted


def default_cells(walls: Sequence[Wall], grid: int) -> Cells:
    """The editor's grid, except for a maze that was built elsewhere, such as a generated one."""
    plain = Cells.at_corner(max(SMALLEST, grid))
    if not (_mostly_miss(walls, plain) or _outline_blocks(walls)):
        return plain
    fits = [best_fit(walls, size, (0, 0))[1] for size in USUAL_SIZES]
    best = min(fits, key=lambda cells: cells.misfits(walls))
    return plain if _mostly_miss(walls, best) else best


def best_fit(walls: Sequence[Wall], size: int, start: Point) -> tuple[int, Cells]:
    """How many of the walls' corners the best cells of this size miss, and those cells."""
    missed, middle = 0, list(start)
    for axis in (0, 1):
        places = Counter(round(end[axis] - start[axis]) % size for wall in walls for end in wall)
        places = places or Counter([size // 2])  # with no walls, the start is a cell's middle
        count, _, line = min(_judge_line(line, places, size) for line in range(size))
        missed += count
        middle[axis] += line - size / 2
    return missed, Cells(size, (middle[0], middle[1]))


def _judge_line(line: int, places: Counter[int], size: int) -> tuple[int, int, int]:
    """Fewest misses is best, and then the smallest gaps."""
    gaps = [(min((at - line) % size, (line - at) % size), n) for at, n in places.items()]
    missed = sum(count for gap, count in gaps if gap > SLACK * size)
    return missed, sum(gap * gap * count for gap, count in gaps), line


def _mostly_miss(walls: Sequence[Wall], cells: Cells) -> bool:
    return len(walls) > ROOM and cells.misfits(walls) > len(walls) / 2


def _outline_blocks(walls: Sequence[Wall]) -> bool:
    """In an imported maze the walls are the sides of solid blocks, so each end meets another."""
    ends = Counter(end for wall in walls for end in {(round(x), round(z)) for x, z in wall})
    return len(walls) > ROOM and min(ends.values()) > 1
