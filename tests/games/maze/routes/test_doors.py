"""Doors, keys, switches and trapdoors."""

import pytest

from tests.games.maze.routes.stories import (
    HOME,
    autoplay,
    corridor,
    door,
    named,
    problems,
    raised,
    wins_cleanly,
    with_options,
)
from tests.levels import item, platform, wall


def trapdoor(x, z, name, width=300, depth=300):
    return with_options(platform(x, 100, z, width, depth), opens=name)


@pytest.mark.parametrize("angle", [0, 33])
def test_a_chain_of_doors_is_opened_in_order(angle):
    rows = [*corridor(1800), door(-400, "a"), door(-900, "b"), door(-1400, "c")]
    switches = [named(80, 100, "a"), named(-80, -1200, "c")]
    items = {
        "keys": [named(0, -700, "b")],
        "coins": [item(80, -1700)],
        "finish": [item(-80, -1550)],
    }
    assert problems(rows, angle, switches=switches, **items) == (True, [])
    assert wins_cleanly(rows, angle, switches=switches, **items)


def test_two_doors_close_together_both_have_to_open():
    rows = [*corridor(900), door(-400, "a"), door(-430, "b")]
    switches = [named(80, 100, "a"), named(-80, -100, "b")]
    assert problems(rows, switches=switches, finish=[item(0, -800)]) == (True, [])


def test_a_key_behind_its_own_door_is_named_with_the_door():
    rows = [*corridor(900), door(-400, "red")]
    finishable, found = problems(rows, keys=[named(0, -600, "red")], finish=[item(0, -800)])
    assert not finishable
    cause = "no route found to it. The door 'red' (map row 6) is in the way"
    assert found == [
        f"keys row 1, at (0, 50, -600): {cause}, and this is what opens it. "
        "Move it to this side of the door.",
        f"finish row 1, at (0, 50, -800): {cause}. It is opened by keys row 1, "
        "which needs a route first.",
    ]


def test_two_switches_behind_each_others_doors_are_no_route():
    rows = [platform(0, 100, 0, 300, 2400), *(wall(x, 0, 90, 2400, 400) for x in (-150, 150))]
    rows += [door(-500, "a"), door(500, "b")]
    switches = [named(0, 800, "a"), named(0, -800, "b")]
    finishable, found = problems(rows, switches=switches, finish=[item(0, -1000)])
    assert not finishable
    assert sum("'a' (map row 4)" in p and "switches row 1," in p for p in found) == 2


def test_a_switch_turns_off_a_hazard():
    rows = [*corridor(900), with_options(door(-400, "off"), hazard=True)]
    assert wins_cleanly(rows, switches=[named(80, 100, "off")], finish=[item(0, -800)])


CELLAR = [*corridor(900)[1:], platform(0, 100, -50, 300, 500), trapdoor(0, -600, "t", depth=600)]
CELLAR += [platform(0, 500, -600, 900, 900)]


@pytest.mark.parametrize("switch", [(80, 100), (0, -600)], ids=["beside it", "on it"])
def test_a_trapdoor_is_the_way_down_once_all_above_is_taken(switch):
    items = {"coins": [item(0, -820), raised(300, -600, -400)], "finish": [raised(0, -950, -400)]}
    assert wins_cleanly(CELLAR, switches=[named(*switch, "t")], **items)


BRIDGE = [HOME, trapdoor(0, -600, "t", depth=800), platform(0, 100, -1200, 400, 400)]


def test_a_switch_that_takes_the_bridge_away_is_left_alone():
    game, put_back = autoplay(BRIDGE, switches=[named(0, -120, "t")], finish=[item(0, -1200)])
    assert (game.won, game.opened, put_back) == (True, {}, 0)


def test_a_key_that_takes_the_bridge_away_must_be_on_the_far_side():
    finish = [item(0, -1300)]
    assert problems(BRIDGE, keys=[named(100, -1150, "t")], finish=finish) == (True, [])
    finishable, [problem] = problems(BRIDGE, keys=[named(100, 100, "t")], finish=finish)
    assert not finishable
    assert problem.startswith("finish: no route found")
