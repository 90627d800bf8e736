"""Finds the maze in a picture. `tracer.py` lists the steps."""

from pyengine.level.tracing.tracer import Tracing, trace

__all__ = ["Tracing", "trace"]
