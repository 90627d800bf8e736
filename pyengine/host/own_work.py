"""Adds an author's own game, levels or lessons to the files of the built site.

Only what they name is added: a level's pictures, a game's wheels, a course's lessons. Other files
in the same folder stay private.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote, urlencode

from pyengine.api.files import built_in_levels, game_files
from pyengine.api.project import MANIFEST
from pyengine.errors import InputError, for_page
from pyengine.host.contents import Files, LocalSite, finish_at_once, read
from pyengine.host.wheels import download_wheels, named_wheels
from pyengine.lessons.classroom.files import lesson_file_rank
from pyengine.lessons.courses import open_lessons
from pyengine.level import Level
from pyengine.level.document import read_file
from pyengine.level.file_kinds import is_picture
from pyengine.level.site import CAMPAIGN
from pyengine.publish.offer import Offer, gather
from pyengine.publish.project import MAX_ZIP_BYTES, is_zip, read_project

OWN = "levels/own"  # the folder of the site that an author's levels and lessons go into
OWN_FILES = "own/files/"  # and the one for a game's levels and pictures
LESSON_PAGE = "lesson.html"
MOVED_PLAYER = "player.html"


def with_own(site: Files, path: Path, check: bool = True) -> Files:
    own, query = own_files(path, check)
    return opening_on(query, site | own)


def own_files(path: Path, check: bool = True) -> tuple[Files, dict[str, str]]:
    """An author's game or levels as files of the site, and the query that opens them.

    Without `check`, a bad file is included as it is, so that the page can say what is wrong.
    """
    if path.suffix.lower() == ".py":
        return _own_game(path, check), {"game": "own"}
    if is_zip(path.name):
        with game_script(path) as script:
            files = _own_game(script, check)
            return {name: read(content) for name, content in files.items()}, {"game": "own"}
    if path.is_file() and is_picture(read_file(path)):
        name = f"{OWN}/{path.name}"
        return {name: path}, {"game": "trail", "level": quote(name)}
    return _own_levels(path, check), {"game": "maze"}


@contextmanager
def game_script(path: Path) -> Iterator[Path]:
    """A game's .py. The studio's zip is unpacked for the time being, and errors name the zip."""
    if not is_zip(path.name):
        yield path
        return
    project = read_project(str(path), read_file(path, MAX_ZIP_BYTES))
    with TemporaryDirectory() as folder:
        try:
            for name, data in {project.script: project.code.encode(), **project.files}.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(data)
        except OSError as error:
            raise InputError(f"{path}: cannot be unpacked ({error.strerror}).") from None
        try:
            yield Path(folder, project.script)
        except InputError as error:
            raise InputError(str(error).replace(folder, str(path))) from None


def _own_game(script: Path, check: bool) -> Files:
    problem = {}
    try:
        names = named_wheels(script)
        wheels = {
            f"own/{wheel.name}": wheel
            for wheel in (download_wheels(script, names) if names else [])
        }
    except InputError as error:
        if check:
            raise
        wheels, problem = {}, {"problem": for_page(error.message)}
    installer = next((name for name in wheels if name.startswith("own/micropip-")), None)
    files = game_files(script)
    built_in = {name for name, file in built_in_levels().items() if files.get(name) == file}
    manifest = {
        "format": 1,
        "script": f"own/{quote(script.name)}",
        "files": {name: quote(name if name in built_in else OWN_FILES + name) for name in files},
        "installer": installer,
        "wheels": [quote(name) for name in wheels if name != installer],
    }
    return {
        f"own/{script.name}": script,
        MANIFEST: json.dumps(manifest | problem).encode(),
        **wheels,
        **{OWN_FILES + name: file for name, file in files.items() if name not in built_in},
    }


def _own_levels(path: Path, check: bool) -> Files:
    """The levels and the pictures they name. Nothing else in their folder is published."""
    files: Files = {}
    levels = level_files(path)
    for file in levels:
        files[f"{OWN}/{file.name}"] = file
        try:
            pictures = Level.load(file).picture_files
        except InputError:
            if check:
                raise
        else:
            files |= {f"{OWN}/{n}": file.parent / n for n, data in pictures.items() if data}
    addresses = [f"{OWN}/{quote(file.name)}" for file in levels]
    return files | {CAMPAIGN: json.dumps({"format": 1, "levels": addresses}).encode()}


def level_files(path: Path) -> list[Path]:
    """A file, or a folder's levels in the order people number them: 2 before 10."""
    if not path.is_dir():
        return [path]
    levels = [
        file
        for file in path.iterdir()
        if file.suffix.lower() == ".json"
        and not file.name.startswith(".")
        and not file.name.lower().endswith((".replay.json", "campaign.json"))
    ]
    if not levels:
        raise InputError(f"{path}: there is no level in this folder. Put a .json level in it.")
    return sorted(levels, key=lambda f: re.sub(r"\d+", lambda n: n[0].zfill(12), f.stem.lower()))


def with_own_lessons(site: Files, path: Path, check: bool = True) -> Files:
    own, address = own_lessons(site, path, check)
    return with_front_page(LESSON_PAGE, {"lesson": address}, site | own)


def own_lessons(site: Files, path: Path, check: bool = True) -> tuple[Files, str]:
    """The file and the lessons that it lists, and its address. Nothing else beside it is taken.

    Without `check`, a bad file is included as it is, so that the page can say what is wrong.
    """
    read_file(path)  # raises InputError if it is not there
    beside: Files = {f"{OWN}/{file.name}": file for file in path.parent.iterdir() if file.is_file()}
    name = f"{OWN}/{path.name}"
    local = LocalSite(site | beside | {name: path})
    try:
        finish_at_once(open_lessons(quote(name), local))
    except InputError as error:
        if check:
            raise InputError(str(error).replace(f"{OWN}/", "")) from None
    used = {each: beside[each] for each in map(unquote, local.used) if each in beside}
    return used | {name: path}, quote(name)


def is_lesson_file(path: Path) -> bool:
    return (
        path.suffix.lower() == ".json" and path.is_file() and lesson_file_rank(read_file(path)) > 0
    )


async def lesson_offer(name: str, language: str | None, files: Files) -> Offer:
    site = LocalSite(files)
    course = await open_lessons(name, site)
    query = {"lesson": name}
    query |= {"only": "1"} if len(course.all_lessons) == 1 else {}
    query |= {"lang": language} if language else {}
    title, used = course.title.pick(language or "en"), await gather(site.used, site)
    return Offer(LESSON_PAGE, title, query, used, len(course.scored))


def opening_on(query: dict[str, str], site: Files) -> Files:
    """The site, made to open on a query in place of its home page."""
    if not query:
        return site
    if query.keys() != {"lang"}:  # which alone leaves the home page in place
        query = query | {"home": "0"}
    return with_front_page("index.html", query, site)


def with_front_page(page: str, query: Mapping[str, str], site: Files) -> Files:
    """The site, with one of its pages as index.html, and a query written into that."""
    tag = f'<html data-query="{escape(urlencode(query))}"'
    pages: Files = {"index.html": _with_tag(site[page], tag)}
    if page != "index.html":  # the player needs another name, and Share must know it
        pages[MOVED_PLAYER] = site["index.html"]
        for name in ("editor.html", "studio.html", MOVED_PLAYER):
            pages[name] = _with_tag((site | pages)[name], f'<html data-player="{MOVED_PLAYER}"')
    return site | pages


def _with_tag(page: Path | bytes, tag: str) -> bytes:
    return read(page).replace(b"<html", tag.encode(), 1)
