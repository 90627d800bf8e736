"""Rigid body dynamics: boxes and balls that fall, tumble, roll, bounce and come to rest.

Start at `World.step`, which lists the stages of a tick. Then read body, collide, contact, solver.
The tuning values at the top of each file suit bodies from 0.01 to a few units across.
"""

from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.world import World

__all__ = ["Body", "World"]
