"""Where lesson.html calls in. web/js/lesson/python.js is the other end."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.lesson_desk import Desk
from pyengine.bridge.lesson_marking import Marking
from pyengine.bridge.lesson_projector import Projector
from pyengine.errors import InputError
from pyengine.lessons.classroom.files import lesson_file_rank
from pyengine.lessons.classroom.finding import find_lesson
from pyengine.lessons.classroom.resume import resume
from pyengine.lessons.classroom.workbook import Storage, Workbook
from pyengine.lessons.lesson import Course
from pyengine.lessons.opening import open_courses
from pyengine.level.site import Site, is_plain_name

Query = Mapping[str, str]


class LessonPage:
    def __init__(self, new_site: Callable[[], Site], storage: Storage, request: Query) -> None:
        self._new_site = new_site
        self._language = request["language"]
        self._courses: Sequence[Course] = ()  # the site's own
        self.book = Workbook(storage, time.time, request["visit"])
        self._resume_at = resume(self.book, request["resume"])
        self.projector = Projector()

    async def open(self, query: Query) -> None:
        site = self._new_site()
        name = query.get("lesson", "").strip()
        alone = query.get("only") == "1" and name
        with_own = not (query.get("export") or alone) and (not name or is_plain_name(name))
        if with_own and not self._courses:
            self._courses = await open_courses(site)
        found = await find_lesson(query, site, self._courses if with_own else ())

        lessons = found.course.lessons
        resumed = [lesson for lesson in lessons if lesson.id == self._resume_at]
        to_do = [lesson for lesson in lessons if not self.book.work(lesson.id).passed]
        lesson = found.lesson or [*resumed, *to_do, *lessons][0]
        self.desk = Desk(found.course, lesson, self._language, self.book, self.projector)
        self._name, self._alone = found.name, bool(alone)
        self._with_own = found.course in self._courses and with_own

    def outline(self) -> dict[str, Any]:
        """The open course and any others, with the query that opens each lesson."""
        course = self.desk.course
        courses = self._courses if self._with_own else [course]
        return {
            "courses": [self._outline(each) for each in courses],
            "course": courses.index(course),
            "lesson": course.lessons.index(self.desk.lesson),
        }

    def _outline(self, course: Course) -> dict[str, Any]:
        lessons = [
            {
                "id": lesson.id,
                "title": lesson.title.pick(self._language),
                "passed": self.book.work(lesson.id).passed,
                "query": self._query(lesson.id, self._alone),
            }
            for lesson in course.lessons
        ]
        return {"id": course.id, "title": course.title.pick(self._language), "lessons": lessons}

    def _query(self, lesson: str, alone: bool) -> Query:
        named = self._with_own or self._name == lesson
        query = {"lesson": lesson} if named else {"lesson": self._name, "at": lesson}
        return query | ({"only": "1"} if alone else {})

    async def offers(self) -> list[dict[str, Any]]:
        """For the Share dialog: this lesson, and its whole course."""
        course, lesson = self.desk.course, self.desk.lesson
        choices = [(lesson.title, self._query(lesson.id, alone=True))]
        if len(course.lessons) > 1:
            choices.append((course.title, {"lesson": self._name}))
        offers = []
        for title, query in choices:
            site = self._new_site()
            await find_lesson(query, site)
            offers.append({"title": title.pick(self._language), "query": query, "files": site.used})
        return offers

    def pupils(self) -> dict[str, Any]:
        """Those who have worked at this computer, and how far each is through this course."""
        ids = [lesson.id for lesson in self.desk.course.lessons]
        pupils = [
            {"name": name, "passed": sum(self.book.work(id_, number).passed for id_ in ids)}
            for number, name in enumerate(self.book.names)
        ]
        return {"current": self.book.pupil, "all": pupils, "lessons": len(ids)}

    def is_saved(self) -> bool:
        return self.book.is_saved

    def lesson_file_rank(self, data: bytes) -> int:
        return lesson_file_rank(data)

    async def start_marking(self, is_export: bool) -> None:
        """A file may be named for any of the site's lessons. An export has only its own."""
        course, lesson, others = self.desk.course, self.desk.lesson, self._courses
        with suppress(InputError):  # a site need not have courses
            others = others if others or is_export else await open_courses(self._new_site())
        self.marking = Marking([course, *others], lesson, self._language)


async def start(request: str, host: Any) -> Callable[..., str | Awaitable[str]]:
    """Give a function that calls a method by its path, such as "desk.code", with JSON each way."""
    page = LessonPage(lambda: BrowserSite(host), host, json.loads(request))

    def call(path: str, *arguments: Any) -> str | Awaitable[str]:
        values = [json.loads(a) if isinstance(a, str) else a.to_bytes() for a in arguments]
        answer = attrgetter(path)(page)(*values)
        return _later(answer) if isinstance(answer, Awaitable) else json.dumps({"answer": answer})

    return call


async def _later(answer: Awaitable[object]) -> str:
    try:
        return json.dumps({"answer": await answer})
    except InputError as error:
        return json.dumps({"problem": str(error)})
