"""In the worker: plays a scene on the pupil's function, and then tries it on more inputs.

The worker is told the inputs only. What the answers should be is for the page to say.
"""

from contextlib import suppress
from inspect import signature
from typing import Any

from pyengine.lessons.engine.answers import Answer, Inputs, is_usable, plain
from pyengine.lessons.engine.guard import Guard
from pyengine.lessons.engine.scripts import SCRIPTS, UnusableAnswerError
from pyengine.lessons.program import Program
from pyengine.lessons.run import ProgramRun

BUDGET = 300_000  # steps, for some 700 calls
CALL, CHECK = "call", "check"  # moves: each call of the scene begins; the scene is over


def play(program: Program, task: dict[str, Any]) -> dict[str, object]:
    audition = TestRun(program, task)
    with audition.run:
        audition.hold()
    return {
        "trace": audition.run.trace(),
        "scene": audition.scene,
        "cases": audition.cases,
        "missing": audition.missing,
        "borrowed": audition.guard.tripped,
    }


class TestRun:
    def __init__(self, program: Program, task: dict[str, Any]) -> None:
        self.run = ProgramRun(program, {}, budget=BUDGET)
        self.guard = Guard(self.run)
        self.scene: list[Answer] = []
        self.cases: list[Answer] = []
        self.missing = False
        self._task = task
        self._function: Any = None

    def hold(self) -> None:
        name, cases = self._task["function"], self._task["cases"]
        self._function = self.guard.watch(self.run.start).get(name)
        self.missing = not _accepts(self._function, cases[0])
        if self.missing:
            return
        with suppress(UnusableAnswerError):
            list(SCRIPTS[name](self._cue))
        self.run.watch = False
        self.run.move(CHECK)
        for inputs in cases:
            self.cases.append(self._call([tuple(x) if type(x) is list else x for x in inputs]))

    def _cue(self, *inputs: object) -> Answer:
        """Hundreds of calls go by in a second or two, so only a few are followed line by line."""
        self.run.watch = len(self.scene) in self._task["watched"]
        self.run.move(CALL)
        self.scene.append(answer := self._call(inputs))
        if not is_usable(answer, self._task["shape"]):
            raise UnusableAnswerError
        return answer

    def _call(self, inputs: Inputs) -> Answer:
        return self.guard.watch(lambda: plain(self._function(*inputs)))


def _accepts(function: Any, inputs: Inputs) -> bool:
    try:
        signature(function).bind(*inputs)
    except (TypeError, ValueError):
        return False
    return True
