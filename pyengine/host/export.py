"""The `pyengine export` command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pyengine.errors import InputError
from pyengine.games.catalogue import game_for_query
from pyengine.host.arguments import add_force, add_path, whole_number
from pyengine.host.build import built_site
from pyengine.host.contents import (
    OWN,
    Files,
    opening_on,
    own_files,
    site_files,
    source_files,
    with_front_page,
)
from pyengine.host.folder import write_folder
from pyengine.host.lessons import is_lesson_file, lesson_offer, own_lessons
from pyengine.host.local import LocalSite, finish_at_once
from pyengine.host.saving import save
from pyengine.host.stamps import stamp_html, stamp_zip
from pyengine.host.syntax import parse_game
from pyengine.languages import LANGUAGES
from pyengine.level.document import MAX_NUMBER
from pyengine.level.generator import random_seed
from pyengine.level.site import is_plain_name
from pyengine.publish.bundle import bundle
from pyengine.publish.offer import PASS_MARK, Grading, Offer, gather
from pyengine.publish.scorm import scorm_zip
from pyengine.publish.single import single_file

ADVICE = {
    "site": "Any web host can serve it, from any path.",
    "html": "It plays from a double-click, with no network.",
    "scorm": "Upload it to your LMS as a SCORM package.",
}


def add_to(commands: argparse._SubParsersAction[Any]) -> None:
    command = commands.add_parser("export", help="write a site, one HTML file or a SCORM zip")
    command.set_defaults(run=export)
    add_path(command)
    add = command.add_argument
    add("--format", required=True, type=str.lower, choices=ADVICE)
    add("-o", "--out", required=True, type=Path, help="the folder or file to write")
    add(
        "--game",
        type=str.lower,
        help="maze, stack, runner or trail; a file holds the maze unless you choose",
    )
    add("--level", help="one level, such as maze-2 or random, in place of them all")
    add("--lesson", help="a lesson or a whole course, such as any-maze or pawn, in place of a game")
    add("--size", help="of a random level: 10x10")
    add("--seed", type=whole_number(0, int(MAX_NUMBER)), help="the same luck for every pupil")
    add("--lang", type=str.lower, choices=list(LANGUAGES), help="else the browser's")
    add("--pass-mark", type=whole_number(1, 100), help=f"for SCORM, out of 100; {PASS_MARK}")
    add("--target", type=whole_number(1, 100_000), help="for SCORM, the game score that earns 100")
    add_force(command)


def export(options: argparse.Namespace) -> None:
    _refuse_contradictions(options)
    is_lesson = options.lesson is not None or (options.path and is_lesson_file(options.path))
    offer, files = _lessons(options) if is_lesson else _game(options)

    if options.format == "site":
        write_folder(files, options.out, options.force)
    else:
        bundled = finish_at_once(bundle(offer, LocalSite(files)))
        target = None if is_lesson else options.target or game_for_query(offer.query).target
        if options.format == "html":
            data = stamp_html(single_file(bundled), "export")
        else:
            grading = Grading(options.pass_mark or PASS_MARK, target)
            data = stamp_zip(scorm_zip(bundled, grading), "export")
        save({options.out: data}, force=options.force, sources=source_files(files))
    print(f"Wrote {options.out}. {ADVICE[options.format]}")


def _lessons(options: argparse.Namespace) -> tuple[Offer, Files]:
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


def _game(options: argparse.Namespace) -> tuple[Offer, Files]:
    own, query = own_files(options.path) if options.path else ({}, {})
    if query.get("game") == "own":
        parse_game(options.path)  # which refuses a game that could not start
    asked = {name: getattr(options, name) for name in ("game", "level", "size", "seed", "lang")}
    if options.game and query.get("game", options.game) != options.game:
        raise InputError(f"--game: {options.path} is not for {options.game}. Leave --game out.")
    query |= {name: str(value) for name, value in asked.items() if value is not None}
    files = site_files(built_site()) | own
    offer = finish_at_once(_offer(query, files, own))  # which also checks that it opens
    return offer, opening_on(query, files)


def _refuse_contradictions(options: argparse.Namespace) -> None:
    if options.path and options.level:
        raise InputError("--level: PATH already says what to play. Leave one of them out.")
    kind = game_for_query({"game": options.game})
    if options.level and not kind.opens:
        raise InputError(f"--level: {kind.name} has no levels. Leave it out.")
    if options.size and options.level != "random":
        raise InputError("--size: only a random level has one. Add --level random.")
    if (options.pass_mark or options.target) and options.format != "scorm":
        raise InputError("--pass-mark and --target are for a gradebook. Use --format scorm.")
    if options.target and not kind.target:
        raise InputError("--target: only Stack and Runner have one. Leave it out.")


async def _offer(query: dict[str, str], files: Files, own: Files) -> Offer:
    site, kind = LocalSite(files), game_for_query(query)
    if kind.name == "own" and own:  # an author's game runs only in the browser
        script = next(name for name in own if name.lower().endswith(".py"))
        return Offer("index.html", Path(script).stem, query, await gather(map(quote, own), site))
    rounds = await kind.rounds({"seed": str(random_seed())} | query, site)
    alone = len(rounds) == 1 and isinstance(rounds[0].title, str)
    title = str(rounds[0].title) if alone else kind.name.title()
    for name in dict.fromkeys(site.missing):
        print(
            f"pyengine: the picture {name.removeprefix(f'{OWN}/')} is missing, so pupils will see "
            "a plain colour. Put it beside its level, and export again.",
            file=sys.stderr,
        )
    used = await gather(site.used, site)
    return Offer("index.html", title, {"game": kind.name} | query, used, len(rounds))
