"""Where a box may get to in this tick, and so which other boxes it needs to think about."""

from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.vector import advance, length
from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.tuning import SPARE_REACH, TICK

FLUSH = 1e-6  # units; a box in flight ignores a wall that it overlaps by less


class Lookout(NamedTuple):
    region: Bounds
    reach: float  # units; no corner of the box is expected to travel further
    in_flight: bool

    @staticmethod
    def all_round(body: Body) -> "Lookout":
        """For a box that touches something, and so may be pushed any way."""
        reach = body.top_speed() * TICK + SPARE_REACH
        return Lookout(body.bounds.grown(reach), reach, in_flight=False)

    @staticmethod
    def ahead(body: Body) -> "Lookout":
        """For a box in flight, whose way is known. Falling flush with a wall costs it nothing."""
        low, high = body.bounds
        ends = advance(low, body.velocity, TICK), advance(high, body.velocity, TICK)
        swing = length(body.spin) * body.radius * TICK
        region = Bounds.around((low, high, *ends)).grown(swing - FLUSH)
        return Lookout(region, body.top_speed() * TICK + SPARE_REACH, in_flight=True)

    def outrun_by(self, body: Body) -> bool:
        """Whether a box that has been pushed may now get somewhere that it did not look."""
        return self.in_flight or body.top_speed() * TICK > self.reach
