"""The ids of the lessons that are made of a level. Pupils' work is kept under them.

A new lesson's id is a checksum of its title and the level's shape. The level's file then lists it
under "lesson_ids", so the lesson keeps it through every later edit, and on any computer.
"""

import json
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import Any
from unicodedata import normalize
from zlib import crc32

from pyengine.editor.draft import TITLE, Draft
from pyengine.editor.files import self_contained
from pyengine.editor.piece import PAINT
from pyengine.errors import InputError
from pyengine.level.document import level_bytes

FIELD = "lesson_ids"
NEW = "new"  # in the place of an id: the author asks for a lesson that has none yet
SHORTEST_TYPO = 4  # letters; "Part A" and "Part B", or "for" and "def", are different lessons


def lessons_of(draft: Draft) -> list[dict[str, str]]:
    """Each has an "id" and a "title". The one that was made last comes first."""
    listed = draft.field(FIELD)
    return [
        lesson
        for lesson in (listed if isinstance(listed, list) else [])
        if isinstance(lesson, dict) and all(type(lesson.get(n)) is str for n in ("id", "title"))
    ]


def remember(draft: Draft, lesson: dict[str, str]) -> None:
    others = [other for other in lessons_of(draft) if other["id"] != lesson["id"]]
    draft.set_field(FIELD, [lesson, *others])


def likely_id(draft: Draft, title: str) -> str:
    """That of the lesson with this title, or with this title but for a typo. Otherwise NEW."""
    lessons = lessons_of(draft)
    same = [lesson for lesson in lessons if _plain(lesson["title"]) == _plain(title)]
    alike = same or [lesson for lesson in lessons if _is_typo(lesson["title"], title)]
    return alike[0]["id"] if alike else NEW


def new_id(draft: Draft, title: str, format_one: Sequence[int] | None) -> str:
    """`format_one` is for a draft that was stored in that format: see format_one_checksums."""
    taken = {lesson["id"] for lesson in lessons_of(draft)}
    if format_one and (old := format_one_id(format_one, title)) not in taken:
        return old
    pieces = [piece for number, piece in draft.pieces.items() if number != TITLE]
    shape = sorted([p.kind, *(round(1000 * n) for n in p.row[:PAINT])] for p in pieces)
    checksum = crc32(json.dumps([shape, _plain(title)]).encode())
    ids = (_id(title, (checksum + n) % 2**32) for n in count())
    return next(each for each in ids if each not in taken)


def upgrade(draft: Draft, title: str) -> list[int] | None:
    """For a draft of format 1. `title` is that in its lesson form, or empty if none was typed."""
    try:
        checksums = format_one_checksums(self_contained(draft))
    except InputError:
        return None  # it is too large to have been a lesson
    if title:
        remember(draft, {"id": format_one_id(checksums, title), "title": title})
    return checksums


def format_one_checksums(level: dict[str, Any]) -> list[int]:
    """Drafts of format 1 listed no ids. An id was the CRC-32 of the level's whole file, with the
    lesson's title as its title. These three numbers give that for any title, even after the level
    has been edited: the CRC of the bytes before the title, and the CRC and length of those after.
    """
    before, field, after = level_bytes(level | {"title": ""}).partition(b'\n  "title": ""')
    return [crc32(before + field[:-2]), crc32(after), len(after)]


def format_one_id(checksums: Sequence[int], title: str) -> str:
    before, after, length = checksums
    so_far = crc32(json.dumps(title, ensure_ascii=False).encode(errors="backslashreplace"), before)
    zeros = bytes(length)  # this joins two CRCs, like crc32_combine in zlib
    return _id(title, crc32(zeros, so_far) ^ crc32(zeros) ^ after)


def _id(title: str, checksum: int) -> str:
    words = re.findall("[a-z0-9]+", title.lower())
    return f"{'-'.join(words)[:40] or 'lesson'}-{checksum:08x}"


def _plain(title: str) -> str:
    return " ".join(normalize("NFC", title).casefold().split())


def _is_typo(old: str, new: str) -> bool:
    """They differ only in spaces and stops, or by a letter or so in one long word."""
    before, after = (re.findall(r"[^\s.,!?:;'\"]+", _plain(title)) for title in (old, new))
    if "".join(before) == "".join(after):
        return re.findall(r"\d+", old) == re.findall(r"\d+", new)
    changed = [(a, b) for a, b in zip(before, after, strict=False) if a != b]
    if len(before) != len(after) or len(changed) != 1:
        return False
    [(a, b)] = changed
    if max(len(a), len(b)) < SHORTEST_TYPO or not (a + b).isalpha():
        return False
    return sorted(a) == sorted(b) or SequenceMatcher(None, a, b).ratio() >= 0.8
