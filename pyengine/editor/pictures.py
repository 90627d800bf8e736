"""The picture files that lie beside a level: which are missing, and the changes that add them."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import quote

from pyengine.editor.draft import Change, Draft
from pyengine.editor.piece import Piece
from pyengine.errors import InputError
from pyengine.level.palette import Palette, picture_address


def picture_path(paint: str) -> str | None:
    """The file that a paint names. None for a colour, or for a picture inside the level."""
    address = picture_address(paint.strip())
    if address is None or address[:5].lower() == "data:":
        return None
    palette = Palette(lambda _: None)
    palette.paint(paint)
    return next(iter(palette.files))


def missing_pictures(draft: Draft) -> list[str]:
    paths = {picture_path(paint) for paint, rows in draft.paints.items() if rows}
    return sorted(path for path in paths if path and path not in draft.files)


def adding_files(files: Mapping[str, bytes]) -> Change:
    """The change that puts these files beside the level."""
    pieces = (Piece("file", (path, b64encode(data).decode())) for path, data in files.items())
    return dict(zip(count(-1, -1), pieces))


def add_picture(draft: Draft, data: bytes, paths: Sequence[str]) -> None:
    """One edit, so Undo takes it away again. Raises InputError if it is no picture."""
    picture = Palette(lambda _: data).paint(quote(paths[0])).picture
    if not (picture and picture.is_whole):
        raise InputError("the file is cut short or damaged. Download it again.")
    draft.edit(adding_files(dict.fromkeys(paths, data)))


def missing_named(draft: Draft, name: str) -> list[str]:
    """The missing pictures that a file of this name stands for. Its ending may differ."""
    given = PurePosixPath(name.lower())
    missing = {path: PurePosixPath(path.lower()) for path in missing_pictures(draft)}
    same = [path for path, wanted in missing.items() if wanted.name == given.name]
    return same or [path for path, wanted in missing.items() if wanted.stem == given.stem]
