"""Runner, with real keys and swipes."""

from itertools import product

import pytest

from tests.browser.harness import MANUAL_CLOCK, PHONE
from tests.golden import autopilot_replay

pytestmark = pytest.mark.one_visit


@pytest.mark.parametrize("device", ["keys", "touch"])
def test_dodging_scores_more_than_not_and_one_press_restarts(new_player, device):
    player = new_player(script=MANUAL_CLOCK, **(PHONE if device == "touch" else {}))
    page = player.page

    def act(controls):
        way = controls.get("strafe", 0)
        if device == "keys":
            page.keyboard.press({-1: "ArrowLeft", 0: "KeyW", 1: "KeyD"}[way])
        else:
            player.touch("Start", (180, 400))
            player.touch("Move", (180 + 60 * way, 400 if way else 340))
            player.touch("End")

    player.visit("?game=runner&seed=3&play=1")
    player.pass_time(4500)
    idle_score = int(page.inner_text(".card strong"))
    player.pass_time(700)
    page.keyboard.press("ArrowLeft") if device == "keys" else page.touchscreen.tap(100, 100)
    assert player.state == "playing"

    for ticks, controls in autopilot_replay(seed=3, ticks=600)["script"]:
        if controls:
            act(controls)
        player.pass_time(10 * ticks)
    assert player.state == "playing" and idle_score < 8
    assert page.inner_text(".chip.score").split()[-1] in ("11", "12")


def test_no_crack_shows_between_the_faces_of_the_ground(new_player):
    player = new_player(script=MANUAL_CLOCK)
    player.visit("?game=runner&seed=1&autoplay=1&detail=full")
    for _ in range(3):
        player.pass_time(230)
        pictures = []
        for colour in ("black", "white"):
            player.page.add_style_tag(content=f"#container {{ background: {colour} !important }}")
            pictures.append(player.picture())
        pixels = list(product(range(0, 900, 2), range(420, 600, 2)))  # well below the horizon
        leaks = [p for p in pixels if pictures[1].getpixel(p)[0] - pictures[0].getpixel(p)[0] > 24]
        assert len(leaks) < len(pixels) / 5000
