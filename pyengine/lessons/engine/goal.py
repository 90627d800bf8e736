"""In the page: works out the verdict from what the pupil's function returned."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from typing import Any

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.lessons.engine.answers import (
    Answer,
    Inputs,
    has_shape,
    is_usable,
    parts,
    read_answer,
    written,
)
from pyengine.lessons.engine.exercise import Call, Exercise, SceneRun
from pyengine.lessons.engine.exercises import EXERCISES
from pyengine.lessons.engine.playback import ScenePlayback
from pyengine.lessons.engine.sandbox import CALL
from pyengine.lessons.engine.scripts import Function
from pyengine.lessons.engine.view import SceneView
from pyengine.lessons.goal import Playback, Verdict
from pyengine.lessons.outcome import Trace, expect, read_list, read_trace
from pyengine.level.document import inside, refuse_misspellings
from pyengine.words import Text, say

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
        return ScenePlayback(self._theatre, SceneRun(self.exercise, []), Trace([], None, []))

    def judge(self, code: str, outcome: object) -> Verdict:
        exercise, fields = self.exercise, expect(outcome, dict)
        trace = read_trace(fields.get("trace"), code)
        scene = SceneRun(exercise, _read_answers(fields.get("scene")))
        cases, answers = exercise.cases(code), _read_answers(fields.get("cases"))
        showing = ScenePlayback(self._theatre, scene, trace)
        if fields.get("borrowed"):
            return Verdict(False, say("engine.borrowed"), showing)
        if fields.get("missing"):
            return Verdict(False, say("engine.missing", heading=exercise.heading), showing)

        unanswered = scene.unanswered or next(iter(cases[len(answers) :]), None)
        if trace.mistake:
            verdict = Verdict.of_mistake(trace.mistake, showing)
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
    def _theatre(self) -> SceneView:
        return SceneView(self.exercise)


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


# Compares a pupil's answers with the engine's, and guesses what went wrong.


TOLERANCE = 0.001  # lets math.sin and 0.7071 pass
NEARLY = 0.02  # what 3.14 for pi comes to
LIKELY = 0.6  # share of the examples that a slip must account for; a pupil may have made two
EVIDENCE = 3  # wrong answers that a flipped sign or a swap must account for
ORDINALS = ("first", "second", "third")


def fault_in(exercise: Exercise, calls: Sequence[Call]) -> Text | None:
    """The first call that differs, with both answers, and a sentence about it."""
    differing = (call for call in calls if not _matches(exercise, call, exercise.engine))
    wrong = list(islice(differing, EVIDENCE))
    if not wrong:
        return None
    first, examples = wrong[0], calls[: len(exercise.examples)]
    advice = _misfit(exercise, first.answer) or _slip(exercise, first, examples)
    return say(
        "engine.differs",
        call=as_typed(exercise, first.inputs),
        yours=written(first.answer),
        ours=written(exercise.engine(*first.inputs)),
        advice=say(f"engine.{advice or _likeness(exercise, wrong) or 'by-hand'}"),
    )


def as_typed(exercise: Exercise, inputs: Inputs) -> str:
    named = (f"{name}={written(x)}" for name, x in zip(exercise.parameters, inputs, strict=True))
    return f"{exercise.function}({', '.join(named)})"


def _matches(exercise: Exercise, call: Call, function: Function) -> bool:
    return is_usable(call.answer, exercise.shape) and _close(call.answer, function(*call.inputs))


def _close(one: Answer, other: Answer, tolerance: float = TOLERANCE) -> bool:
    return all(abs(a - b) <= tolerance for a, b in zip(parts(one), parts(other), strict=True))


def _misfit(exercise: Exercise, answer: Answer) -> str | None:
    if answer is None:
        return "no-return"
    if not has_shape(answer, exercise.shape):
        return f"shape-{exercise.shape}"
    return None if is_usable(answer, exercise.shape) else "wild"


def _slip(exercise: Exercise, wrong: Call, examples: Sequence[Call]) -> str | None:
    """Of the slips that give this wrong answer, the one that is most like the pupil's function."""
    shares = {
        f"slip.{name}": sum(_matches(exercise, call, slip) for call in examples) / len(examples)
        for name, slip in exercise.slips.items()
        if _matches(exercise, wrong, slip)
    }
    return max(
        (name for name in shares if shares[name] > LIKELY), key=shares.__getitem__, default=None
    )


def _likeness(exercise: Exercise, wrong: Sequence[Call]) -> str | None:
    """Slips that can be made in any sum."""
    usable = (call for call in wrong if is_usable(call.answer, exercise.shape))
    pairs = [(parts(answer), parts(exercise.engine(*inputs))) for inputs, answer in usable]
    if all(_close(yours, ours, NEARLY) for yours, ours in pairs):
        return "nearly"
    if all(_close(tuple(map(abs, yours)), tuple(map(abs, ours))) for yours, ours in pairs):
        return f"sign-{ORDINALS[list(map(_close, *pairs[0])).index(False)]}"
    for order in permutations(range(len(pairs[0][0]))):
        if all(_close(yours, tuple(ours[n] for n in order)) for yours, ours in pairs):
            return "order"
    return None
