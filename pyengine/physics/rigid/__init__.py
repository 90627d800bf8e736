"""Rigid body dynamics: boxes that fall, tumble, slide and come to rest.

Start at `World.step`, which lists the stages of a tick. Then read body, collide, contact, solver.
The tuning values at the top of each suit boxes from 0.01 to a few units across.
"""

from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.world import World

__all__ = ["Body", "World"]
