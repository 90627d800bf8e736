"""While very many bodies are awake, a crowded world takes one step for every two ticks.

Nothing else needs to know. One tick with twice the speeds and four times the gravity takes the
bodies just as far as two ticks would.

    tick       1        2           3          4
    work       none     1 and 2     none       3 and 4
    bodies     still    half way    the rest   half way      so they move in every tick
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pyengine.geometry.vector import Vector, lerp
from pyengine.physics.rigid.body import Body

MANY, FEW = 32, 16  # awake bodies: double steps begin above the first number, and end at the second


class DoubleSteps:
    def __init__(self) -> None:
        self.is_due = False  # a tick has been left out, so the next step is a double one
        self._is_on = False
        self._half_way: list[tuple[Body, Vector, Vector]] = []  # where each is, and is going

    def finish_moves(self) -> None:
        for body, middle, end in self._half_way:
            if body.position is middle:  # or else it has been put somewhere since
                body.position = end
        self._half_way = []

    def leaves_out_tick(self, loose: Collection[Body]) -> bool:
        awake = sum([not body.asleep for body in loose])
        self.is_due = self._is_on = awake > (FEW if self._is_on else MANY)
        return self.is_due

    @contextmanager
    def at_double_speed(self, loose: Collection[Body]) -> Iterator[None]:
        starts = {body: body.position for body in loose}
        for body in loose:
            if not body.asleep:
                scale_motion(body, 2)
        yield
        for body, start in starts.items():
            if not body.asleep:
                scale_motion(body, 0.5)
                body.still_ticks += body.still_ticks > 0  # the step counted only one
                end, body.position = body.position, lerp(start, body.position, 0.5)
                self._half_way.append((body, body.position, end))
        self.is_due = False


def scale_motion(body: Body, factor: float) -> None:
    vx, vy, vz, sx, sy, sz = body.motion
    body.motion = (vx * factor, vy * factor, vz * factor, sx * factor, sy * factor, sz * factor)
