"""Stack and the home page, with real keys and taps."""

import pytest

from tests.browser.harness import MANUAL_CLOCK, PHONE

pytestmark = pytest.mark.one_visit


def score(player):
    return player.page.inner_text(".chip.score").split()[-1]


@pytest.mark.parametrize("device", ["keys", "enter", "mouse", "touch"])
def test_one_press_is_one_drop_and_a_late_one_does_not_dismiss_the_result(new_player, device):
    player = new_player(script=MANUAL_CLOCK, **(PHONE if device == "touch" else {}))
    page = player.page
    press = {
        "keys": lambda: page.keyboard.press("Space"),
        "enter": lambda: page.keyboard.press("Enter"),
        "mouse": lambda: page.mouse.click(100, 150),
        "touch": lambda: page.touchscreen.tap(100, 150),
    }[device]
    player.visit("?game=stack")
    press()
    assert (player.state, score(player)) == ("playing", "0")
    player.pass_time(1250)
    for layers in "123":
        press()
        player.pass_time(1250)
        assert score(player) == layers

    player.pass_time(2100)
    press()
    assert (player.state, page.inner_text(".card strong")) == ("over", "3")
    (result,) = player.events("result")
    assert (result["game"], result["score"], result["demo"]) == ("stack", 3, False)
    player.pass_time(700)
    press()
    assert (player.state, score(player)) == ("playing", "0")


def test_a_held_key_drops_once_and_r_restarts(new_player):
    player = new_player(script=MANUAL_CLOCK)
    player.visit("?game=stack")
    player.page.keyboard.press("Enter")
    for _ in range(2):
        player.pass_time(1250)
        player.page.keyboard.down("Space")  # the second time, it repeats
    player.pass_time(100)
    assert score(player) == "1"
    player.page.keyboard.press("KeyR")
    assert (player.state, score(player)) == ("playing", "0")


def test_the_home_page_shows_before_python_and_one_tap_leads_into_play(new_player):
    player = new_player(**PHONE)
    page, held = player.page, []
    page.route("**/wasm-*.bin", lambda route: held.append(route))
    page.goto(player.site)
    page.tap("a.stack")
    page.wait_for_selector("#progress")
    assert player.state == "loading"
    held[0].continue_()
    player.wait_for("playing")
    assert page.url.endswith("?game=stack")

    page.unroute("**/wasm-*.bin")
    page.wait_for_selector("text=All games").tap()
    page.wait_for_selector("#home a.maze")
    player.wait_for("menu")
    page.keyboard.press("Enter")
    page.wait_for_selector(".chip.coins")
