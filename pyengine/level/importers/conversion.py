"""Finds out what kind of file it is given, and converts it to levels.

    a level               stays as it is
    a tutorial script     tokenizer.py, interpreter.py, script.py and rows.py
    a text maze           text/
    a picture of a maze   ../tracing/, and then `plan_from_tracing` below

The command line calls `convert` and `convert_picture`. The pages call `import_file`, which fetches
the file first.
"""

import re
from collections.abc import Mapping
from math import ceil
from pathlib import PurePath, PurePosixPath
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from pyengine.errors import InputError, Message, at_place
from pyengine.level.document import inside, level_bytes, read_as_typed, read_document, read_text
from pyengine.level.file_kinds import RECTANGLE, is_picture, may_be_level
from pyengine.level.importers.script import levels_from_script
from pyengine.level.importers.text import has_grid_in_code, plan_from_text
from pyengine.level.level import Level, read_fields
from pyengine.level.palette import FindPicture
from pyengine.level.picture_guide import trace_picture
from pyengine.level.pixels import Pixels
from pyengine.level.plan import Plan, level_from_plan
from pyengine.level.site import LevelSummary, Site, fetch_beside
from pyengine.level.tracing import Tracing
from pyengine.level.tracing.cells import Axis

_SCRIPT_ENDINGS = (".js", ".mjs", ".html", ".htm")

_CODE_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[^`\n]*+`*+$", re.MULTILINE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*+[mK]")
_SPACE_AND_COMMENTS = re.compile(r"(?:\s|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_ROWS = re.compile(r"\[\s*+\[|\[(?:[^\[\],]*+,){7}")
# Eight values and a paint, where the sizes may be names or sums. A column of paints is no grid.
_PAINTED_ROW = re.compile(r"""\[(?:[^\[\],"']*+,){8}\s*+["'][^"'\n]{3}""")

BODY_SIZE = 160  # px; a picture is scaled until the tracer's body is this wide. The pawn needs 100
MIN_CELL_SIZE = 20  # px; a wall drawn with a fine pen is built this thick


class Conversion(NamedTuple):
    levels: list[dict[str, Any]]  # documents that Level.parse accepts; at least one
    notes: list[str]  # what was guessed or left out, a line each


class ImportedFile(NamedTuple):
    conversion: Conversion
    pictures: dict[str, bytes | None]  # those beside it that it names
    source: str  # "level", "script", "text" or "picture"


def convert(
    data: bytes, name: str, find_picture: FindPicture = lambda _: None, height_first: bool = False
) -> Conversion:
    """The levels in a file. `name` gives them their title, and is what error messages call it."""
    title = PurePath(name).stem
    notes: list[str] = []
    with inside(name):
        text = _clean_text(data)
        source = _kind_of_text(text, name)
        if source == "level":
            read_fields(text.encode())  # it knows best what is wrong with one
            levels = [read_document(text.encode(), fields=(), required=())]
        elif source == "script":
            levels = levels_from_script(text, title, find_picture, height_first, notes)
        else:
            levels = [level_from_plan(plan_from_text(text, notes), title)]
    for level in levels:
        for path in Level.parse(level_bytes(level), name, find_picture).missing_pictures:
            notes.append(
                Message("the picture '{path}' is missing. Put it beside the level.", path=path)
            )
    return Conversion(levels, [at_place(name, note) for note in dict.fromkeys(notes)])


def _kind_of_text(text: str, name: str) -> Literal["level", "script", "text"]:
    has_rectangles = bool(re.search(RECTANGLE, text) or _PAINTED_ROW.search(text))
    if not has_rectangles and has_grid_in_code(text):
        return "text"
    first, ending = _SPACE_AND_COMMENTS.sub("", text, count=1)[:1], PurePath(name).suffix.lower()
    if may_be_level(text.encode()):
        return "level"
    if first == "{" or (ending == ".json" and not (first == "[" and has_rectangles)):
        read_as_typed(text.encode())  # a fault in its JSON comes first
        raise InputError(
            "this is not a pyengine level, and it has no maze as a grid of characters or numbers. "
            "Draw the maze with # for its walls, or open a picture of it."
        )
    return "script" if ending in _SCRIPT_ENDINGS or _ROWS.search(text) else "text"


def _clean_text(data: bytes) -> str:
    """With one kind of line ending, and without what copying from a chat or a terminal adds."""
    text = read_text(data)
    if not text.strip():
        raise InputError("the file is empty. Put a maze or a level in it.")
    return _CODE_FENCE.sub("", _TERMINAL_COLOUR.sub("", re.sub(r"\r\n?", "\n", text)))


def convert_picture(pixels: Pixels, name: str, options: Mapping[str, str] = {}) -> Conversion:
    """The level in a picture, which Pillow or the browser must decode first.

    `options` may give its crop, its start and its finish.
    """
    tracing = trace_picture(pixels, options, name)
    with inside(name):
        return Conversion([level_from_plan(plan_from_tracing(tracing), PurePath(name).stem)], [])


def plan_from_tracing(tracing: Tracing) -> Plan:
    """Every cell starts as wall, and is opened if the tracer's body can get there."""
    cells, floor, start, finish, _ = tracing
    across, down = cells.columns.under(cells.body), cells.rows.under(cells.body)
    # One more cell all round closes the openings, so every column and row moves along by one.
    walls = [bytearray(b"\1" * (len(across) + 2)) for _ in range(len(down) + 2)]
    for x, y in floor:
        for row in down[y]:
            walls[row + 1][across[x].start + 1 : across[x].stop + 1] = bytes(len(across[x]))

    def in_world(axis: Axis) -> list[int]:
        sizes = (max(MIN_CELL_SIZE, ceil(size * BODY_SIZE / cells.body)) for size in axis.sizes)
        return [MIN_CELL_SIZE, *sizes, MIN_CELL_SIZE]

    return Plan(
        [bytes(row) for row in walls],
        in_world(cells.columns),
        in_world(cells.rows),
        (start[0] + 1, start[1] + 1),
        (finish[0] + 1, finish[1] + 1),
    )


async def import_file(address: str, site: Site, query: Mapping[str, str]) -> ImportedFile:
    """`query` may say how to read it: `height-first`, or a picture's crop and ends."""
    name, data = _file_name(address), await site.fetch(address)
    if is_picture(data):
        conversion = convert_picture(await site.decode(data, name), name, query)
        return ImportedFile(conversion, {}, "picture")
    # As with a level, we learn which pictures a script wants by reading it.
    pictures: dict[str, bytes | None] = {}
    height_first = query.get("height-first") == "1"
    conversion = convert(data, name, lambda path: pictures.setdefault(path), height_first)
    if pictures:
        pictures = await fetch_beside(address, pictures, site)
        conversion = convert(data, name, pictures.get, height_first)
    return ImportedFile(conversion, pictures, _kind_of_text(_clean_text(data), name))


def summaries_of(imported: ImportedFile, address: str) -> list[LevelSummary]:
    levels = imported.conversion.levels
    summaries = [LevelSummary(level_bytes(level), _file_name(address)) for level in levels]
    for summary in summaries:
        summary.pictures = imported.pictures
    return summaries


def _file_name(address: str) -> str:
    return PurePosixPath(unquote(address.partition("?")[0])).name
