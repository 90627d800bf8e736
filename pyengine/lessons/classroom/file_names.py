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


def _words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


def _ends_with(words: list[str], ending: list[str]) -> bool:
    return [word.lower() for word in words[-len(ending) :]] == ending
