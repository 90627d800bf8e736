"""Switches the engine off for a pupil's code.

There are too many ways to get hold of a function to close them all. So we watch what runs
instead: Python tells a profiler of every call, however the function was come by.
"""

import sys
from collections.abc import Callable
from pathlib import PurePath
from sys import getprofile, setprofile
from types import FrameType
from typing import NoReturn, TypeVar

from pyengine.geometry.vector import dot
from pyengine.lessons.run import ProgramRun

CLOSED = ("geometry", "physics", "scene", "lessons/engine/exercises")
ROOT = PurePath(dot.__code__.co_filename).parents[1]
ENGINE = tuple(str(ROOT / package) for package in CLOSED)

T = TypeVar("T")


class Guard:
    def __init__(self, run: ProgramRun) -> None:
        self._run = run
        self.tripped = False

    def watch(self, pupils_code: Callable[[], T]) -> T:
        """For use within the run, which puts `sys` back as it was."""
        before, profiler = getprofile(), self._notice
        vars(sys).update(setprofile=self._trip)
        setprofile(profiler)
        try:
            result = pupils_code()
            if getprofile() is not profiler:
                self._trip()  # Python drops a profiler that raises, and the program carried on
            return result
        except (AttributeError, ImportError, KeyError) as error:
            if "pyengine" in str(error):
                self._trip()  # it looked for the engine in the wrong place
            raise
        finally:
            setprofile(before)

    def _notice(self, frame: FrameType, event: str, _argument: object) -> None:
        if event == "call" and frame.f_code.co_filename.startswith(ENGINE):
            self._trip()

    def _trip(self, *_arguments: object) -> NoReturn:
        self.tripped = True
        self._run.halt()
