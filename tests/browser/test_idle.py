"""A page with nothing to show costs nothing: no frame is drawn, and no script runs."""

import json

import pytest

WORK = ("Display::DrawAndSwap", "FunctionCall", "FireAnimationFrame", "TimerFire")


def work_in_half_a_second(browser, player):
    """Python can only run inside a call from the browser to JavaScript."""
    browser.start_tracing(page=player.page, categories=["viz", "devtools.timeline"])
    player.page.wait_for_timeout(500)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    return {event["name"] for event in events} & set(WORK)


def assert_becomes_idle(browser, player):
    """A menu fades in, and a first visit fills its cache. Then a whole second is quiet."""
    seen = []
    while seen[-2:] != [set(), set()]:
        assert len(seen) < 30, seen[-5:]
        seen.append(work_in_half_a_second(browser, player))


@pytest.mark.parametrize("game", ["maze", "runner"])
def test_a_still_menu_and_a_pause_draw_nothing_and_run_nothing(browser, new_player, game):
    # Runner plays behind its menu, unless the player has asked for less motion.
    player = new_player(reduced_motion="reduce" if game == "runner" else "no-preference")
    player.visit(f"?game={game}")
    assert_becomes_idle(browser, player)

    player.page.keyboard.press("Enter")
    player.wait_for("playing")
    if game == "maze":
        with player.holding("ArrowLeft"):
            assert any(work_in_half_a_second(browser, player) >= set(WORK[:3]) for _ in range(10))
    player.page.keyboard.press("KeyP")
    player.wait_for("paused")
    assert_becomes_idle(browser, player)
