"""A class's hand-ins on their way to being graded. The page runs each program in the sandbox."""

from collections import Counter
from typing import Any

from pyengine.lessons.classroom.files import CourseWork
from pyengine.lessons.classroom.handins import MAX_ZIP_BYTES, HandIn, read_hand_ins
from pyengine.lessons.classroom.spreadsheet import as_csv
from pyengine.lessons.judging import job, judge
from pyengine.lessons.lesson import Course, Lesson
from pyengine.words import say


class Marking:
    def __init__(self, courses: list[Course], lesson: Lesson, language: str) -> None:
        self._lessons = {each.id: each for each in courses[0].lessons}
        self._lesson = lesson
        self._language = language
        self._hand_ins: list[HandIn] = []
        self._names: Counter[str] = Counter()

    def most_bytes(self) -> int:
        return MAX_ZIP_BYTES

    def add(self, name: str, data: bytes | None) -> None:
        """With no data, the browser could not read the file."""
        found = [HandIn(name, problem=say("file.unreadable"))]
        for hand_in in found if data is None else read_hand_ins(name, data, self._language):
            self._names[hand_in.file] += 1
            if (count := self._names[hand_in.file]) > 1:
                hand_in = hand_in._replace(file=f"{hand_in.file} ({count})")
            self._hand_ins.append(hand_in)

    def has_more_lessons(self) -> bool:
        return len(self.rows(whole_course=True)) > len(self._hand_ins)

    def rows(self, whole_course: bool) -> list[dict[str, Any]]:
        """One for each program to grade, or to explain the lack of."""
        rows = []
        for hand_in in self._hand_ins:
            course = hand_in.work if isinstance(hand_in.work, CourseWork) else None
            for lesson in self._lessons.values() if course and whole_course else [self._lesson]:
                code = hand_in.program_for(lesson.id)
                row: dict[str, Any] = {
                    "file": hand_in.file,
                    "pupil": course.pupil if course else "",
                    "lesson": lesson.id,
                    "title": lesson.title.pick(self._language),
                    "code": code,
                }
                if code is None:
                    row |= {"passed": None, "message": hand_in.problem or say("file.no-program")}
                rows.append(row)
        return rows

    def job(self, lesson: str, code: str) -> str:
        return job(self._lessons[lesson], code)

    def judge(self, lesson: str, code: str, outcome: str | None) -> dict[str, Any]:
        return judge(self._lessons[lesson], code, outcome).summary()

    def csv(self, rows: list[list[str]]) -> str:
        return as_csv(rows, self._language)
