"""Opens drafts: of a level, a random maze, a lesson, an export, or what the importers read."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from pyengine.editor.builders import empty_level
from pyengine.editor.draft import Draft
from pyengine.errors import InputError, Message, at_place, quote
from pyengine.games.maze import BUILT_IN_TITLES
from pyengine.level.daily import daily_maze, read_day
from pyengine.level.document import inside, read_as_typed, read_document
from pyengine.level.file_kinds import may_be_level
from pyengine.level.generator import generate, read_size
from pyengine.level.lesson_files import course_entries, read_lesson_file
from pyengine.level.level import (
    ROW_FIELDS,
    checked_parts,
    read_fields,
    read_rows,
    read_start,
    read_title,
)
from pyengine.level.palette import Palette
from pyengine.level.site import (
    DROPPED,
    Site,
    fetch_beside,
    fetch_campaign,
    fetch_level,
    is_level,
    is_plain_name,
    level_address,
)
from pyengine.words import Text

_AN_EXPORT = re.compile(rb"PK\x03\x04.{26}imsmanifest|.{,500}<html[^>]* data-export=", re.DOTALL)
_A_ROW = re.compile(rb"\[\s*+-?\d(?:[^\[\],]*+,){8}")
_PAGE_ENDINGS = (".html", ".htm")


class OpenedDrafts(NamedTuple):
    drafts: Sequence[Draft] = ()  # a file may hold several levels; the one to open is first
    notes: Sequence[str] = ()  # what an importer guessed or left out
    lessons: Sequence[dict[str, Any]] = ()  # the fields of each; the bridge makes their drafts
    source: str = ""  # such as "script" or "picture", if it can be imported again in another way


async def open_drafts(query: Mapping[str, str], site: Site) -> OpenedDrafts:
    """What the page's query names. With no `level`, an empty one."""
    address = query.get("level", "").strip()
    if not address:
        return OpenedDrafts([Draft.of(empty_level(), {})])
    if address == "random":
        return OpenedDrafts([Draft.of(_random(query), {})])
    if is_plain_name(address):  # fetch_level can guess what a misspelt name meant
        level = await fetch_level(address, site)
        document = read_as_typed(await site.fetch(level_address(address)))
        return OpenedDrafts([_draft(document, level.picture_files)])

    data = await site.fetch(address)
    if _AN_EXPORT.match(data):
        with inside(_name(address)):
            return await _open_export(data, site)
    if not may_be_level(data):
        return await _open_import(address, data, query, site)
    if lessons := _lessons_in(data):
        return OpenedDrafts(lessons=lessons)
    with inside(_name(address)):
        return OpenedDrafts([await _open_level(address, data, site)])


async def built_in_titles(site: Site) -> dict[str, Text]:
    """By the levels' names."""
    titles: dict[str, Text] = {}
    for name in await fetch_campaign(site):
        data = await site.fetch(level_address(name))
        title = str(read_document(data, (), ()).get("title") or name)
        titles[name] = BUILT_IN_TITLES.get(title, title)
    return titles


async def _open_level(address: str, data: bytes, site: Site) -> Draft:
    """Each row must be right, but they need not fit together yet: a door may lack its key."""
    fields, palette = read_fields(data), Palette(lambda _: None)
    read_title(fields.get("title", ""))
    read_start(fields["start"])
    rows = {kind: read_rows(kind, fields.get(kind, []), palette) for kind in ROW_FIELDS}
    checked_parts(rows["map"])
    files = await fetch_beside(address, palette.files, site)
    palette = Palette(files.get)
    for kind in ROW_FIELDS if files else ():  # again, to check the pictures
        read_rows(kind, fields.get(kind, []), palette)
    return _draft(read_as_typed(data), files)


async def _open_import(
    address: str, data: bytes, query: Mapping[str, str], site: Site
) -> OpenedDrafts:
    await site.load_pack("importers")
    from pyengine.level.importers.conversion import import_file

    try:
        (levels, notes), files, source = await import_file(address, site, query)
    except InputError:
        if _A_ROW.search(data) or not address.lower().endswith(_PAGE_ENDINGS):
            raise
        cause = Message(
            "this web page holds no level. Open an HTML file that Share made, "
            "or the script that has the map."
        )
        raise InputError(at_place(_name(address), cause)) from None
    drafts = {str(n): _draft(document, files) for n, document in enumerate(levels, 1)}
    first = drafts.pop(query.get("part", "1"), None)
    if not first:
        raise InputError(
            "part: this is {value}. Write 1 to {count}.",
            value=quote(query["part"]),
            count=len(levels),
        )
    return OpenedDrafts([first, *drafts.values()], notes, source=source)


async def _open_export(data: bytes, site: Site) -> OpenedDrafts:
    await site.load_pack("exported")
    from pyengine.publish.exported import ExportedSite

    export = ExportedSite(data, site)
    query, game = export.query, export.query.get("game", "maze")
    if "games" in query:
        raise InputError("this is a class's arcade of Python games, and not a level.")
    if "lesson" in query:
        files = [await export.fetch(address) for address in export.files if is_level(address)]
        lessons = [lesson for file in files for lesson in _lessons_in(file)]
        wanted = query.get("at", query["lesson"])
        return OpenedDrafts(lessons=sorted(lessons, key=lambda each: each.get("id") != wanted))
    if game == "own":
        return await _open_own_levels(list(export.files), export)
    if game != "maze":
        raise InputError(
            "this file holds the game {game}. The editor opens only the levels of mazes.",
            game=game.title(),
        )
    if "level" in query:
        return (await open_drafts({"seed": "0"} | query, export))._replace(source="")
    opened = [await open_drafts({"level": name}, export) for name in await fetch_campaign(export)]
    return OpenedDrafts([draft for each in opened for draft in each.drafts])


async def _open_own_levels(addresses: Sequence[str], export: Site) -> OpenedDrafts:
    """Those of a game written in Python. It carries the built-in ones too, and other JSON."""
    drafts = []
    for address in addresses:
        if is_level(address) and not address.startswith("levels/"):
            with suppress(InputError):
                drafts.append(await _open_level(address, await export.fetch(address), export))
    if not drafts:
        raise InputError(
            "this game is written in Python, and has no level of its own. "
            "Play it, and choose See the code."
        )
    return OpenedDrafts(drafts)


def _name(address: str) -> str:
    """What error messages call it."""
    return "level" if address.startswith("data:") else unquote(address).removeprefix(DROPPED)


def _lessons_in(data: bytes) -> list[dict[str, Any]]:
    """The lesson that a file is, or those that are written out in a course."""
    if b'"task"' in data.lower():  # so that a large level is not read twice
        with suppress(InputError):
            fields = read_lesson_file(data)
            found = [] if "map" in fields else course_entries(fields) or [fields]
            return [each for each in found if isinstance(each, dict) and "task" in each]
    return []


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
