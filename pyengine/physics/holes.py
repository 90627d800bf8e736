"""Helps the pawn into a hole that is only just wide enough, as when one block has been dug out.

The pawn is 100 px wide. It fits such a hole only in the very middle, and nobody can steer so well.

             o  ->
        ####|     |####        Just below its feet, we measure how far the two sides are.
        ####|<-*->|####
"""

from pyengine.geometry.vector import Vector, add, length, scale
from pyengine.physics.moving_solids import MovingSolids
from pyengine.physics.pawn import WALK_SPEED
from pyengine.physics.slab import CLEARANCE, SKIN

BELOW_FEET = (0.0, CLEARANCE + 10, 0.0)
NARROWEST, WIDEST = 2 * CLEARANCE - SKIN, 2 * CLEARANCE + 15  # px; a wider hole needs no help


def steer_into_hole(solids: MovingSolids, position: Vector, walk: Vector) -> Vector:
    """The walk to make in place of this one. Away from holes, it is the same."""
    probe = add(position, BELOW_FEET)
    near = solids.within_reach(probe, probe)
    if len(near) < 2 or any(solid.holds(probe) for solid in near):
        return walk
    to_x, to_z = (_to_middle(solids, probe, axis) for axis in ((1, 0, 0), (0, 0, 1)))
    x, _, z = walk
    if to_x is not None and to_z is not None:
        to_middle = (to_x, 0.0, to_z)
        is_leaving = x * to_x + z * to_z < -SKIN * length(walk)
        return (
            walk
            if is_leaving
            else scale(to_middle, WALK_SPEED / max(WALK_SPEED, length(to_middle)))
        )
    # A long gap takes in someone who stops over it or walks along it, but not one who crosses it.
    if to_x is not None and abs(x) <= abs(z) / 4:
        x = max(-WALK_SPEED, min(to_x, WALK_SPEED))
    if to_z is not None and abs(z) <= abs(x) / 4:
        z = max(-WALK_SPEED, min(to_z, WALK_SPEED))
    return (x, 0.0, z)


def _to_middle(solids: MovingSolids, probe: Vector, axis: Vector) -> float | None:
    """The px along an axis to the middle of a narrow hole, or None if it is not narrow that way."""
    ahead, behind = scale(axis, WIDEST), scale(axis, -WIDEST)
    near = solids.within_reach(add(probe, behind), add(probe, ahead))
    to_far, to_near = (
        WIDEST * min(solid.sweep(probe, move, 0) for solid in near) for move in (ahead, behind)
    )
    return (to_far - to_near) / 2 if NARROWEST <= to_far + to_near < WIDEST else None
