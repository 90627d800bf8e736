"""The rules of Trail. Lengths are px of the picture, and y points down.

The face slides from the middle of one cell of the floor to the middle of the next. The floor has
only cells where the whole face fits, so it can never touch a wall or leave the maze.
"""

from collections.abc import Sequence

from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, Result
from pyengine.level.plan import Cell
from pyengine.level.tracing import Tracing

Way = tuple[int, int]  # one cell right and down
STILL: Way = (0, 0)

# In widths of a corridor:
SPEED = 5 / TICKS_PER_SECOND  # a tick
EARLY = 2.2  # a turn that is asked for this far before a gap is still taken,
LATE = 0.4  # and so is one this far after it
SIDESTEP = 0.7  # how far the face will shuffle sideways to follow a curved wall

TOUCHING = 4  # steps; between curved walls they are small, and this near the flag is on it
ENDING_TICKS = 110  # from the finish to the result

TURN: sound.Sound = (sound.Note(520, length=0.07, wave="sine", loudness=0.14, bend=1.4),)
BUMP = sound.thud(0.3)


class TrailRules:
    def __init__(self, maze: Tracing) -> None:
        self.maze = maze
        self.cell = self.target = maze.start  # it is on its way from the one to the other,
        self.along = 0.0  # and has come this far
        self.heading = STILL
        self.trail: dict[tuple[Cell, Cell], None] = {}  # each step once, in the order first taken
        self.before = self.position  # a tick ago
        self.ticks = 0  # on the clock, which starts with the first move
        self.ticks_since_won = 0
        self._wish = STILL  # a turn that is waiting for its gap,
        self._patience = 0.0  # for this many more corridors

    @property
    def position(self) -> tuple[float, float]:
        (x, y), (right, down) = self.maze.cells.middle(self.cell), self._way
        return x + right * self.along, y + down * self.along

    @property
    def won(self) -> bool:
        return self.maze.floor[self.cell] <= (0 if self.maze.cells.straight else TOUCHING)

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        self.before, heading = self.position, self.heading
        if self.won:
            self.ticks_since_won += 1
            return []
        self._listen(controls)
        if self.cell == self.target:
            self._set_off()
        if self.cell != self.target:
            self._slide()
        if self.ticks or self.heading != STILL:
            self.ticks += 1

        if self.won:
            return [sound.WIN]
        if self.heading != heading:
            return [BUMP if self.heading == STILL else TURN]
        return []

    @property
    def result(self) -> Result | None:
        return self.result_so_far if self.ticks_since_won >= ENDING_TICKS else None

    @property
    def decided(self) -> bool:
        return self.won

    @property
    def result_so_far(self) -> Result | None:
        return Result(True, 100, self.ticks / TICKS_PER_SECOND) if self.won else None

    def state(self) -> Sequence[float]:
        return (*self.position, *self.heading, *self._wish, len(self.trail), self.ticks)

    def _listen(self, controls: Controls) -> None:
        self._patience -= SPEED
        if (wish := _way_asked(controls)) != STILL:
            self._wish, self._patience = wish, EARLY
            if _beside(self.target, wish) == self.cell:
                self.heading = wish
                self._go_back()
            elif self._has_just_missed(wish):
                self._go_back()
        elif self._patience < 0:
            self._wish = STILL

    def _has_just_missed(self, way: Way) -> bool:
        near = self.along < LATE * self.maze.cells.corridor and way != self._way
        return near and self._is_open(self.cell, way) and not self._is_open(self.target, way)

    def _go_back(self) -> None:
        self.cell, self.target = self.target, self.cell
        self.along = self._length - self.along

    def _slide(self) -> None:
        self.along += SPEED * self.maze.cells.corridor
        if (spare := self.along - self._length) >= 0:
            self.trail[min(self.cell, self.target), max(self.cell, self.target)] = None
            self.cell = self.target
            if not self.won:
                self._set_off()
            self.along = min(spare, self._length)

    def _set_off(self) -> None:
        """From the middle of a cell: turn if that is wished and possible, or go on, or stop."""
        for way in (self._wish, self.heading):
            if way != STILL and (target := self._next_cell(way)):
                self.heading, self.target = way, target
                if way == self._wish:
                    self._wish = STILL
                return
        self.heading = self._wish = STILL

    def _next_cell(self, way: Way) -> Cell | None:
        """Straight on; or sideways, towards the nearest place where that is possible."""
        if self._is_open(self.cell, way):
            return _beside(self.cell, way)
        if self.maze.cells.straight:
            return None
        reach = SIDESTEP * self.maze.cells.corridor / self.maze.cells.columns.sizes[1]  # cells
        scouts = dict.fromkeys([(way[1], way[0]), (-way[1], -way[0])], self.cell)
        for _ in range(int(reach)):
            scouts = {s: _beside(cell, s) for s, cell in scouts.items() if self._is_open(cell, s)}
            for side, cell in scouts.items():
                if self._is_open(cell, way):
                    return _beside(self.cell, side)
        return None

    def _is_open(self, cell: Cell, way: Way) -> bool:
        return _beside(cell, way) in self.maze.floor

    @property
    def _way(self) -> Way:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]

    @property
    def _length(self) -> float:
        (x0, y0), (x1, y1) = map(self.maze.cells.middle, (self.cell, self.target))
        return abs(x1 - x0) + abs(y1 - y0)


def _way_asked(controls: Controls) -> Way:
    """Forward is up the picture."""
    if abs(controls.strafe) > abs(controls.forward):
        return (1 if controls.strafe > 0 else -1, 0)
    return (0, -1 if controls.forward > 0 else 1) if controls.forward else STILL


def _beside(cell: Cell, way: Way) -> Cell:
    return cell[0] + way[0], cell[1] + way[1]
