"""In the sandbox: runs a program in each of a lesson's mazes."""

from typing import Any

from pyengine.lessons.pawn.board import MazeBoard
from pyengine.lessons.pawn.rules import NAMES, Commands, Objectives, max_moves
from pyengine.lessons.program import Program
from pyengine.lessons.run import ProgramRun


def play(program: Program, task: dict[str, Any]) -> list[object]:
    """A trace for each maze, up to the first that goes wrong.

    Watching variables is slow, so we watch only in mazes that the page may show: the first, and
    the one that goes wrong. Whether it really did is decided in the page.
    """
    objectives = Objectives(*task["objectives"])
    traces: list[object] = []
    for number, data in enumerate(task["boards"]):
        maze_run = MazeRun(program, MazeBoard.from_data(data), seed=number, watch=number == 0)
        if number and not maze_run.meets(objectives):
            maze_run = MazeRun(program, maze_run.board, seed=number, watch=True)
        traces.append(maze_run.run.trace())
        if not maze_run.meets(objectives):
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
        if self.run.mistake or self._pawns[-1].error:
            return False
        return not objectives.fault(self.board, self._pawns, self.run.printed)

    def _moved(self, move: str) -> None:
        self.run.move(move)
        self._pawns.append(self._commands.pawn)
        if self._commands.pawn.error:
            self.run.halt()
        if len(self._pawns) > max_moves(self.board):
            self.run.halt("endless")
