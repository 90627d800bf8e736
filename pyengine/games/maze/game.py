"""The maze as a Game: its rules, a hint for the lost, and a look to show them in."""

from collections.abc import Sequence
from functools import cached_property

from pyengine.games.controls import Controls
from pyengine.games.game import Frame, View
from pyengine.games.maze.hint import Hint
from pyengine.games.maze.look import Look
from pyengine.games.maze.rules import Rules
from pyengine.games.sound import Sound
from pyengine.level import Level


class Maze(Rules):
    def __init__(self, level: Level, classic: bool = False) -> None:
        """With `classic`, it is drawn as the tutorial draws it."""
        super().__init__(level)
        self._classic = classic
        self.hint = Hint(self)

    def step(self, controls: Controls) -> Sequence[Sound]:
        sounds = super().step(controls)
        self.hint.step(controls.hint)
        return sounds

    def ready_to_show(self) -> "Maze":
        """Make its look now, before the clock starts. A large level takes a moment."""
        _ = self._look
        return self

    def show(self, view: View) -> Frame:
        self.hint.set_detail(view.detail)
        return self._look.show(view)

    @cached_property
    def _look(self) -> Look:
        """Made when first shown, so that a game that nobody watches does not pay for it."""
        return Look(self, self.hint, self._classic)
