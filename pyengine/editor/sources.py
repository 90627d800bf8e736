"""Where drafts come from: a built-in level, the generator, or any file that the importers read."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pyengine.editor.draft import Draft
from pyengine.editor.parts import empty_level
from pyengine.errors import InputError, quote
from pyengine.games.maze import BUILT_IN_TITLES
from pyengine.level.document import read_as_typed, read_document
from pyengine.level.generator import generate, read_size
from pyengine.level.site import (
    Site,
    fetch_campaign,
    fetch_level,
    is_level,
    is_plain_name,
    level_address,
)
from pyengine.words import Text

_AN_OBJECT = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|//[^\n]*|/\*.*?\*/)*+\{", re.DOTALL)
_A_LIST = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[")


class Found(NamedTuple):
    drafts: list[Draft]  # a script may hold several levels; the one to open is first
    notes: list[str]  # what an importer guessed or left out
    lesson: dict[str, Any] | None = None  # a lesson file's fields; the bridge makes its draft


async def open_drafts(query: Mapping[str, str], site: Site) -> Found:
    """What the page's query names. With no `level`, an empty one."""
    address = query.get("level", "").strip()
    if not address:
        return Found([Draft.of(empty_level(), {})], [])
    if address == "random":
        return Found([Draft.of(_random(query), {})], [])

    # A name is left to fetch_level, which can guess what a misspelt one meant.
    data = None if is_plain_name(address) else await site.fetch(address)
    if data is None or _holds_a_level(address, data):
        if data and (fields := _lesson_fields(data)):
            return Found([], [], fields)
        level = await fetch_level(address, site)
        document = read_as_typed(data or await site.fetch(level_address(address)))
        return Found([_draft(document, level.picture_files)], [])

    await site.load_pack("importers")
    from pyengine.level.importers.conversion import import_file

    (documents, notes), files = await import_file(address, site, query.get("height-first") == "1")
    drafts = {str(n): _draft(document, files) for n, document in enumerate(documents, 1)}
    first = drafts.pop(query.get("part", "1"), None)
    if not first:
        raise InputError(f"part: this is {quote(query['part'])}. Write 1 to {len(documents)}.")
    return Found([first, *drafts.values()], notes)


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
    seed = query["seed"].strip()
    if not (seed.isdecimal() and len(seed) < 20):
        raise InputError(f"seed: this is {quote(seed)}. Write a whole number.")
    loops = query.get("loops", "0").lower() in ("1", "true")
    return generate(*read_size(query.get("size") or "10"), int(seed), loops)
