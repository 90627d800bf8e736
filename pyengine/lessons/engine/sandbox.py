"""In the sandbox: runs a scene on the pupil's function, and then calls it with more inputs.

The sandbox is sent the inputs only. The page knows what the answers should be.
"""

from contextlib import suppress
from inspect import signature
from typing import Any

from pyengine.lessons.engine.answers import Answer, Inputs, is_usable
from pyengine.lessons.engine.guard import EngineGuard
from pyengine.lessons.engine.scripts import SCRIPTS, UnusableAnswerError
from pyengine.lessons.program import Program
from pyengine.lessons.run import ProgramRun

BUDGET = 300_000  # steps, for some 700 calls
CALL, CHECK = "call", "check"  # moves: each call of the scene begins; the scene is over


def play(program: Program, task: dict[str, Any]) -> dict[str, object]:
    test = TestRun(program, task)
    with test.run:
        test.call_function()
    return {
        "trace": test.run.trace(),
        "scene": test.scene,
        "cases": test.cases,
        "missing": test.missing,
        "called-engine": test.guard.was_triggered,
    }


class TestRun:
    """Collects the function's answers: those in the scene, and those for the test cases."""

    def __init__(self, program: Program, task: dict[str, Any]) -> None:
        self.run = ProgramRun(program, {}, budget=BUDGET)
        self.guard = EngineGuard(self.run)
        self.scene: list[Answer] = []
        self.cases: list[Answer] = []
        self.missing = False
        self._task = task
        self._function: Any = None

    def call_function(self) -> None:
        name, cases = self._task["function"], self._task["cases"]
        self._function = self.guard.watch(self.run.start).get(name)
        self.missing = not _accepts(self._function, cases[0])
        if self.missing:
            return
        with suppress(UnusableAnswerError):
            list(SCRIPTS[name](self._answer))
        self.run.watch = False
        self.run.move(CHECK)
        for inputs in cases:
            self.cases.append(self._call([tuple(x) if type(x) is list else x for x in inputs]))

    def _answer(self, *inputs: object) -> Answer:
        """Hundreds of calls go by in a second or two, so only a few are followed line by line."""
        self.run.watch = len(self.scene) in self._task["watched"]
        self.run.move(CALL)
        self.scene.append(answer := self._call(inputs))
        if not is_usable(answer, self._task["answer_type"]):
            raise UnusableAnswerError
        return answer

    def _call(self, inputs: Inputs) -> Answer:
        return self.guard.answer(self._function, *inputs)


def _accepts(function: Any, inputs: Inputs) -> bool:
    try:
        signature(function).bind(*inputs)
    except (TypeError, ValueError):
        return False
    return True
