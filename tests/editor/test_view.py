"""What goes to the page after an edit is as small as the edit, in a level of any size."""

import json
import re
from collections import Counter

import pytest

from pyengine.bridge.editor.screen import Screen
from pyengine.editor.view import MAX_SHOWN
from pyengine.games.game import View
from pyengine.games.maze import Maze
from tests.crowded_levels import CROWDED
from tests.editor.helpers import drag, editing, editing_document, level_of
from tests.levels import FLOOR, document, wall


def act(screen, *commands):
    return screen.act({"commands": commands, "size": [400, 400], "chromium": True})


def world(batch):
    return batch["stage"]["children"]["world"].get("children", {})


@pytest.mark.parametrize("size", ["4", "36"])
def test_a_new_wall_is_one_shape_one_div_and_one_short_entry(size):
    screen = Screen(editing("random", seed="1", size=size).draft)
    assert len(world(act(screen, ["look_at", 0, 0, 5000]))) <= MAX_SHOWN
    batch = act(screen, ["press", 0, 0, 20], ["move", 200, 0], ["release"])
    assert len(batch["shapes"]) == len(world(batch)) == 1
    assert len(json.dumps(batch)) < 1000


def count_divs(change):
    return 1 + sum(map(count_divs, filter(None, change.get("children", {}).values())))


@pytest.mark.parametrize("name", ["lifts", "coins", "guards", "doors that the pawn touches"])
def test_a_crowd_keeps_to_a_few_thousand_divs_and_what_is_selected_has_its_details(name):
    screen = Screen(editing_document(CROWDED[name](190)).draft)
    batch = act(screen, ["look_at", 0, 0, 5000])
    assert count_divs(batch["stage"]) < 2500
    sizes = Counter()
    for div_name, div in world(batch).items():
        sizes[int(re.search(r"\d+", div_name)[0])] += count_divs(div)
    plain = max(number for number, size in sizes.items() if size == 1)
    screen.editor.selection = {plain}
    assert any(div and count_divs(div) > 1 for div in world(act(screen)).values())


def test_the_view_goes_to_an_edit_that_it_does_not_show():
    screen = Screen(editing("random", seed="1", size="36").draft)
    act(screen, ["look_at", 0, 0, 5000])
    batch = act(screen, ["choose_tool", "coins"], ["tap", 4000, 4000, 20])
    (number,) = batch["shapes"]
    assert world(batch)[f"coin{number}"]
    assert sum(div is None for div in world(batch).values()) > MAX_SHOWN / 2


def test_upper_storeys_are_hidden_and_lower_ones_dimmed():
    roof = [0, -100, 0, 90, 0, 0, 400, 400, FLOOR[8]]
    screen = Screen(editing_document(document([FLOOR, roof])).draft)
    assert set(world(act(screen))) == {"start1", "map2"}
    divs = world(act(screen, ["change_storey", 1]))
    assert set(divs) == {"map2", "map3"}
    assert divs["map2"]["style"]["background-color"] != divs["map3"]["style"]["background-color"]


def test_a_gradient_goes_on_across_the_pieces_of_a_cut_wall_here_and_in_the_game():
    editor = editing_document(
        document(
            [FLOOR, wall(0, 0, 0, 1200, paint="linear-gradient(red, tan)")], [0, 50, 900, 0, 0]
        )
    )
    drag(editor, "opening", (-100, 0), (100, 0))
    for stage in (act(Screen(editor.draft)), Maze(level_of(editor)).show(View())):
        found = set(re.findall(r"'background-position': '(-?\d+)", repr(stage)))
        assert {"-500", "-700"} <= found


def test_a_gradient_goes_on_across_pieces_that_lie_on_another_wall():
    rows = [FLOOR, wall(0, 0, 0, 1200), wall(0, 0, 0, 1200, paint="linear-gradient(red, tan)")]
    editor = editing_document(document(rows, [0, 50, 900, 0, 0]))
    drag(editor, "opening", (-100, 0), (100, 0))
    stage = Maze(level_of(editor)).show(View())
    assert {"-500", "-700"} <= set(re.findall(r"'background-position': '(-?\d+)", repr(stage)))


def test_the_axes_of_the_selected_rectangle_point_the_right_way():
    """Seen from the south and above: x to the right, y down, and the normal towards us."""
    screen = Screen(editing_document(document([FLOOR, wall(0, -200)])).draft)
    batch = act(screen, ["orbit", -18, 0], ["choose_tool", "select"], ["tap", 100, -200, 20])
    overlay = batch["stage"]["children"]["overlay"]["children"]
    turns = [
        float(overlay[f"arrow-{name}"]["style"]["transform"].split("rotate(")[1][:-4])
        for name in ("across", "down", "normal")
    ]
    assert turns == pytest.approx([0, 1.5708, 1.5708], abs=0.001)
    assert batch["state"]["inspected"]["values"] == [str(value) for value in wall(0, -200)]


def test_only_what_moves_is_sent_as_time_goes_by():
    screen = Screen(editing().draft)
    assert not act(screen)["state"]["motion"]
    assert act(screen, ["choose_tool", "lift"], ["press", 0, 0, 20], ["release"])["state"]["motion"]
    moved = world(act(screen, ["set_time", 100]))
    assert all(name.startswith("map4") for name in moved)
    assert moved["map4"]["style"]["transform"].startswith("translate3d(0.0px,-100.0px")
    assert not act(screen, ["look_at", 800, 0, 250])["state"]["motion"]
    assert act(screen, ["look_at", 0, 0, 250])["state"]["motion"]
    assert not act(screen, ["undo"])["state"]["motion"]
