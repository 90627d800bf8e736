"""Writes a level's document as people would type it: one row a line."""

import json
from typing import Any


def level_bytes(document: dict[str, Any]) -> bytes:
    fields = ",\n".join(f"  {_json(name)}: {_field(value)}" for name, value in document.items())
    # Half of a character pair has no UTF-8, and Python's escape for it is also JSON's.
    return f"{{\n{fields}\n}}\n".encode(errors="backslashreplace")


def _field(value: object) -> str:
    if not (value and isinstance(value, list) and isinstance(value[0], list)):
        return _json(value)
    rows = ",\n".join(f"    {_json(row)}" for row in value)
    return f"[\n{rows}\n  ]"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
