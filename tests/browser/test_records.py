"""Records in the real page: closing it in the middle of a run, two tabs, and Start over."""

from tests.bridge.fake_page import SHORT_CAMPAIGN
from tests.browser.axe import assert_accessible
from tests.browser.harness import MANUAL_CLOCK, Player
from tests.browser.hosts import Lms, exported

RECORD_SCORES = """() => {
  window.scores = []; // that the LMS was given while it was still listening
  const set = API.LMSSetValue;
  API.LMSSetValue = (name, value) => {
    if (name === "cmi.core.score.raw" && !window.finished) scores.push(value);
    return set(name, value);
  };
}"""


def test_a_run_that_is_closed_reaches_the_gradebook_and_the_best(new_player, tmp_path):
    lms = Lms(exported(tmp_path, "--game", "stack", "--target", "4"))
    player = new_player(files=lms.files, host=lms.serving, script=MANUAL_CLOCK)
    lms.launch(player)
    player.wait_for("menu")
    player.frame.focus("#menu button")
    player.page.keyboard.press("Space")
    for _ in range(3):
        player.pass_time(1250)
        player.page.keyboard.press("Space")
    player.pass_time(100)
    assert player.state == "playing"
    player.page.evaluate(RECORD_SCORES)
    player.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    player.page.wait_for_function("window.finished")
    assert "75" in player.page.evaluate("scores")
    lms.launch(player)
    player.frame.wait_for_selector("text=Best: 3", timeout=60_000)
    assert lms.grade() == ("passed", "75")


def test_a_second_tab_sees_a_win_and_start_over_asks_first(new_player):
    first = new_player(SHORT_CAMPAIGN)
    first.visit("?game=maze")
    second = Player(first.page.context, first.site)
    second.visit("?game=maze")
    second.page.keyboard.press("Enter")
    with second.holding("KeyW"):
        second.wait_for("menu")
    second.page.keyboard.press("Escape")  # from the win to the main menu

    page = first.page
    page.bring_to_front()
    page.wait_for_selector("text=Up next: Two")
    page.click("text=Levels")
    page.dblclick("[name=restart]")
    assert "Levels won: 1 of 2" in page.inner_text("#menu")
    assert_accessible(first)
    page.keyboard.press("Enter")
    page.click("[name=restart]")
    page.click("[name=erase]")
    second.page.wait_for_selector("[name=play]:text-is('Start')")
    assert second.faults == []
