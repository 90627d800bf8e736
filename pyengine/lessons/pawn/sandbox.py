"""In the worker: runs a program in each of a lesson's mazes."""

from typing import Any

from pyengine.lessons.pawn.board import MazeBoard
from pyengine.lessons.pawn.rules import NAMES, Commands, Objectives, most_moves
from pyengine.lessons.program import Program
from pyengine.lessons.run import ProgramRun


def play(program: Program, task: dict[str, Any]) -> list[object]:
    """A trace for each maze, up to the first that goes wrong.

    Watching variables is slow, so we watch only in mazes that the page may show: the first, and
    the one that goes wrong. Whether it really did is for the page to say.
    """
    objectives = Objectives(*task["objectives"])
    traces: list[object] = []
    for number, data in enumerate(task["boards"]):
        attempt = MazeRun(program, MazeBoard.from_data(data), seed=number, watch=number == 0)
        if number and not attempt.meets(objectives):
            attempt = MazeRun(program, attempt.board, seed=number, watch=True)
        traces.append(attempt.run.trace())
        if not attempt.meets(objectives):
            break
    return traces


class MazeRun:
    def __init__(self, program: Program, board: MazeBoard, seed: int, watch: bool) -> None:
        self.board = board
        self._commands = commands = Commands(board, self._moved)
        self._pawns = [commands.pawn]
        self.run = ProgramRun(
            program, {name: getattr(commands, name) for name in NAMES}, seed, watch
        )
        with self.run:
            self.run.start()

    def meets(self, objectives: Objectives) -> bool:
        if self.run.mistake or self._pawns[-1].accident:
            return False
        return not objectives.fault(self.board, self._pawns, self.run.printed)

    def _moved(self, move: str) -> None:
        self.run.move(move)
        self._pawns.append(self._commands.pawn)
        if self._commands.pawn.accident:
            self.run.halt()
        if len(self._pawns) > most_moves(self.board):
            self.run.halt("endless")
