"""Copied pieces as text, so that they can be pasted into any level.

    {"format": 1, "storey": 0, "map": [row, ...], "coins": [...], "pictures": {path: base64}}

The lists are those of a level, so the text of a whole level can be pasted too.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote
from zlib import crc32

from pyengine.editor.draft import Change, Draft, RefusedError
from pyengine.editor.pictures import adding_files, picture_path
from pyengine.editor.piece import PAINT, Piece
from pyengine.level.document import MAX_BYTES, number, read_as_typed, read_document
from pyengine.level.level import ROW_FIELDS, read_row
from pyengine.level.palette import Palette


class Copied(NamedTuple):
    pieces: list[Piece]
    storey: int | None  # that they were copied from
    pictures: Change  # adds the files that they need to the level


def as_text(pieces: Sequence[Piece], storey: int, draft: Draft) -> str:
    rows = {kind: [piece.row for piece in pieces if piece.kind == kind] for kind in ROW_FIELDS}
    paths = set(map(picture_path, {piece.row[PAINT] for piece in pieces}))
    pictures = {
        path: b64encode(data).decode() for path, data in draft.files.items() if path in paths
    }
    parts = {name: part for name, part in (rows | {"pictures": pictures}).items() if part}
    text = json.dumps({"format": 1, "storey": storey} | parts, separators=(",", ":"))
    if len(text) > MAX_BYTES:
        raise RefusedError("copy")
    return text


def from_text(text: str, draft: Draft) -> Copied:
    """Ready to add to this draft. Any other text raises RefusedError."""
    try:
        pieces, storey, pictures = _read(text.encode())
    except (AttributeError, TypeError, ValueError):  # an InputError is a ValueError
        raise RefusedError("paste") from None

    new_files: dict[str, bytes] = {}
    repainted: dict[str, str] = {}
    for paint in {piece.row[PAINT] for piece in pieces}:
        path = picture_path(paint)
        if path is None or (data := pictures.get(path)) is None:
            continue
        if draft.files.get(path, data) != data:  # this level has another picture of that name
            file = PurePosixPath(path)
            path = str(file.with_stem(f"{file.stem}-{crc32(data):08x}"))
            repainted[paint] = quote(path)
        if path not in draft.files:
            new_files[path] = data
    pieces = [p.with_value(PAINT, repainted.get(p.row[PAINT], p.row[PAINT])) for p in pieces]
    return Copied(pieces, storey, adding_files(new_files))


def _read(data: bytes) -> tuple[list[Piece], int | None, dict[str, bytes]]:
    """The rows are checked as the game reads them, but are kept as they were typed."""
    fields = read_document(data, (), ())
    typed = {name.strip().lower(): value for name, value in read_as_typed(data).items()}
    pictures = {path: b64decode(text) for path, text in typed.get("pictures", {}).items()}
    palette = Palette(pictures.get)
    for kind in ROW_FIELDS:
        for row in fields.get(kind, ()):
            read_row(row, palette)
    pieces = [Piece(kind, tuple(row)) for kind in ROW_FIELDS for row in typed.get(kind, ())]
    if not pieces:
        raise ValueError("there are no rows")
    storey = int(number(fields["storey"], "storey")) if "storey" in fields else None
    return pieces, storey, pictures
