"""The lesson editor in Python. It keeps nothing: the page sends a form with each call."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.lesson_editor.opening import new_course, new_key, open_forms
from pyengine.errors import InputError
from pyengine.lessons.authoring import answer, grid, plays
from pyengine.lessons.authoring.cases import EMPTY_CASE
from pyengine.lessons.authoring.course import course_document
from pyengine.lessons.authoring.form import as_copy, document_of, has_mazes, id_of, new_form
from pyengine.lessons.authoring.mazes import NEW_MAZES, NO_MAZE, level_with_cells, maze_forms
from pyengine.lessons.authoring.problems import Form, FormProblems
from pyengine.lessons.cases.case import MAX_CASES
from pyengine.lessons.courses import open_courses, open_lessons
from pyengine.lessons.engine.exercises import EXERCISES
from pyengine.lessons.game.facts import EVENTS, FACTS
from pyengine.lessons.game.goal import MAX_CASES as MAX_PLAYS
from pyengine.lessons.game.play import MAX_ROWS
from pyengine.lessons.judging import job, judge
from pyengine.lessons.lesson import MAX_HINTS, MAX_LESSONS
from pyengine.lessons.pawn.board import MAX_SIDE
from pyengine.lessons.pawn.mazes import LONGEST_SIGN, MAX_MAZES
from pyengine.lessons.pawn.rules import NAMES
from pyengine.lessons.predict.goal import ASKS
from pyengine.lessons.predict.prediction import Prediction
from pyengine.level.document import MAX_BYTES
from pyengine.level.site import Site

MAX_FILE = 100_000_000  # bytes; an export is far larger than the lessons in it


class LessonEditorPage:
    picture = staticmethod(grid.picture)
    tapped = staticmethod(grid.tapped)
    resized = staticmethod(grid.resized)
    emptied = staticmethod(answer.emptied)
    maze_forms = staticmethod(maze_forms)
    level_with_cells = staticmethod(level_with_cells)

    def __init__(self, new_site: Callable[[], Site], language: str) -> None:
        self._new_site = new_site
        self._language = language

    def choices(self) -> dict[str, Any]:
        """See Choices in types.js."""
        return {
            "names": NAMES,
            "asks": list(ASKS),
            "exercises": {name: exercise.heading for name, exercise in EXERCISES.items()},
            "moves": list(plays.MOVES),
            "facts": {name: kind is bool for name, kind in FACTS.items()},
            "events": EVENTS,
            "most": {
                "hints": MAX_HINTS,
                "mazes": MAX_MAZES,
                "side": MAX_SIDE,
                "sign": LONGEST_SIGN,
                "cases": MAX_CASES,
                "plays": MAX_PLAYS,
                "moves": MAX_ROWS,
                "entries": MAX_LESSONS,
            },
            "fresh": {
                **{name: NO_MAZE | maze for name, maze in NEW_MAZES.items()},
                "case": EMPTY_CASE,
                "play": plays.NEW_PLAY,
                "move": plays.NEW_MOVE,
                "check": plays.NEW_CHECK,
            },
        }

    # Forms

    def new_lesson(self) -> Form:
        return new_form(new_key(), self._language)

    def new_course(self) -> Form:
        return new_course(self._language)

    def copy(self, form: Form) -> Form:
        return as_copy(form, new_key())

    async def open(self, query: Mapping[str, str], is_export: bool = False) -> list[Form]:
        site = self._new_site()
        if is_export:
            await site.load_pack("exported")
            from pyengine.publish.exported import ExportedSite

            export = ExportedSite(await site.fetch(query["lesson"]), site)
            if "lesson" not in export.query:
                raise InputError("this file holds a game, and no lesson.")
            return await open_forms(export.query, export, self._language, site)
        return await open_forms(query, site, self._language, site)

    async def site_courses(self) -> list[dict[str, Any]]:
        return [
            {
                "title": course.title.pick(self._language),
                "lessons": [
                    {
                        "title": lesson.title.pick(self._language),
                        "entry": {"site": lesson.id, "isExtra": lesson not in course.lessons},
                    }
                    for lesson in course.all_lessons
                ],
            }
            for course in await open_courses(self._new_site())
        ]

    def review(self, form: Form, lessons: Mapping[str, Form]) -> dict[str, Any]:
        """See Review in types.js. `lessons` are a course's own, by their keys."""
        problems = FormProblems()
        _document(form, lessons, problems)
        found = {"wrong": problems.wrong, "empty": problems.empty, "toFill": problems.to_fill}
        return found | {"id": id_of(form)}

    def is_same(self, one: Form, other: Form, lessons: Mapping[str, Form]) -> bool:
        """Whether they would be shared as the same file."""
        return _document(one, lessons, FormProblems()) == _document(other, lessons, FormProblems())

    def file(self, form: Form, lessons: Mapping[str, Form]) -> str:
        text = json.dumps(_document(form, lessons, FormProblems()), ensure_ascii=False, indent=2)
        if len(text) > MAX_BYTES // 100:  # a level's rows would take a line for each number
            text = json.dumps(json.loads(text), ensure_ascii=False)
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise InputError(
                "with its pictures, the lesson is larger than 10 MB. Use fewer of them."
            )
        return f"{text}\n"

    async def contents(self, address: str) -> dict[str, Any]:
        """What an export of this lesson or course must carry, and how many lessons it scores."""
        site = self._new_site()
        course = await open_lessons(address, site)
        return {"files": site.used, "levels": len(course.scored)}

    # Trying a program

    def job(self, form: Form, code: str) -> str:
        return job(answer.lesson_of(form), code)

    def judge(self, form: Form, code: str, outcome: str | None) -> dict[str, Any]:
        return judge(answer.lesson_of(form), code, outcome).summary()

    def predictions(self, form: Form) -> list[str]:
        """A wrong one for each maze, so that its verdict tells the right one."""
        tries = len(form["mazes"]) if has_mazes(form) else 1
        return [Prediction(number + 1, "-1234567").as_text() for number in range(tries)]

    def judge_answer(self, form: Form, outcome: str | None) -> dict[str, Any]:
        """Also gives the form with its empty fields filled in, and what could not be."""
        problems = FormProblems()
        filled = answer.filled(form, outcome, problems)
        verdict = self.judge(filled, form["answer"], outcome)
        return {"verdict": verdict, "form": filled, "wrong": problems.wrong}


def _document(form: Form, lessons: Mapping[str, Form], problems: FormProblems) -> Form:
    is_course = form["kind"] == "course"
    return course_document(form, lessons, problems) if is_course else document_of(form, problems)


async def start(request: Mapping[str, str], host: Any) -> LessonEditorPage:
    return LessonEditorPage(lambda: BrowserSite(host, MAX_FILE), request["language"])
