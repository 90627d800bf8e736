"""The lesson format. docs/lesson-files.md describes it for teachers."""

import json
import re
import zlib
from typing import Any, NamedTuple

from pyengine.errors import InputError, quote
from pyengine.lessons.goal import Goal, read_goal
from pyengine.lessons.wording import Wording, read_wording
from pyengine.level.document import inside, read_document, refuse_misspellings

MAX_HINTS = 20
MAX_ID = 60  # characters

FIELDS = ("id", "title", "task", "hints", "starter", "level", "goal")


class Checksums(NamedTuple):
    """They tell one version of a lesson from another."""

    title: str
    text: str
    starter: str
    rules: (
        str  # its mazes and its goal, without the paint. A pass counts only while this is the same
    )


class Lesson(NamedTuple):
    id: str  # pupils' work is saved under it, so it never changes
    title: Wording
    task: Wording
    hints: list[Wording]
    starter: Wording
    goal: Goal
    checksums: Checksums
    address: str  # of its file on the site; empty if it was dropped, or came in a link


class Course(NamedTuple):
    id: str
    title: Wording
    lessons: list[Lesson]


def parse_lesson(data: bytes, name: str, address: str = "") -> Lesson:
    """Read a lesson from its bytes. `name` is what error messages call it."""
    with inside(name):
        return read_lesson(read_document(data, FIELDS, required=()), address)


def read_lesson(fields: dict[str, Any], address: str = "") -> Lesson:
    refuse_misspellings(fields, FIELDS)
    require(fields, "id", "title", "task")
    hints = fields.get("hints", [])
    if not isinstance(hints, list) or len(hints) > MAX_HINTS:
        raise InputError(f'"hints" is {quote(hints)}. Write a list of up to {MAX_HINTS} texts.')
    id_ = read_id(fields["id"])
    title = read_wording(fields["title"], '"title"')
    task = read_wording(fields["task"], '"task"')
    hints = [read_wording(hint, f"hint {count}") for count, hint in enumerate(hints, start=1)]
    starter = read_wording(fields.get("starter", ""), '"starter"')
    goal = read_goal(fields.get("goal", {}), fields.get("level"))
    words = (wording.pick("en") for wording in (title, task, starter))
    checksums = Checksums(*map(checksum, [*words, goal.rules]))
    return Lesson(id_, title, task, hints, starter, goal, checksums, address)


def checksum(data: object) -> str:
    return f"{zlib.crc32(json.dumps(data, sort_keys=True).encode()):08x}"


def require(fields: dict[str, Any], *names: str) -> None:
    for name in names:
        if name not in fields:
            raise InputError(f'"{name}" is missing. Add it.')


def read_id(value: object) -> str:
    """It goes into addresses, file names and SCORM manifests."""
    if not (
        isinstance(value, str) and re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_ID}}}", value.strip())
    ):
        raise InputError(
            f"the id is {quote(value)}. Write up to {MAX_ID} Latin letters, digits and hyphens, "
            'like "first-steps".'
        )
    return value.strip().lower()
