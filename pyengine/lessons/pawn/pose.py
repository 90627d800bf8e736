"""Where the pawn is, and what it is doing, part of the way through a step."""

from math import pi, sin
from typing import NamedTuple

from pyengine.lessons.pawn.board import STEPS
from pyengine.lessons.pawn.rules import GridPawn

BUMP_DISTANCE = 0.2  # of a cell; how far the pawn gets before it meets a wall
IMPACT = 0.35  # the fraction of the step at which it does


class WalkPose(NamedTuple):
    before: GridPawn
    after: GridPawn
    fraction: float  # of the step that is done
    step: int  # how many went before it
    seconds: float  # since the start

    @property
    def eased(self) -> float:
        """Smoothstep, so that a move starts and ends slowly."""
        return self.fraction * self.fraction * (3 - 2 * self.fraction)

    @property
    def place(self) -> tuple[float, float]:
        """Its column and row."""
        (x, y), (next_x, next_y) = self.before.cell, self.after.cell
        if self.after.error == "bump":
            right, down = STEPS[self.after.heading % 4]
            reach = (
                BUMP_DISTANCE * min(self.fraction / IMPACT, (1 - self.fraction) / (1 - IMPACT)) ** 2
            )
            return x + right * reach, y + down * reach
        return x + (next_x - x) * self.eased, y + (next_y - y) * self.eased

    @property
    def ry(self) -> float:
        return 90 * (self.before.heading + (self.after.heading - self.before.heading) * self.eased)

    @property
    def hop(self) -> float:
        """From 0 to 1 and back, while it walks."""
        return sin(pi * self.fraction) if self.before.cell != self.after.cell else 0.0

    @property
    def has_bumped(self) -> bool:
        return self.after.error == "bump" and self.fraction >= IMPACT

    @property
    def pawn(self) -> GridPawn:
        return self.after if self.fraction >= 0.5 else self.before
