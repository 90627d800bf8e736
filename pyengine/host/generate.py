"""The `pyengine generate` command."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from pyengine.host.arguments import add_force
from pyengine.host.saving import save
from pyengine.host.stamps import stamp_level
from pyengine.level import generator


def add_to(commands: argparse._SubParsersAction[Any]) -> None:
    command = commands.add_parser("generate", help="make a new maze")
    command.set_defaults(run=generate)
    command.add_argument("--size", default="10x10", help="10x10; up to 100x100")
    command.add_argument("--seed", type=int, help="the same seed gives the same maze")
    command.add_argument("--loops", action="store_true", help="more than one way round")
    command.add_argument("-o", "--out", required=True, type=Path, help="the level to write")
    add_force(command)


def generate(options: argparse.Namespace) -> None:
    seed = generator.random_seed() if options.seed is None else options.seed
    columns, rows = generator.read_size(options.size)
    level = generator.generate(columns, rows, seed, options.loops)
    save({options.out: stamp_level(level, "generate")}, force=options.force)
    print(f"Wrote {options.out}: {level['title']}")
