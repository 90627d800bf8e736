"""The files that a pupil takes home or hands in, and what their names say.

The page saves one program as `First-Last-ID.py`, and a course's programs as `….work.json`.
"""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from importlib.util import decode_source
from typing import Any, NamedTuple

from pyengine.errors import InputError, for_page
from pyengine.lessons.lesson import MAX_LESSONS
from pyengine.level.document import read_document
from pyengine.publish.project import SCRIPT_ENDINGS
from pyengine.words import Text, say

MAX_FILE_BYTES = 2_000_000
LATEST_TIME = 10**11  # seconds since 1970

# File extensions, and the " (1)" or "-1" that a browser or Canvas may put between them.
EXTENSIONS = re.compile(r"\.(?:work|json|pyw?|txt|zip)(?![^\W_]).*", re.IGNORECASE | re.DOTALL)
SEPARATORS = re.compile(r"[\s._-]+|(?=\()")
# What is added to a name that is taken: "(1)" by browsers, "1" by Canvas, "Copy" by file managers.
COPY_MARK = re.compile(r"\(\d+\)|\d+|copy|kopi|копия|نسخة", re.IGNORECASE)
_PAWN_IDS = (
    *("first-steps", "round-the-corner", "count-the-steps", "staircase", "how-far"),
    *("coin-or-not", "own-commands", "winding-path", "any-maze", "search"),
)
# An export holds only its own lessons, but a class may hand in files for these too.
BUILT_IN_IDS = {
    *(id_ + extra for id_ in _PAWN_IDS for extra in ("", "-predict", "-mend", "-harder")),
    *("block-towers", "striped-flags", "tape-measure", "follow-the-signs", "red-carpet"),
    *("stairs-to-order", "castle-plan", "bar-chart", "rainbow-road", "sign-survey"),
    *("pixel-picture", "count-the-votes", "two-builders"),
    *("game-scene", "game-step", "game-button", "game-touch", "game-enemies", "game-score"),
    *("game-end", "game-own"),
    *("engine-walk", "engine-jump", "engine-own-space", "engine-collision"),
    *("engine-ground", "engine-sunlight"),
}
# The editor's ids end in a checksum. Eight digits alone are more often a date or a pupil's number.
CHECKSUM = re.compile(r"-(?!\d{8})[0-9a-f]{8}(?![^\W_])")
NUMBER = re.compile(r"\d+")


class UnreadableError(Exception):
    def __init__(self, kind: str, **values: Text | float) -> None:
        self.why = say(f"file.{kind}", **values)


class SavedProgram(NamedTuple):
    code: str
    passed: bool = False  # so the file says; a grade never rests on it
    passing: str | None = None  # the version that passed, if the code has been changed since
    # A file may lack these:
    title: str = ""  # two of the lesson's checksums
    rules: str = ""
    time: float = 0  # of the last change


class CourseWork(NamedTuple):
    pupil: str
    programs: Mapping[str, SavedProgram]  # by lesson id

    def as_text(self) -> str:
        programs = [{"lesson": id_} | each._asdict() for id_, each in self.programs.items()]
        document = {"format": 1, "pupil": self.pupil, "programs": programs}
        return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def read_work(name: str, data: bytes) -> str | CourseWork:
    """A program's code, or the programs of a course."""
    if not name.lower().endswith((*SCRIPT_ENDINGS, ".json")):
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


class FileName(NamedTuple):
    pupil: str  # the words before the id; empty if there is no id
    id: str | None  # of the lesson or course that the name ends with


def read_file_name(name: str, ids: Collection[str]) -> FileName:
    """`name` has no folders. Ids have hyphens too, so the longest one that fits is taken."""
    stem = EXTENSIONS.sub("", unicodedata.normalize("NFC", name))
    words = _words(stem)
    while words:
        if fitting := [id_ for id_ in ids if _ends_with(words, _words(id_))]:
            # `a-b` and `a_b` both fit either spelling.
            id_ = max(fitting, key=lambda each: (len(each), each in stem.lower()))
            return FileName(" ".join(words[: -len(_words(id_))]), id_)
        if not COPY_MARK.fullmatch(words.pop()):
            break
    return FileName("", None)


def id_inside(name: str, ids: Collection[str]) -> str | None:
    """The longest id that is anywhere in a file's name, as in staircase-final.py."""
    spaced = f" {' '.join(_words(name.lower()))} "
    fitting = [id_ for id_ in ids if f" {' '.join(_words(id_))} " in spaced]
    return max(sorted(fitting), key=len, default=None)


def seems_to_name_a_lesson(name: str, ids: Collection[str]) -> bool:
    """It has an id like the editor's, or one of `ids` with other numbers: week-3 for week-2."""
    numbered = {NUMBER.sub("0", id_) for id_ in ids if NUMBER.search(id_)}
    return bool(CHECKSUM.search(name) or read_file_name(NUMBER.sub("0", name), numbered).id)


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
        raise UnreadableError("not-course", cause=for_page(error.message)) from None
    match document:
        case {"pupil": str(pupil), "programs": list(entries)} if len(entries) <= MAX_LESSONS:
            return CourseWork(pupil, dict(map(_program, entries)))
    raise UnreadableError("damaged")


def _program(entry: Any) -> tuple[str, SavedProgram]:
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
            program = SavedProgram(code, passed, time=time, **texts)
            return id_.strip().lower(), program
    raise UnreadableError("damaged")


def _words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


def _ends_with(words: list[str], ending: list[str]) -> bool:
    return [word.lower() for word in words[-len(ending) :]] == ending
