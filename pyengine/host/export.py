"""`pyengine export`: writes a game, a lesson or an arcade as a site, one HTML file or a SCORM zip.

pyengine/publish/ makes the two kinds of file. A site is a folder, with a list of its files and
their checksums, so that a later export knows which it may replace.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from os.path import isdir, lexists
from pathlib import Path
from urllib.parse import quote

from pyengine.api.project import written_title
from pyengine.errors import InputError
from pyengine.games.catalogue import game_for_query
from pyengine.host.arcade import class_at, class_files, class_offer
from pyengine.host.build import built_site
from pyengine.host.contents import Files, LocalSite, finish_at_once, read, site_files, source_files
from pyengine.host.own_work import (
    OWN,
    game_script,
    is_lesson_file,
    lesson_offer,
    opening_on,
    own_files,
    own_lessons,
    with_front_page,
)
from pyengine.host.saving import (
    INVENTORY,
    checksum,
    has_checksum,
    is_system_file,
    save,
    stamp_html,
    stamp_zip,
)
from pyengine.host.syntax import parse_game
from pyengine.host.titles import export_title
from pyengine.lessons.classroom.class_games import ClassFiles
from pyengine.level.generator import random_seed
from pyengine.level.site import is_plain_name
from pyengine.publish.arcade import NAME_STYLES
from pyengine.publish.bundle import bundle, one_page_site, scorm_zip, single_file
from pyengine.publish.offer import PASS_MARK, Grading, Offer, gather

EXPORT_FORMATS = {  # and what to say when one is written
    "site": "Any web host can serve it, from any path.",
    "html": "It plays from a double-click, with no network.",
    "scorm": "Upload it to your LMS as a SCORM package.",
}
SUFFIXES = {"html": (".html", ".htm"), "scorm": (".zip",)}


def export(options: argparse.Namespace) -> None:
    _refuse_contradictions(options)
    if options.path and not options.game and (hand_ins := class_at(options.path, options.lang)):
        _export_arcade(hand_ins, options)
    else:
        _export_one(options)
    print(f"Wrote {options.out}. {EXPORT_FORMATS[options.format]}")
    suffixes = SUFFIXES.get(options.format)
    if suffixes and options.out.suffix.lower() not in suffixes:
        print(f"First give it a name that ends in {suffixes[0]}.")


def _export_arcade(hand_ins: ClassFiles, options: argparse.Namespace) -> None:
    if options.format == "scorm":
        raise InputError(
            f"{options.path}: this is an arcade of a class's games, which has no one score for a "
            "gradebook. Use --format html or site, or export one game as SCORM."
        )
    for name in ("lesson", "seed"):
        if getattr(options, name) is not None:
            raise InputError(f"--{name}: an arcade has none to choose. Leave it out.")
    site = LocalSite(site_files(built_site()))
    style = options.names or NAME_STYLES[0]
    offer = class_offer(hand_ins, options.path, site, options.title or "", style, options.lang)
    bundled = finish_at_once(bundle(offer, site))
    if options.format == "site":
        files: Files = {**finish_at_once(one_page_site(bundled, site))}
        _write_folder(files, options.out, options.force, class_files(options.path))
    else:
        data = stamp_html(single_file(bundled), "export")
        save({options.out: data}, force=options.force, sources=class_files(options.path))
    if not options.names:
        print("Only the pupils' first names are shown. --names changes that.")


def _export_one(options: argparse.Namespace) -> None:
    if options.names:
        raise InputError("--names is for a folder or a zip of games. Leave it out.")
    if options.title and options.format == "site":
        raise InputError("--title: a site's pages have their own. Use --format html or scorm.")
    is_lesson = options.lesson is not None or (options.path and is_lesson_file(options.path))
    offer, files = _lesson_offer_and_site(options) if is_lesson else _game_offer_and_site(options)

    if options.format == "site":
        _write_folder(files, options.out, options.force, source_files(files))
    else:
        offer = offer._replace(title=options.title or offer.title)
        bundled = finish_at_once(bundle(offer, LocalSite(files)))
        target = None if is_lesson else options.target or game_for_query(offer.query).target
        if options.format == "html":
            data = stamp_html(single_file(bundled), "export")
        else:
            grading = Grading(options.pass_mark or PASS_MARK, target)
            data = stamp_zip(scorm_zip(bundled, grading), "export")
        sources = [*source_files(files), *filter(None, [options.path])]
        save({options.out: data}, force=options.force, sources=sources)


def _refuse_contradictions(options: argparse.Namespace) -> None:
    if options.path and options.level:
        raise InputError("--level: PATH already says what to play. Leave one of them out.")
    game = game_for_query({"game": options.game})
    if options.level and not game.opens:
        raise InputError(f"--level: {game.name} has no levels. Leave it out.")
    if options.size and options.level != "random":
        raise InputError("--size: only a random level has one. Add --level random.")
    if (options.pass_mark or options.target) and options.format != "scorm":
        raise InputError("--pass-mark and --target are for a gradebook. Use --format scorm.")
    if options.target and not game.target:
        raise InputError("--target: only Stack and Runner have one. Leave it out.")


def _lesson_offer_and_site(options: argparse.Namespace) -> tuple[Offer, Files]:
    """The offer, and a site that opens on it."""
    for name in ("game", "level", "seed", "target"):
        if getattr(options, name) is not None:
            raise InputError(f"--{name}: a lesson has none to choose. Leave it out.")
    if options.path and options.lesson is not None:
        raise InputError("--lesson: PATH already says what to export. Leave one of them out.")
    site = site_files(built_site())
    path = options.path or (not is_plain_name(options.lesson) and Path(options.lesson))
    own, name = own_lessons(site, path) if path else ({}, options.lesson.lower())
    offer = finish_at_once(lesson_offer(name, options.lang, site | own))
    return offer, with_front_page(offer.page, offer.query, site | own)


def _game_offer_and_site(options: argparse.Namespace) -> tuple[Offer, Files]:
    own, query = own_files(options.path) if options.path else ({}, {})
    if query.get("game") == "own":
        with game_script(options.path) as script:
            parse_game(script)  # refuses a game that could not start
    asked = {name: getattr(options, name) for name in ("game", "level", "size", "seed", "lang")}
    if options.game and query.get("game", options.game) != options.game:
        raise InputError(f"--game: {options.path} is not for {options.game}. Leave --game out.")
    query |= {name: str(value) for name, value in asked.items() if value is not None}
    files = site_files(built_site()) | own
    offer = finish_at_once(_game_offer(query, files, own))  # this also checks that it opens
    return offer, opening_on(query, files)


async def _game_offer(query: dict[str, str], files: Files, own: Files) -> Offer:
    site, game = LocalSite(files), game_for_query(query)
    if game.name == "own" and own:  # an author's game runs only in the browser
        script = next(name for name in own if name.lower().endswith(".py"))
        title = written_title(read(own[script])) or Path(script).stem
        return Offer("index.html", title, query, await gather(map(quote, own), site))
    rounds = await game.rounds({"seed": str(random_seed())} | query, site)
    is_own = bool(own) or "level" in query
    title = export_title(game.name, rounds, is_own, query.get("lang", "en"), files)
    for name in dict.fromkeys(site.missing):
        print(
            f"pyengine: the picture {name.removeprefix(f'{OWN}/')} is missing, so pupils will see "
            "a plain colour. Put it beside its level, and export again.",
            file=sys.stderr,
        )
    used = await gather(site.used, site)
    return Offer("index.html", title, {"game": game.name} | query, used, len(rounds))


def _write_folder(files: Files, out: Path, force: bool, sources: list[Path]) -> None:
    """`force` replaces a person's files that have the name of one of ours. It deletes no others."""
    if lexists(out) and not isdir(out):
        raise InputError(f"{out}: this is a file, but a site is a folder. Name a new folder.")
    contents = {name: read(content) for name, content in sorted(files.items())}
    checksums = {name: checksum(content) for name, content in contents.items()}
    inventory = json.dumps({"format": 1, "files": checksums}, indent=1).encode()
    try:
        ours = _earlier_export(out, contents, force) if isdir(out) else set()
    except OSError as error:
        raise InputError(
            f"{error.filename}: cannot be read ({error.strerror}). Name a new folder."
        ) from None
    new = {out / name: content for name, content in ({INVENTORY: inventory} | contents).items()}
    # Every file in the folder has been checked by now, so `save` need not look for stamps.
    save(new, force=True, sources=sources, delete=ours - new.keys())


def _earlier_export(out: Path, contents: dict[str, bytes], force: bool) -> set[Path]:
    """The files in the folder that an export wrote and nobody has edited."""
    inventory = _read_inventory(out / INVENTORY)
    ours = {out / INVENTORY} if inventory else set()
    for file in _files_in(out):
        name = file.relative_to(out).as_posix()
        if file in ours:
            continue
        digits = inventory.get(name)
        if digits and file.is_file() and has_checksum(file.read_bytes(), digits):
            ours.add(file)
        elif not force:
            cause = "was edited after the export" if digits else "no export wrote"
            effect = "replace it" if name in contents or name == INVENTORY else "export beside it"
            raise InputError(
                f"{out}: it holds {name}, which {cause}. "
                f"Name a new folder, or add --force to {effect}."
            )
    return ours


def exported_site(folder: Path) -> Files:
    """The files that an export wrote there. None if it also holds levels or games of its own."""
    listed = _read_inventory(folder / INVENTORY) if (folder / INVENTORY).is_file() else {}
    own = {file.name for kind in ("json", "py") for file in folder.glob(f"*.{kind}")}
    if not listed or own - {INVENTORY, *listed}:
        return {}
    return {name: file for name, file in site_files(folder).items() if name in listed}


def _read_inventory(file: Path) -> dict[str, str]:
    try:
        listed = json.loads(file.read_bytes())["files"]
        return {name: digits for name, digits in listed.items() if len(digits) == 64}
    except (FileNotFoundError, AttributeError, KeyError, TypeError, ValueError):
        return {}


def _files_in(folder: Path) -> Iterator[Path]:
    """A link to a folder counts as one file, so nothing outside is ever deleted."""
    for entry in sorted(folder.iterdir()):
        if is_system_file(Path(entry.name)):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _files_in(entry)
        else:
            yield entry
