"""Stack: drop each sliding layer on the tower. Whatever sticks out is cut off."""

from pyengine.games.stack.game import Stack

__all__ = ["Stack"]
