import json

import pytest

from pyengine import Controls
from pyengine.errors import InputError
from pyengine.games.maze import MAZE
from pyengine.games.replay import Replay
from tests.levels import replay


def parse(fields):
    return Replay.parse(json.dumps(fields).encode(), "run.json", MAZE.actions)


def test_a_script_becomes_controls_for_each_tick():
    read = parse(replay([2, {"Forward": 1}], [0, {}], [1, {"jump": True}], seed=9))
    assert list(read.ticks()) == [Controls(forward=1), Controls(forward=1), Controls(jump=True)]
    assert read.seed == 9


@pytest.mark.parametrize("name", ["jump", "map", "hint"])
def test_a_button_written_as_true_is_the_same_as_one_listed_in_actions(name):
    as_true = parse(replay([2, {name: True}], [1, {name: False}]))
    listed = parse(replay([2, {"actions": [name.title()]}], [1, {"actions": []}]))
    assert as_true == listed
    assert [controls.held(name) for controls in listed.ticks()] == [True, True, False]


def test_a_button_held_over_several_rows_is_pressed_once():
    held = {"actions": ["map", "jump"]}
    read = parse(replay([2, held], [0, {}], [1, held | {"forward": 1}], [1, {}], [1, held]))
    for name in held["actions"]:
        assert [tick for tick, each in enumerate(read.ticks()) if each.pressed(name)] == [0, 4]


def test_map_and_hint_may_be_written_in_the_replay_of_a_game_that_has_neither():
    fields = replay([1, {"map": True, "hint": True, "strafe": 1}])
    [controls] = Replay.parse(json.dumps(fields).encode(), "run.json").ticks()
    assert controls.strafe == 1


@pytest.mark.parametrize(
    ("bad", "expected"),
    [
        (replay([1, {}], [1, {"forwards": 1}]), "script row 2: .* Did you mean 'forward'"),
        (replay([1.5, {}]), "whole number"),
        (replay([-1, {}]), "whole number"),
        (replay([1, {"turn": "left"}]), "turn is 'left'"),
        (replay([1, {"jump": "yes"}]), "true or false"),
        (replay([1, {"actions": "map"}]), "Write a list of names"),
        (replay([1, {"actions": [["map"]]}]), "Write a list of names"),
        (replay([1, {"actions": ["hints"]}]), "no action 'hints'. Did you mean 'hint'"),
        (replay([1, {"actions": ["forward"]}]), "no action 'forward'"),
        (replay(5), "script row 1: this is 5"),
        ({"format": 1}, '"script" is missing'),
    ],
)
def test_a_bad_replay_names_the_row_and_the_cause(bad, expected):
    with pytest.raises(InputError, match=f"run.json: .*{expected}"):
        parse(bad)
