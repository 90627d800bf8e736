"""A solid whose angles are set to a new tilt takes along the loose bodies that lie on it.

A key is either up or down. So `board.angles = (10 * controls.forward, 0, 0)` tilts a board by ten
degrees in one tick. Left to physics, that would throw a marble off it at 60 metres a second.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pyengine.api.things.queries import TOUCHING
from pyengine.geometry.rotation import Axes, along_axes
from pyengine.geometry.vector import ZERO, Vector, dot, length
from pyengine.physics.rigid import Body, World

if TYPE_CHECKING:
    from pyengine.api.things.thing import Pose, Thing

SUDDEN = 0.03  # the sine of the smallest tilt in one tick that counts: about 2 degrees


class TiltHistory:
    """One thing's last tilt."""

    def __init__(self) -> None:
        self._tick, self._tilt = -1, ZERO

    def is_sudden(self, before: Axes, after: Axes, now: int) -> bool:
        """A tilt that goes on from the last tick is a swing, as of a bat. That does hit things."""
        # How far each axis has gone down. A turn about the vertical gives zero.
        tilt = (after[0][1] - before[0][1], after[1][1] - before[1][1], after[2][1] - before[2][1])
        last = self._tilt if self._tick >= now - 1 else ZERO
        self._tick, self._tilt = now, tilt
        is_swing = dot(tilt, last) > length(tilt) * length(last) / 2
        return now > 0 and length(tilt) > SUDDEN and not is_swing


@contextmanager
def carrying_riders(thing: "Thing", world: World) -> Iterator[None]:
    """Around the change of a thing's angles."""
    solids = [part.body for part in thing.colliders() if part.body and not part.body.mass]
    before, riders = thing.pose, _riders_of(solids, world)
    yield
    for solid in solids if riders else ():
        world.arrive(solid)
    for rider in riders:
        _carry(rider, before, thing.pose, world)


def _riders_of(solids: Sequence[Body], world: World) -> list[Body]:
    """The loose bodies that touch these solids, and those that touch them, and so on."""
    found, waiting = dict[Body, None](), list(solids)
    for body in waiting:
        for other in world.near(body.bounds.grown(TOUCHING)):
            if other.mass and other not in found and world.in_contact(body, other):
                found[other] = None
                waiting.append(other)
    return list(found)


def _carry(rider: Body, before: "Pose", after: "Pose", world: World) -> None:
    """It keeps its place and its motion, as seen from the solid."""

    def turned(direction: Vector) -> Vector:
        x, y, z = (dot(direction, axis) for axis in before.axes)
        return along_axes(after.axes, (x, y, z))

    x, y, z = map(turned, rider.axes)
    world.move(rider, after.to_world(before.to_own(rider.position)), (x, y, z))
    rider.velocity, rider.spin = turned(rider.velocity), turned(rider.spin)
