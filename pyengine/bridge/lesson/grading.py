"""Grades the files that a class has handed in. The page runs each program in the sandbox."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from pyengine.lessons.classroom.files import (
    BUILT_IN_IDS,
    CourseWork,
    id_inside,
    read_file_name,
    seems_to_name_a_lesson,
)
from pyengine.lessons.classroom.hand_ins import MAX_ZIP_BYTES, HandIn, read_hand_ins
from pyengine.lessons.classroom.overview import ClassOverview, GradedFile
from pyengine.lessons.classroom.pupil_names import find_owners, split_lms_name
from pyengine.lessons.classroom.spreadsheet import as_csv
from pyengine.lessons.judging import job, judge
from pyengine.lessons.lesson import Course, Lesson
from pyengine.words import say


class ClassGrading:
    def __init__(self, courses: Sequence[Course], lesson: Lesson, language: str) -> None:
        """The open course comes first. Where two lessons have one id, it is the one that counts."""
        self._courses = courses
        self._lessons: dict[str, Lesson] = {}
        self._is_extra: dict[str, bool] = {}
        for course in reversed(courses):
            scored = course.scored
            for each in course.all_lessons:
                self._lessons[each.id], self._is_extra[each.id] = each, each not in scored
        self._ids = {*self._lessons, *(course.id for course in courses)}
        self._lesson = lesson
        self._language = language
        self._hand_ins: list[HandIn] = []

    def most_bytes(self) -> int:
        return MAX_ZIP_BYTES

    def add(self, name: str, data: bytes | None) -> None:
        """With no data, the browser could not read the file."""
        if data is None:
            self._hand_ins.append(HandIn(name, problem=say("file.unreadable")))
        else:
            self._hand_ins += read_hand_ins(name, data, self._language)

    def has_more_lessons(self) -> bool:
        lessons = (lesson for each in self._hand_ins for lesson in self._course_lessons(each))
        return any(lesson.id != self._lesson.id for lesson in lessons)

    def rows(self, whole_course: bool) -> list[dict[str, Any]]:
        """One for each program to grade, and for each one that is missing."""
        rows = []
        seen: Counter[str] = Counter()
        owners = find_owners(self._hand_ins, self._ids | BUILT_IN_IDS)
        names = [self._named_lesson(hand_in) for hand_in in self._hand_ins]
        graded = {self._lesson.id, *(lesson.id for lesson in names if lesson)}
        for hand_in, owner, named in zip(self._hand_ins, owners, names, strict=True):
            seen[hand_in.file] += 1
            count = seen[hand_in.file]
            lessons = self._course_lessons(hand_in)
            if not whole_course:  # a lesson that is in the table must be there for every pupil
                lessons = [
                    x for x in lessons if x.id in graded and hand_in.program_for(x.id) is not None
                ]
            for lesson in lessons or [named or self._lesson]:
                code = hand_in.program_for(lesson.id)
                row: dict[str, Any] = {
                    "file": f"{hand_in.file} ({count})" if count > 1 else hand_in.file,
                    "pupil": owner.name,
                    "lesson": lesson.id,
                    "title": lesson.title.pick(self._language),
                    "code": code,
                }
                if self._is_extra[lesson.id]:
                    row["extra"] = True
                if not named:
                    row["unknownLesson"] = True
                if owner.other_name:
                    row["warning"] = say("class.other-name", name=owner.other_name)
                if code is None:
                    row |= {"passed": None, "message": hand_in.problem or say("file.no-program")}
                    row["isMissing"] = not hand_in.problem
                rows.append(row)
        return rows

    def job(self, lesson: str, code: str) -> str:
        return job(self._lessons[lesson], code)

    def judge(self, lesson: str, code: str, outcome: str | None) -> dict[str, Any]:
        return judge(self._lessons[lesson], code, outcome).summary()

    def overview(self, files: list[list[str]]) -> dict[str, Any]:
        overview = ClassOverview([GradedFile(*each) for each in files])
        return {
            "tables": overview.tables(self._courses, self._language),
            "mistakes": overview.mistakes(),
        }

    def csv(self, rows: list[list[str | float]]) -> str:
        return as_csv(rows, self._language)

    def _named_lesson(self, hand_in: HandIn) -> Lesson | None:
        """The lesson that a program is named for, or else the open one. None if it is not here."""
        if isinstance(hand_in.work, CourseWork):
            return self._lesson
        name = hand_in.file.rpartition("/")[2]
        id_ = read_file_name(name, self._ids | BUILT_IN_IDS).id
        if id_ is None:
            return None if seems_to_name_a_lesson(name, self._ids) else self._lesson_inside(name)
        if self._is_open_title(id_):
            return self._lesson
        return self._lessons.get(id_, None if id_ in BUILT_IN_IDS else self._lesson)

    def _lesson_inside(self, name: str) -> Lesson | None:
        """For a name such as staircase-final.py. Another course's id may be there by chance."""
        id_ = id_inside(split_lms_name(name)[-1], self._lessons.keys() | BUILT_IN_IDS)
        if id_ is None or self._is_open_title(id_):
            return self._lesson
        return next((each for each in self._courses[0].all_lessons if each.id == id_), None)

    def _is_open_title(self, id_: str) -> bool:
        """For a teacher's own "Staircase", staircase.py does not mean another course's lesson."""
        in_course = any(lesson.id == id_ for lesson in self._courses[0].all_lessons)
        return not in_course and read_file_name(self._lesson.title.pick("en"), [id_]).id == id_

    def _course_lessons(self, hand_in: HandIn) -> list[Lesson]:
        """All the lessons of each course that a course file has begun, and the extras in it."""
        if not isinstance(hand_in.work, CourseWork):
            return []
        left = set(hand_in.work.programs)
        ids: list[str] = []
        for course in self._courses:
            scored = course.scored
            here = [each.id for each in course.all_lessons if each in scored or each.id in left]
            if left.intersection(here):
                left.difference_update(here)
                ids += here
        return [self._lessons[id_] for id_ in dict.fromkeys(ids)]
