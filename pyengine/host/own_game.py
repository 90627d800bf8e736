"""The commands for a game of one's own: `new` writes one, and `run` plays one with no browser."""

import argparse
import json
import shlex
import sys
from contextlib import redirect_stdout
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from pyengine.api.examples import find_example
from pyengine.api.files import game_files, read_files
from pyengine.api.game import OwnGame
from pyengine.errors import InputError
from pyengine.games.controls import Controls
from pyengine.games.replay import Replay
from pyengine.host.build import PACKAGED, PROJECT
from pyengine.host.own_work import game_script
from pyengine.host.saving import save
from pyengine.level.document import read_file

EXAMPLES = (PACKAGED if PACKAGED.is_dir() else PROJECT) / "examples"
STARTER = "gems"  # the example that `new` starts from, unless another is chosen
TICKS = 1000  # that `run` plays, unless told otherwise


def new(options: argparse.Namespace) -> None:
    file = Path(options.name.removesuffix(".py") + ".py")
    # A file called random.py would be imported in place of Python's own module.
    if file.name.startswith(".") or file.stem.lower() in ("pyengine", *sys.stdlib_module_names):
        raise InputError(f"{file}: a game cannot have this name. Choose another.")
    example = find_example(options.example, sorted(each.stem for each in EXAMPLES.glob("*.py")))
    save({file: (EXAMPLES / f"{example}.py").read_bytes()}, force=options.force)
    print(f"Wrote {file}. Play it with: pyengine serve {shlex.quote(str(file))}")


def run(options: argparse.Namespace) -> None:
    replay = Replay([])
    if options.replay:
        replay = Replay.read(read_file(options.replay), str(options.replay))
    # What the game prints must not get into the JSON.
    with (
        redirect_stdout(sys.stderr if options.json else sys.stdout),
        game_script(options.game) as script,
    ):
        summary = play(script, replay, options.seed, options.ticks)
    if options.json:
        print(json.dumps(summary))
        return
    outcome = {None: "still going", True: "won", False: "lost"}[summary["won"]]
    print(f"{options.game}: {outcome} after {summary['ticks']} ticks. Score: {summary['score']}")
    for label, value in summary["hud"].items():
        print(f"  {label}: {value}")


def play(script: Path, replay: Replay, seed: int, ticks: int) -> dict[str, Any]:
    """Play until the game ends, or for so many ticks. After the replay, nothing is pressed."""
    if script.suffix.lower() != ".py":
        raise InputError(f"{script}: this is not a game's .py or .zip file.")
    source, files = read_file(script), read_files(game_files(script))
    sys.argv = [str(script)]  # these two are as `python` sets them
    sys.path.insert(0, str(script.resolve().parent))
    game = OwnGame(source, str(script), seed if replay.seed is None else replay.seed, files)
    script_ticks = replay.for_actions(game.input_map.names).ticks()
    for controls in islice(chain(script_ticks, repeat(Controls())), ticks):
        if game.result:
            break
        game.step(controls)
    scene = game.scene
    hud = game.hud_values()
    return {"ticks": scene.ticks, "won": scene.outcome, "score": int(scene.score), "hud": hud}
