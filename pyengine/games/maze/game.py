"""The maze as a Game: its rules, and a look to show them in."""

from functools import cached_property

from pyengine.games.game import Shown, View
from pyengine.games.maze.look import Look
from pyengine.games.maze.rules import Rules
from pyengine.level import Level


class Maze(Rules):
    def __init__(self, level: Level, classic: bool = False) -> None:
        """With `classic`, it is drawn as the tutorial draws it."""
        super().__init__(level)
        self._classic = classic

    def show(self, view: View) -> Shown:
        return self._look.show(view)

    @cached_property
    def _look(self) -> Look:
        """Made when first shown, so that a game that nobody watches does not pay for it."""
        return Look(self, self._classic)
