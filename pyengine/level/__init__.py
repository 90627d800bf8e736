"""Levels: what they hold, and reading them from files."""

from pyengine.level.level import Level

__all__ = ["Level"]
