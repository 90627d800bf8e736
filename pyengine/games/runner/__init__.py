"""Runner: roll a snowball down a wooded mountain, and keep clear of the trees."""

from pyengine.games.runner.game import Runner

__all__ = ["Runner"]
