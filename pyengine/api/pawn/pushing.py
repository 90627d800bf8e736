"""What the pawn does to the loose bodies that it meets. Lengths are metres, and time is seconds."""

from pyengine.geometry.vector import Vector, advance, dot, length, scale, subtract, unit
from pyengine.physics.rigid import Body

PAWN_RADIUS = 0.5
PUSH_REACH = 0.55  # it pushes loose bodies that are nearer to its centre than this
PUSH_MASS = 2.0  # the mass that it can push at full speed; a heavier one goes more slowly
KICK = 1.6  # a light ball leaves this many times as fast as the pawn walks into it
ROLL_OUT = 0.5  # metres a second at which a ball that overlaps the pawn comes out


def push(body: Body, pawn: Vector, velocity: Vector) -> bool:
    """Push or kick a body, if the pawn at this place walks into it. True if they met."""
    towards = subtract(body.position, pawn)
    pushed = scale(velocity, min(1.0, PUSH_MASS / body.mass))
    return (_kick_ball if body.is_ball else _push_box)(body, towards, pushed)


def _push_box(box: Body, towards: Vector, velocity: Vector) -> bool:
    """Walking into a box, but not over one, pushes it along."""
    sides = zip(box.axes, box.size, strict=True)
    gap = max(abs(dot(towards, axis)) - size / 2 for axis, size in sides)
    underfoot = towards[1] - min(box.size) / 2 > 0.3
    if gap >= PUSH_REACH or underfoot or dot(unit(velocity), unit(towards)) <= 0.5:
        return False
    box.velocity = (velocity[0], box.velocity[1], velocity[2])
    box.wake()
    return True


def _kick_ball(ball: Body, towards: Vector, velocity: Vector) -> bool:
    """It leaves straight away from the pawn, but never downwards. One that rolls at it bounces."""
    gap, (x, y, z) = length(towards) - ball.size[0] / 2, towards
    if gap >= PUSH_REACH or y > PAWN_RADIUS:  # too far, or under its feet
        return False
    away = unit((x, min(y, 0.0), z))
    leaving = dot(ball.velocity, away)
    wanted = max(0.0, KICK * dot(velocity, away)) + max(0.0, -ball.bounce * leaving)
    if gap < PAWN_RADIUS - 0.02:
        wanted = max(wanted, ROLL_OUT)
    if leaving < wanted:
        ball.velocity = advance(ball.velocity, away, wanted - leaving)
        ball.wake()
    return True
