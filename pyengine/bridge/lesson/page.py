"""The lesson page in Python: opens a lesson, and lists its course and its pupils."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.gradebook import Status, status_of
from pyengine.bridge.lesson.files import WorkFiles
from pyengine.bridge.lesson.grading import ClassGrading
from pyengine.bridge.lesson.path import CoursePath, Query, course_under_way, to_do
from pyengine.bridge.lesson.playback import PlaybackPlayer
from pyengine.bridge.lesson.prediction import PredictionForm
from pyengine.bridge.lesson.vocabulary import Function, functions_for
from pyengine.bridge.lesson.workspace import Workspace
from pyengine.bridge.storage import Storage, VersionedStore
from pyengine.errors import InputError
from pyengine.lessons.classroom.attempt import Attempt
from pyengine.lessons.classroom.files import lesson_file_rank, read_file_name
from pyengine.lessons.classroom.hand_ins import read_hand_ins
from pyengine.lessons.classroom.identity import Slots
from pyengine.lessons.classroom.pupils import Pupils
from pyengine.lessons.classroom.workbook import Workbook
from pyengine.lessons.courses import find_lesson, open_courses, open_lessons
from pyengine.lessons.lesson import Course, Lesson
from pyengine.level.site import Site, is_plain_name
from pyengine.publish.project import is_game
from pyengine.words import Phrase, say


class LessonPage:
    """The page also calls `workspace`, `path`, `player`, `pupils`, `files` and `grading`."""

    def __init__(self, new_site: Callable[[], Site], storage: Storage, request: Query) -> None:
        self._new_site = new_site
        self._language = request["language"]
        self._courses: Sequence[Course] = ()  # the site's own
        self._store = VersionedStore(storage)
        self.pupils = Pupils(self._store, time.time)
        slots = Slots(self._store, request["site"], is_export=bool(request["export"]))
        self._workbook = Workbook(self._store, self.pupils, slots, time.time, request["visit"])
        self._attempt: Attempt | None = None  # only in an LMS
        self.player = PlaybackPlayer()

    async def open(self, query: Query, resumes: Sequence[str] = ()) -> None:
        """`resumes` are the texts that an LMS has kept."""
        site = self._new_site()
        name = query.get("lesson", "").strip()
        alone = query.get("only") == "1" and name
        with_own = not (query.get("export") or alone) and (not name or is_plain_name(name))
        if with_own and not self._courses:
            self._courses = await open_courses(site)
        found = await find_lesson(query, site, self._courses if with_own else ())

        if query.get("export") == "scorm" and not self._attempt:
            self._attempt = Attempt(self._workbook, found.course)
            self._attempt.merge(resumes)
        workbook, attempt = self._workbook, self._attempt
        is_passed = (attempt or workbook).is_passed
        course = found.course
        if with_own and query.get("path") == "1" and not (name or found.lesson):
            course = course_under_way(self._courses, is_passed)
        resumed = [
            each for each in course.all_lessons if attempt and each.id == attempt.open_lesson
        ]
        lesson = found.lesson or [*resumed, to_do(course, is_passed) or course.lessons[0]][0]

        self._with_own = bool(with_own) and course in self._courses
        self._name, self._alone = course.id if self._with_own else found.name, bool(alone)
        listed = self._courses if self._with_own else [course]
        query_for = partial(self._query, alone=self._alone)
        self.path = CoursePath(listed, course, lesson, self._language, is_passed, query_for)
        before = await _lesson_before(lesson, course, None if query.get("export") else site)
        self.workspace = Workspace(
            course, lesson, self._language, workbook, attempt, self.player, before
        )
        listed_lessons = [each for listed_course in listed for each in listed_course.all_lessons]
        self.prediction = PredictionForm(lesson.goal, self.player)
        self.files = WorkFiles(workbook, self.pupils, listed_lessons, lesson)

    def functions(self) -> list[Function]:
        """For the key bar and completion."""
        earlier = self.path.earlier_lessons() if self._with_own else None
        return functions_for(self.workspace.lesson, earlier)

    def _query(self, lesson: str, alone: bool) -> Query:
        named = self._with_own or self._name == lesson
        query = {"lesson": lesson} if named else {"lesson": self._name, "at": lesson}
        return query | ({"only": "1"} if alone else {})

    async def offers(self) -> list[dict[str, Any]]:
        """For the Share dialog: this lesson, and its whole course."""
        course, lesson = self.workspace.course, self.workspace.lesson
        choices = [(lesson.title, self._query(lesson.id, alone=True))]
        if len(course.all_lessons) > 1:
            choices.append((course.title, {"lesson": self._name}))
        offers = []
        for title, query in choices:
            site = self._new_site()
            found = await find_lesson(query, site)
            offer = {"title": title.pick(self._language), "query": query, "files": site.used}
            offers.append(offer | {"levels": len(found.course.scored)})
        return offers

    def pupil_list(self) -> dict[str, Any]:
        """Those who have worked at this computer, and how far each is through this course."""
        lessons = self.workspace.course.lessons

        def progress(pupil: int) -> Phrase:
            passed = sum(self._workbook.is_passed(lesson, pupil) for lesson in lessons)
            return say("lesson.progress", passed=passed, total=len(lessons))

        return self.pupils.listing(progress)

    def pupil_name(self) -> str:
        return self.pupils.name

    def for_gradebook(
        self, resumes: Sequence[str], pass_mark: int
    ) -> tuple[str | None, float, Status]:
        """The text to keep, the score and the status, once those texts are merged in."""
        assert self._attempt
        self.pupils.follow()
        self._attempt.merge(resumes)
        text, score = self._attempt.text(self.workspace.lesson.id), self._attempt.score()
        return text, score, status_of(score, pass_mark, finished=False)  # a course is never failed

    def is_saved(self) -> bool:
        return self._store.is_saved

    def lesson_file_rank(self, data: bytes) -> int:
        return lesson_file_rank(data)

    def holds_games(self, name: str, data: bytes) -> bool:
        """Whether a file is for the studio: its programs all make a Scene, and answer no lesson."""
        hand_ins = read_hand_ins(name, data, self._language)
        courses, open_lesson = (*self._courses, self.workspace.course), self.workspace.lesson
        lessons = {lesson.id: lesson for course in courses for lesson in course.all_lessons}
        ids = {read_file_name(each.file.rpartition("/")[2], lessons).id for each in hand_ins}
        named = [lessons[id_] for id_ in ids if id_]
        if any(lesson.goal.kind == "game" for lesson in (open_lesson, *named)):
            return False
        programs = [each.work for each in hand_ins if each.work is not None]
        return bool(programs) and all(isinstance(p, str) and is_game(p) for p in programs)

    async def start_grading(self, is_export: bool) -> None:
        """A file may be named for any of the site's lessons. An export has only its own."""
        course, lesson, others = self.workspace.course, self.workspace.lesson, self._courses
        with suppress(InputError):  # a site need not have courses
            others = others if others or is_export else await open_courses(self._new_site())
        self.grading = ClassGrading([course, *others], lesson, self._language)


async def _lesson_before(lesson: Lesson, course: Course, site: Site | None) -> Lesson | None:
    """The one that it continues. A link to one lesson of the site's finds that too."""
    for each in course.all_lessons:
        if each.id == lesson.continues:
            return each
    if lesson.continues and lesson.address and site:
        with suppress(InputError):
            return (await open_lessons(lesson.continues, site)).lessons[0]
    return None


async def start(request: Query, host: Any) -> LessonPage:
    return LessonPage(lambda: BrowserSite(host), host, request)
