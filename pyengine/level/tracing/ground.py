"""Finds where the player can stand in a grid of cells, and the openings in its outer wall."""

from collections.abc import Set
from functools import cached_property
from itertools import chain
from math import dist

from pyengine.geometry.polygon import Point
from pyengine.level.cell_set import Cell, CellSet
from pyengine.level.pixels import Bitmap, PixelBox, union_of
from pyengine.level.plan import neighbours, reading_order
from pyengine.level.tracing.cells import Axis, CellGrid
from pyengine.level.tracing.ink import NOT

# What tells a maze from a photograph, some writing or a scribble.
MIN_SPAN = 3  # corridors each way
MAX_OPEN = 0.15  # the fraction of its outer wall that may be missing

MIN_ROOMS = 9
MIN_JOINED = 0.1  # the fraction of its floor that is in one part
MAX_WIDE = 0.15  # the fraction of its floor that is far from any wall

MAX_OPENING_WIDTH = 3  # corridors; a wider gap in the outer wall is part of the outside
MIN_PART = 0.1  # of the floor; a smaller part that is open to the outside may be a dent,
DENT_DEPTH = 3  # if it is no deeper than this many corridors


class Ground:
    def __init__(self, cells: CellGrid, floor: CellSet, boundary: CellSet, gaps: set[Cell]) -> None:
        self.cells = cells
        self.floor = floor  # the cells inside the outer wall where the player's body fits
        self.boundary = boundary  # the outermost cells of the maze, wall or not
        self.gaps = gaps  # those of them that are floor, and open to the outside
        self._steps_from: dict[Cell, dict[Cell, int]] = {}

    @staticmethod
    def of(cells: CellGrid) -> "Ground":
        walls, columns, rows, _, corridor, body = cells
        across = _spans(walls, rows, MAX_OPENING_WIDTH * corridor)
        down = _spans(walls.transposed(), columns, MAX_OPENING_WIDTH * corridor)
        inside = CellSet.of_rows(across.masked(down.transposed()).rows())
        boundary = inside.boundary()
        floor, lines = where_it_fits(cells, body, inside), walls.rows()
        gaps = {
            cell
            for cell in boundary & floor
            if any(
                (x, y) not in inside and not (cells.straight and lines[y][x])
                for x, y in neighbours(cell)
            )
        }
        return Ground(cells, floor, boundary, gaps)

    @cached_property
    def parts(self) -> list[set[Cell]]:
        """The parts of the floor that have no way between them. The largest is first."""
        return sorted(self.floor.components(), key=len, reverse=True)

    def without_outside(self) -> "Ground":
        """A dent in the outer wall, or a gap beside some clip art, is no part of the maze."""
        small = (part for part in self.parts if len(part) < MIN_PART * len(self.floor))
        dents = [part for part in small if 0 < self._depth(part) <= self.steps(DENT_DEPTH)]
        floor = self.floor - chain(*dents)
        return (
            Ground(self.cells, floor, self.boundary, self.gaps.difference(*dents))
            if dents
            else self
        )

    def _depth(self, part: set[Cell]) -> int:
        """The most cells on the way from outside to a place in a part. 0 if it is closed."""
        doors = part & self.gaps
        return max(self.floor.flood_fill(doors).values()) + 1 if doors else 0

    def box(self, wall: int) -> PixelBox:
        """The largest part of the floor, with a wall of this width around it."""
        _, columns, rows, straight, _, body = self.cells
        left, top, right, bottom = PixelBox.around(self.parts[0])
        across, down = columns.under(body), rows.under(body)
        first = columns.edges[across[left].start], rows.edges[down[top].start]
        last = columns.edges[across[right].stop], rows.edges[down[bottom].stop]
        return PixelBox.around([first, last]).grown(wall + (0 if straight else body / 3))

    def steps(self, corridors: float) -> float:
        """About how many cells there are in this length."""
        cells = self.cells
        return corridors if cells.straight else corridors * cells.corridor / cells.columns.sizes[1]

    def steps_from(self, cell: Cell) -> dict[Cell, int]:
        if cell not in self._steps_from:
            self._steps_from[cell] = self.floor.flood_fill([cell])
        return self._steps_from[cell]

    @cached_property
    def openings(self) -> list[Cell]:
        """The middle of each gap in the outer wall, from the top."""
        # The cells of a slanting gap touch only at their corners, but the floor behind joins them.
        near_gaps = self.floor & chain(self.gaps, *map(neighbours, self.gaps))
        gaps = [sorted(group & self.gaps) for group in near_gaps.components()]
        return sorted((gap[len(gap) // 2] for gap in gaps), key=reading_order)

    @property
    def is_large_enough(self) -> bool:
        span = min(axis.edges[-2] - axis.edges[1] for axis in (self.cells.columns, self.cells.rows))
        return bool(self.floor) and span >= MIN_SPAN * self.cells.corridor

    @property
    def is_walled_in(self) -> bool:
        return len(self.gaps) <= MAX_OPEN * len(self.boundary)

    def is_enclosed(self, most_openings: int) -> bool:
        return self.is_large_enough and self.is_walled_in and len(self.openings) <= most_openings

    @property
    def has_corridors(self) -> bool:
        """Whether much of the floor is joined up, and is not one wide open space."""
        largest = len(self.parts[0]) if self.is_large_enough else 0
        room = 2 if self.cells.straight else 0.8 * self.steps(1) ** 2  # cells of floor
        if largest < max(MIN_JOINED * len(self.floor), MIN_ROOMS * room):
            return False
        wide = where_it_fits(self.cells, 3 * self.cells.corridor, self.floor)
        return self.cells.straight or len(wide) < MAX_WIDE * len(self.floor)

    @property
    def is_mostly_joined(self) -> bool:
        return bool(self.floor) and len(self.parts[0]) > 0.75 * len(self.floor)

    @property
    def has_narrow_doors(self) -> bool:
        """Whether a room is cut off only because the body does not fit through its doorway."""
        rooms = [part for part in self.parts[1:] if len(part) > self.steps(0.5) ** 2]
        if self.cells.straight or not rooms:
            return False
        return any(not self._joined_paper.isdisjoint(room) for room in rooms)

    @property
    def is_too_tight(self) -> bool:
        """Whether much of the floor is cut off in that way.

        The body is an upright square, so it needs the most room in corridors that run at 45°.
        """
        if self.cells.straight or len(self.parts) < 2:
            return False
        return len(self.parts[0]) < 0.98 * len(self.floor & self._joined_paper)

    @cached_property
    def _joined_paper(self) -> CellSet:
        """What a body of no size could reach from the largest part."""
        paper = CellSet.of_rows(self.cells.walls.translated(NOT).rows()) - self.boundary
        return paper.reached_from(paper & self.parts[0])

    @property
    def is_grid(self) -> bool:
        """Whether the lines cut it into many small parts, as they do squared paper."""
        return len(self.parts) >= 16 and len(self.parts[0]) < 0.5 * len(self.floor)

    @property
    def is_even_grid(self) -> bool:
        """Whether most of those parts are squares of one size, each with room for a pencil."""
        sizes, quarter = [len(part) for part in self.parts], len(self.parts) // 4
        return self.is_grid and self.cells.corridor > 4 and sizes[quarter] <= 2 * sizes[-quarter]

    @property
    def middle(self) -> Point:
        columns, rows = self.cells.columns.edges, self.cells.rows.edges
        return (columns[0] + columns[-1]) / 2, (rows[0] + rows[-1]) / 2

    @property
    def is_round(self) -> bool:
        """A hexagon is. A square, whose corners are 1.4 times as far out as its sides, is not."""
        radii = sorted(dist(self.middle, self.cells.middle(cell)) for cell in self.boundary)
        return radii[-1] < 1.27 * radii[len(radii) // 10]

    def nearest(self, point: Point, among: Set[Cell]) -> tuple[float, Cell]:
        """The distance in corridors from a point to the nearest of some cells, and that cell."""
        x, y = point
        across = [(middle - x) * (middle - x) for middle in self.cells.columns.middles]
        down = [(middle - y) * (middle - y) for middle in self.cells.rows.middles]
        squared, cell = min((across[column] + down[row], (column, row)) for column, row in among)
        return squared**0.5 / self.cells.corridor, cell

    def holds(self, point: Point) -> bool:
        """Whether a point is inside the outer wall."""
        x, y = self.cells.at(point)
        across = [column for column, row in self.boundary if row == y]
        down = [row for column, row in self.boundary if column == x]
        return bool(across and down) and min(across) < x < max(across) and min(down) < y < max(down)


def where_it_fits(cells: CellGrid, body: float, among: CellSet) -> CellSet:
    """The cells where a square of this size touches no wall."""
    wide = _dilated(cells.walls.transposed(), cells.columns, body).transposed()
    return among - CellSet.of_rows(_dilated(wide, cells.rows, body).rows())


def _dilated(walls: Bitmap, axis: Axis, body: float) -> Bitmap:
    """Dilation of the walls, up and down: a cell is blocked if a body there would touch one."""
    rows = walls.rows()
    dilated = (union_of((rows[y] for y in under), walls.width) for under in axis.under(body))
    return Bitmap(walls.width, b"".join(dilated))


def _spans(walls: Bitmap, axis: Axis, opening: float) -> Bitmap:
    """Morphological closing: each row from its first wall to its last, ignoring the openings."""
    rows, near = walls.rows(), axis.under(opening)

    def closed(depths: list[int]) -> list[int]:
        # `depths` is how far each row's first wall is from the side. A minimum filter closes the
        # gaps, and a maximum filter then gives the rest of the wall its shape back.
        stopped = [min(depths[y] for y in under) for under in near]
        return [max(stopped[y] for y in under) for under in near]

    lefts = closed([len(row) - len(row.lstrip(b"\0")) for row in rows])
    rights = closed([len(row) - len(row.rstrip(b"\0")) for row in rows])
    spans = (
        (bytes(left) + b"\1" * (walls.width - left - right)).ljust(walls.width, b"\0")
        for left, right in zip(lefts, rights, strict=True)
    )
    return Bitmap(walls.width, b"".join(spans))
