"""Converts between a lesson's document and the editor's form for it."""

from collections.abc import Mapping
from typing import Any

from pyengine.lessons.lesson import read_translations

Form = Mapping[str, str]  # the answers to the form in editor.html; an unticked box is left out


def lesson_document(
    lesson_id: str, level: dict[str, Any], form: Form, opened: Mapping[str, Any]
) -> dict[str, Any]:
    """`opened` is the lesson that the level came from, if any. What the form cannot show, such as
    hints and translations, is kept from it."""
    before = form_of(opened) if opened else {}
    document = {"format": 1, "id": "", "title": "", "task": [], "hints": [], "starter": []}
    document |= opened
    texts = {
        "title": form["title"],
        "task": form["task"].splitlines(),
        "starter": form["starter"].split("\n"),
    }
    for name, text in texts.items():
        old = document[name]
        if form[name] != before.get(name):
            document[name] = old | {_language(old): text} if old and isinstance(old, dict) else text

    goal = {"kind": "pawn", **opened.get("goal", {})}
    wanted = {
        "coins": "coins" in form,
        "max_lines": int(float(form.get("max_lines") or 0)),
        "uses": form.get("uses", "").split(),
    }
    goal = {name: value for name, value in (goal | wanted).items() if value}
    return document | {"id": lesson_id, "goal": goal, "level": level}


def form_of(lesson: Mapping[str, Any]) -> dict[str, str]:
    """For a lesson that read_lesson accepts."""
    texts = ("title", "task", "starter")
    form = {name: read_translations(lesson.get(name, ""), name).pick("en") for name in texts}
    goal = lesson.get("goal", {})
    form["max_lines"] = str(goal.get("max_lines") or "")
    form["uses"] = " ".join(map(str, goal.get("uses", [])))
    return form | ({"coins": "on"} if goal.get("coins") else {})


def _language(translations: Mapping[str, object]) -> str:
    """The one that the form shows."""
    return "en" if translations.get("en") else next(iter(translations))
