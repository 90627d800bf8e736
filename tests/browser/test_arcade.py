"""The class arcade: from a teacher's drop to a visitor's win."""

import io
import json

import pytest
from PIL import Image

from pyengine.host.cli import main
from pyengine.host.contents import site_files
from tests.browser.arcade import (
    add_games,
    download_arcade,
    drop_class,
    make_pictures,
    open_arcade_file,
    play_card,
)
from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE
from tests.browser.test_campaign import FAKE_PAD
from tests.host.test_class_folder import written
from tests.lessons.classroom.school import zipped
from tests.lessons.classroom.test_class_games import game
from tests.levels import FLOOR, document

TITLE = "<i>Hall</i>"
WIN = ["def step(controls):", "    if controls.forward:", "        scene.score = 7; scene.win()"]
HALL = game(TITLE, 'pawn = scene.pawn(at=scene.level("hall").start)', *WIN)
MAGENTA = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H999V999H0" fill="#f0f"/></svg>'
LEVEL = json.dumps(document([[*FLOOR[:8], "art/floor.svg"]]))
PROJECT = zipped({"hall.py": HALL, "hall.json": LEVEL, "art/floor.svg": MAGENTA})
HAND_INS = {
    "A Lastname_1_assignsubmission_file/A-Lastname-hall.zip": PROJECT,
    "B Lastname_2_assignsubmission_file/B-Lastname-hall.zip": PROJECT,
    "C Lastname_3_assignsubmission_file/C-Lastname.py": game("Typo", "if x"),
    "D Lastname_4_assignsubmission_file/sums.py": "print(1 + 1)",
}


def texts(player, part):
    return player.page.locator(f".arcade-card {part}").all_text_contents()


def wait_for_magenta_floor(player):
    """In the first card's picture."""
    for _ in range(100):
        shot = Image.open(io.BytesIO(player.page.locator(".view").first.screenshot()))
        red, green, blue, *_ = shot.getpixel((shot.width // 2, shot.height - 8))
        if min(red, blue) > green + 80:
            return
    raise AssertionError(f"the floor is {red, green, blue}")


def press_pad(player, *buttons):
    for button in buttons:
        for pressed in ("true", "false"):
            player.page.evaluate(f"pad.buttons[{button}].pressed = {pressed}")
            player.frames()


def focused_card(player):
    return player.page.inner_text(".arcade-card:focus-within .pupil")


@pytest.mark.sandbox_process
def test_a_dropped_class_becomes_a_file_that_plays_by_keys_and_pad(new_player, tmp_path):
    player = new_player(script=FAKE_PAD)
    page = player.page
    drop_class(player, {"class.zip": zipped(HAND_INS)})
    assert texts(player, ".play") == [TITLE, TITLE, "Typo", "Game 4"]
    assert page.locator(".still, .broken").count() == 0, "code ran before a press"
    page.fill("#name", "<b>7A</b>")
    page.locator(".bin").last.click()
    add_games(player, {"Late-Lastname-quick.py": game("Quick", "1 / 0")})
    make_pictures(player)
    assert [text[:15] for text in texts(player, ".problem")] == ["", "", *["game.py, line 3"] * 2]
    page.click("#publish")
    assert_accessible(player)
    page.keyboard.press("Escape")
    assert_accessible(player)
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "studio" in key] == []

    data = download_arcade(player)
    assert b"Lastname" not in data
    open_arcade_file(player, data, tmp_path)
    assert page.title() == page.inner_text("#title") == "<b>7A</b>"
    assert texts(player, ".pupil") == ["A", "B", "C", "Late"]
    wait_for_magenta_floor(player)

    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    player.wait_for("playing")
    with player.holding("KeyW"):
        player.wait_for("over")
    assert [(e["won"], e["score"]) for e in player.events("result")] == [(True, 7)]
    assert_accessible(player)
    page.go_back()
    player.wait_for("menu")
    assert focused_card(player) == "A"

    press_pad(player, 15, 0)  # right, and A
    player.wait_for("playing")
    press_pad(player, 9)  # Start
    page.click("[name=leave]")
    assert "Best" not in page.inner_text("#menu .main"), "it has the other game's best"
    press_pad(player, 12, 0)  # up to the last button
    page.wait_for_selector("#cards")
    assert focused_card(player) == "B"
    assert len([k for k in page.evaluate("Object.keys(localStorage)") if "own/best" in k]) == 1


def test_a_folders_site_makes_its_own_pictures_on_an_arabic_phone(new_player, tmp_path):
    files = {
        "A One/hall.zip": PROJECT,
        "B Two/game.py": game("Flood", "while True: print('x' * 1000)"),
        "C Three/game.py": game("", 'WHEELS = ["w.whl"]', "import w", "scene.title = w.WORD"),
        "C Three/w.whl": zipped({"w.py": "WORD = 'Wheel'"}),
    }
    folder, out = written(tmp_path / "class", files), tmp_path / "site"
    assert main(["export", str(folder), "--format", "site", "-o", str(out), "--lang", "ar"]) == 0
    player = new_player(files=site_files(out), **PHONE)
    page = player.page
    player.visit("")
    page.wait_for_selector(".play:has-text('Wheel')", timeout=60_000)
    wait_for_magenta_floor(player)
    page.wait_for_selector(".broken samp:has-text('while True')", timeout=60_000)
    assert page.evaluate("gallery.scrollWidth") == PHONE["viewport"]["width"]
    assert_accessible(player)
    page.locator(".arcade-card").first.tap()
    player.wait_for("playing")
    page.tap("#back")
    play_card(player, "Wheel")
