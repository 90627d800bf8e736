"""`pyengine new NAME`: a small game to start from."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from pyengine.errors import InputError

STARTER = Path(__file__).with_name("starter.py")


def add_to(commands: Any) -> None:
    command = commands.add_parser("new", help="write a small game of your own to start from")
    command.set_defaults(run=new)
    command.add_argument("name", metavar="NAME", help="the game is written to NAME.py")


def new(options: argparse.Namespace) -> None:
    file = Path(options.name.removesuffix(".py") + ".py")
    if file.stem.lower() in ("", ".py", "pyengine"):
        raise InputError(f"{file}: a game cannot have this name. Choose another.")
    try:
        with file.open("xb") as game:
            game.write(STARTER.read_bytes())
    except OSError as error:
        raise InputError(
            f"{file}: cannot be written ({error.strerror}). Choose another name."
        ) from None
    print(f"Wrote {file}. Play it with: pyengine serve {shlex.quote(str(file))}")
