"""Moving solids: fixed bodies that a game moves. Textbooks call them kinematic bodies.

A game only says where a solid is. From where it was a tick ago, we work out how fast it moves.
"""

from pyengine.geometry.rotation import Axes
from pyengine.geometry.vector import ZERO, Vector, add, advance, cross, dot, length, scale, subtract
from pyengine.physics.rigid.body import TICK, Body, Motion

# A solid that goes further than one of these in a tick has been put in a new place.
LONGEST_MOVE = 0.5  # units, of its centre
LONGEST_SWING = 1.0  # units that its turning moves a corner
LEAST_COSINE = 0.8  # of the angle that it turns by: about 37 degrees

Pose = tuple[Vector, Axes]


def has_jumped(start: Pose, solid: Body) -> bool:
    """`start` is where it was a tick ago."""
    travel, turn, cosine = _move_since(start, solid)
    return (
        length(travel) > LONGEST_MOVE
        or length(turn) * solid.radius > LONGEST_SWING
        or cosine < LEAST_COSINE
    )


def motion_since(start: Pose, solid: Body) -> Motion:
    """The velocity and spin that bring a solid to where it is, in one step."""
    travel, turn, _ = _move_since(start, solid)
    return scale(travel, 1 / TICK) + scale(turn, 1 / TICK)


def _move_since(start: Pose, solid: Body) -> tuple[Vector, Vector, float]:
    """Its travel, the axis of its turn times the angle, and the cosine of that angle."""
    position, axes = start
    sine, cosine = ZERO, -0.5
    for old, new in zip(axes, solid.axes, strict=True):
        sine, cosine = advance(sine, cross(old, new), 0.5), cosine + dot(old, new) / 2
    turn = scale(sine, 3 / (2 + cosine))  # a small angle is close to 3 sin / (2 + cos)
    return subtract(solid.position, position), turn, cosine


def surface_velocity(solid: Body, place: Vector, rider: Body) -> Vector:
    """The velocity that keeps a rider with a moving solid, at a place where they touch.

    In a tick, the rider goes straight while a turntable goes round. So it must aim a little
    inwards, or it would creep to the rim.
    """
    inwards = cross(solid.spin, cross(solid.spin, subtract(rider.position, solid.position)))
    return add(solid.velocity_at(place), scale(inwards, TICK / 2))
