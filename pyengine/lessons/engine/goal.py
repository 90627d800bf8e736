"""In the page: works out the verdict from what the pupil's function returned."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.lessons.engine.answers import Answer, read_answer
from pyengine.lessons.engine.checking import as_typed, fault_in
from pyengine.lessons.engine.exercise import Call, Exercise
from pyengine.lessons.engine.exercises import EXERCISES
from pyengine.lessons.engine.performance import Performance
from pyengine.lessons.engine.playback import Showing
from pyengine.lessons.engine.playing import CALL
from pyengine.lessons.engine.theatre import Theatre
from pyengine.lessons.outcome import Trace, expect, read_list, read_trace
from pyengine.lessons.verdict import Playback, Verdict
from pyengine.level.document import inside, refuse_misspellings
from pyengine.words import say

MAX_ANSWERS = 1000


@dataclass(frozen=True)
class EngineGoal:
    exercise: Exercise

    kind = "engine"
    names = ()

    @property
    def rules(self) -> object:
        return [self.kind, self.exercise.function]

    def task(self, code: str) -> object:
        exercise = self.exercise
        return {
            "function": exercise.function,
            "shape": exercise.shape,
            "watched": exercise.setting.watched,
            "cases": exercise.cases(code),
        }

    def still(self) -> Playback:
        return Showing(self._theatre, Performance(self.exercise, []), Trace([], None, []))

    def judge(self, code: str, outcome: object) -> Verdict:
        exercise, fields = self.exercise, expect(outcome, dict)
        trace = read_trace(fields.get("trace"), code)
        scene = Performance(exercise, _read_answers(fields.get("scene")))
        cases, answers = exercise.cases(code), _read_answers(fields.get("cases"))
        showing = Showing(self._theatre, scene, trace)
        if fields.get("borrowed"):
            return Verdict(False, say("engine.borrowed"), showing)
        if fields.get("missing"):
            return Verdict(False, say("engine.missing", heading=exercise.heading), showing)

        unanswered = scene.unanswered or next(iter(cases[len(answers) :]), None)
        if trace.mistake:
            verdict = trace.mistake.verdict(showing)
            if not (unanswered and CALL in trace.moves):
                return verdict
            call = as_typed(exercise, unanswered)
            return verdict._replace(
                message=say("engine.during", mistake=verdict.message, call=call)
            )
        if unanswered:
            return Verdict(False, say("engine.left-early"), showing)
        calls = [*map(Call, cases, answers), *scene.calls]
        fault = fault_in(exercise, calls)
        return Verdict(not fault, fault or say("engine.passed", total=len(calls)), showing)

    @cached_property
    def _theatre(self) -> Theatre:
        return Theatre(self.exercise)


def _read_answers(value: object) -> Sequence[Answer]:
    return [read_answer(answer) for answer in read_list(value, MAX_ANSWERS)]


def read_goal(fields: dict[str, Any], level: object) -> EngineGoal:
    if level is not None:
        raise InputError('a lesson of the kind "engine" brings its own scene. Take out "level".')
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "function"))
        name = str(fields.get("function", "")).strip().lower()
        if name not in EXERCISES:
            raise InputError(
                f'"function" is {quote(name)}.{did_you_mean(name, EXERCISES)} '
                f"Choose from: {', '.join(EXERCISES)}."
            )
    return EngineGoal(EXERCISES[name])
