"""The course's lessons, their model answers from the teacher's guide, and a way to hand one in."""

import json
import re
from pathlib import Path

from pyengine.host.build import translated_lessons
from pyengine.lessons.judging import job, judge
from pyengine.lessons.lesson import parse_lesson
from pyengine.lessons.sandbox import run
from tests.translations import sections

ROOT = Path(__file__).parents[3]
FILES = translated_lessons()
IDS = json.loads(FILES["engine.json"])["lessons"]
WALK, JUMP, OWN_SPACE, COLLISION, GROUND, SUNLIGHT = IDS
LESSONS = {name: parse_lesson(FILES[f"{name}.json"], name) for name in IDS}
GUIDE = (ROOT / "docs/answers-engine.md").read_text(encoding="utf-8")
ANSWERS = dict(re.findall(r"^## (engine-\S+)$.*?```python\n(.*?)```", GUIDE, re.S | re.M))
WORDS = sections("en")["engine"]


def hand_in(name, code):
    return judge(LESSONS[name], code, run(job(LESSONS[name], code)))


def altered(name, *changes):
    """The model answer, with each old piece of text replaced by the new one after it."""
    code = ANSWERS[name]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def returning(name, expression):
    return f"{LESSONS[name].goal.exercise.heading}\n    return {expression}\n"


def reason(verdict):
    """The key of the sentence that says what is wrong."""
    message = verdict.message
    key = message["values"].get("advice", message)["key"]
    assert key in WORDS or key.startswith("mistake.")
    return key.removeprefix("engine.mistake.").removeprefix("engine.")
