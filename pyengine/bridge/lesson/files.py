"""A pupil's own files: what the course file holds, and whose work and which lesson a file opens."""

from collections.abc import Sequence
from typing import Any

from pyengine.lessons.classroom.files import (
    CourseWork,
    SavedProgram,
    UnreadableError,
    read_file_name,
    read_work,
)
from pyengine.lessons.classroom.identity import UNIQUE_ID, is_like
from pyengine.lessons.classroom.pupils import Pupils
from pyengine.lessons.classroom.workbook import Workbook
from pyengine.lessons.judging import MAX_CODE
from pyengine.lessons.lesson import Lesson
from pyengine.words import say


class WorkFiles:
    def __init__(
        self, workbook: Workbook, pupils: Pupils, lessons: Sequence[Lesson], open_lesson: Lesson
    ) -> None:
        """`lessons` are all that the page lists."""
        self._workbook = workbook
        self._pupils = pupils
        self._lessons = {lesson.id: lesson for lesson in lessons}
        self._open_lesson = open_lesson

    def program_count(self) -> int:
        return len(self._programs())

    def course_file(self, pupil: str) -> str:
        return CourseWork(pupil, self._programs()).as_text()

    def inspect(self, name: str, data: bytes) -> dict[str, Any]:
        """Why it cannot be opened, or else the name in it and whose it is, if we can tell."""
        try:
            work, is_course = self._read(name, data)
        except UnreadableError as error:
            return {"problem": say("file.refused", file=name, why=error.why)}
        owner = self._pupils.owner(work.pupil) if is_course or work.pupil else self._pupils.current
        return {"pupil": work.pupil, "owner": owner}

    def open(self, name: str, data: bytes, only_if_newer: bool) -> dict[str, Any]:
        """Add it to the current pupil's work. Gives the lesson to show, and what to say."""
        work, is_course = self._read(name, data)
        if is_course and work.pupil and not self._pupils.name:
            self._pupils.rename(work.pupil)
        fitting = self._fitting(work)
        for id_, program in fitting.items():
            self._workbook.unpack(self._lessons[id_], program, only_if_newer)
        shown = self._open_lesson.id if self._open_lesson.id in fitting else next(iter(fitting))
        kind = "some" if len(fitting) < len(work.programs) else "course" if is_course else "program"
        return {"lesson": shown, "message": say(f"file.opened.{kind}", file=name)}

    def _programs(self) -> dict[str, SavedProgram]:
        programs = {id_: self._workbook.pack(lesson) for id_, lesson in self._lessons.items()}
        return {id_: program for id_, program in programs.items() if program}

    def _read(self, name: str, data: bytes) -> tuple[CourseWork, bool]:
        """One program is read as a course of one. The bool says whether it was a course file."""
        work = read_work(name, data)
        if isinstance(work, CourseWork):
            if not self._fitting(work):
                raise UnreadableError("other-course" if work.programs else "no-programs")
            return work, True
        if len(work) > MAX_CODE:
            raise UnreadableError("too-long", most=MAX_CODE)
        pupil, id_ = read_file_name(name, self._lessons)
        return CourseWork(pupil, {id_ or self._open_lesson.id: SavedProgram(work)}), False

    def _fitting(self, work: CourseWork) -> dict[str, SavedProgram]:
        """The programs that are for our lessons, and not for others with the same ids."""
        return {
            id_: program
            for id_, program in work.programs.items()
            if id_ in self._lessons
            and (
                not program.rules
                or UNIQUE_ID.fullmatch(id_)
                or is_like(self._lessons[id_].checksums, program.title, program.rules)
            )
        }
