"""Real exports in an LMS made of scorm-again, SCORM 1.2's limits and Moodle's behaviour."""

import json

import pytest

from tests.browser.axe import assert_accessible
from tests.browser.harness import MANUAL_CLOCK, serving
from tests.browser.hosts import LATE_API, Lms, exported, frame, page_of
from tests.levels import document, item

NOT_RECORDED = "#gradebook:has-text('not being recorded')"


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    """Walking straight on earns 100 on the first level, 85 on the second and 70 on the third."""
    folder = tmp_path_factory.mktemp("campaign")
    near, far = item(0, -60), item(900, 0)
    for number, coins in enumerate([[near], [near, far], [far]]):
        level = document(title=f"Room {number + 1}", coins=coins, finish=[item(0, -150)])
        (folder / f"{number}.json").write_text(json.dumps(level))
    return exported(folder, str(folder), "--pass-mark", "80")


def without_python(package):
    return {name: b"" if "wasm" in name else data for name, data in package.items()}


def computer(new_player, lms, **options):
    return new_player(files=lms.files, host=lms.serving, **options)


def walk_to_the_finish(player, button):
    player.wait_for("menu")
    player.frame.locator("#menu button", has_text=button).click()
    with player.holding("KeyW"):
        player.wait_until("document.documentElement.dataset.state !== 'playing'")


def kill(player):
    """Leave the page with no chance to say anything more."""
    player.page.evaluate("API.LMSCommit = API.LMSFinish = () => 'false'")
    player.page.goto("about:blank")


def test_a_campaign_follows_its_pupil_from_one_computer_to_another(new_player, campaign):
    lms = Lms(campaign)
    at_school = computer(new_player, lms)
    lms.launch(at_school)
    walk_to_the_finish(at_school, "Start")
    kill(at_school)
    assert lms.grade() == ("incomplete", "33")
    assert lms.record()["cmi.core.session_time"] > "0000:00:00.50"

    lms.launch(at_school, "pupil-2")
    at_school.wait_for("menu")
    at_school.frame.click("text=Levels")
    assert at_school.frame.inner_text("[name='round 0'] .record") == "", "with no best"
    assert lms.grade("pupil-2") == ("incomplete", None)

    at_home = computer(new_player, lms)
    lms.launch(at_home)
    walk_to_the_finish(at_home, "Continue")
    assert lms.grade() == ("incomplete", "61")
    walk_to_the_finish(at_home, "Next level")
    assert lms.grade() == ("passed", "85")
    assert at_home.frame.inner_text("#gradebook") == "Recorded: 85 of 100. Passed!"
    at_home.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    at_home.page.wait_for_function("window.finished")
    assert lms.grade() == ("passed", "85")


def test_an_authors_game_is_graded_from_its_sandbox(new_player, tmp_path):
    (tmp_path / "game.py").write_text(
        "import js, pyengine\nscene = pyengine.Scene()\n"
        "def step(controls): scene.lose() if hasattr(js, 'document') else scene.win()"
    )
    lms = Lms(exported(tmp_path, str(tmp_path / "game.py")))
    player = computer(new_player, lms)
    lms.launch(player)
    player.frame.click("[name=play]")
    player.wait_for("over")
    assert lms.grade() == ("passed", "100")


def test_a_worse_try_keeps_the_better_score_and_the_address_changes_nothing(new_player, tmp_path):
    lms = Lms(exported(tmp_path, "--game", "stack", "--target", "4"))
    lms.record()["cmi.core.score.raw"] = "40"
    player = computer(new_player, lms, script=MANUAL_CLOCK)
    lms.launch(player, address="package/index.html?game=maze&level=random&size=2&autoplay=1")
    player.wait_for("menu")
    assert "A score of 4 earns full marks." in player.frame.inner_text("#menu")
    player.frame.focus("#menu button")

    def stack(layers):
        player.page.keyboard.press("Space")
        for _ in range(layers):
            player.pass_time(1250)
            player.page.keyboard.press("Space")
        player.pass_time(4000)  # the next layer slides off by itself
        assert player.frame.inner_text(".card strong") == str(layers)
        return lms.grade()

    assert stack(1) == ("failed", "40")
    assert stack(3) == ("passed", "75")
    assert stack(0) == ("passed", "75")


def test_a_win_after_the_login_ran_out_is_sent_when_its_pupil_has_logged_in_again(
    new_player, campaign
):
    lms = Lms(campaign)
    player = computer(new_player, lms)
    lms.launch(player)
    lms.log_out()
    walk_to_the_finish(player, "Start")
    player.frame.wait_for_selector(NOT_RECORDED)
    assert_accessible(player)

    lms.launch(player, "pupil-2")
    player.wait_for("menu")
    assert (lms.grade(), lms.grade("pupil-2")) == (("incomplete", None),) * 2

    at_home = computer(new_player, lms)  # which has no copy of that win
    lms.launch(at_home)
    at_home.wait_for("menu")
    at_home.frame.click("text=Levels")
    walk_to_the_finish(at_home, "Room 2")
    assert lms.grade() == ("incomplete", "28")
    kill(at_home)

    lms.launch(player)
    player.frame.wait_for_selector("text=Up next: Room 3", timeout=60_000)
    player.frame.wait_for_selector("text=Recorded: 61 of 100.")
    assert lms.grade() == ("incomplete", "61")


def test_a_commit_that_cannot_reach_the_server_is_not_called_recorded(new_player, campaign):
    lms = Lms(campaign)
    player = computer(new_player, lms)
    lms.reachable = False  # so the LMS does not even get the attempt's id
    lms.launch(player)
    walk_to_the_finish(player, "Start")
    player.frame.wait_for_selector(NOT_RECORDED)
    kill(player)
    lms.reachable = True
    lms.launch(player)
    player.frame.wait_for_selector("text=Recorded: 33 of 100. The pass mark is 80.")

    player.page.context.set_offline(True)
    walk_to_the_finish(player, "Continue")
    walk_to_the_finish(player, "Next level")
    assert player.frame.is_visible(NOT_RECORDED) and lms.grade() == ("incomplete", "33")
    player.page.context.set_offline(False)
    player.frame.wait_for_selector("text=Recorded: 85 of 100. Passed!", timeout=60_000)
    assert lms.grade() == ("passed", "85")
    player.ignore_errors("net::ERR_")


def test_an_unsent_win_does_not_count_in_the_next_attempt_nor_a_practice_run_in_any(
    new_player, campaign
):
    lms = Lms(campaign)
    player = computer(new_player, lms)
    lms.launch(player)
    lms.log_out()
    walk_to_the_finish(player, "Start")
    lms.start_new_attempt()
    lms.launch(player)
    player.wait_for("menu")

    lms.launch(player, keeps=False)
    walk_to_the_finish(player, "Start")
    assert "not for credit" in player.frame.inner_text("#gradebook")
    lms.launch(player)
    player.frame.wait_for_selector("button:text-is('Start')", timeout=60_000)
    assert lms.grade() == ("incomplete", None)


def test_with_no_api_it_plays_and_adds_to_the_record_when_one_appears(new_player, campaign):
    lms = Lms(campaign)
    earlier = computer(new_player, lms)
    lms.launch(earlier)
    walk_to_the_finish(earlier, "Start")
    kill(earlier)

    player = computer(new_player, lms, script=LATE_API)
    lms.launch(player)
    player.frame.wait_for_selector(NOT_RECORDED)
    player.wait_for("menu")
    player.frame.click("text=Levels")
    walk_to_the_finish(player, "Room 2")
    assert lms.grade() == ("incomplete", "33")
    player.page.evaluate("window.arrived = true")
    player.frame.wait_for_selector("text=Recorded: 61 of 100.", timeout=60_000)
    player.frame.wait_for_selector("text=Up next: Room 3")
    assert lms.grade() == ("incomplete", "61")


def test_the_status_is_set_without_python_and_trying_again_keeps_the_connection_open(
    new_player, campaign
):
    lms = Lms(without_python(campaign))
    player = computer(new_player, lms)
    lms.launch(player)
    player.wait_for("error")
    assert lms.grade() == ("incomplete", None)
    lms.upload(campaign)
    player.frame.click("text=Try again")
    walk_to_the_finish(player, "Start")
    assert lms.grade() == ("incomplete", "33")


@pytest.mark.parametrize("way", ["frame", "window"])
def test_the_api_is_found_past_a_page_of_another_origin(new_player, campaign, way):
    lms = Lms(without_python(campaign))
    player = computer(new_player, lms)
    between = {"index.html": page_of(frame(f"{player.site}package/index.html"))}
    with serving(between) as elsewhere:
        player.allowed.append(elsewhere)
        lms.launch(player, address=elsewhere if way == "frame" else "about:blank")
        if way == "window":
            with player.page.expect_popup() as opened:
                player.page.evaluate("(url) => void open(url)", elsewhere)
            opened.value.wait_for_load_state()
    assert lms.grade() == ("incomplete", None)
