"""The options and fields of levels that move: what is read, what is refused, and what is left."""

import json

import pytest

from pyengine.errors import InputError
from pyengine.geometry.motion import Motion
from pyengine.level.site import LevelSummary
from tests.editor.helpers import editing_document, saved
from tests.levels import FLOOR, document, item, parse, wall

LIFT = {"by": [0, -200, 0], "seconds": 2}
RED_KEY = [*item(0, 0), {"name": "red"}]


def with_options(options, **fields):
    return document([FLOOR, [*wall(0, -300), options]], **{"keys": [RED_KEY]} | fields)


def identity(fields):
    return LevelSummary(json.dumps(fields).encode(), "test.json").identity


def test_letter_case_does_not_count():
    typed = {"Move": {"BY": [1, 2, 3], "Seconds": 0.07, "Wait": 1}, "OPENS": " Red ", "Bounce": 5}
    row = parse(with_options(typed)).map[1]
    assert (row.move, row.opens, row.bounce) == (Motion((1, 2, 3), 7, 100), "red", 5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"move": [0, 1, 0]}, "move is"),
        ({"move": {"by": [0, 1, 0]}}, '"seconds" is missing'),
        ({"move": {"seconds": 1}}, '"by" is missing'),
        ({"move": LIFT | {"by": [0, 1]}}, "three numbers"),
        ({"move": LIFT | {"by": [0, "1", 0]}}, "dy is '1'"),
        ({"move": LIFT | {"seconds": 0}}, "seconds is 0"),
        ({"move": LIFT | {"wait": -1}}, "wait is -1"),
        ({"move": LIFT | {"seconds": 0.05}}, "4,000 px a second"),
        ({"move": LIFT | {"wiat": 1}}, "Did you mean 'wait'"),
        ({"moves": LIFT}, "Did you mean 'move'"),
        ({"opens": True}, "name of a key or a switch"),
        ({"opens": "rde"}, "no key or switch is called 'rde'"),
        ({"opens": "reed"}, "Did you mean 'red'"),
        ({"open": "red"}, "Did you mean 'opens'"),
        ({"hazard": "yes"}, "true or false"),
        ({"hazzard": True}, "Did you mean 'hazard'"),
        ({"bounce": -5}, "from 0 to 10000"),
        ({"bounce": True}, "bounce is"),
        ({"bounse": 300}, "Did you mean 'bounce'"),
    ],
)
def test_a_bad_option_names_its_row_and_the_cause(options, cause):
    with pytest.raises(InputError, match=f"test.json: map row 2: .*{cause}"):
        LevelSummary(json.dumps(with_options(options)).encode(), "test.json").level  # noqa: B018


@pytest.mark.parametrize("options", [{"hazard": True}, {"bounce": 9}, {"opens": "red"}])
def test_an_item_cannot_have_the_options_of_a_wall(options):
    with pytest.raises(InputError, match="coins row 1: only a row of the map"):
        parse(document(coins=[[*item(0, 0), options]], keys=[RED_KEY]))


def test_a_misspelt_or_badly_written_list_is_refused():
    with pytest.raises(InputError, match="Did you mean 'guards'"):
        parse(document(guard=[item(0, 0)]))
    for rows in (item(0, 0), [[1, 2]]):
        with pytest.raises(InputError, match="switches row 1"):
            parse(document(switches=rows))


@pytest.mark.parametrize(
    "own",
    [
        {"guards": 3, "switches": ["left", "right"], "checkpoints": None, "scenery": "hills"},
        {"theme": {"sky": "red"}, "run": 4, "par": "easy"},
        {"guard": "Bob", "checkpoint": [1, 2, 3], "them": 1, "runs": 2, "part": 1},
    ],
)
def test_a_level_with_fields_and_options_of_its_own_opens_and_saves_whole(own):
    options = {"mode": "night", "open": True, "bouncy": True, "wizard": "tall", "movie": 1}
    fields = with_options(options, **own)
    plain = with_options({})
    assert (parse(fields).map, parse(fields).items) == (parse(plain).map, parse(plain).items)
    assert identity(fields) == identity(plain)
    assert saved(editing_document(fields)) == fields


def test_best_times_are_kept_apart_by_what_changes_the_play_and_by_nothing_else():
    changes = [{}, {"move": LIFT}, {"move": LIFT | {"wait": 1}}, {"opens": "red"}]
    changes += [{"hazard": True}, {"bounce": 300}, {"bounce": 301}]
    assert len({identity(with_options(each)) for each in changes}) == len(changes)
    looks = {"theme": "night", "par": 30, "scenery": [wall(0, 900)]}
    same = with_options({"name": "gate", "opacity": 0.5, "hazard": False}, **looks)
    assert identity(same) == identity(with_options({}))
