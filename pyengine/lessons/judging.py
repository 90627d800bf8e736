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
    program = goal.program or code
    sent = program if len(program) <= MAX_CODE else ""
    task = goal.task(code)
    return json.dumps({"kind": goal.kind, "names": goal.names, "task": task, "code": sent})


def judge(lesson: Lesson, code: str, outcome_text: str | None) -> Verdict:
    """With no outcome, the worker never answered. The computer may be why, so nobody fails."""
    goal = lesson.goal
    if len(code) > MAX_CODE:
        return Verdict(False, say("mistake.too-long", most=MAX_CODE), goal.preview(code))
    if outcome_text is None:
        return Verdict(None, say("mistake.no-answer"), goal.preview(code))
    try:
        outcome = expect(_parse(outcome_text), dict)
        if "mistake" in outcome:
            mistake = read_mistake(outcome["mistake"], goal.program or code)
            return Verdict.of_mistake(mistake, goal.preview(code))
        return goal.judge(code, outcome.get("played"))
    except BadOutcomeError:
        return Verdict(False, say("mistake.stopped-crash"), goal.preview(code))


def _parse(text: str) -> object:
    if len(text) > MAX_OUTCOME:
        raise BadOutcomeError
    try:
        check_depth(text)  # or the parser could overflow the browser's stack
        return json.loads(text)
    except ValueError:
        raise BadOutcomeError from None
