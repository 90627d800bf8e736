"""A folder or a zip of a class's games, for `pyengine export` and `serve`. No game is run here."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pyengine.api.files import named_files
from pyengine.errors import InputError, Message, for_page
from pyengine.host.contents import Files, LocalSite, finish_at_once
from pyengine.host.own_work import level_files, with_front_page
from pyengine.host.saving import INVENTORY, is_system_file
from pyengine.host.wheels import download_wheels, named_wheels, refuse_all_but_packages
from pyengine.lessons.classroom.class_games import NO_PROGRAM, ClassFiles, files_to_read
from pyengine.lessons.classroom.hand_ins import MAX_ZIP_BYTES
from pyengine.level.document import inside, read_file
from pyengine.publish.arcade import (
    NAME_STYLES,
    SCRIPT,
    ArcadeGame,
    arcade_offer,
    has_last_name,
    one_line,
)
from pyengine.publish.offer import Offer
from pyengine.publish.project import is_script, is_zip
from pyengine.publish.zips import is_clutter


def class_at(path: Path, language: str | None = None) -> ClassFiles | None:
    """None if it is something else, such as one game or a folder of levels."""
    if not (path.is_dir() or is_zip(path.name)) or _is_folder_of_levels(path):
        return None
    hand_ins = _read_class(path, language)
    is_class = hand_ins.is_class or (path.is_dir() and hand_ins.game_scripts)
    return hand_ins if is_class else None


def _is_folder_of_levels(path: Path) -> bool:
    """It has a level that no game names. Then its programs are not published."""
    try:
        levels = {file.name for file in level_files(path)} if path.is_dir() else set()
    except InputError:
        return False
    scripts = (file for file in path.glob("[!.]*") if is_script(file.name) and file.is_file())
    sources = [read_file(script) for script in scripts]
    levels.difference_update(*(named_files(source, sorted(levels)) for source in sources))
    unnamed = sorted(n for n in levels if re.search(rb'(?i)"\s*map\s*"', read_file(path / n)))
    if unnamed and any(b"Scene" in source for source in sources):
        print(
            f"pyengine: no game names {unnamed[0]}, so {path} is taken as a folder of levels. "
            "For an arcade of its games, move that file out.",
            file=sys.stderr,
        )
    return bool(unnamed)


def _read_class(path: Path, language: str | None) -> ClassFiles:
    folder = path if path.is_dir() else path.parent
    files = {file.relative_to(folder).as_posix(): file for file in class_files(path)}
    with inside(str(path)):
        wanted = set(files_to_read([(name, file.stat().st_size) for name, file in files.items()]))
    contents = [(n, read_file(f, MAX_ZIP_BYTES) if n in wanted else b"") for n, f in files.items()]
    with inside(str(path)):
        return ClassFiles(contents, language or "en")


def class_files(path: Path) -> list[Path]:
    """A zip, or the files in a folder. A link may lead to anything private, so it is left out."""
    return sorted(_files_under(path)) if path.is_dir() else [path] * path.is_file()


def _files_under(path: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(path):
        if INVENTORY in names and Path(folder) != path:  # an earlier export
            folders[:], names = [], []
        folders[:] = [name for name in folders if not (name.startswith(".") or is_clutter(name))]
        for file in (Path(folder, name) for name in names if not is_system_file(Path(name))):
            if file.is_file() and not file.is_symlink():
                yield file


def class_offer(
    hand_ins: ClassFiles,
    path: Path,
    site: LocalSite,
    title: str = "",
    style: str = NAME_STYLES[0],
    language: str | None = None,
) -> Offer:
    """What the teacher should look at is named on the terminal."""
    games = []
    with inside(str(path)):
        found = hand_ins.games()
    for file, game in found:
        if game.problem == NO_PROGRAM:
            print(f"pyengine: {file!r} has no Python program, so it is left out.", file=sys.stderr)
            continue
        games.append(_with_wheels(game, path if path.is_dir() else path.parent))
        if style != "full" and has_last_name(game.pupil, game.files.get(SCRIPT, b"")):
            print(f"pyengine: {file!r} has its pupil's last name in its code.", file=sys.stderr)
        if games[-1].problem:
            print(f"pyengine: {file!r} cannot be played. Its card says why.", file=sys.stderr)
    return finish_at_once(arcade_offer(one_line(title), games, style, language, site))


def with_arcade(site: Files, path: Path, check: bool = True) -> Files:
    """The site, opening on the arcade. Its cards say what is wrong, with or without `check`."""
    offer = class_offer(_read_class(path, None), path, LocalSite(site))
    return with_front_page(offer.page, offer.query, site | dict(offer.files))


def _with_wheels(game: ArcadeGame, folder: Path) -> ArcadeGame:
    """With the packages that its WHEELS names. They are downloaded once, into the folder."""
    source = game.files.get(SCRIPT, b"")
    if b"WHEELS" not in source:
        return game
    try:
        with TemporaryDirectory() as temporary:
            Path(temporary, SCRIPT).write_bytes(source)
            names = [n for n in named_wheels(Path(temporary, SCRIPT)) if n not in game.files]
        refuse_all_but_packages(SCRIPT, names)
        wheels = download_wheels(folder / SCRIPT, names) if names else []
    except InputError as error:
        message = error.message
        if "script" in message.values:
            message = Message(message.template, **message.values | {"script": SCRIPT})
        return game._replace(files={}, problem=for_page(message))
    return game._replace(files={**game.files, **{each.name: each.read_bytes() for each in wheels}})
