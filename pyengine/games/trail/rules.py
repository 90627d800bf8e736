"""The rules of Trail. Lengths are px of the picture, and y points down.

The face slides from the middle of one cell of the floor to the middle of the next. The floor has
only cells where the whole face fits, so it can never touch a wall or leave the maze.
"""

from collections.abc import Sequence

from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, Result
from pyengine.level.cell_set import Cell
from pyengine.level.tracing import Tracing

Direction = tuple[int, int]  # one cell right and down
STILL: Direction = (0, 0)

# In widths of a corridor:
SPEED = 5 / TICKS_PER_SECOND  # each tick
EARLY = 2.2  # a turn that is asked for this far before a gap is still taken,
LATE = 0.4  # and so is one this far after it
SIDESTEP = 0.7  # how far the face will move sideways to follow a curved wall

TOUCHING = 4  # steps; between curved walls they are small, and this near the flag is on it
ENDING_TICKS = 110  # from the finish to the result

TURN: sound.Sound = (sound.Note(520, length=0.07, wave="sine", loudness=0.14, bend=1.4),)
BUMP = sound.thud(0.3)


class TrailRules:
    def __init__(self, maze: Tracing) -> None:
        self.maze = maze
        self.cell = self.target = maze.start  # it is moving from the one to the other,
        self.along = 0.0  # and has come this far
        self.heading = STILL
        self.trail: dict[tuple[Cell, Cell], None] = {}  # each step once, in the order first taken
        self.before = self.position  # a tick ago
        self.ticks = 0  # on the clock, which starts with the first move
        self.ticks_since_won = 0
        self._buffered_turn = STILL  # a turn that is waiting for its gap,
        self._buffer_left = 0.0  # for this many more corridors

    @property
    def position(self) -> tuple[float, float]:
        (x, y), (right, down) = self.maze.cells.middle(self.cell), self._direction
        return x + right * self.along, y + down * self.along

    @property
    def won(self) -> bool:
        return self.maze.floor[self.cell] <= (0 if self.maze.cells.straight else TOUCHING)

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        self.before, heading = self.position, self.heading
        if self.won:
            self.ticks_since_won += 1
            return []
        self._buffer_input(controls)
        if self.cell == self.target:
            self._choose_target()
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
        return (*self.position, *self.heading, *self._buffered_turn, len(self.trail), self.ticks)

    def _buffer_input(self, controls: Controls) -> None:
        """Input buffering: a turn that is asked for a little early, or late, is still taken."""
        self._buffer_left -= SPEED
        if (turn := _direction_asked(controls)) != STILL:
            self._buffered_turn, self._buffer_left = turn, EARLY
            if _beside(self.target, turn) == self.cell:
                self.heading = turn
                self._go_back()
            elif self._has_just_missed(turn):
                self._go_back()
        elif self._buffer_left < 0:
            self._buffered_turn = STILL

    def _has_just_missed(self, direction: Direction) -> bool:
        near = self.along < LATE * self.maze.cells.corridor and direction != self._direction
        return (
            near
            and self._is_open(self.cell, direction)
            and not self._is_open(self.target, direction)
        )

    def _go_back(self) -> None:
        self.cell, self.target = self.target, self.cell
        self.along = self._length - self.along

    def _slide(self) -> None:
        self.along += SPEED * self.maze.cells.corridor
        if (overshoot := self.along - self._length) >= 0:
            self.trail[min(self.cell, self.target), max(self.cell, self.target)] = None
            self.cell = self.target
            if not self.won:
                self._choose_target()
            self.along = min(overshoot, self._length)

    def _choose_target(self) -> None:
        """From the middle of a cell: take the buffered turn if possible, or go on, or stop."""
        for direction in (self._buffered_turn, self.heading):
            if direction != STILL and (target := self._next_cell(direction)):
                self.heading, self.target = direction, target
                if direction == self._buffered_turn:
                    self._buffered_turn = STILL
                return
        self.heading = self._buffered_turn = STILL

    def _next_cell(self, direction: Direction) -> Cell | None:
        """Straight on; or sideways, towards the nearest place where that is possible."""
        if self._is_open(self.cell, direction):
            return _beside(self.cell, direction)
        if self.maze.cells.straight:
            return None
        reach = SIDESTEP * self.maze.cells.corridor / self.maze.cells.columns.sizes[1]  # cells
        reached = dict.fromkeys(
            [(direction[1], direction[0]), (-direction[1], -direction[0])], self.cell
        )
        for _ in range(int(reach)):
            reached = {s: _beside(cell, s) for s, cell in reached.items() if self._is_open(cell, s)}
            for side, cell in reached.items():
                if self._is_open(cell, direction):
                    return _beside(self.cell, side)
        return None

    def _is_open(self, cell: Cell, direction: Direction) -> bool:
        return _beside(cell, direction) in self.maze.floor

    @property
    def _direction(self) -> Direction:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]

    @property
    def _length(self) -> float:
        (x0, y0), (x1, y1) = map(self.maze.cells.middle, (self.cell, self.target))
        return abs(x1 - x0) + abs(y1 - y0)


def _direction_asked(controls: Controls) -> Direction:
    """Forward is up the picture."""
    if abs(controls.strafe) > abs(controls.forward):
        return (1 if controls.strafe > 0 else -1, 0)
    return (0, -1 if controls.forward > 0 else 1) if controls.forward else STILL


def _beside(cell: Cell, direction: Direction) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]
