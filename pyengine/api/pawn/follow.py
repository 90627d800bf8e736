"""A third-person camera. It sits at the end of a spring arm, which is fixed to its target:

    camera  o
              \\  arm        The arm shortens when a wall is in the way,
                \\           and grows back slowly.
                  @  target

All that it remembers changes only in `step`, so `scene.pointed()` is the same in every replay.
"""

from math import sqrt

from pyengine.api.pawn.walker import Walker, amount_up_to
from pyengine.api.solids import SceneSolids
from pyengine.api.things.mesh_thing import MeshThing
from pyengine.api.things.thing import LONGEST_SMOOTH_MOVE, Thing
from pyengine.errors import InputError, quote
from pyengine.games.game import View
from pyengine.geometry.rotation import angle_of, bearing, shortest_turn, sin_cos
from pyengine.geometry.vector import ZERO, Vector, advance, length, scale, subtract
from pyengine.physics.rigid import Body
from pyengine.scene.camera import Camera

RADIUS = 0.18  # metres that the camera keeps from walls; its near plane is well within that
FURTHEST = 1000  # metres behind or above
LOWEST_ARM, HIGHEST_ARM = -3.0, 80.0  # degrees above the horizontal
HIGHEST_LOOK = 35.0  # degrees; once the arm is at its lowest, only the camera tilts further up
LOOK_OVER = 12.0  # degrees that it looks above its target, to show what lies ahead

# Exponential smoothing: the fraction of what is left to do that is done in one tick.
GROW_RATE, TURN_RATE, NOTICE_RATE = 0.03, 0.07, 0.3
LOOK_AHEAD = (14, 32)  # ticks; the arm starts to shorten this long before a wall gets in the way


class FollowCamera:
    def __init__(self, solids: SceneSolids, target: Thing | Walker) -> None:
        if not isinstance(target, Thing | Walker):
            raise InputError(
                "{value} cannot be followed. Give the pawn, or a thing.", value=quote(target)
            )
        self.target = target
        self._solids = solids
        self._length, self._elevation = 0.0, 0.0  # of the arm: metres, and degrees
        self._heading = self._heading_before = _heading_of(target, 0.0)  # a thing's; degrees
        self._out = self._out_before = 1.0  # the fraction of its length that the arm has
        self._last: Camera | None = None  # the arm, after the last tick
        self._turning = 0.0  # degrees a tick, smoothed

    def set_arm(self, behind: float, above: float) -> None:
        behind = amount_up_to(FURTHEST, behind, "behind")
        above = amount_up_to(FURTHEST, above, "above")
        self._length = sqrt(behind * behind + above * above)
        self._elevation = angle_of(above, behind)

    def step(self) -> None:
        """At the end of each tick."""
        if isinstance(self.target, Walker):
            self.target.keep_tilt_within(*self._tilt_range())
        turn = shortest_turn(_heading_of(self.target, self._heading) - self._heading)
        self._heading_before, self._heading = self._heading, self._heading + turn * TURN_RATE

        arm, last, self._out_before = self._arm(View()), self._last, self._out
        self._last, free = arm, self._free(arm)
        velocity = subtract(arm.position, last.position) if last else ZERO
        if last is None or length(velocity) > LONGEST_SMOOTH_MOVE:
            self._out = self._out_before = free
            return
        self._turning += (shortest_turn(arm.ry - last.ry) - self._turning) * NOTICE_RATE
        change = (free - self._out) * GROW_RATE
        if velocity != ZERO or abs(self._turning) > 0.01:
            for ticks in LOOK_AHEAD:
                wanted = self._free(self._predicted(arm, velocity, ticks)) - self._out
                change = min(change, wanted * (2 / ticks if wanted < 0 else GROW_RATE))
        self._out = min(self._out + change, free)

    def camera(self, view: View) -> Camera:
        arm = self._arm(view)
        out = min(self._out_before + (self._out - self._out_before) * view.blend, self._free(arm))
        rx = arm.rx - LOOK_OVER * sin_cos(self._elevation)[1]
        return Camera(advance(arm.position, self._reach(arm), out), rx, arm.ry)

    def _arm(self, view: View) -> Camera:
        """Where the arm is fixed, and the angles at which the camera would look along it."""
        if isinstance(self.target, Walker):
            eye, tilt, ry = self.target.camera(view)
            up, down = self._tilt_range()
            return Camera(eye, self._elevation + max(up, min(tilt, down)), ry)
        ry = self._heading - (self._heading - self._heading_before) * (1 - view.blend)
        return Camera(self.target.drawn_at(view.blend), self._elevation, ry)

    def _tilt_range(self) -> tuple[float, float]:
        return (
            -HIGHEST_LOOK - self._elevation + LOOK_OVER,
            max(0.0, HIGHEST_ARM - self._elevation),
        )

    def _reach(self, arm: Camera) -> Vector:
        """From the target to the camera, when nothing is in the way."""
        return scale(arm._replace(rx=max(arm.rx, LOWEST_ARM)).ahead(), -self._length)

    def _free(self, arm: Camera) -> float:
        return self._solids.free_fraction(
            arm.position, self._reach(arm), RADIUS, self._own_bodies()
        )

    def _predicted(self, arm: Camera, velocity: Vector, ticks: int) -> Camera:
        """The arm some ticks from now, if the target goes on like this, but not through walls."""
        move = scale(velocity, ticks)
        free = self._solids.free_fraction(arm.position, move, 2.4 * RADIUS, self._own_bodies())
        turn = max(-60.0, min(self._turning * ticks, 60.0))
        return Camera(advance(arm.position, move, free), arm.rx, arm.ry + turn)

    def _own_bodies(self) -> list[Body]:
        """A solid car must not stop the camera that follows it."""
        parts = self.target.whole.colliders() if isinstance(self.target, Thing) else ()
        return [part.body for part in parts if part.body]


def _heading_of(target: Thing | Walker, before: float) -> float:
    """The ry that a thing faces. A ball that rolls, or a box that tumbles, keeps the one it had."""
    if isinstance(target, Walker):
        return before
    if isinstance(target, MeshThing) and target.is_loose and target.body:
        _, down, back = target.body.axes
        is_upright = down[1] > 0.9 and not target.body.is_ball
        return bearing(scale(back, -1)) if is_upright else before
    return target.whole.angles.y
