"""Where a ball touches a box or another ball, and what slows it as it rolls."""

from math import inf
from typing import NamedTuple

from pyengine.geometry.vector import Vector, add, advance, dot, length, scale, subtract
from pyengine.physics.rigid.body import TICK, Body
from pyengine.physics.rigid.collide import ROUNDING, SKIN
from pyengine.physics.rigid.contact import Contact

MAX_ADVANCES = 16  # in the search for the time of impact
ROLLING_RESISTANCE = 0.007  # the torque against a ball's spin, over its weight times its radius


class Approach(NamedTuple):
    """How a ball comes to another body in this tick."""

    time: float  # fraction of the tick at which they meet; infinite if they do not
    gap: float  # along the normal, now
    normal: Vector  # from the other body to the ball, when they meet
    place: Vector  # on the other body
    other: Body


def nearest_surface(body: Body, point: Vector) -> tuple[Vector, float]:
    """The direction from a body's surface out to a point, and the distance: negative inside."""
    offset = subtract(point, body.position)
    if body.is_ball:
        size = length(offset)
        return scale(offset, 1 / size) if size else (0.0, -1.0, 0.0), size - body.radius
    own = body.to_own(offset)
    (x, y, z), (wide, tall, deep) = own, body.half
    outside = (_beyond(x, wide), _beyond(y, tall), _beyond(z, deep))
    if size := length(outside):
        return body.to_world(scale(outside, 1 / size)), size
    depth, n = min((body.half[n] - abs(own[n]), n) for n in range(3))
    return scale(body.axes[n], 1 if own[n] > 0 else -1), -depth


def _beyond(value: float, limit: float) -> float:
    return value - limit if value > limit else value + limit if value < -limit else 0.0


def approach(ball: Body, other: Body) -> Approach:
    """Conservative advancement: follow the ball's path until it meets the other body.

    The body is all behind the plane that touches its nearest point. So the ball can safely go as
    far as that plane, and look again from there. The last plane is the one that it bounces off.
    If it misses, the last plane is one that its path does not cross.
    """
    start = ball.position
    theirs = other.velocity if other.is_ball else other.velocity_at(start)
    travel = scale(subtract(ball.velocity, theirs), TICK)
    time, too_late = 0.0, inf
    normal, distance = nearest_surface(other, start)
    for _ in range(MAX_ADVANCES):
        gap, closing = distance - ball.radius, -dot(travel, normal)
        if gap < ROUNDING or gap >= closing * (1 - time):
            break
        later = min(time + gap / closing, (time + too_late) / 2)
        new_normal, new_distance = nearest_surface(other, advance(start, travel, later))
        if dot(travel, new_normal) < 0:
            time, normal, distance = later, new_normal, new_distance
        else:
            too_late = later  # it has gone past, so look between the two times
    gap = distance - ball.radius
    place = advance(advance(start, travel, time), normal, -distance)
    gap_now = gap - dot(travel, normal) * time
    return Approach(time if gap < ROUNDING else inf, gap_now, normal, place, other)


def ball_contact(a: Body, b: Body, reach: float) -> Contact | None:
    """The narrow phase for two bodies, of which at least one is a ball."""
    _, gap, normal, place, _ = approach(b, a) if b.is_ball else approach(a, b)
    if gap >= reach:
        return None
    return Contact(a, b, normal if b.is_ball else scale(normal, -1), [(place, gap)])


def fixed_contacts(ball: Body, solids: list[Body]) -> list[Contact]:
    """A ball's contacts with the fixed bodies near it, without the edges that it cannot reach.

          ( o ) -->
    +-------*---+-----------+      The contact with A keeps the ball above a plane. All of B
    |     A     |     B     |      is under that plane, so B is left out. Otherwise its edge
    +-----------+-----------+      would make the ball hop.
    """
    approaches = sorted((approach(ball, solid) for solid in solids), key=lambda way: way[:2])
    kept: list[Approach] = []
    for way in approaches:
        if not any(_is_behind(way, earlier) for earlier in kept):
            kept.append(way)
    return [Contact(way.other, ball, way.normal, [(way.place, way.gap)]) for way in kept]


def _is_behind(way: Approach, plane: Approach) -> bool:
    """Whether one body stays behind the plane of another's contact, for the whole tick."""
    body, normal = way.other, plane.normal
    height = dot(subtract(body.position, plane.place), normal) + body.extent(normal)
    if height > SKIN:
        return False
    velocity = subtract(body.velocity_at(way.place), plane.other.velocity_at(way.place))
    return height + dot(velocity, normal) * TICK <= SKIN


def resist_rolling(contact: Contact, gravity: Vector) -> None:
    """Rolling resistance: a ball's weight slowly takes away its spin, so that it stops at last."""
    (point,) = contact.points
    for ball, other in ((contact.a, contact.b), (contact.b, contact.a)):
        if ball.is_ball and ball.mass and point.normal_impulse:
            weight = min(point.normal_impulse, ball.mass * length(gravity) * TICK)
            most = min(ROLLING_RESISTANCE, point.friction) * weight * ball.radius / ball.inertia[0]
            change = subtract(other.spin, ball.spin)
            if (size := length(change)) > most:
                change = scale(change, most / size)
            ball.motion = ball.velocity + add(ball.spin, change)
