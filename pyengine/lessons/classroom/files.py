"""The files that a pupil takes home or hands in: one program, or a course's worth of them."""

import json
import re
from collections.abc import Mapping
from importlib.util import decode_source
from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.lessons.lesson import MAX_LESSONS
from pyengine.level.document import read_document
from pyengine.words import Text, say

MAX_FILE_BYTES = 2_000_000
PROGRAM_ENDINGS = (".py", ".pyw", ".py.txt")  # Notepad adds .txt
LATEST_TIME = 10**11  # seconds since 1970


class UnreadableError(Exception):
    def __init__(self, kind: str, **values: Text | float) -> None:
        self.why = say(f"file.{kind}", **values)


class Program(NamedTuple):
    code: str
    passed: bool = False  # so the file says; a grade never rests on it
    passing: str | None = None  # the version that passed, if the code has been changed since
    # Release 0.1.0 wrote none of these:
    title: str = ""  # two of the lesson's checksums
    rules: str = ""
    time: float = 0  # of the last change


class CourseWork(NamedTuple):
    pupil: str
    programs: Mapping[str, Program]  # by lesson id

    def as_text(self) -> str:
        programs = [{"lesson": id_} | each._asdict() for id_, each in self.programs.items()]
        document = {"format": 1, "pupil": self.pupil, "programs": programs}
        return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def read_work(name: str, data: bytes) -> str | CourseWork:
    """A program's code, or the programs of a course."""
    if not name.lower().endswith((*PROGRAM_ENDINGS, ".json")):
        raise UnreadableError("not-python")
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError("too-large", megabytes=MAX_FILE_BYTES // 10**6)
    return _course_work(data) if name.lower().endswith(".json") else _code(data)


def lesson_file_rank(data: bytes) -> int:
    """2 for a teacher's course, 1 for a lesson, 0 for anything else, such as a pupil's work.

    It goes by the names of fields, so that a faulty file is recognised too, and can be explained.
    """
    fields = set(re.findall(rb'"(lessons|task|hints|starter)"\s*:', data.lower()))
    return 2 if b"lessons" in fields else 1 if fields else 0


def _code(data: bytes) -> str:
    try:
        code = decode_source(data)  # just as Python itself reads a file
    except (SyntaxError, ValueError, LookupError):
        raise UnreadableError("not-text") from None
    if "\0" in code:
        raise UnreadableError("not-text")
    return code


def _course_work(data: bytes) -> CourseWork:
    try:
        document = read_document(data, ("format", "pupil", "programs"), required=("programs",))
    except InputError as error:
        raise UnreadableError("not-course", cause=str(error)) from None
    match document:
        case {"pupil": str(pupil), "programs": list(entries)} if len(entries) <= MAX_LESSONS:
            return CourseWork(pupil, dict(map(_program, entries)))
    raise UnreadableError("damaged")


def _program(entry: Any) -> tuple[str, Program]:
    match entry:
        case {"lesson": str(id_), "code": str(code), "passed": bool(passed)}:
            texts: dict[str, Any] = {
                name: entry[name]
                for name in ("passing", "title", "rules")
                if isinstance(entry.get(name), str)
            }
            time = entry.get("time")
            if not (isinstance(time, int | float) and 0 < time < LATEST_TIME):
                time = 0
            program = Program(code, passed, time=time, **texts)
            return id_.strip().lower(), program
    raise UnreadableError("damaged")
