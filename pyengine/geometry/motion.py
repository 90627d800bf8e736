r"""Motion that goes there and back for ever, as a lift does. It depends on the tick alone.

there |      ____
      |     /    \        /
 here |    /      \______/
      +---|--|----|--|---|--> time
          go wait back wait
"""

from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import Vector, add, scale


class Motion(NamedTuple):
    by: Vector  # px, from one end to the other
    ticks: float  # each way
    wait_ticks: float = 0.0  # at each end

    @property
    def period(self) -> float:
        """The ticks after which it all happens again."""
        return 2 * (self.ticks + self.wait_ticks)

    def offset(self, tick: float) -> Vector:
        """How far from its first place it is after this tick."""
        time, half = tick % self.period, self.period / 2
        if time < half:
            return scale(self.by, min(1.0, time / self.ticks))
        return scale(self.by, max(0.0, 1 - (time - half) / self.ticks))

    def sweep(self, bounds: Bounds) -> Bounds:
        """The swept bounding box: it holds every place that these bounds are moved to."""
        return Bounds.around((*bounds, *(add(corner, self.by) for corner in bounds)))
