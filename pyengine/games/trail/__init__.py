"""Trail: steer a face through any picture of a maze. It leaves a trail behind it."""

from pyengine.games.trail.game import Trail

__all__ = ["Trail"]
