"""Quantisation: rounds a person's mouse, finger and sticks before the game gets them.

A run must fit in a link, and exact numbers would take 8 bytes each, on every tick. Rounded ones
change only every fifth tick, by whole steps, and take a few bits. The game plays the rounded
numbers, so its recording is exact.

The view is not rounded. What the game has not had of a turn is carried on to later ticks, and
the camera adds it in the meantime.
"""

from pyengine.games.packing import STEP

HOLD_TICKS = 5
TILT_STEP = 2 * STEP  # coarser, since it changes only what someone who watches the run sees

Pair = tuple[float, float]


class Rounding:
    def __init__(self) -> None:
        self._ticks = 0
        self._stick = self._look = (0.0, 0.0)

    def tick(self, stick: Pair, look: Pair) -> tuple[Pair, Pair]:
        """This tick's stick, and its part of `look`: the degrees of turn and tilt that are left."""
        is_due = self._ticks % HOLD_TICKS == 0
        self._ticks += 1
        if is_due:
            self._look = (_rounded(look[0] / HOLD_TICKS), _rounded(look[1] / HOLD_TICKS, TILT_STEP))
        if is_due or any(stick) != any(self._stick):  # starting and stopping never wait
            self._stick = (_rounded(stick[0]), _rounded(stick[1]))
        return self._stick, self._look


def _rounded(value: float, step: float = STEP) -> float:
    return round(value / step) * step
