"""Make a game: the pupil's game is played beside its code, checked, and taken to the studio."""

import pytest

from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE
from tests.browser.hosts import Lms, exported
from tests.browser.pupil import downloaded, grade, wait_for_run, write
from tests.browser.studio import wait_for_text
from tests.lessons.courses import MODELS

pytestmark = pytest.mark.one_visit

# It passes the first lesson and the last. Only a player can run into its error.
GAME = """\
from pyengine import Scene
scene = Scene("Moon", about="Walk.")
for n in range(8):
    scene.box((9, 1, 9), (30 * n, 90, 200), at=(0, 0.5, -9 * n))
pawn = scene.pawn()
scene.actions(shout="F", crash="G")
def step(controls):
    pawn.move(controls)
    scene.hud["Far"] = pawn.position.z < -1  # not a level
    if controls.pressed("shout"):
        scene.win("Hello")
    if controls.pressed("crash"):
        print("Oh")
        scene.scor += 1
"""


def play(player):
    """Gives the verdict, while the game goes on."""
    player.page.keyboard.press("ControlOrMeta+Enter")
    player.wait_for("playing")
    wait_for_run(player, "ended")
    return player.frame.inner_text("#verdict")


def go_to(player, number, title):
    player.frame.dispatch_event(f"#path button:nth-child({number})", "click")
    wait_for_text(player, "#title", title)


def test_a_game_is_played_checked_carried_on_graded_and_opened_in_the_studio(new_player):
    pupil = new_player()
    page = pupil.page
    pupil.visit("lesson.html?lesson=game")
    write(pupil, GAME)
    assert "Well done" in play(pupil)
    with pupil.holding("w"):
        wait_for_text(pupil, "#counters", "Far: True")
    page.keyboard.press("g")
    wait_for_text(pupil, "#verdict", "line 14")
    assert "scene.scor" in page.inner_text(".faulty") and "Oh" in page.inner_text("#output")
    assert_accessible(pupil)

    go_to(pupil, 2, "ghost")
    assert "lesson before" in page.inner_text("#run-again") and not page.inner_text("#output")
    verdict = play(pupil)
    assert "stand still for 10" in verdict and "chasers: 0" in verdict
    page.keyboard.press("f")
    wait_for_text(pupil, "#menu", "Hello")
    page.click("#menu button[name=restart]")
    pupil.wait_for("playing")
    assert page.inner_text("#verdict") == verdict
    page.keyboard.press("f")
    pupil.wait_for("over")
    results = [(each["level"], each["won"]) for each in pupil.events("result")]
    assert results == [("game-scene", True), ("game-step", False)]

    [row] = grade(pupil, {"Ada-game-touch.py": MODELS["game-touch"].encode()})
    assert (row["pupil"], row["lesson"], row["passed"]) == ("Ada", "game-touch", True)
    page.keyboard.press("Escape")

    page.click("#to-studio")
    page.wait_for_url("**/studio.html*")
    pupil.wait_for("editing")
    assert page.input_value("#name") == "Moon" and "Walk." in page.inner_text("#code")


def test_in_an_lms_on_a_phone_only_the_check_scores_and_the_game_is_a_download(
    new_player, tmp_path
):
    lms = Lms(exported(tmp_path, "--lesson", "game"))
    pupil = new_player(files=lms.files, host=lms.serving, **PHONE)
    lms.launch(pupil, width=344, height=600)
    pupil.wait_for("editing")
    write(pupil, GAME)
    pupil.frame.tap("#run")
    pupil.wait_for("playing")
    wait_for_run(pupil, "ended")
    pupil.frame.tap("#buttons button:has-text('shout')")
    wait_for_text(pupil, "#menu", "Hello")
    name, data = downloaded(pupil, lambda: pupil.frame.tap("#to-studio"))
    assert (name, data.decode()) == ("Pupil-1-Moon.py", GAME)
    assert lms.grade() == ("incomplete", "12")
