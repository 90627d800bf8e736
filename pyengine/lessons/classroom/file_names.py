"""What the name of a pupil's file says. The page saves `First-Last-ID.py` and `….work.json`."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

# File extensions, and the " (1)" or "-1" that a browser or Canvas may put between them.
EXTENSIONS = re.compile(r"\.(?:work|json|pyw?|txt|zip)(?![^\W_]).*", re.IGNORECASE | re.DOTALL)
SEPARATORS = re.compile(r"[\s._-]+|(?=\()")
# What is added to a name that is taken: "(1)" by browsers, "1" by Canvas, "Copy" by file managers.
COPY_MARK = re.compile(r"\(\d+\)|\d+|copy|kopi|копия|نسخة", re.IGNORECASE)
# An export holds only its own lessons, but a class may hand in files for these too.
BUILT_IN_IDS = {
    *("first-steps", "round-the-corner", "count-the-steps", "staircase", "how-far"),
    *("coin-or-not", "own-commands", "winding-path", "any-maze", "search"),
    *("engine-walk", "engine-jump", "engine-own-space", "engine-collision"),
    *("engine-ground", "engine-sunlight"),
}
# The editor's ids end in a checksum. Eight digits alone are more often a date or a pupil's number.
CHECKSUM = re.compile(r"-(?!\d{8})[0-9a-f]{8}(?![^\W_])")
NUMBER = re.compile(r"\d+")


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


def seems_to_name_a_lesson(name: str, ids: Collection[str]) -> bool:
    """It has an id like the editor's, or one of `ids` with other numbers: week-3 for week-2."""
    numbered = {NUMBER.sub("0", id_) for id_ in ids if NUMBER.search(id_)}
    return bool(CHECKSUM.search(name) or read_file_name(NUMBER.sub("0", name), numbered).id)


def _words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


def _ends_with(words: list[str], ending: list[str]) -> bool:
    return [word.lower() for word in words[-len(ending) :]] == ending
