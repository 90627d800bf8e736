"""Trail as a Game, and its autopilot."""

from collections.abc import Iterator

from pyengine.games.controls import Controls
from pyengine.games.game import Frame, View
from pyengine.games.trail.look import Board, Look
from pyengine.games.trail.rules import Rules
from pyengine.level.plan import neighbours


class Trail(Rules):
    def __init__(self, board: Board) -> None:
        super().__init__(board.maze)
        self._look = Look(board)

    def show(self, view: View) -> Frame:
        return self._look.show(self, view)


def autopilot(game: Rules, _seed: int) -> Iterator[Controls]:
    """On the way to each cell, it asks for the turn that leads nearer to the finish from there."""
    steps = game.maze.floor
    while game.target != game.maze.finish:
        x, y = game.target
        nearer = [cell for cell in neighbours((x, y)) if steps.get(cell) == steps[x, y] - 1]
        # Where two ways are as good, keep to the middle of the corridor.
        next_x, next_y = max(nearer, key=lambda cell: sum(n in steps for n in neighbours(cell)))
        yield Controls(forward=y - next_y, strafe=next_x - x)
    while True:
        yield Controls()
