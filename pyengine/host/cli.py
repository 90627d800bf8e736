"""The `pyengine` command."""

import argparse
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NoReturn

from pyengine.errors import InputError
from pyengine.host import check, convert, generate, new
from pyengine.host.build import built_site
from pyengine.host.contents import site_files, with_own
from pyengine.host.export import export_site
from pyengine.host.preview import Preview
from pyengine.host.server import Server

PATH_HELP = "a level, a folder of levels or a game's .py, in place of the built-in games"


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        options = _parser().parse_args(arguments)
        return int(options.run(options) or 0)
    except InputError as error:
        print(f"pyengine: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def serve(options: argparse.Namespace) -> None:
    site = site_files(built_site())
    files = Preview(site, options.path).files if options.path else lambda: site
    with Server(files, options.host, options.port) as server:
        print(f"Play at {server.url}  (Ctrl+C stops)", flush=True)
        if options.browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def export(options: argparse.Namespace) -> None:
    site = site_files(built_site())
    export_site(with_own(site, options.path) if options.path else site, options.out)
    print(f"Wrote {options.out}. Any web host can serve it, from any path.")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See: {self.prog} --help")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _parser() -> _Parser:
    parser = _Parser(prog="pyengine", description="3D browser games in real Python.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="play in a browser")
    command.set_defaults(run=serve)
    command.add_argument("path", nargs="?", type=Path, metavar="PATH", help=PATH_HELP)
    command.add_argument("--port", type=_port, default=8000, help="8000; 0 takes any free one")
    command.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other computers in")
    command.add_argument("--no-browser", dest="browser", action="store_false", help="open none")

    command = commands.add_parser("export", help="write the site, to put on a web host")
    command.set_defaults(run=export)
    command.add_argument("path", nargs="?", type=Path, metavar="PATH", help=PATH_HELP)
    command.add_argument("--format", required=True, choices=["site"])
    command.add_argument("-o", "--out", required=True, type=Path, help="the folder to write")
    for module in (check, convert, generate, new):
        module.add_to(commands)
    return parser
