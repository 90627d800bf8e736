"""Tells a level, a script and a text maze apart, and hands each to its reader."""

import re
from pathlib import PurePath
from typing import Any, NamedTuple

from pyengine.errors import InputError
from pyengine.level.building import level_from_plan
from pyengine.level.document import MAX_BYTES, inside, read_document
from pyengine.level.importers.script import levels_from_script
from pyengine.level.importers.text import plan_from_text
from pyengine.level.level import Level
from pyengine.level.palette import FindPicture
from pyengine.level.writing import level_bytes

SCRIPT_ENDINGS = (".js", ".mjs", ".html", ".htm")

_CODE_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[^`\n]*+`*+$", re.MULTILINE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*+[mK]")
_SPACE_AND_COMMENTS = re.compile(r"(?:\s|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_ROWS = re.compile(r"\[\s*+\[|\[(?:[^\[\],]*+,){7}")


class Conversion(NamedTuple):
    levels: list[dict[str, Any]]  # documents that Level.parse accepts; at least one
    notes: list[str]  # what was guessed or left out, a line each


def convert(
    data: bytes, name: str, find_picture: FindPicture = lambda _: None, height_first: bool = False
) -> Conversion:
    """The levels in a file. `name` gives them their title, and is what error messages call it."""
    title, ending = PurePath(name).stem, PurePath(name).suffix.lower()
    notes: list[str] = []
    with inside(name):
        text = _read_text(data)
        first = _SPACE_AND_COMMENTS.sub("", text, count=1)[:1]
        if first == "{" or (ending == ".json" and first != "["):
            levels = [read_document(text.encode(), fields=(), required=())]
        elif ending in SCRIPT_ENDINGS or _ROWS.search(text):
            levels = levels_from_script(text, title, find_picture, height_first, notes)
        else:
            levels = [level_from_plan(plan_from_text(text, notes), title)]
    for level in levels:
        for path in Level.parse(level_bytes(level), name, find_picture).missing_pictures:
            notes.append(f"the picture '{path}' is missing. Put it beside the level.")
    return Conversion(levels, [f"{name}: {note}" for note in dict.fromkeys(notes)])


def _read_text(data: bytes) -> str:
    """With one kind of line ending, and without what copying from a chat or a terminal adds."""
    if len(data) > MAX_BYTES:
        raise InputError("the file is larger than 10 MB. Make it smaller, or split it.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text. Save it as UTF-8.") from None
    if not text.strip():
        raise InputError("the file is empty. Put a maze or a level in it.")
    return _CODE_FENCE.sub("", _TERMINAL_COLOUR.sub("", re.sub(r"\r\n?", "\n", text)))
