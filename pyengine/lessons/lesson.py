"""The lesson format. docs/lesson-files.md describes it for teachers."""

import json
import re
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from pyengine.errors import InputError, Message, quote
from pyengine.languages import LANGUAGES
from pyengine.lessons.goal import Goal, read_goal, read_kind
from pyengine.level.document import inside, refuse_misspellings
from pyengine.level.lesson_files import read_lesson_file

MAX_HINTS = 20
MAX_ID = 60  # characters
MAX_TEXT = 20_000  # characters
MAX_LESSONS = 100  # in a course, with its extras

FIELDS = ("id", "title", "task", "hints", "starter", "continues", "level", "goal")
FOLDER = "levels/lessons/"


class Translations(NamedTuple):
    """An author's text, in one language or in several."""

    texts: dict[str, str]  # by language; "" for a text that serves them all

    def pick(self, language: str) -> str:
        """In this language, or else in English, or else in whatever the author wrote first."""
        return self.texts.get(language) or self.texts.get("en") or next(iter(self.texts.values()))


class Checksums(NamedTuple):
    """They tell one version of a lesson from another."""

    title: str
    text: str
    starter: str
    rules: str  # its mazes and goal, without the paint. A pass counts while this is the same


class Lesson(NamedTuple):
    id: str  # pupils' work is saved under it, so it never changes
    title: Translations
    task: Translations
    hints: list[Translations]
    starter: Translations
    get_goal: Callable[[], Goal]  # reads it the first time, since making its mazes is slow
    checksums: Checksums
    address: str  # of its file on the site; empty if it was dropped, or came in a link
    continues: str = ""  # the id of a lesson whose program the pupil carries on with here
    is_prediction: bool = False

    @property
    def goal(self) -> Goal:
        return self.get_goal()


class Course(NamedTuple):
    id: str
    title: Translations
    lessons: list[Lesson]  # only these count for progress
    extras: Mapping[str, list[Lesson]] = {}  # optional practice, by the id of the lesson it follows

    @property
    def scored(self) -> list[Lesson]:
        """A prediction never counts, because each run shows its right answer."""
        return [lesson for lesson in self.lessons if not lesson.is_prediction]

    @property
    def unscored(self) -> list[Lesson]:
        scored = {lesson.id for lesson in self.scored}
        return [lesson for lesson in self.all_lessons if lesson.id not in scored]

    @property
    def all_lessons(self) -> list[Lesson]:
        """Each lesson, followed by its extras."""
        return [each for main in self.lessons for each in (main, *self.extras.get(main.id, ()))]


def parse_lesson(data: bytes, name: str, address: str = "") -> Lesson:
    """Read a lesson from its bytes. `name` is what error messages call it."""
    with inside(name):
        return read_lesson(read_lesson_file(data, FIELDS), address)


def read_lesson(
    fields: dict[str, Any], address: str = "", checksums: Checksums | None = None
) -> Lesson:
    """A lesson whose checksums are known has been checked before, so its goal can wait."""
    refuse_misspellings(fields, FIELDS)
    require(fields, "id", "title", "task")
    hints = fields.get("hints", [])
    if not isinstance(hints, list) or len(hints) > MAX_HINTS:
        raise InputError(
            '"hints" is {value}. Write a list of up to {most} texts.',
            value=quote(hints),
            most=MAX_HINTS,
        )
    id_ = read_id(fields["id"])
    title = read_translations(fields["title"], '"title"')
    task = read_translations(fields["task"], '"task"')
    hints = [
        read_translations(hint, Message("hint {count}", count=count))
        for count, hint in enumerate(hints, start=1)
    ]
    starter = read_translations(fields.get("starter", ""), '"starter"')
    get_goal = cache(lambda: read_goal(fields.get("goal", {}), fields.get("level")))
    if checksums is None:
        words = (text.pick("en") for text in (title, task, starter))
        checksums = Checksums(*map(checksum, [*words, get_goal().rules]))
    continues = read_id(fields["continues"]) if "continues" in fields else ""
    is_prediction = read_kind(fields.get("goal")) == "predict"
    return Lesson(
        id_, title, task, hints, starter, get_goal, checksums, address, continues, is_prediction
    )


def read_translations(value: object, name: str) -> Translations:
    if not (value and isinstance(value, dict)):
        return Translations({"": read_lines(value, name)})
    for language in value:
        if not re.fullmatch("[a-z]{2,3}", language):
            *codes, last = (f'"{code}"' for code in LANGUAGES)
            raise InputError(
                "{name}: {value} is not a language. Write {choices} or {last}.",
                name=name,
                value=quote(language),
                choices=", ".join(codes),
                last=last,
            )
    return Translations({language: read_lines(text, name) for language, text in value.items()})


def read_lines(value: object, name: str) -> str:
    """JSON cannot break a string over lines, so a long text may be a list of them."""
    lines: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(line, str) for line in lines):
        raise InputError(
            "{name} is {value}. Write text in quotes, or a list of lines.",
            name=name,
            value=quote(value),
        )
    text = re.sub(r"\r\n?", "\n", "\n".join(lines))
    if len(text) > MAX_TEXT:
        raise InputError(
            "{name} is longer than {most:,} characters. Shorten it.", name=name, most=MAX_TEXT
        )
    return text


def checksum(data: object) -> str:
    return f"{zlib.crc32(json.dumps(data, sort_keys=True).encode()):08x}"


def require(fields: dict[str, Any], *names: str) -> None:
    for name in names:
        if name not in fields:
            raise InputError('"{name}" is missing. Add it.', name=name)


def write_like(value: object, example: str) -> InputError:
    return InputError(
        "this is {value}. Write it like {example}.", value=quote(value), example=example
    )


def read_items(value: object, name: str, most: int) -> list[Any]:
    if not (isinstance(value, list) and 1 <= len(value) <= most):
        raise InputError(
            '"{name}" is {value}. Write a list of 1 to {most}.',
            name=name,
            value=quote(value),
            most=most,
        )
    return value


def read_id(value: object) -> str:
    """It goes into addresses, file names and SCORM manifests."""
    if not (
        isinstance(value, str) and re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_ID}}}", value.strip())
    ):
        raise InputError(
            "the id is {value}. Write up to {most} Latin letters, digits and hyphens, like "
            '"first-steps".',
            value=quote(value),
            most=MAX_ID,
        )
    return value.strip().lower()
