"""A game against the clock waits for the player's first move. Looking around is free.

The game is not stepped while it waits, so only the camera turns. At the first move, the game gets
all of that turn as one ordinary tick. So a recording of the controls plays the same game.
"""

from collections.abc import Callable
from dataclasses import replace

from pyengine.bridge.input import InputSource, Report
from pyengine.games.catalogue import Opening
from pyengine.games.controls import Controls
from pyengine.physics.pawn import limit_tilt


class FirstMoveInput:
    """A person's input, held back until they move."""

    def __init__(
        self, person: InputSource, opening: Opening, watch: Callable[[Controls], None]
    ) -> None:
        """`watch` is shown all that the person does, also while the game waits."""
        self.is_waiting = True
        self._person, self._watch = person, watch
        self._start_rx = opening.rx
        self._turn, self._tilt = opening.turn, 0.0  # degrees that the game has not had yet
        self._first_move: Controls | None = None  # until the game has had it

    @property
    def crosshair(self) -> tuple[int, int] | None:
        return self._person.crosshair

    def update(self, report: Report, ticks: float) -> None:
        self._person.update(report, ticks)
        if not self.is_waiting:
            return
        controls = self._next_controls(1)
        self._turn += controls.turn
        if controls.tilt:
            self._tilt = limit_tilt(self._start_rx + self._tilt + controls.tilt) - self._start_rx
        if controls.forward or controls.strafe or controls.jump or controls.actions:
            self._first_move, self.is_waiting = replace(controls, turn=0.0, tilt=0.0), False

    def controls(self, ticks_left: int) -> Controls:
        if self._turn or self._tilt:  # a tick of its own, since a tick moves before it turns
            look, self._turn, self._tilt = Controls(turn=self._turn, tilt=self._tilt), 0.0, 0.0
            return look
        move, self._first_move = self._first_move, None
        return move or self._next_controls(ticks_left)

    def pending_look(self, blend: float) -> tuple[float, float]:
        turn, tilt = self._person.pending_look(blend)
        return self._turn + turn, self._tilt + tilt

    def _next_controls(self, ticks_left: int) -> Controls:
        controls = self._person.controls(ticks_left)
        self._watch(controls)
        return controls
