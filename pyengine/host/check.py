"""`pyengine check`: can a level be finished?"""

import argparse
import json
from pathlib import Path
from typing import Any

from pyengine.errors import InputError
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.maze.routes.check import check
from pyengine.host.lessons import is_lesson_file
from pyengine.level import Level
from pyengine.words import clock


def add_to(commands: "argparse._SubParsersAction[Any]") -> None:
    command = commands.add_parser("check", help="look for a route through a level")
    command.set_defaults(run=run)
    command.add_argument("level", type=Path, metavar="LEVEL", help="a level's .json file")
    command.add_argument("--json", action="store_true", help="answer in JSON, for a program")


def run(options: argparse.Namespace) -> int:
    """The exit status is 1 if there are problems."""
    if options.level.suffix.lower() != ".json":
        raise InputError(
            f"{options.level}: this is no .json level. Run pyengine convert on it first."
        )
    if is_lesson_file(options.level):
        raise InputError(
            f"{options.level}: this is a lesson or course. Try it with pyengine serve."
        )
    finishable, problems, ticks, *_ = check(Level.load(options.level))
    if options.json:
        print(json.dumps({"finishable": finishable, "problems": problems}))
    else:
        played = f"finishable. A route was played to a win in {clock(ticks / TICKS_PER_SECOND)}."
        print(f"{options.level}: {played if finishable else 'no route found.'}")
        for problem in problems:
            print(f"  {problem}")
    return 1 if problems else 0
