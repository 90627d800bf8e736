"""Fetches an author's game for the page, which never runs it: only the sandbox does.

`pyengine serve` and `export` list the game's files in MANIFEST. A link, a drop or the studio gives
the script's address as `script=`, and the other dropped files are the game's.
"""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote
from zlib import crc32

from pyengine.errors import InputError, from_page
from pyengine.games.catalogue import GameInfo, Project, Round
from pyengine.level.site import DROPPED, Site
from pyengine.words import say

MANIFEST = "own/game.json"  # written by host/own_work.py
LEVEL_LIST = "built-in-levels.json"  # their addresses, written by host/build.py

# These patterns are compiled on first use, so that the built-in games do not wait for them.
_CURLED = "\u201c\u201d\u201e\u00ab\u00bb"  # double quotes, as tablets type them
_STRING = (
    r""""(?:[^"\\\n]|\\.){0,200}+"|'(?:[^'\\\n]|\\.){0,200}+'"""
    rf"""|[{_CURLED}][^"{_CURLED}\n]{{0,200}}+["{_CURLED}]"""
    r"|\u2018[^\n]{0,200}?\u2019(?!\w)"
)
_TITLE = rf"(?m)^[^#\n]*?\bScene\(\s*(?:title\s*=\s*)?({_STRING})\s*[,)]"
_TITLE_LINE = rf"(?m)^scene\.title *= *({_STRING}) *(?:#|\r?$)"
_SCENE_CALL = r"(?m)^[^#\n]*?\bScene\(((?s:.){0,1000})"  # and the text after it
_ARGUMENT = rf"(?:{_STRING}|\([^()]*\)|#[^\n]*|[^(),])*+,(?:\s|#[^\n]*)*+"
# The second argument, or the one with that name. A long text may be several strings in a row.
_ABOUT = rf"(?:{_ARGUMENT}|(?:{_ARGUMENT})*?\s*about\s*=[\s(]*+)((?:(?>{_STRING})\s*+)++)[,)]"

_NAMES_WHEELS = re.compile(
    rb"(?m)^(?:\xef\xbb\xbf)?WHEELS *(?::[^=\n]*)?=(?:[\s\[(]|#[^\n]*+)*+[\"']"
)


async def rounds(query: Mapping[str, str], site: Site) -> list[Round]:
    if "script" in query:
        project = await _project_at(query["script"], site, query.get("levels") != "none")
    else:
        project = await _listed_project(json.loads(await site.fetch(MANIFEST)), site)
    return [
        Round(
            project.name,
            written_title(project.source) or project.name.removesuffix(".py"),
            project,
            f"{crc32(project.source):08x}{query.get('card', '')}",  # an arcade has many games
            about=written_about(project.source) or say("own.tagline"),
            query={"script": query["script"]} if "script" in query else {},
        )
    ]


async def _project_at(address: str, site: Site, with_levels: bool) -> Project:
    name = "game.py" if address.startswith("data:") else _file_name(address)
    source = await site.fetch(address)
    beside = [each for each in site.dropped() if each != address]
    addresses = {unquote(each.removeprefix(DROPPED)): each for each in beside}
    # A stranger's source is not even parsed here, which could take long.
    if with_levels and b"level" in source:
        addresses |= {each: each for each in json.loads(await site.fetch(LEVEL_LIST))}
    files = await _fetch_all(addresses, site)
    wheels = {name: files.pop(name) for name in addresses if name.endswith(".whl")}
    if not wheels:
        _refuse_wheels(name, source)
    return Project(name, source, files, wheels, _built_in(addresses))


async def _listed_project(manifest: Mapping[str, Any], site: Site) -> Project:
    if "problem" in manifest:
        raise InputError(from_page(manifest["problem"]))
    wheels = [manifest["installer"], *manifest["wheels"]] if manifest["wheels"] else []
    return Project(
        _file_name(manifest["script"]),
        await site.fetch(manifest["script"]),
        await _fetch_all(manifest["files"], site),
        await _fetch_all({_file_name(address): address for address in wheels}, site),
        _built_in(manifest["files"]),
    )


def _built_in(addresses: Mapping[str, str]) -> list[str]:
    return [name for name, address in addresses.items() if address.startswith("levels/")]


def _refuse_wheels(name: str, source: bytes) -> None:
    """Only the command line can fetch them, since a page asks no other host for anything."""
    if found := _NAMES_WHEELS.search(source):
        raise InputError(
            "{script}, line {line}: a browser cannot fetch WHEELS. Do without them, or download "
            "the game and use it with pyengine serve or pyengine export. "
            "The README of pyengine says how to install them.",
            script=name,
            line=source.count(b"\n", 0, found.start()) + 1,
        )


async def _fetch_all(addresses: Mapping[str, str], site: Site) -> dict[str, bytes]:
    site.prefetch(addresses.values())
    return {name: await site.fetch(address) for name, address in addresses.items()}


def _file_name(address: str) -> str:
    return unquote(address.rpartition("/")[2])


def written_title(source: bytes) -> str:
    """The title in `Scene("...")` or `scene.title = "..."`. The source is read, not run."""
    text = source.decode("utf-8-sig", "replace")
    found = re.search(_TITLE_LINE, text) or re.search(_TITLE, text)
    return _text_of(found[1]) if found else ""


def written_about(source: bytes) -> str:
    """The text in `Scene(about="...")`, if it is written out there."""
    call = re.search(_SCENE_CALL, source.decode("utf-8-sig", "replace"))
    found = re.match(_ABOUT, call[1]) if call else None
    return _text_of(found[1]) if found else ""


def _text_of(strings: str) -> str:
    """What some quoted strings say, with the quotes taken off and the escapes worked out."""
    plain = (s if s[0] in "\"'" else f'"""{s[1:-1]}"""' for s in re.findall(_STRING, strings))
    with suppress(SyntaxError, ValueError):
        return str(ast.literal_eval(" ".join(plain))).encode(errors="replace").decode()
    return ""


# Each OwnGame has an input map, which takes the place of these actions, topics and pointer.
OWN = GameInfo("own", rounds, actions=(), topics=(), pointer="look", score_is_percent=False)
