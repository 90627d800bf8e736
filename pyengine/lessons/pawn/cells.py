"""Makes a board of an ordinary level, such as one from the editor, by fitting a grid to it.

We lay square cells over the level, and ask the game's own collision which steps from cell to cell
are free. Whatever does not fit the cells is a fault, with the place where it is.

    +---+---+---+
    |   |   |   |     A wall fits if it runs along a line, from one corner to another.
    +===+===+---+
    |   | ==|== |     The upper wall fits. The lower one does not.
    +---+---+---+
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import Any, NamedTuple

from pyengine.errors import InputError, Message, quote
from pyengine.geometry.polygon import Point
from pyengine.geometry.vector import Vector, add, subtract
from pyengine.lessons.pawn.board import (
    MAX_SIDE,
    GridLevel,
    LessonMaze,
    MazeBoard,
    beside,
    corner,
    explore,
    normalise_board,
)
from pyengine.level.cell_set import Cell
from pyengine.level.document import number
from pyengine.level.item_kinds import ItemRole
from pyengine.level.level import Level
from pyengine.physics.slab import CLEARANCE, SKIN, Solids

SMALLEST, LARGEST = 100, 1000  # px; a smaller cell has no room for the pawn
USUAL_SIZES = (200, 250, 300, 150, 100)  # px, the likeliest first
TOLERANCE = 0.1  # of a cell; a thick wall's faces lie this far from its line
FEW_WALLS = 4  # walls; so few say nothing about the grid that they were built on
STEP_HEIGHT = 20  # px; the floor may rise or fall this much without stopping the pawn
OFF_THE_FLOOR = 150  # px above or below the pawn's centre

MESSAGES = {
    "finish": Message("a lesson needs one finish, and no more."),
    "no-floor": Message("there is no floor under the start. Move the start, or add a floor."),
    "storey": Message(
        "a coin, a key or the finish is on another storey than the start, and the pawn "
        "cannot climb. Put them all on one floor."
    ),
    "mechanism": Message(
        "the pawn cannot use doors, switches, lifts, lava, springs, checkpoints or guards. "
        "Take this one out."
    ),
    "too-large": Message(
        "the pawn could walk more than {most} cells across. Wall in a smaller space.", most=MAX_SIDE
    ),
    "wall": Message(
        "a wall does not fit the cells. Put it along their lines, from corner to corner."
    ),
    "on-wall": Message("the start or an item is on a wall. Move it into a cell."),
    "shared": Message(
        "two coins or keys, or the start and the finish, share a cell. Move them apart."
    ),
    "finish-cut-off": Message(
        "the pawn cannot walk to the finish from the start. Open a way to it."
    ),
    "item-cut-off": Message(
        "the pawn cannot walk to a key or a coin from the start. Open a way to it."
    ),
}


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
        tolerance = min(TOLERANCE * self.size, self.size / 2 - CLEARANCE) + SKIN
        line_counts = []
        for axis, first in enumerate(self.corner):
            places = [point[axis] - first for point in wall]
            lines = [round(place / self.size) for place in places]
            if any(
                abs(at - n * self.size) > tolerance for at, n in zip(places, lines, strict=True)
            ):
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
            '"cell_size" is {value}. Write a whole number from {least} to {most}.',
            value=quote(size),
            least=SMALLEST,
            most=LARGEST,
        )
    if not (isinstance(corner, list) and len(corner) == 2):
        raise InputError(
            '"cell_corner" is {value}. Write two numbers: [x, z].', value=quote(corner)
        )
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
        count, _, line = min(_score_line(line, places, size) for line in range(size))
        missed += count
        middle[axis] += line - size / 2
    return missed, Cells(size, (middle[0], middle[1]))


def _score_line(line: int, places: Counter[int], size: int) -> tuple[int, int, int]:
    """Fewest misses is best, and then the smallest gaps."""
    gaps = [(min((at - line) % size, (line - at) % size), n) for at, n in places.items()]
    missed = sum(count for gap, count in gaps if gap > TOLERANCE * size)
    return missed, sum(gap * gap * count for gap, count in gaps), line


def _mostly_miss(walls: Sequence[Wall], cells: Cells) -> bool:
    return len(walls) > FEW_WALLS and cells.misfits(walls) > len(walls) / 2


def _outline_blocks(walls: Sequence[Wall]) -> bool:
    """In an imported maze the walls are the sides of solid blocks, so each end meets another."""
    ends = Counter(end for wall in walls for end in {(round(x), round(z)) for x, z in wall})
    return len(walls) > FEW_WALLS and min(ends.values()) > 1


class Fault(NamedTuple):
    name: str  # in MESSAGES
    points: Sequence[Point] = ()  # seen from above: one for an item, or the corners of a wall

    def error(self) -> InputError:
        ends = sorted({(round(x), round(z)) for x, z in self.points})
        if not ends:
            return InputError(MESSAGES[self.name])
        place, *others = (f"x {x}, z {z}" for x, z in ends)
        for other in others:
            place = Message("{start} to {end}", start=place, end=other)
        return InputError("at {place}: {problem}", place=place, problem=MESSAGES[self.name])


def read_level_maze(level: Level, cells: Cells | None) -> LessonMaze:
    """Raises InputError at the first fault."""
    storey = Storey(level)
    if storey.faults:
        raise storey.faults[0].error()
    fit = GridFit(storey, cells) if cells else guess_cells(storey)
    if faults := fit.faults if cells else fit.obstacles:
        raise faults[0].error()
    return fit.maze()


def guess_cells(storey: "Storey") -> "GridFit":
    """For a lesson that gives no size: the cells that fit best, among those that can be walked.

    Lesson files that are in use get their boards from this, so its choices must never change.
    """
    start = storey.level.start.position[::2]
    fits = sorted((best_fit(storey.walls, size, start) for size in USUAL_SIZES), key=lambda f: f[0])
    for missed, cells in fits:
        fit = GridFit(storey, cells)
        if not (fit.obstacles and missed):
            return fit
    raise InputError(
        "the pawn walks from cell to cell, and finds no way through these walls. "
        "Put them along the lines of a square grid, {size} apart, on one flat floor.",
        size=USUAL_SIZES[0],
    )


class Storey:
    """Where the pawn walks: the floor under the start, and the walls on it."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.solids = Solids(surface.rectangle for surface in level.map)
        self.grounds = Solids(s.rectangle for s in level.map if s.rectangle.is_ground)
        x, y, z = level.start.position
        drop = self.grounds.trace((x, y - STEP_HEIGHT, z), (0, 1000, 0))
        self.eye = (
            y - STEP_HEIGHT + 1000 * drop.fraction if drop else y
        )  # the y of the pawn's centre

        upright = (s.rectangle for s in level.map if not s.rectangle.is_ground)
        self.walls: list[Wall] = [
            [point[::2] for point in wall.corners()]
            for wall in upright
            if wall.bounds().low[1] < self.eye + CLEARANCE - STEP_HEIGHT
            and wall.bounds().high[1] > self.eye
        ]

        # To the pawn, every item that scores is a coin. It does not know items of other roles.
        self.keys, self.coins, self.finishes = (
            [item.rectangle.centre for item in level.with_role(role)]
            for role in (ItemRole.KEY, ItemRole.SCORE, ItemRole.FINISH)
        )
        self.faults = [] if len(self.finishes) == 1 else [Fault("finish")]  # with any cells
        if not drop:
            self.faults.append(Fault("no-floor", [(x, z)]))
        for place in (*self.keys, *self.coins, *self.finishes):
            if drop and abs(place[1] - self.eye) >= OFF_THE_FLOOR:
                self.faults.append(Fault("storey", [place[::2]]))
        unusable = [row for row in level.map if row.move or row.opens or row.hazard or row.bounce]
        unusable += [*level.switches, *level.checkpoints, *level.guards]
        unusable += [item for item in (*level.coins, *level.keys, *level.finish) if item.move]
        self.faults += [Fault("mechanism", [row.rectangle.centre[::2]]) for row in unusable]


class GridFit:
    """A storey with no faults of its own, under one choice of cells."""

    def __init__(self, storey: Storey, cells: Cells) -> None:
        self.storey, self.cells = storey, cells
        level, (x, z) = storey.level, cells.middle
        self.grid_level = GridLevel(level, (x, storey.eye, z), cells.size)
        self._start, self._finish = level.start.position, storey.finishes[0]
        self._pickups = [*storey.keys, *storey.coins]
        self.things = [self._start, self._finish, *self._pickups]
        self.ways = self._explore()  # empty if there are too many

    @cached_property
    def faults(self) -> list[Fault]:
        """Everything that is wrong. Walls come first, since they may cause the rest."""
        walls = [Fault("wall", wall) for wall in self.storey.walls if self._is_misfit(wall)]
        on_walls = [Fault("on-wall", [at[::2]]) for at in self.things if self._is_on_wall(at)]
        return walls + on_walls + [fault for fault in self.obstacles if fault not in on_walls]

    @cached_property
    def obstacles(self) -> list[Fault]:
        """Only the faults with which there can be no board at all."""
        return list(self._obstacles()) if self.ways else [Fault("too-large")]

    def maze(self) -> LessonMaze:
        level, cell_of = self.storey.level, self.grid_level.cell_of
        keys = frozenset(map(cell_of, self.storey.keys))
        coins = frozenset(map(cell_of, self.storey.coins))
        heading = round(level.start.ry / 90) % 4
        board = MazeBoard(
            self.ways, cell_of(self._start), heading, cell_of(self._finish), keys, coins
        )
        origin = self.grid_level.place(*corner(board))
        return LessonMaze(normalise_board(board), self.grid_level._replace(origin=origin))

    def _above(self, cell: Cell) -> Vector:
        return add(self.grid_level.place(*cell), (0, -STEP_HEIGHT, 0))

    def _explore(self) -> dict[Cell, list[int]]:
        start, storey = self.grid_level.cell_of(self._start), self.storey
        columns, rows = {start[0]}, {start[1]}

        def is_clear(here: Cell, there: Cell) -> bool:
            a, b = self._above(here), self._above(there)
            if max(len(columns), len(rows)) > MAX_SIDE or storey.solids.trace(a, subtract(b, a)):
                return False
            if not storey.grounds.trace(b, (0, 2 * STEP_HEIGHT, 0)):
                return False
            columns.add(there[0])
            rows.add(there[1])
            return True

        ways = explore(start, is_clear)
        return ways if max(len(columns), len(rows)) <= MAX_SIDE else {}

    def _obstacles(self) -> Iterator[Fault]:
        cell_of = self.grid_level.cell_of
        middle = self._above(cell_of(self._start))
        if any(slab.way_out(middle)[0] > 1 for slab in self.storey.solids.near(middle)):
            yield Fault("on-wall", [self._start[::2]])
        for group in (self._pickups, [self._start, self._finish]):
            counts = Counter(map(cell_of, group))
            yield from (Fault("shared", [at[::2]]) for at in group if counts[cell_of(at)] > 1)
        if cell_of(self._finish) not in self.ways:
            yield Fault("finish-cut-off", [self._finish[::2]])
        for at in self._pickups:
            if cell_of(at) not in self.ways:
                yield Fault("item-cut-off", [at[::2]])

    @cached_property
    def _extent(self) -> list[tuple[float, float]]:
        """The least and the greatest column that the pawn can reach, and the same for rows."""
        if not self.ways:
            return [(-inf, inf)] * 2
        return [(min(numbers), max(numbers)) for numbers in zip(*self.ways, strict=True)]

    def _is_misfit(self, wall: Wall) -> bool:
        """A wall that is well outside the board need not fit."""
        ends = zip(*(self.grid_level.cell_of((x, 0, z)) for x, z in wall), strict=True)
        return not self.cells.fits(wall) and all(
            min(numbers) <= high + 1 and max(numbers) >= low - 1
            for numbers, (low, high) in zip(ends, self._extent, strict=True)
        )

    def _is_on_wall(self, point: Vector) -> bool:
        """A thing on a line goes to the cell east or south of it. With a wall on that line, nobody
        could tell which side the author meant."""
        touched = {
            self.grid_level.cell_of(add(point, (x, 0, z))) for x, z in product((-1, 1), (-1, 1))
        }
        steps = sum(beside(c, way) in touched for c in touched for way in self.ways.get(c, ()))
        return self.grid_level.cell_of(point) in self.ways and steps < 2 * (len(touched) - 1)
