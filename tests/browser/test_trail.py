"""Trail with real keys and a real swipe, on pictures that the browser decodes."""

import pytest
from PIL import Image

from tests.browser.harness import MANUAL_CLOCK, PHONE
from tests.drawings import as_file, dotted

pytestmark = pytest.mark.one_visit

# Down, right, and down again.
WAY = {(1, 0), (1, 1), (1, 2), (2, 2), (3, 2), (4, 2), (5, 2), (5, 3), (5, 4), (5, 5), (5, 6)}
BEND = dotted({(x, y) for x in range(7) for y in range(7)} - WAY, "navy")
FILE = as_file(BEND.resize((140, 140), Image.Resampling.NEAREST), "JPEG")


@pytest.mark.parametrize("device", ["keys", "touch"])
def test_three_turns_leave_a_trail_and_win(new_player, device):
    phone = PHONE if device == "touch" else {}
    player = new_player({"bend.jpg": FILE}, script=MANUAL_CLOCK, **phone)

    def steer(key, right, down):
        if device == "keys":
            player.page.keyboard.press(key)
        else:
            player.touch("Start", (150, 300))
            player.touch("Move", (150 + 60 * right, 300 + 60 * down))
            player.touch("End")
        player.pass_time(1000)

    player.visit("?game=trail&level=bend.jpg")
    player.page.keyboard.press("Enter")
    player.wait_for("playing")
    steer("ArrowDown", 0, 1)
    steer("KeyD", 1, 0)
    colours = {colour: count for count, colour in player.picture().getcolors(1 << 20)}
    assert colours[254, 244, 207] > 2000
    steer("ArrowDown", 0, 1)
    player.pass_time(1200)
    (result,) = player.events("result")
    assert (player.state, result["won"], result["score"]) == ("over", True, 100)


def test_a_picture_that_the_browser_cannot_decode_is_explained(new_player):
    player = new_player({"torn.jpg": FILE[:40]})
    player.visit("?game=trail&level=torn.jpg")
    assert player.state == "error"
    assert "torn.jpg: this is not a whole PNG" in player.page.inner_text("#status")
