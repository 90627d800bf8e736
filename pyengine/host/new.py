"""`pyengine new NAME`: a small game to start from."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from pyengine.errors import InputError
from pyengine.host.arguments import add_force
from pyengine.host.saving import save

STARTER = Path(__file__).with_name("starter.py")


def add_to(commands: Any) -> None:
    command = commands.add_parser("new", help="write a small game of your own to start from")
    command.set_defaults(run=new)
    command.add_argument("name", metavar="NAME", help="the game is written to NAME.py")
    add_force(command)


def new(options: argparse.Namespace) -> None:
    file = Path(options.name.removesuffix(".py") + ".py")
    if file.stem.lower() in ("", ".py", "pyengine"):
        raise InputError(f"{file}: a game cannot have this name. Choose another.")
    save({file: STARTER.read_bytes()}, force=options.force)
    print(f"Wrote {file}. Play it with: pyengine serve {shlex.quote(str(file))}")
