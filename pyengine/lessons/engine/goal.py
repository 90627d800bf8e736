"""The engine course's goal, in the page: it compares a pupil's answers with the engine's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from typing import Any

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.lessons.engine.answers import (
    Answer,
    Inputs,
    format_value,
    has_type,
    is_usable,
    parts,
    read_answer,
)
from pyengine.lessons.engine.exercise import Call, Exercise, SceneRun
from pyengine.lessons.engine.exercises import EXERCISES
from pyengine.lessons.engine.playback import ScenePlayback
from pyengine.lessons.engine.sandbox import CALL
from pyengine.lessons.engine.scripts import Function
from pyengine.lessons.engine.view import SceneView
from pyengine.lessons.goal import Playback, Verdict
from pyengine.lessons.outcome import NO_TRACE, read_trace
from pyengine.level.document import inside, refuse_misspellings
from pyengine.untrusted import expect, read_list
from pyengine.words import Text, say

MAX_ANSWERS = 1000

TOLERANCE = 0.001  # lets math.sin and 0.7071 pass
NEARLY = 0.02  # what 3.14 for pi comes to
WRONG_CALLS = 3  # wrong answers that a flipped sign or a swap must explain
ORDINALS = ("first", "second", "third")


def read_goal(fields: dict[str, Any], level: object) -> "EngineGoal":
    if level is not None:
        raise InputError('a lesson of the kind "engine" brings its own scene. Take out "level".')
    with inside("goal"):
        refuse_misspellings(fields, ("kind", "function"))
        name = str(fields.get("function", "")).strip().lower()
        if name not in EXERCISES:
            raise InputError(
                '"function" is {value}.{hint} Choose from: {choices}.',
                value=quote(name),
                hint=did_you_mean(name, EXERCISES),
                choices=", ".join(EXERCISES),
            )
    return EngineGoal(EXERCISES[name])


@dataclass(frozen=True)
class EngineGoal:
    exercise: Exercise

    kind = "engine"
    program = None
    names = ()
    conditions = ()
    has_view = True

    @property
    def rules(self) -> object:
        return [self.kind, self.exercise.function]

    def task(self, code: str) -> object:
        exercise = self.exercise
        return {
            "function": exercise.function,
            "answer_type": exercise.answer_type,
            "watched": exercise.setup.watched,
            "cases": exercise.cases(code),
        }

    def preview(self, code: str) -> Playback:
        return ScenePlayback(self._view, SceneRun(self.exercise, []), NO_TRACE)

    def judge(self, code: str, outcome: object) -> Verdict:
        exercise, fields = self.exercise, expect(outcome, dict)
        trace = read_trace(fields.get("trace"), code)
        scene = SceneRun(exercise, _read_answers(fields.get("scene")))
        cases, answers = exercise.cases(code), _read_answers(fields.get("cases"))
        playback = ScenePlayback(self._view, scene, trace)
        if fields.get("called-engine"):
            return Verdict(False, say("engine.called-engine"), playback)
        if fields.get("missing"):
            return Verdict(False, say("engine.missing", heading=exercise.heading), playback)

        unanswered = scene.unanswered or next(iter(cases[len(answers) :]), None)
        if trace.mistake:
            verdict = Verdict.of_mistake(trace.mistake, playback)
            if not (unanswered and CALL in trace.moves):
                return verdict
            call = _format_call(exercise, unanswered)
            return verdict._replace(
                message=say("engine.during", mistake=verdict.message, call=call)
            )
        if unanswered:
            return Verdict(False, say("engine.left-early"), playback)
        calls = [*map(Call, cases, answers), *scene.calls]
        fault = _first_fault(exercise, calls)
        return Verdict(not fault, fault or say("engine.passed", total=len(calls)), playback)

    @cached_property
    def _view(self) -> SceneView:
        return SceneView(self.exercise)


def _read_answers(value: object) -> Sequence[Answer]:
    return [read_answer(answer) for answer in read_list(value, MAX_ANSWERS)]


def _first_fault(exercise: Exercise, calls: Sequence[Call]) -> Text | None:
    """The first call that differs, with both answers, and a sentence about it."""
    differing = (call for call in calls if not _matches(exercise, call, exercise.engine))
    wrong = list(islice(differing, WRONG_CALLS))
    if not wrong:
        return None
    first = wrong[0]
    advice = (
        _wrong_type(exercise, first.answer)
        or _known_mistake(exercise, first, calls)
        or ("always-the-same" if all(call.answer == first.answer for call in calls) else None)
        or _general_mistake(exercise, wrong)
    )
    return say(
        "engine.differs",
        call=_format_call(exercise, first.inputs),
        yours=format_value(first.answer),
        ours=format_value(exercise.engine(*first.inputs)),
        advice=say(f"engine.{advice or 'by-hand'}"),
    )


def _format_call(exercise: Exercise, inputs: Inputs) -> str:
    named = (
        f"{name}={format_value(x)}" for name, x in zip(exercise.parameters, inputs, strict=True)
    )
    return f"{exercise.function}({', '.join(named)})"


def _matches(exercise: Exercise, call: Call, function: Function) -> bool:
    return is_usable(call.answer, exercise.answer_type) and _close(
        call.answer, function(*call.inputs)
    )


def _close(one: Answer, other: Answer, tolerance: float = TOLERANCE) -> bool:
    return all(abs(a - b) <= tolerance for a, b in zip(parts(one), parts(other), strict=True))


def _wrong_type(exercise: Exercise, answer: Answer) -> str | None:
    if answer is None:
        return "no-return"
    if not has_type(answer, exercise.answer_type):
        return f"shape-{exercise.answer_type}"
    return None if is_usable(answer, exercise.answer_type) else "too-large"


def _known_mistake(exercise: Exercise, wrong: Call, calls: Sequence[Call]) -> str | None:
    """Of the known mistakes that the pupil has made, the most like the pupil's function.

    Many functions give the same wrong answer now and then. So the pupil's must give the mistake's
    answer every time that it differs from the engine's, unless one such answer is proof enough.
    """
    agreements = {}
    for name, mistake in exercise.mistakes.items():
        if not _matches(exercise, wrong, mistake):
            continue
        others = [call.inputs for call in calls if not _matches(exercise, call, mistake)]
        if name in exercise.plain_mistakes or all(
            _close(mistake(*inputs), exercise.engine(*inputs)) for inputs in others
        ):
            agreements[f"mistake.{name}"] = len(calls) - len(others)
    return max(agreements, key=agreements.__getitem__, default=None)


def _general_mistake(exercise: Exercise, wrong: Sequence[Call]) -> str | None:
    """Mistakes that can be made in any exercise: rounding, a wrong sign, a wrong order."""
    usable = (call for call in wrong if is_usable(call.answer, exercise.answer_type))
    pairs = [(parts(answer), parts(exercise.engine(*inputs))) for inputs, answer in usable]
    if all(_close(yours, ours, NEARLY) for yours, ours in pairs):
        return "nearly"
    if all(_close(tuple(map(abs, yours)), tuple(map(abs, ours))) for yours, ours in pairs):
        return f"sign-{ORDINALS[list(map(_close, *pairs[0])).index(False)]}"
    for order in permutations(range(len(pairs[0][0]))):
        if all(_close(yours, tuple(ours[n] for n in order)) for yours, ours in pairs):
            return "order"
    return None
