"""Where the pawn is, and what it is doing, part of the way through a step."""

from math import pi, sin
from typing import NamedTuple

from pyengine.lessons.pawn.board import STEPS
from pyengine.lessons.pawn.rules import GridPawn
from pyengine.lessons.pawn.tiles import DrawnTile
from pyengine.level.cell_set import Cell

BUMP_DISTANCE = 0.2  # of a cell; how far the pawn gets before it meets a wall
IMPACT = 0.35  # the fraction of the step at which it does
CLIMB = 0.4  # of the way to the next cell, in which the pawn gets up onto a tower, or down from one


class WalkPose(NamedTuple):
    before: GridPawn
    after: GridPawn
    fraction: float  # of the step that is done
    step: int  # how many went before it
    seconds: float  # since the start
    reading: float = 0  # 1 from when it has read a sign until it leaves that cell
    looking_back: float = 0  # from 0 to 1, in a last step after it has painted or built
    wrong_cell: Cell | None = None  # at the end: the first that is not as wanted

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
    def blocks_below(self) -> float:
        """It stands on its cell's tower. It rises early and falls late, so it never enters one."""
        here, there = (self.tile(pawn.cell).blocks for pawn in (self.before, self.after))
        done = self.eased / CLIMB if there > here else 1 - (1 - self.eased) / CLIMB
        return here + (there - here) * max(0, min(done, 1))

    def tile(self, cell: Cell) -> DrawnTile:
        before, after = self.before.floor.at(cell), self.after.floor.at(cell)
        if before == after or not self.fraction:
            return DrawnTile.still(before)
        return DrawnTile(before, after, self.eased)

    @property
    def has_bumped(self) -> bool:
        return self.after.error == "bump" and self.fraction >= IMPACT

    @property
    def pawn(self) -> GridPawn:
        return self.after if self.fraction >= 0.5 else self.before
