"""From a bitmap of walls to a maze that can be played, or to the reason why it cannot."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pyengine.errors import InputError, Message
from pyengine.geometry.polygon import Point
from pyengine.level.cell_set import Cell
from pyengine.level.pixels import Bitmap, PixelBox
from pyengine.level.plan import neighbours
from pyengine.level.tracing.cells import (
    COARSE,
    FINE,
    FINE_AND_LARGE,
    NO_MAZE,
    WALL,
    CellGrid,
    Resolution,
    cut_into_cells,
    usual_run_length,
)
from pyengine.level.tracing.ends import NO_ENDS, NO_WAY, find_ends
from pyengine.level.tracing.ground import Ground
from pyengine.level.tracing.guide import Guide, Overlay, overlay_of
from pyengine.level.tracing.ink import Marker, Rgb

# With nothing else in the picture, each gap is meant as an opening. On a page, one may be a flaw.
MAX_OPENINGS, MAX_PAGE_OPENINGS = 6, 2

# Fractions of the floor that can be reached.
MIN_REACHED, MIN_PAGE_REACHED = 0.5, 0.98

CUT_OFF = Message(
    "a part of the maze cannot be reached. "
    "If it was traced rightly, mark the start and the finish. If not, use a clearer picture."
)
NARROW_DOORS = Message(
    "some doorways are too narrow to walk through. Use a picture with thinner walls."
)


class Tracing(NamedTuple):
    """The maze that was found."""

    cells: CellGrid
    floor: dict[Cell, int]  # every cell that can be reached, and its steps from the finish
    start: Cell
    finish: Cell
    paper: Rgb

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.cells.middle(self.start), self.cells.middle(self.finish)

    @property
    def overlay(self) -> Overlay:
        return overlay_of(self.cells, *self.ends)

    def route(self) -> list[Point]:
        """The shortest way from the start to the finish."""
        way = [self.start]
        while steps := self.floor[way[-1]]:
            way.append(next(n for n in neighbours(way[-1]) if self.floor.get(n) == steps - 1))
        return [self.cells.middle(cell) for cell in way]


class Reading(NamedTuple):
    """What came of one try."""

    problem: Message | None = NO_MAZE
    ground: Ground | None = None
    is_maze: bool = False  # even if it cannot be played
    maze: Tracing | None = None  # with a problem too, if it is in doubt

    @property
    def reached(self) -> float:
        return len(self.maze.floor) / len(self.ground.floor) if self.maze and self.ground else 0

    @property
    def has_outer_wall(self) -> bool:
        ground = self.ground
        return bool(ground and ground.is_enclosed(MAX_PAGE_OPENINGS) and not ground.is_grid)

    @property
    def is_sound(self) -> bool:
        """Whether it looks so much like a maze that no other try could be the right one."""
        ground = self.ground
        return bool(ground and self.is_maze and self.has_outer_wall and ground.is_mostly_joined)


def best_of(readings: Iterable[Reading]) -> Reading:
    """The one that got furthest. Of equals, the first."""
    return max(readings, key=lambda r: (not r.problem, bool(r.maze), r.is_maze), default=Reading())


Grounds = dict[tuple[Bitmap, PixelBox, Resolution, bool], Ground]


class Reader(NamedTuple):
    """Reads bitmaps that all cover one part of the picture."""

    box: PixelBox  # that part
    paper: Rgb
    markers: Sequence[Marker]
    guide: Guide
    cache: Grounds  # several tries often come to the same walls

    def read_all_ink(self, ink: Bitmap) -> Reading:
        """For a picture with nothing in it but the maze, and perhaps a caption."""
        if 1 not in ink.data:
            return Reading()
        box = ink.main_box()
        for resolution in (COARSE, FINE):
            ground = self._ground(ink, box, resolution, True)
            if ground.is_enclosed(MAX_OPENINGS):
                reading = self._walk(ground, MAX_OPENINGS)
                if reading.reached >= MIN_REACHED:
                    return reading
        return Reading()

    def read(self, walls: Bitmap) -> Reading:
        """For walls that were found on a page."""
        best = Reading()
        try:
            for ground in self._grounds(walls):
                reading = self._judged(ground)
                reaches_more = reading.reached > best.reached + 0.002
                is_better = reaches_more or best_of([best, reading]) is reading
                if is_better or reading.problem == NARROW_DOORS or not best.ground:
                    best = reading
                if reading.reached == 1 or (ground.cells.straight and ground.is_grid):
                    break
        except InputError as error:  # it would take too many cells
            return best if best.ground else Reading(error.message)
        return best

    def _judged(self, ground: Ground) -> Reading:
        """Once a person has marked both ends, gaps in the outer wall and closed rooms are fine."""
        if not (ground.has_corridors and (ground.is_walled_in or self.guide.has_ends)):
            return Reading(NO_MAZE, ground)
        reading = self._walk(ground, MAX_PAGE_OPENINGS)
        if reading.problem == NO_ENDS and not ground.is_mostly_joined:
            return Reading(NO_MAZE, ground)
        if (reading.maze or reading.problem == NO_WAY) and ground.has_narrow_doors:
            return reading._replace(problem=NARROW_DOORS)
        if not reading.maze and MAX_PAGE_OPENINGS < len(ground.openings) <= MAX_OPENINGS:
            return reading._replace(maze=self._walk(ground, MAX_OPENINGS).maze)  # only a guess
        if reading.maze and reading.reached < MIN_PAGE_REACHED and not self.guide.has_ends:
            return reading._replace(problem=CUT_OFF)
        return reading

    def _grounds(self, walls: Bitmap) -> Iterator[Ground]:
        """The ways to cut the walls into cells, from the fewest cells to the most."""
        box = walls.ink_box()
        ground = self._ground(walls, box, COARSE, True).without_outside()
        if ground.is_mostly_joined:
            # Cut off any clip art that is joined to the outer wall.
            part = ground.box(usual_run_length(WALL, walls)).moved(-self.box.left, -self.box.top)
            if not part.grown(ground.cells.corridor / 2).holds(box):
                trimmed = self._ground(walls, part.within(box), COARSE, True).without_outside()
                if trimmed.is_walled_in:
                    ground, box = trimmed, part.within(box)
        if ground.cells.straight and self._crosses(ground, walls):
            ground = self._ground(walls, box, COARSE, False).without_outside()
        yield ground
        fine = FINE_AND_LARGE if ground.is_too_tight else FINE
        yield self._ground(walls, box, fine, False).without_outside()

    def _ground(
        self, walls: Bitmap, box: PixelBox, resolution: Resolution, straight: bool
    ) -> Ground:
        key = walls.cropped(box), box.moved(self.box.left, self.box.top), resolution, straight
        if key not in self.cache:
            self.cache[key] = Ground.of(cut_into_cells(*key))
        return self.cache[key]

    def _crosses(self, ground: Ground, walls: Bitmap) -> bool:
        """Whether straight cells have missed a wall: in an opening, or between two of the floor."""
        (width, data), floor = walls, ground.floor
        xs = [int(x) - self.box.left for x in ground.cells.columns.middles]
        ys = [(int(y) - self.box.top) * width for y in ground.cells.rows.middles]
        columns, rows = ground.cells.columns.edges, ground.cells.rows.edges
        for x, y in ground.gaps:
            gap = PixelBox.around([(columns[x], rows[y]), (columns[x + 1], rows[y + 1])])
            if walls.count(gap.moved(-self.box.left, -self.box.top)) >= gap.size:
                return True
        return any(
            ((x + 1, y) in floor and 1 in data[ys[y] + xs[x] : ys[y] + xs[x + 1]])
            or ((x, y + 1) in floor and 1 in data[ys[y] + xs[x] : ys[y + 1] + xs[x] : width])
            for x, y in floor
        )

    def _walk(self, ground: Ground, most_openings: int) -> Reading:
        try:
            start, finish = find_ends(ground, self.markers, self.guide, most_openings)
        except InputError as error:
            return Reading(error.message, ground, True)
        maze = Tracing(ground.cells, ground.steps_from(finish), start, finish, self.paper)
        return Reading(None, ground, True, maze)
