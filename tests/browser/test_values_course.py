"""Paint and build, in a real page. tests/lessons/test_courses.py tries each lesson's answers."""

import json

import pytest

from tests.browser.harness import PHONE
from tests.browser.pupil import run, write
from tests.lessons.courses import MODELS
from tests.lessons.pupils import FILES

pytestmark = pytest.mark.one_visit

SIGN = "<img src=x> مرحبا"
LABELS = "#container .label:not([hidden]) span"


def test_a_long_task_is_unfolded_until_the_pupil_turns_to_the_code(new_player):
    player = new_player()
    player.visit("lesson.html?lesson=bar-chart")
    assert player.page.get_attribute("#unfold", "aria-expanded") == "true"
    write(player, "# begun")
    assert player.page.get_attribute("#unfold", "aria-expanded") == "false"
    last, reading = (player.page.locator(s).last.bounding_box() for s in ("#text > *", "#reading"))
    assert last["y"] + last["height"] <= reading["y"] + reading["height"]


def test_a_pupil_paints_up_to_a_sign_whose_text_stays_text(new_player):
    lesson = json.loads(FILES["red-carpet.json"])
    lesson["level"][0]["signs"][0][-1] = SIGN
    lesson["goal"]["cases"][0]["prints"] = [f"Welcome to {SIGN}, Ada!"]
    player = new_player({"carpet.json": lesson}, **PHONE)
    player.visit("lesson.html?lesson=carpet.json&lang=ar")
    player.page.wait_for_selector(LABELS, state="attached")
    assert player.page.locator(LABELS).all_text_contents() == ["<img src=…"]

    run(player, MODELS["red-carpet"])
    assert player.events("result")[0]["won"]
    for camera in ("#above", "#within"):
        player.page.click(camera)
        player.frames()
        whole = player.page.locator(LABELS, has_text=SIGN).bounding_box()
        view = player.page.locator("#container").bounding_box()
        assert whole["height"] > 20
        assert view["x"] <= whole["x"] <= view["x"] + view["width"] - whole["width"]
    assert player.page.locator("#container img").count() == 0
