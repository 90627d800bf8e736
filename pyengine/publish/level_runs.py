"""Takes the author's `run` out of levels, where it would give the answer away or would not fit."""

import json
from collections.abc import Mapping
from contextlib import suppress

from pyengine.errors import InputError
from pyengine.level.document import read_as_typed


def is_run(value: object) -> bool:
    """A level may have a field "run" of its own, which is not a replay."""
    return isinstance(value, dict) and "script" in {name.strip().lower() for name in value}


def without_runs(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Any other file, and a level with no run, stays as it is."""
    return {address: _without_run(data) for address, data in files.items()}


def _without_run(data: bytes) -> bytes:
    if b'"run"' in data.lower():
        with suppress(InputError):
            level = read_as_typed(data)
            names = {typed.strip().lower(): typed for typed in level} if type(level) is dict else {}
            if {"map", "run"} <= names.keys() and is_run(level.pop(names["run"])):
                text = json.dumps(level, ensure_ascii=False, separators=(",", ":"))
                return text.encode(errors="backslashreplace")
    return data
