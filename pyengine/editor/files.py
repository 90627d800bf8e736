"""Opens a draft from a file, and writes it for a download, the player, a link or the checker.

The file may be a built-in level, a generated maze, or anything that the importers read.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pyengine.editor.draft import Draft
from pyengine.editor.piece import PAINT
from pyengine.editor.tools import empty_level
from pyengine.errors import InputError, quote
from pyengine.games.maze import BUILT_IN_TITLES
from pyengine.games.maze.routes.check import check
from pyengine.level import Level
from pyengine.level.daily import daily_maze, read_day
from pyengine.level.document import MAX_BYTES, read_as_typed, read_document
from pyengine.level.generator import generate, read_size
from pyengine.level.site import (
    Site,
    fetch_campaign,
    fetch_level,
    is_level,
    is_plain_name,
    level_address,
)
from pyengine.scene.paint import Picture
from pyengine.words import Text, say

_AN_OBJECT = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|//[^\n]*|/\*.*?\*/)*+\{", re.DOTALL)
_A_LIST = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[")


class OpenedDrafts(NamedTuple):
    drafts: list[Draft]  # a script may hold several levels; the one to open is first
    notes: list[str]  # what an importer guessed or left out
    lesson: dict[str, Any] | None = None  # a lesson file's fields; the bridge makes its draft


async def open_drafts(query: Mapping[str, str], site: Site) -> OpenedDrafts:
    """What the page's query names. With no `level`, an empty one."""
    address = query.get("level", "").strip()
    if not address:
        return OpenedDrafts([Draft.of(empty_level(), {})], [])
    if address == "random":
        return OpenedDrafts([Draft.of(_random(query), {})], [])

    # A name is left to fetch_level, which can guess what a misspelt one meant.
    data = None if is_plain_name(address) else await site.fetch(address)
    if data is None or _holds_a_level(address, data):
        if data and (fields := _lesson_fields(data)):
            return OpenedDrafts([], [], fields)
        level = await fetch_level(address, site)
        document = read_as_typed(data or await site.fetch(level_address(address)))
        return OpenedDrafts([_draft(document, level.picture_files)], [])

    await site.load_pack("importers")
    from pyengine.level.importers.conversion import import_file

    (documents, notes), files = await import_file(address, site, query.get("height-first") == "1")
    drafts = {str(n): _draft(document, files) for n, document in enumerate(documents, 1)}
    first = drafts.pop(query.get("part", "1"), None)
    if not first:
        raise InputError(
            "part: this is {value}. Write 1 to {count}.",
            value=quote(query["part"]),
            count=len(documents),
        )
    return OpenedDrafts([first, *drafts.values()], notes)


async def built_in_titles(site: Site) -> dict[str, Text]:
    """By the levels' names."""
    titles: dict[str, Text] = {}
    for name in await fetch_campaign(site):
        data = await site.fetch(level_address(name))
        title = str(read_document(data, (), ()).get("title") or name)
        titles[name] = BUILT_IN_TITLES.get(title, title)
    return titles


def _holds_a_level(address: str, data: bytes) -> bool:
    """As opposed to something to import, such as bare rows in a .json file."""
    return bool(_AN_OBJECT.match(data)) or (is_level(address) and not _A_LIST.match(data))


def _lesson_fields(data: bytes) -> dict[str, Any] | None:
    if b'"task"' in data.lower():  # so that a large level is not read twice
        with suppress(InputError):
            fields = read_document(data, (), ("task",))
            return None if "map" in fields else fields
    return None


def _draft(document: dict[str, Any], files: Mapping[str, bytes | None]) -> Draft:
    return Draft.of(document, {path: data for path, data in files.items() if data is not None})


def _random(query: Mapping[str, str]) -> dict[str, Any]:
    if "day" in query:
        return daily_maze(read_day(query["day"]))
    seed = query["seed"].strip()
    if not (seed.isdecimal() and len(seed) < 20):
        raise InputError("seed: this is {value}. Write a whole number.", value=quote(seed))
    loops = query.get("loops", "0").lower() in ("1", "true")
    return generate(*read_size(query.get("size") or "10"), int(seed), loops)


# Writing


def file_name(title: str) -> str:
    """Without its ending."""
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "level"


def level_files(draft: Draft) -> dict[str, bytes]:
    """The level's file, and then the pictures that lay beside it, all in one flat folder."""
    pictures = {}

    def name(picture: Picture) -> str:
        path = f"{picture.name.strip('-')}.{picture.kind.removesuffix('+xml')}"
        pictures[path] = picture.data
        return path

    return {f"{file_name(draft.title)}.json": draft.file(_renaming(draft, name))} | pictures


def self_contained(draft: Draft) -> dict[str, Any]:
    """The level's document as the engine reads it, with every picture inside."""
    return read_document(with_pictures_inside(draft), (), ())


def with_pictures_inside(draft: Draft) -> bytes:
    """The level's file. Each row holds its own copy, so the size is checked first."""
    repaint = cache(_renaming(draft, Picture.url))
    paints = [piece.row[PAINT] for piece in draft.pieces.values() if len(piece.row) > PAINT]
    if draft.size + sum(len(repaint(paint)) - len(paint) for paint in paints) > MAX_BYTES:
        raise InputError("with its pictures inside, the level is over 10 MB. Use smaller ones.")
    return draft.file(repaint)


def check_level(file: str) -> dict[str, object]:
    """What the checker finds. A worker runs this, so that the page still responds."""
    level = Level.parse(file.encode(), "level")
    found = check(level)
    marks = [fault.item.position for fault in found.faults if fault.item]
    of_the_start = ("no-ground", "shut-in", "in-a-wall", "start-hurts")
    marks += [level.start.position for fault in found.faults if fault.name in of_the_start]
    counts = Counter((fault.name, fault.subject) for fault in found.faults)
    lines = [say(f"editor.fault.{name}", count=n, name=of) for (name, of), n in counts.items()]
    seconds = max(1, round(found.ticks / 100))
    won = "editor.finishable-by-run" if found.by_run else "editor.finishable"
    head = say(won, seconds=seconds) if found.finishable else say("editor.no-route")
    return {"good": not counts, "lines": [head, *lines], "marks": marks, "track": found.track}


def _renaming(draft: Draft, name: Callable[[Picture], str]) -> Callable[[str], str]:
    """Changes only paint that names a picture beside the level."""

    def repaint(paint: str) -> str:
        picture = draft.palette.paint(paint).picture
        return name(picture) if picture and "data:" not in paint[:20].lower() else paint

    return repaint
