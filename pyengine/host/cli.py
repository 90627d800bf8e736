"""The `pyengine` command: its subcommands, and then their arguments.

The longer subcommands have files of their own: `convert.py`, `export.py` and `own_game.py`.
"""

import argparse
import json
import sys
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, NoReturn, TypeAlias

from pyengine.errors import InputError
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.maze.routes.check import check
from pyengine.host.build import built_site
from pyengine.host.contents import Files, site_files
from pyengine.host.convert import convert
from pyengine.host.export import EXPORT_FORMATS, export, exported_site
from pyengine.host.own_game import STARTER, TICKS, new, run
from pyengine.host.own_work import is_lesson_file
from pyengine.host.saving import save, stamp_level
from pyengine.host.server import Preview, Server
from pyengine.languages import LANGUAGES
from pyengine.level import Level, generator
from pyengine.level.document import MAX_NUMBER
from pyengine.level.picture_guide import OPTIONS
from pyengine.publish.arcade import NAME_STYLES
from pyengine.publish.offer import PASS_MARK
from pyengine.words import clock

VERSION = "0.1.0"  # the wheel takes its version from this line

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    try:
        options = _parser().parse_args(arguments)
        return int(options.run(options) or 0)
    except InputError as error:
        print(f"pyengine: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def serve(options: argparse.Namespace) -> None:
    files = _files_to_serve(options.path)
    with Server(files, options.host, options.port, private=bool(options.path)) as server:
        print(server.start_message(), flush=True)
        if options.browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _files_to_serve(path: Path | None) -> Callable[[], Files]:
    if path and (exported := exported_site(path)):
        return lambda: exported
    if path and path.suffix.lower() in (".html", ".htm"):
        raise InputError(f"{path}: this is a web page. Open it with a double-click.")
    site = site_files(built_site())
    return Preview(site, path).files if path else lambda: site


def check_level(options: argparse.Namespace) -> int:
    """The exit status is 1 if there are problems."""
    if is_lesson_file(options.level):
        raise InputError(
            f"{options.level}: this is a lesson or course. Try it with pyengine serve."
        )
    if options.level.suffix.lower() == ".py":
        raise InputError(
            f"{options.level}: this is not a level. Try a game with pyengine run, or make a level "
            "of a maze with pyengine convert."
        )
    finishable, problems, ticks, *_, by_run = check(Level.load(options.level))
    if options.json:
        print(json.dumps({"finishable": finishable, "problems": problems}))
    else:
        proof = "The search found no route, but the author's run" if by_run else "A route"
        played = f"finishable. {proof} was played to a win in {clock(ticks / TICKS_PER_SECOND)}."
        print(f"{options.level}: {played if finishable else 'no route found.'}")
        for problem in problems:
            print(f"  {problem}")
    return 1 if problems else 0


def generate(options: argparse.Namespace) -> None:
    seed = generator.random_seed() if options.seed is None else options.seed
    columns, rows = generator.read_size(options.size)
    level = generator.generate(columns, rows, seed, options.loops)
    save({options.out: stamp_level(level, "generate")}, force=options.force)
    print(f"Wrote {options.out}: {level['title']}")


class _ArgumentParser(argparse.ArgumentParser):
    """Reports a bad argument in one line, like any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See: {self.prog} --help")


def _parser() -> _ArgumentParser:
    parser = _ArgumentParser(prog="pyengine", description="3D browser games in real Python.")
    parser.add_argument("--version", action="version", version=f"pyengine {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    adders = (_add_serve, _add_export, _add_check, _add_convert, _add_generate, _add_new, _add_run)
    for add in adders:
        add(commands)
    return parser


def _add_serve(commands: Commands) -> None:
    command = commands.add_parser("serve", help="play in a browser")
    command.set_defaults(run=serve)
    _add_path(command)
    command.add_argument(
        "--port", type=_whole_number(0, 65535), default=8000, help="8000; 0 takes any free one"
    )
    command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other computers in")
    command.add_argument("--no-browser", dest="browser", action="store_false", help="open none")


def _add_export(commands: Commands) -> None:
    command = commands.add_parser("export", help="write a site, one HTML file or a SCORM zip")
    command.set_defaults(run=export)
    _add_path(command)
    add = command.add_argument
    add("--format", required=True, type=str.lower, choices=EXPORT_FORMATS)
    add("-o", "--out", required=True, type=Path, help="the folder or file to write")
    add(
        "--game",
        type=str.lower,
        help="maze, stack, runner or trail; a file holds the maze unless you choose",
    )
    add("--level", help="one level, such as maze-2 or random, in place of them all")
    add("--lesson", help="a lesson or a whole course, such as any-maze or pawn, in place of a game")
    add("--size", help="of a random level: 10x10")
    add(
        "--seed",
        type=_whole_number(0, int(MAX_NUMBER)),
        help="the same random numbers for every pupil",
    )
    add("--lang", type=str.lower, choices=list(LANGUAGES), help="else the browser's")
    add("--title", help="of an arcade, an HTML file or a SCORM zip")
    about = "how much of each pupil's name an arcade shows; first"
    add("--names", type=str.lower, choices=NAME_STYLES, help=about)
    add("--pass-mark", type=_whole_number(1, 100), help=f"for SCORM, out of 100; {PASS_MARK}")
    add("--target", type=_whole_number(1, 100_000), help="for SCORM, the game score that earns 100")
    _add_force(command)


def _add_check(commands: Commands) -> None:
    command = commands.add_parser("check", help="look for a route through a level")
    command.set_defaults(run=check_level)
    command.add_argument("level", type=Path, metavar="LEVEL", help="a level's .json file")
    command.add_argument("--json", action="store_true", help="answer in JSON, for a program")


def _add_convert(commands: Commands) -> None:
    command = commands.add_parser(
        "convert", help="make a level from a maze picture, a text maze or a tutorial script"
    )
    command.set_defaults(run=convert)
    command.add_argument("source", type=Path, metavar="SOURCE", help="the maze or script")
    command.add_argument(
        "-o", "--out", required=True, type=Path, help="OUT.json; more levels go to OUT-2.json..."
    )
    command.add_argument(
        "--height-first", action="store_true", help="the script's rows give height before width"
    )
    abouts = ("the part of a picture that holds the maze", "where it starts", "where it ends")
    for (name, form), about in zip(OPTIONS.items(), abouts, strict=True):
        command.add_argument(f"--{name}", metavar=form, help=f"{about}, in pixels")
    _add_force(command)


def _add_generate(commands: Commands) -> None:
    command = commands.add_parser("generate", help="make a new maze")
    command.set_defaults(run=generate)
    command.add_argument("--size", default="10x10", help="10x10; up to 100x100")
    command.add_argument("--seed", type=int, help="the same seed gives the same maze")
    command.add_argument("--loops", action="store_true", help="more than one way round")
    command.add_argument("-o", "--out", required=True, type=Path, help="the level to write")
    _add_force(command)


def _add_new(commands: Commands) -> None:
    command = commands.add_parser("new", help="write a small game of your own to start from")
    command.set_defaults(run=new)
    command.add_argument("name", metavar="NAME", help="the game is written to NAME.py")
    about = f"such as pong or platformer; {STARTER}"
    command.add_argument("--from", dest="example", default=STARTER, help=about)
    _add_force(command)


def _add_run(commands: Commands) -> None:
    command = commands.add_parser("run", help="play a game of your own with no browser")
    command.set_defaults(run=run)
    add, whole = command.add_argument, _whole_number(0, int(MAX_NUMBER))
    add("game", type=Path, metavar="GAME.py", help="it is run as `python` would run it")
    add("--replay", type=Path, metavar="FILE", help="the controls; else nothing is pressed")
    add("--ticks", type=whole, default=TICKS, metavar="N", help=f"stop after so many; {TICKS}")
    add("--seed", type=whole, default=0, help="for `random`, if the replay has none; 0")
    add("--json", action="store_true", help="answer in JSON, for a program")


def _add_path(command: argparse.ArgumentParser) -> None:
    about = (
        "a level, a folder of levels, a game's .py or .zip, a folder or zip of a class's games, "
        "or a lesson or course of your own"
    )
    command.add_argument("path", nargs="?", type=Path, metavar="PATH", help=about)


def _add_force(command: argparse.ArgumentParser) -> None:
    about = "also replace files that this command did not write, or that were edited since"
    command.add_argument("--force", action="store_true", help=about)


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return int(text)

    return read
