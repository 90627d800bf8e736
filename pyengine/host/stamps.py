"""Tells a command's own output from a person's work.

A command puts a stamp into each level, HTML file and zip that it writes:

    pyengine generate, checksum 5d41402abc4b2a76

The checksum is that of the whole file, with zeros in its own place. After any edit it no longer
matches. The stamp is inside the file, so it still works after a move to another computer.
"""

import re
from hashlib import sha256
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from pyengine.level.document import level_bytes

ZEROS = "0" * 16
STAMP = re.compile(rb"pyengine (?P<command>[\w ()]{1,40}), checksum (?P<checksum>[0-9a-f]{16})")
LEVEL_FIELD = "written-by"


def stamp_level(document: dict[str, Any], command: str) -> bytes:
    return _fill_in(level_bytes(document | {LEVEL_FIELD: _blank(command)}), command)


def stamp_html(page: bytes, command: str) -> bytes:
    comment = f"<!-- {_blank(command)} -->"
    return _fill_in(page.replace(b"<title>", f"{comment}<title>".encode(), 1), command)


def stamp_zip(data: bytes, command: str) -> bytes:
    with ZipFile(stream := BytesIO(data), "a") as archive:
        archive.comment = _blank(command).encode()
    return _fill_in(stream.getvalue(), command)


def without_level_stamp(data: bytes) -> bytes:
    return re.sub(f',\n  "{LEVEL_FIELD}": .*'.encode(), b"", data)


def written_by(data: bytes) -> str | None:
    """The command that wrote this file. None if no command did, or if it was edited since."""
    if not (stamp := STAMP.search(data)):
        return None
    command = stamp["command"].decode()
    blank = data.replace(stamp[0], _blank(command).encode())
    return command if has_checksum(blank, stamp["checksum"].decode()) else None


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def has_checksum(data: bytes, digits: str) -> bool:
    """Git on Windows changes line endings by itself, so that does not count as an edit."""
    return any(checksum(each).startswith(digits) for each in (data, data.replace(b"\r\n", b"\n")))


def _blank(command: str) -> str:
    return f"pyengine {command}, checksum {ZEROS}"


def _fill_in(data: bytes, command: str) -> bytes:
    blank = _blank(command)
    return data.replace(blank.encode(), blank.replace(ZEROS, checksum(data)[: len(ZEROS)]).encode())
