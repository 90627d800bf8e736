"""Arguments that several commands take."""

import argparse
from collections.abc import Callable
from pathlib import Path


def add_path(command: argparse.ArgumentParser) -> None:
    about = "a level, a folder of levels, a game's .py, or a lesson or course of your own"
    command.add_argument("path", nargs="?", type=Path, metavar="PATH", help=about)


def add_force(command: argparse.ArgumentParser) -> None:
    about = "also replace files that this command did not write, or that were edited since"
    command.add_argument("--force", action="store_true", help=about)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return read
