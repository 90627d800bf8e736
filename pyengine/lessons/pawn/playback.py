"""Playback of a program's walk through one maze, at any speed, forwards or back."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from pyengine.games import sound
from pyengine.games.game import Counter, Frame, View
from pyengine.games.sound import Note, Sound
from pyengine.lessons.outcome import Step, Trace
from pyengine.lessons.pawn.board import LessonMaze, MazeBoard
from pyengine.lessons.pawn.first_person import FirstPersonView
from pyengine.lessons.pawn.floor import BARE, Floor
from pyengine.lessons.pawn.pose import WalkPose
from pyengine.lessons.pawn.rules import FORWARD, PAINT, PICK_UP, PUT_DOWN, READ_SIGN, GridPawn
from pyengine.lessons.pawn.top_view import TopView
from pyengine.level.cell_set import Cell
from pyengine.words import Text

WALKING, TURNING, TAKING, FAILING = 0.45, 0.35, 0.5, 0.7  # seconds
BUILDING, PAINTING, READING, LOOKING_BACK = 0.25, 0.2, 0.5, 0.8
BRUSH: Sound = (Note(500, 0, 0.1, "sine", 0.12, 1.8),)


class WalkPlayback:
    def __init__(
        self,
        maze: LessonMaze,
        trace: Trace,
        pawns: Sequence[GridPawn],
        notice: Text | None,
        wrong_cell: Cell | None = None,
    ) -> None:
        """`pawns` are the pawn at the start and after each step. Further steps are left out."""
        self.maze, self.pawns, self.notice = maze, pawns, notice
        self._trace, self._wrong_cell = trace, wrong_cell

    @cached_property
    def steps(self) -> list[Step]:
        changes = zip(
            self._trace.steps, self._trace.moves, self.pawns, self.pawns[1:], strict=False
        )
        steps = [_with_timing_and_sound(*change, self.maze.board) for change in changes]
        if self.pawns[-1].floor and not (self.pawns[-1].error or self._trace.mistake):
            steps.append(Step(steps[-1].line, steps[-1].variables, seconds=LOOKING_BACK))
        return steps

    def show(self, position: float, view: View, from_above: bool) -> Frame:
        pose, board = self._pose(position), self.maze.board
        frame = (self.top_view if from_above else self._from_inside).show(pose, view)
        counters = [
            Counter(name, len(cells & pose.pawn.taken), len(cells))
            for name, cells in (("coins", board.coins), ("keys", board.keys))
            if cells
        ]
        return frame._replace(counters=counters, seconds=None, notice=self.notice)

    def _pose(self, position: float) -> WalkPose:
        if not self.steps:
            return WalkPose(self.pawns[0], self.pawns[0], 0, 0, 0)
        step = max(0, min(int(position), len(self.steps) - 1))
        fraction = max(0.0, min(position - step, 1))
        seconds = self._starts[step] + fraction * self.steps[step].seconds
        before, after = step, min(step + 1, len(self.pawns) - 1)
        pose = WalkPose(self.pawns[before], self.pawns[after], fraction, step, seconds)
        had_read, has_read = self._has_read[before], self._has_read[after]
        return pose._replace(
            reading=had_read + (has_read - had_read) * min(1, 2 * pose.eased),
            looking_back=pose.eased if before == after else 0,
            wrong_cell=self._wrong_cell if position >= len(self.steps) else None,
        )

    @cached_property
    def _has_read(self) -> list[bool]:
        """At the start and after each step: whether the pawn has read the sign where it stands."""
        answers = [False]
        for move, pawn in zip(self._trace.moves, self.pawns[1:], strict=False):
            reads = move == READ_SIGN and pawn.cell in self.maze.board.signs
            answers.append(reads or (answers[-1] and move != FORWARD))
        return answers

    @cached_property
    def _used(self) -> Floor:
        """Each cell that is ever painted, built on or wanted, with its tower at its highest."""
        tiles = dict(self.maze.wanted)
        for pawn in self.pawns:
            tile = pawn.floor.at(pawn.cell)
            if tile != BARE and tile.blocks >= tiles.get(pawn.cell, BARE).blocks:
                tiles[pawn.cell] = tile
        return Floor.of(tiles.items())

    @cached_property
    def _starts(self) -> list[float]:
        return list(accumulate((step.seconds for step in self.steps), initial=0.0))

    @cached_property
    def top_view(self) -> TopView:
        return TopView(self.maze, self.pawns, self._used)

    @cached_property
    def _from_inside(self) -> FirstPersonView:
        return FirstPersonView(self.maze, self._used)


def _with_timing_and_sound(
    step: Step, move: str, before: GridPawn, after: GridPawn, board: MazeBoard
) -> Step:
    if after.error:
        return step._replace(seconds=FAILING, sounds=[sound.MISTAKE])
    if after.taken != before.taken:
        pickup_sound = sound.KEY if after.cell in board.keys else sound.COIN
        return step._replace(seconds=TAKING, sounds=[pickup_sound])
    if move in (PUT_DOWN, PICK_UP):
        return step._replace(seconds=BUILDING, sounds=[_knock(after.floor.at(after.cell).blocks)])
    if move.startswith(PAINT):
        return step._replace(seconds=PAINTING, sounds=[BRUSH])
    if move == READ_SIGN and after.cell in board.signs:
        return step._replace(seconds=READING, sounds=[sound.CLICK])
    if after.cell != before.cell:
        return step._replace(seconds=WALKING)
    return step._replace(seconds=TURNING) if after != before else step


def _knock(blocks: int) -> Sound:
    """The higher the tower, the higher the note."""
    pitch = 220 + 30 * blocks
    return Note(pitch, 0, 0.12, bend=0.8), Note(4 * pitch, 0, 0.03, "square", 0.04, 0.5)
