"""The games of examples/, and their replays. This also runs in Pyodide."""

import importlib
import sys
import warnings
from pathlib import Path

from pyengine.api.files import game_files, read_files
from pyengine.api.game import OwnGame
from pyengine.games.replay import Replay, hash_state

PROJECT = Path(__file__).parents[2]
EXAMPLES = {file.stem.partition("_")[2]: file for file in sorted(PROJECT.glob("examples/*.py"))}


def play(name):
    """Gives the game after its replay, and the hash of its state on every tick."""
    script = EXAMPLES[name]
    data = (PROJECT / f"tests/data/examples/{script.stem}.replay.json").read_bytes()
    replay, so_far = Replay.read(data, name), 0
    game = OwnGame(script.read_bytes(), script.name, replay.seed, read_files(game_files(script)))
    for controls in replay.ticks():
        game.step(controls)
        so_far = hash_state(game, so_far)
    return game, so_far


def hash_of(name):
    return play(name)[1]


def missing_modules(*left_out):
    """Those of the standard library that cannot be imported."""
    missing = []
    for name in sorted(sys.stdlib_module_names - set(left_out)):
        try:
            with warnings.catch_warnings(action="ignore"):
                name.startswith("_") or importlib.import_module(name)
        except ImportError:
            missing.append(name)
    return missing
