"""A pupil at a lesson: the task, their program, its verdict, and their way through the course."""

from typing import Any

from pyengine.bridge.lesson_projector import Projector
from pyengine.lessons.classroom.files import CourseWork, UnreadableError, read_work
from pyengine.lessons.classroom.resume import is_newer, resume_text
from pyengine.lessons.classroom.workbook import Workbook
from pyengine.lessons.judging import MAX_CODE, job, judge, still
from pyengine.lessons.lesson import Course, Lesson
from pyengine.words import Text, say


class Desk:
    def __init__(
        self, course: Course, lesson: Lesson, language: str, book: Workbook, projector: Projector
    ) -> None:
        self.course = course
        self.lesson = lesson
        self._language = language
        self._book = book
        self._projector = projector
        self._ids = [each.id for each in course.lessons]
        self.rewind()

    def task(self) -> dict[str, Any]:
        lesson = self.lesson
        return {
            "id": lesson.id,
            "title": lesson.title.pick(self._language),
            "text": lesson.task.pick(self._language),
            "hints": [hint.pick(self._language) for hint in lesson.hints],
            "shown": self._book.work(lesson.id).hints,
            "names": list(lesson.goal.names),
        }

    def show_hints(self, count: int) -> None:
        self._book.show_hints(self.lesson.id, count)

    # The program

    def code(self) -> str:
        code = self._book.work(self.lesson.id).code
        return self.starter() if code is None else code

    def starter(self) -> str:
        return self.lesson.starter.pick(self._language)

    def type(self, code: str) -> None:
        self._book.type(self.lesson.id, code)

    def put(self, code: str) -> None:
        self._book.put(self.lesson.id, code)

    def versions(self) -> list[tuple[float | None, str]]:
        """What there is to go back to. The one that passed comes first, and has no time."""
        work = self._book.work(self.lesson.id)
        passing = [] if work.passing is None else [(None, work.passing)]
        earlier = [(time, code) for time, code in work.earlier if code != work.passing]
        return [(time, code) for time, code in (*passing, *earlier) if code != self.code()]

    def course_file(self) -> str:
        return self._book.pack(self._ids).as_text()

    def open_file(self, name: str, data: bytes, with_passes: bool) -> tuple[bool, Text]:
        """Whether it could be opened, and what to say."""
        try:
            work = read_work(name, data)
        except UnreadableError as error:
            return False, say("file.refused", file=name, why=error.why)
        if not isinstance(work, CourseWork):
            if len(work) > MAX_CODE:
                return False, say("mistake.too-long", most=MAX_CODE)
            self.put(work)
            return True, say("file.opened", file=name)
        self._book.unpack(work, with_passes)
        here = not work.programs or work.programs.keys() & self._ids
        return True, say("file.opened-course" if here else "file.opened-other", file=name)

    # Running it

    def job(self, code: str) -> str:
        return job(self.lesson, code)

    def judge(self, code: str, outcome: str | None, own: bool) -> dict[str, Any]:
        """A teacher who is looking at a pupil's program earns nothing by it."""
        verdict = judge(self.lesson, code, outcome)
        self._projector.load(verdict.playback)
        if verdict.passed and own:
            self._book.mark_passed(self.lesson.id, code)
        seconds = sum(step.seconds for step in verdict.playback.steps)
        return verdict.summary() | {"seconds": round(seconds, 2)}

    def rewind(self) -> None:
        self._projector.load(still(self.lesson))

    # For a gradebook

    def score(self) -> float:
        return 100 * sum(self._book.work(id_).passed for id_ in self._ids) / len(self._ids)

    def resume_text(self, kept: str) -> str:
        return kept if is_newer(kept) else resume_text(self._book, self._ids, self.lesson.id)
