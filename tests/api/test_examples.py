"""Each example is short, uses the public API alone, and is played to its end by a replay."""

import ast
import re
import sys
from functools import cache

import pytest

import pyengine
from pyengine import Controls
from pyengine.api.files import game_files, read_files
from pyengine.api.game import OwnGame
from pyengine.games.game import View
from tests.api import examples
from tests.api.examples import EXAMPLES, PROJECT
from tests.in_pyodide import map_in_pyodide

MOST_LINES = {
    "hello": 5, "snowman": 25, "dodge": 25, "gems": 25, "shooter": 35, "pong": 40, "blocks": 25,
    "bowling": 35, "platformer": 50, "ghost_house": 35,
}  # fmt: skip
ENDINGS = {  # whether the replay wins, and its message. Then the same when nothing is pressed.
    "dodge": [(False, "Crash!"), (False, "Crash!")],
    "gems": [(True, "You found them all!"), (None, "")],
    "shooter": [(True, "Sharp eyes!"), (False, "Time is up")],
    "pong": [(True, "Left wins!"), (True, "Right wins!")],
    "bowling": [(True, "All down!"), (None, "")],
    "platformer": [(True, "You got them all!"), (None, "")],
    "ghost_house": [(True, "You got out!"), (False, "Caught!")],
}
REFERENCE = (PROJECT / "docs/api.md").read_text(encoding="utf-8")
played = cache(examples.play)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_short_and_uses_only_what_the_reference_names(name):
    source = EXAMPLES[name].read_text(encoding="utf-8")
    assert len([line for line in source.splitlines() if line.strip()]) <= MOST_LINES[name]
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module not in sys.stdlib_module_names:
            assert node.module == "pyengine"
            assert {each.name for each in node.names} <= set(pyengine.__all__)
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    others = {*dir(list), "choice", "uniform", "points"}
    assert used - others - set(re.findall(r"\w+", " ".join(REFERENCE.split("`")[1::2]))) == set()


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_played_by_its_replay(name):
    game, _ = played(name)
    assert (game.scene.outcome, game.scene.message) == ENDINGS.get(name, [(None, "")])[0]
    assert game.scene.ticks >= 100 and game.show(View()).stage.children


def test_the_block_builders_replay_places_and_digs():
    blocks = [thing.colour for thing in played("blocks")[0].scene.things]
    ground = [colour for colour in blocks if colour in ((154, 205, 50), (205, 133, 63))]
    assert (len(ground), len(blocks) - len(ground)) == (2 * 11 * 11 - 3, 9 + 7)


@pytest.mark.parametrize("name", ENDINGS)
def test_a_player_who_presses_nothing_ends_otherwise(name):
    script = EXAMPLES[name]
    game = OwnGame(script.read_bytes(), script.name, 1, read_files(game_files(script)))
    for _ in range(4000):
        game.step(Controls())
    assert (game.scene.outcome, game.scene.message) == ENDINGS[name][1]


def test_pyodide_plays_every_example_with_the_same_bits():
    hashes = map_in_pyodide(examples.hash_of, [[name] for name in EXAMPLES])
    assert hashes == [played(name)[1] for name in EXAMPLES]


def test_the_reference_lists_the_modules_that_pyodide_lacks():
    listed = re.findall(r"`(\w+)`", re.search(r"(?s)Pyodide lacks.*?\n\n", REFERENCE)[0])
    assert map_in_pyodide(examples.missing_modules, [["antigravity", "this"]]) == [listed]
