"""Reads and writes the JSON files that people edit by hand: levels, replays and lessons.

A *document* is the dict that such a file holds. Comments, trailing commas and any letter case in
field names are allowed. The checks that all these files share are here too.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from pyengine.errors import InputError, at_place, quote
from pyengine.level.file_kinds import is_picture, refuse_other_kinds

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 50  # brackets inside brackets
MAX_NUMBER = 1e9
MAX_SPELL_CHECKED = 1000  # fields of one object

# Each pattern matches strings too, so that nothing inside a string is taken for punctuation.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])")
_MAYBE_NOT_STRICT = re.compile(r"/[/*]|,\s*+[\]}]")
_NOT_NEWLINE = re.compile(r"[^\n]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_CHANGE = dict(zip(b"[]{}", (1, -1, 1, -1), strict=True))


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, stopping as soon as there are too many."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(
            "{path}: cannot be read ({cause}). Check the name.",
            path=str(path),
            cause=str(error.strerror),
        ) from None


def read_text(data: bytes) -> str:
    refuse_other_kinds(data)
    if is_picture(data):
        raise InputError("this is a picture. Open it as a maze, or run pyengine convert on it.")
    if len(data) > MAX_BYTES:
        raise InputError("the file is larger than 10 MB. Make it smaller, or split it.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is not UTF-8 text. Save it as UTF-8.") from None


def read_document(
    data: bytes, fields: tuple[str, ...], required: tuple[str, ...], literal: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The fields of a JSON object in format 1. Comments and trailing commas are allowed.

    Names are put in lower case, except inside the `literal` fields, which hold the author's data.
    """
    if literal:
        document = _as_fields(_parse_json(data, tuple), literal)
    else:
        document = _parse_json(data, _lower_case_fields)
    if not isinstance(document, dict):
        raise InputError('the file must hold one object, like {"format": 1, ...}.')
    if fields and document.keys().isdisjoint(fields) and document.get("format") != 1:
        raise InputError(
            'this is not a pyengine file of the kind that is needed here, which has "{field}". '
            "Choose another file.",
            field=(required or fields)[0],
        )
    if "format" not in document:
        raise InputError('"format" is missing. Add "format": 1.')
    check_format(document["format"])
    refuse_misspellings(document, fields)
    require_fields(document, required)
    return document


def require_fields(document: dict[str, Any], required: tuple[str, ...]) -> None:
    for name in required:
        if name not in document:
            raise InputError('"{name}" is missing. Add it.', name=name)


def check_format(format_: object) -> None:
    if type(format_) not in (int, float):
        raise InputError('"format" is {value}. Write 1, without quotes.', value=quote(format_))
    if format_ != 1:
        raise InputError(
            '"format" is {value}, but this pyengine reads format 1. '
            "Write 1, or use a newer pyengine.",
            value=quote(format_),
        )


def read_as_typed(data: bytes) -> Any:
    """The same JSON with its names spelled as they are in the file, for writing it out again."""
    return _parse_json(data, dict)


def _parse_json(data: bytes, fields: Callable[[list[tuple[str, Any]]], object]) -> object:
    """`json` reads only strict JSON, so comments and trailing commas are removed first."""
    text = read_text(data)
    if _MAYBE_NOT_STRICT.search(text):
        text = _TRAILING_COMMA.sub(_replace_with_spaces, _COMMENT.sub(_replace_with_spaces, text))
    check_depth(text)
    try:
        return json.loads(text, object_pairs_hook=fields, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise InputError(
            "line {line}, column {column}: this is not JSON ({cause}). "
            "Check the commas, brackets and double quotes there.",
            line=error.lineno,
            column=error.colno,
            cause=error.msg,
        ) from None


def _replace_with_spaces(match: re.Match[str]) -> str:
    """Blank out a comment or comma. Line and column numbers in error messages stay right."""
    return _NOT_NEWLINE.sub(" ", match[1]) if match[1] else match[0]


def _integer(digits: str) -> float:
    return int(digits) if len(digits) < 640 else float(digits)  # int() refuses very long numbers


def _as_fields(value: object, literal: tuple[str, ...], is_literal: bool = False) -> object:
    """Each JSON object in the value is a tuple of pairs, and becomes a dict."""
    if isinstance(value, list):
        return [_as_fields(item, literal, is_literal) for item in value]
    if not isinstance(value, tuple):
        return value
    pairs = [
        (name, _as_fields(item, literal, is_literal or name.strip().lower() in literal))
        for name, item in value
    ]
    return dict(pairs) if is_literal else _lower_case_fields(pairs)


def _lower_case_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for typed, value in pairs:
        name = typed.strip().lower()
        if name in fields:
            raise InputError(
                "the field {value} is given twice. Join the two into one.", value=quote(typed)
            )
        fields[name] = value
    return fields


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Put the place in front of any InputError raised within: 'maze.json: map row 3: ...'."""
    try:
        yield
    except InputError as error:
        raise InputError(at_place(place, error.message)) from None


def check_depth(text: str) -> None:
    brackets = re.sub(_STRING, "", text).encode(errors="ignore").translate(None, _NOT_BRACKETS)
    if max(accumulate(map(_DEPTH_CHANGE.__getitem__, brackets), initial=0)) > MAX_DEPTH:
        raise InputError("brackets are nested more than {most} deep. Close them.", most=MAX_DEPTH)


def refuse_misspellings(found: dict[str, Any], fields: tuple[str, ...]) -> None:
    """Raise an error for "coin" in place of "coins". Other unknown fields are the author's own."""
    absent = [field for field in fields if field not in found]
    for name in islice(found, MAX_SPELL_CHECKED):
        if name not in fields and (meant := get_close_matches(name[:60], absent, 1, 0.75)):
            raise InputError(
                "there is no field {value}. Did you mean '{meant}'?",
                value=quote(name),
                meant=meant[0],
            )


def number(value: object, name: str) -> float:
    """A checked number. `name` is what error messages call it."""
    if type(value) is not int and type(value) is not float:  # True would pass for an int
        raise InputError(
            "{name} is {value}. Write a number, without quotes.", name=name, value=quote(value)
        )
    if not abs(value) <= MAX_NUMBER:
        raise InputError(
            "{name} is {value}. Keep numbers within ±{most:,}.",
            name=name,
            value=quote(value),
            most=MAX_NUMBER,
        )
    return float(value)


def level_bytes(document: dict[str, Any]) -> bytes:
    """A level's document as a file, with one row on each line."""
    fields = ",\n".join(
        f"  {_json(name)}: {_field_text(value)}" for name, value in document.items()
    )
    # UTF-8 cannot hold a lone surrogate. Python escapes one in the same way as JSON does.
    return f"{{\n{fields}\n}}\n".encode(errors="backslashreplace")


def _field_text(value: object) -> str:
    if not (value and isinstance(value, list) and isinstance(value[0], list)):
        return _json(value)
    rows = ",\n".join(f"    {_json(row)}" for row in value)
    return f"[\n{rows}\n  ]"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
