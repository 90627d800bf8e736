import json

import pytest

from pyengine import Controls
from pyengine.errors import InputError
from pyengine.games.replay import Replay
from tests.levels import replay


def parse(fields):
    return Replay.parse(json.dumps(fields).encode(), "run.json")


def test_a_script_becomes_controls_for_each_tick():
    read = parse(replay([2, {"Forward": 1}], [0, {}], [1, {"jump": True}], seed=9))
    assert list(read.ticks()) == [Controls(forward=1), Controls(forward=1), Controls(jump=True)]
    assert read.seed == 9


@pytest.mark.parametrize(
    ("bad", "expected"),
    [
        (replay([1, {}], [1, {"forwards": 1}]), "script row 2: .* Did you mean 'forward'"),
        (replay([1.5, {}]), "whole number"),
        (replay([-1, {}]), "whole number"),
        (replay([1, {"turn": "left"}]), "turn is 'left'"),
        (replay([1, {"jump": "yes"}]), "true or false"),
        (replay(5), "script row 1: this is 5"),
        ({"format": 1}, '"script" is missing'),
    ],
)
def test_a_bad_replay_names_the_row_and_the_cause(bad, expected):
    with pytest.raises(InputError, match=f"run.json: .*{expected}"):
        parse(bad)
