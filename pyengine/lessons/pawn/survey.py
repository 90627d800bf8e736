"""Makes a board of an ordinary level, such as one from the editor.

We lay the lesson's cells over it, and ask the game's own collision which steps from cell to cell
are free. Whatever does not fit the cells is a fault, with the place where it is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import NamedTuple

from pyengine.errors import InputError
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
from pyengine.lessons.pawn.cells import USUAL_SIZES, Cells, Wall, best_fit
from pyengine.level.level import Level
from pyengine.level.plan import Cell
from pyengine.physics.slab import CLEARANCE, Solids

KERB = 20  # px; the floor may rise or fall this much without stopping the pawn
OFF_THE_FLOOR = 150  # px above or below the pawn's centre

MESSAGES = {
    "finish": "a lesson needs one finish, and no more.",
    "no-floor": "there is no floor under the start. Move the start, or add a floor.",
    "storey": "a coin, a key or the finish is on another storey than the start, and the pawn "
    "cannot climb. Put them all on one floor.",
    "too-large": f"the pawn could walk more than {MAX_SIDE} cells across. Wall in a smaller space.",
    "wall": "a wall does not fit the cells. Put it along their lines, from corner to corner.",
    "on-wall": "the start or an item is on a wall. Move it into a cell.",
    "shared": "two coins or keys, or the start and the finish, share a cell. Move them apart.",
    "finish-cut-off": "the pawn cannot walk to the finish from the start. Open a way to it.",
    "item-cut-off": "the pawn cannot walk to a key or a coin from the start. Open a way to it.",
}


class Fault(NamedTuple):
    name: str  # in MESSAGES
    points: Sequence[Point] = ()  # seen from above: one for an item, or the corners of a wall

    def error(self) -> InputError:
        ends = sorted({(round(x), round(z)) for x, z in self.points})
        place = " to ".join(f"x {x}, z {z}" for x, z in ends)
        return InputError(f"at {place}: {MESSAGES[self.name]}" if place else MESSAGES[self.name])


def read_level_maze(level: Level, cells: Cells | None) -> LessonMaze:
    """Raises InputError at the first fault."""
    storey = Storey(level)
    if storey.faults:
        raise storey.faults[0].error()
    survey = Survey(storey, cells) if cells else guess_cells(storey)
    if faults := survey.faults if cells else survey.obstacles:
        raise faults[0].error()
    return survey.setting()


def guess_cells(storey: "Storey") -> "Survey":
    """For a lesson that gives no size: the cells that fit best, among those that can be walked.

    Lesson files that are in use get their boards from this, so its choices must never change.
    """
    start = storey.level.start.position[::2]
    fits = sorted((best_fit(storey.walls, size, start) for size in USUAL_SIZES), key=lambda f: f[0])
    for missed, cells in fits:
        survey = Survey(storey, cells)
        if not (survey.obstacles and missed):
            return survey
    raise InputError(
        "the pawn walks from cell to cell, and finds no way through these walls. Put them along "
        f"the lines of a square grid, {USUAL_SIZES[0]} apart, on one flat floor."
    )


class Storey:
    """Where the pawn walks: the floor under the start, and the walls on it."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.solids = Solids(surface.rectangle for surface in level.map)
        self.grounds = Solids(s.rectangle for s in level.map if s.rectangle.is_ground)
        x, y, z = level.start.position
        drop = self.grounds.trace((x, y - KERB, z), (0, 1000, 0))
        self.eye = y - KERB + 1000 * drop.fraction if drop else y  # the y of the pawn's centre

        upright = (s.rectangle for s in level.map if not s.rectangle.is_ground)
        self.walls: list[Wall] = [
            [point[::2] for point in wall.corners()]
            for wall in upright
            if wall.bounds().low[1] < self.eye + CLEARANCE - KERB
            and wall.bounds().high[1] > self.eye
        ]

        self.faults = [] if len(level.finish) == 1 else [Fault("finish")]  # with any cells
        if not drop:
            self.faults.append(Fault("no-floor", [(x, z)]))
        for item in (*level.keys, *level.coins, *level.finish):
            if drop and abs(item.rectangle.centre[1] - self.eye) >= OFF_THE_FLOOR:
                self.faults.append(Fault("storey", [item.rectangle.centre[::2]]))


class Survey:
    """A storey with no faults of its own, under one choice of cells."""

    def __init__(self, storey: Storey, cells: Cells) -> None:
        self.storey, self.cells = storey, cells
        level, (x, z) = storey.level, cells.middle
        self.grid_level = GridLevel(level, (x, storey.eye, z), cells.size)
        self._start, self._finish = level.start.position, level.finish[0].rectangle.centre
        self._pickups = [item.rectangle.centre for item in (*level.keys, *level.coins)]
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

    def setting(self) -> LessonMaze:
        level, cell_of = self.storey.level, self.grid_level.cell_of
        keys, coins = (
            frozenset(cell_of(item.rectangle.centre) for item in items)
            for items in (level.keys, level.coins)
        )
        heading = round(level.start.ry / 90) % 4
        board = MazeBoard(
            self.ways, cell_of(self._start), heading, cell_of(self._finish), keys, coins
        )
        origin = self.grid_level.place(*corner(board))
        return LessonMaze(normalise_board(board), self.grid_level._replace(origin=origin))

    def _above(self, cell: Cell) -> Vector:
        return add(self.grid_level.place(*cell), (0, -KERB, 0))

    def _explore(self) -> dict[Cell, list[int]]:
        start, storey = self.grid_level.cell_of(self._start), self.storey
        columns, rows = {start[0]}, {start[1]}

        def is_clear(here: Cell, there: Cell) -> bool:
            a, b = self._above(here), self._above(there)
            if max(len(columns), len(rows)) > MAX_SIDE or storey.solids.trace(a, subtract(b, a)):
                return False
            if not storey.grounds.trace(b, (0, 2 * KERB, 0)):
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
        """A wall that is well outside the board may stand as it likes."""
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
