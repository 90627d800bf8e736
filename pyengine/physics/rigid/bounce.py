"""Restitution: the speeds with which bodies leave a hit.

The solver has brought the bodies together by the end of the tick, as if nothing bounced. That
decides where they go. Here we go back to the speeds that they came with, and work out how they
leave. So a ball is seen to touch what it hits, and is never inside it.
"""

from math import sqrt
from typing import NamedTuple

from pyengine.geometry.vector import Vector, advance, dot, scale
from pyengine.physics.rigid.body import TICK, Body, Motion
from pyengine.physics.rigid.contact import SLOP, Contact, ContactPoint
from pyengine.physics.rigid.solver import STEADY_SPEED, Island, find_islands, sequential_impulses

LEAST_SPEED = 0.02  # units a second; a slower hit does not bounce
LEAST_FALL = 3  # ticks; nor does a hit with the speed of a shorter fall
SQUEEZED_TICKS = 20  # a body that bounces from side to side in fewer is being squeezed
MAX_PASSES = 24  # how many times a hit is passed on in one tick, as along a row of balls


class Touch(NamedTuple):
    """A point at which two bodies touch at the end of the tick."""

    point: ContactPoint
    bounce: float
    friction: float
    pull: float  # units a second that gravity adds towards a in each tick
    travel: float  # units that the gap closes in this tick

    def bounces_at(self, speed: float) -> bool:
        return self.bounce > 0 and speed > LEAST_SPEED + LEAST_FALL * abs(self.pull)

    def leaving_speed(self, speed: float) -> float:
        """After a fall on a fixed body. Exact, so that a bounce of 1 never gains or loses height.

        A body's velocity is its average over a tick, which is half a tick from either end.
        """
        at_start = speed - self.pull / 2
        at_impact = sqrt(max(0.0, at_start * at_start + 2 * self.pull / TICK * self.travel))
        return max(0.0, self.bounce * at_impact + self.pull / 2)


class Rebound(NamedTuple):
    """How a body moves once this tick is over."""

    body: Body
    velocity: Vector
    own_spin: Vector  # along its own axes, so that its energy is the same after it has turned

    def apply(self) -> None:
        self.body.motion = self.velocity + self.body.to_world(self.own_spin)
        if self.body.top_speed() > STEADY_SPEED:
            self.body.wake()


def rebounds(
    contacts: list[Contact], arriving: dict[Body, Motion], gravity: Vector
) -> list[Rebound]:
    """`arriving` has the motion of each body before the solver changed it."""
    if not any(contact.bounce and _is_hit(_touches(contact, gravity)) for contact in contacts):
        return []
    touches_of = {contact: _touches(contact, gravity) for contact in contacts}
    found = []
    for island in find_islands([contact for contact in contacts if touches_of[contact]]):
        touches = [touch for contact in island.contacts for touch in touches_of[contact]]
        if _is_hit(touches):
            solved = {body: body.motion for body in island.bodies}
            for body in island.bodies:
                body.motion = arriving[body]
            energy = _true_energy(island, gravity, -TICK / 2)
            _collide(touches)
            for body, motion in solved.items():
                energy += body.mass * dot(gravity, motion[:3]) * TICK  # from its fall in this tick
            share = _share_within(energy, island, gravity)
            for body, motion in solved.items():
                spin = body.to_own(scale(body.spin, share))
                found.append(Rebound(body, scale(body.velocity, share), spin))
                body.motion = motion
    return found


def _touches(contact: Contact, gravity: Vector) -> list[Touch]:
    bounce, pull = contact.bounce, -dot(gravity, contact.normal) * TICK
    return [
        Touch(point, bounce, point.friction, pull, depth + point.gap)
        for point in contact.points
        if (depth := point.depth()) > -SLOP or point.normal_impulse
    ]


def _is_hit(touches: list[Touch]) -> bool:
    return any(touch.bounces_at(touch.point.closing_speed) for touch in touches)


def _collide(touches: list[Touch]) -> None:
    """Bounce the points that are closing, then those that this sets closing, and so on.

    Points with no bounce hold all the while, so a ball bounces off a crate that is on the floor.
    Friction would take speed from a glancing hit, so the more bounce, the less friction.
    """
    for passes in range(MAX_PASSES):
        hits, holding = [], []
        for touch in touches:
            point, speed = touch.point, -touch.point.apart.speed()
            if touch.bounces_at(speed):
                is_fall = passes == 0 and not point.a.mass
                leaving = touch.leaving_speed(speed) if is_fall else touch.bounce * speed
                leaving = max(0.0, leaving - (1 + touch.bounce) * _squeezing_speed(point))
                point.restart(-leaving, touch.friction * (1 - touch.bounce))
                hits.append(point)
            elif not touch.bounce:
                point.restart(0.0, touch.friction)
                holding.append(point)
        if not hits:
            break
        sequential_impulses(hits + holding)
        for point in hits:
            if not point.a.mass:
                point.b.bounce_normal, point.b.ticks_since_bounce = point.normal, 0
    for touch in touches:
        touch.point.restart(0.0, touch.friction)
    sequential_impulses([touch.point for touch in touches])


def _squeezing_speed(point: ContactPoint) -> float:
    """The speed of a moving solid that closes on a body bouncing between it and a wall, or else 0.

    The body must bounce as if the solid stood still, or each hit would make it faster.
    """
    body = point.b
    if point.surface is None or body.ticks_since_bounce >= SQUEEZED_TICKS:
        return 0.0
    is_opposite = dot(body.bounce_normal, point.normal) < -0.5
    return max(0.0, dot(point.surface, point.normal)) if is_opposite else 0.0


def _share_within(energy: float, island: Island, gravity: Vector) -> float:
    """The share of their speed that bodies may keep. Only a moving solid can add energy."""
    now = _true_energy(island, gravity, TICK / 2)
    if now <= max(energy, 0.0) * (1 + 1e-9) or any(
        contact.is_driven for contact in island.contacts
    ):
        return 1.0
    return sqrt(max(energy, 0.0) / now)


def _true_energy(island: Island, gravity: Vector, seconds: float) -> float:
    """The kinetic energy a moment later or earlier, if the bodies fall freely."""
    total = 0.0
    for body in island.bodies:
        now, then = body.velocity, advance(body.velocity, gravity, seconds)
        total += body.kinetic_energy() + body.mass * (dot(then, then) - dot(now, now)) / 2
    return total
