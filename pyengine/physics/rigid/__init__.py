"""Rigid boxes that fall, tumble, slide and come to rest. Start reading at `World.step`."""

from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.world import World

__all__ = ["Body", "World"]
