"""The 3D maze: collect the coins, find the keys, reach the finish."""

from pyengine.games.maze.game import Maze

__all__ = ["Maze"]
