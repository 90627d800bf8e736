"""Converts between a lesson's document and its form. What the form cannot show is kept."""

import re
from collections.abc import Sequence
from typing import Any

from pyengine.errors import InputError, Message, quote
from pyengine.lessons.authoring.cases import EMPTY_CASE, LISTS, case_forms, cases_goal
from pyengine.lessons.authoring.mazes import NEW_MAZES, NO_MAZE, board_of, maze_entry, maze_forms
from pyengine.lessons.authoring.plays import NEW_PLAY, game_goal, play_forms
from pyengine.lessons.authoring.problems import Form, FormProblems, as_lines, read_number, without
from pyengine.lessons.cases.goal import CasesGoal
from pyengine.lessons.lesson import FIELDS, Translations, read_lesson, read_lines
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.lessons.pawn.mazes import read_floor
from pyengine.mistakes.lookalikes import normalise_source

TEXTS = ("title", "task", "starter")
WITH_CODE_RULES = ("pawn", "function", "output", "game")
GOAL_FIELDS = (
    *("kind", "max_lines", "uses", "coins", "prints", "floor"),
    *("function", "cases", "program", "asks"),
)
MAX_ID_WORDS = 40  # characters of the title in an id


def new_form(key: str, language: str) -> Form:
    """`key` is 8 hex digits with a letter among them. It ends the id, and so makes that unique."""
    return {
        "key": key,
        "id": "",
        "language": language,
        **{name: {"texts": {}} for name in TEXTS},
        "hints": [],
        "answer": "",
        "continues": "",
        "isContinued": False,
        "kind": "pawn",
        "mazes": [NO_MAZE | NEW_MAZES["drawn"]],
        "withPawn": False,
        "coins": False,
        "prints": "",
        "floor": False,
        "maxLines": "",
        "uses": "",
        "function": "",
        "calls": [EMPTY_CASE] * 2,
        "runs": [EMPTY_CASE] * 2,
        "plays": [NEW_PLAY],
        "program": "",
        "asks": "end",
        "exercise": "fall",
        "kept": {},
        "keptOfGoal": {},
    }


def id_of(form: Form) -> str:
    """Pupils' work is kept under it. The page stores it in the form when it first shares that."""
    words = re.findall("[a-z0-9]+", text_of(form["title"], "en").lower())
    name = "-".join(words)[:MAX_ID_WORDS].strip("-") or "lesson"
    return str(form["id"] or f"{name}-{form['key']}")


def text_of(text: Form, language: str) -> str:
    return Translations(text["texts"] or {"": ""}).pick(language)


# From a document to a form


def form_of(document: Form, language: str) -> Form:
    """Raises InputError if it is no lesson. `language` is the one to show, if the lesson has it."""
    lesson, goal = read_lesson(document), document.get("goal", {})
    language = shown_language([lesson.title, lesson.task], language)
    form = new_form(lesson.id, language) | {
        "id": lesson.id,
        **{name: text_form(getattr(lesson, name), language) for name in TEXTS},
        "hints": [text_form(hint, language) for hint in lesson.hints],
        "continues": lesson.continues,
        "isContinued": bool(lesson.continues),
        "kind": lesson.goal.kind,
        "maxLines": str(goal.get("max_lines") or ""),
        "uses": " ".join(map(str, goal.get("uses", []))),
        "kept": without(document, "format", *FIELDS),
        "keptOfGoal": without(goal, *GOAL_FIELDS),
    }
    if mazes := maze_forms(document.get("level")):
        form |= {"mazes": mazes, "withPawn": lesson.goal.kind != "pawn"}

    if isinstance(lesson.goal, CasesGoal):
        cases = case_forms(goal["cases"], lesson.goal)
        return form | {LISTS[lesson.goal.kind]: cases, "function": lesson.goal.function}
    match lesson.goal.kind:
        case "game":
            return form | {"plays": play_forms(goal["cases"])}
        case "predict":
            asks = str(goal["asks"]).strip().lower()
            return form | {"program": read_lines(goal["program"], "program"), "asks": asks}
        case "engine":
            return form | {"exercise": goal["function"].strip().lower()}
    for maze, floor in zip(mazes, goal.get("floor") or [], strict=False):
        maze["floor"] = floor
    asked = {"coins": goal.get("coins", False), "prints": goal.get("prints") or ""}
    return form | asked | {"floor": bool(goal.get("floor"))}


def shown_language(texts: Sequence[Translations], wanted: str) -> str:
    languages = [language for text in texts for language in text.texts if language]
    return next((each for each in (wanted, "en") if each in languages), [*languages, wanted][0])


def text_form(text: Translations, language: str) -> Form:
    """A text that names no language is taken to be in this one."""
    return {"texts": {name or language: each for name, each in text.texts.items() if each}}


def as_copy(form: Form, key: str) -> Form:
    """With an id of its own. A text that is then changed loses the original's translations."""

    def copied(text: Form) -> Form:
        return text | {"isCopy": True}

    texts = {name: copied(form[name]) for name in TEXTS if name in form}
    hints = {"hints": [*map(copied, form["hints"])]} if "hints" in form else {}
    return form | texts | hints | {"key": key, "id": ""}


# From a form to a document


def document_of(form: Form, problems: FormProblems) -> Form:
    """It is a lesson only if no problem has been noted."""
    texts = {name: text_value(form[name], name, problems) for name in TEXTS}
    hints = [text_value(hint, f"hints.{n}", problems) for n, hint in enumerate(form["hints"])]
    document = {"format": 1, "id": id_of(form), **texts, "hints": [*filter(None, hints)]}
    if form["kind"] == "predict":
        del document["starter"]
    elif form["isContinued"]:
        document["continues"] = form["continues"]

    entries, mazes = [], []
    for number, maze in enumerate(form["mazes"] if has_mazes(form) else []):
        with problems.at(f"mazes.{number}"):
            entries.append(maze_entry(maze))
            mazes.append(LessonMaze(board_of(maze)))
    if entries:
        document["level"] = entries if entries[1:] else entries[0]
    document["goal"] = {"kind": form["kind"], **_goal(form, mazes, problems), **form["keptOfGoal"]}
    document |= form["kept"]
    if problems.is_readable:
        with problems.at("kind"):
            read_lesson(document)
    problems.empty += [name for name in ("title", "task") if not texts[name]]
    return document


def text_value(text: Form, path: str, problems: FormProblems) -> Any:
    texts = {name: as_lines(each) for name, each in text["texts"].items() if each.strip()}
    with problems.at(path):
        for each in texts.values():
            read_lines(each, Message("the text"))
    return texts if len(texts) > 1 else next(iter(texts.values()), "")


def has_mazes(form: Form) -> bool:
    match form["kind"]:
        case "pawn":
            return True
        case "predict" if form["asks"] != "prints":
            return True
    return bool(form["withPawn"]) and form["kind"] not in ("game", "engine")


def _goal(form: Form, mazes: Sequence[LessonMaze], problems: FormProblems) -> Form:
    rules = _code_rules(form, problems) if form["kind"] in WITH_CODE_RULES else {}
    match form["kind"]:
        case "function" | "output":
            return cases_goal(form, mazes, problems) | rules
        case "game":
            return game_goal(form, problems) | rules
        case "predict":
            problems.empty += [] if form["program"].strip() else ["program"]
            return {"program": form["program"].split("\n"), "asks": form["asks"]}
        case "engine":
            return {"function": form["exercise"]}
    return _pawn_goal(form, problems) | rules


def _pawn_goal(form: Form, problems: FormProblems) -> Form:
    goal = {name: form[name] for name in ("coins", "prints") if form[name]}
    if not form["floor"]:
        with problems.at("floor"):
            boards = [board_of(maze) for maze in form["mazes"]] if problems.is_readable else []
            if boards and not (goal or any(board.finish or board.keys for board in boards)):
                raise InputError(
                    "with no flag, any program would pass. Ask for the floor or the coins too."
                )
        return goal
    floors = [maze["floor"] if _fits(maze) else None for maze in form["mazes"]]
    problems.to_fill += ["floor"] if None in floors else []
    return goal | {"floor": [floor or [] for floor in floors]}


def _fits(maze: Form) -> bool:
    """False if it has no floor yet, or if a wall now stands on that."""
    try:
        read_floor(maze["floor"], board_of(maze))
    except InputError:
        return False
    return True


def _code_rules(form: Form, problems: FormProblems) -> Form:
    rules: Form = {}
    if form["maxLines"].strip():
        with problems.at("maxLines"):
            rules["max_lines"] = int(read_number(form["maxLines"], 1))
    words = re.findall(r"[^\s,;()]+", normalise_source(form["uses"]))
    with problems.at("uses"):
        for word in words:
            if not word.isidentifier():
                raise InputError(
                    "{value} is not a word of Python. Write words like `for`, `if` or `len`.",
                    value=quote(word),
                )
    return rules | ({"uses": words} if words else {})
