"""The page's side of a run: it sends the sandbox a job, and judges the outcome.

job ─► sandbox.run, in the worker ─► outcome ─► judge ─► Verdict
"""

import json

from pyengine.lessons.goal import Verdict
from pyengine.lessons.lesson import Lesson
from pyengine.lessons.outcome import read_mistake
from pyengine.level.document import check_depth
from pyengine.untrusted import BadOutcomeError, expect
from pyengine.words import say

MAX_CODE = 50_000  # characters
MAX_OUTCOME = 8_000_000


def job(lesson: Lesson, code: str) -> str:
    goal = lesson.goal
    sent = code if len(code) <= MAX_CODE else ""
    return json.dumps({"kind": goal.kind, "task": goal.task(code), "code": sent})


def judge(lesson: Lesson, code: str, outcome_text: str | None) -> Verdict:
    """With no outcome, the worker never answered. The computer may be why, so nobody fails."""
    if len(code) > MAX_CODE:
        return Verdict(False, say("mistake.too-long", most=MAX_CODE), lesson.goal.preview())
    if outcome_text is None:
        return Verdict(None, say("mistake.no-answer"), lesson.goal.preview())
    try:
        outcome = expect(_parse(outcome_text), dict)
        if "mistake" in outcome:
            return Verdict.of_mistake(read_mistake(outcome["mistake"], code), lesson.goal.preview())
        return lesson.goal.judge(code, outcome.get("played"))
    except BadOutcomeError:
        return Verdict(False, say("mistake.stopped-crash"), lesson.goal.preview())


def _parse(text: str) -> object:
    if len(text) > MAX_OUTCOME:
        raise BadOutcomeError
    try:
        check_depth(text)  # or the parser could overflow the browser's stack
        return json.loads(text)
    except ValueError:
        raise BadOutcomeError from None
