"""The `pyengine generate` command."""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from random import randrange
from typing import Any

from pyengine.errors import quote
from pyengine.host.saving import save
from pyengine.level import generator
from pyengine.level.writing import level_bytes

SHORT_SEEDS = 1_000_000  # a seed that we choose should be easy to pass on


def add_to(commands: argparse._SubParsersAction[Any]) -> None:
    command = commands.add_parser("generate", help="make a new maze")
    command.set_defaults(run=generate)
    command.add_argument("--size", type=_size, default="10x10", help="10x10; up to 100x100")
    command.add_argument("--seed", type=int, help="the same seed gives the same maze")
    command.add_argument("--loops", action="store_true", help="more than one way round")
    command.add_argument("-o", "--out", required=True, type=Path, help="the level to write")


def generate(options: argparse.Namespace) -> None:
    seed = randrange(SHORT_SEEDS) if options.seed is None else options.seed
    columns, rows = options.size
    level = generator.generate(columns, rows, seed, options.loops)
    save({options.out: level_bytes(level)})
    print(f"Wrote {options.out}: {level['title']}")


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9}) ?[xX\u00d7] ?(\d{1,9})", text.strip())):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not columns by rows, like 10x10")
    return int(match[1]), int(match[2])
