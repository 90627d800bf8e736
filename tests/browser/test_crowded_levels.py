"""A level that is far past the draw budget can still be played and paused."""

from tests.crowded_levels import CROWDED
from tests.levels import document

PARTS = ("walls in one place", "walls that cross everywhere", "see-through walls", "gradients")


def test_a_crowded_level_has_few_divs_and_answers_the_keys(new_player):
    rows = [row for name in PARTS for row in CROWDED[name](600)["map"]]
    player = new_player({"crowded.json": document(rows)}, viewport={"width": 600, "height": 400})
    player.visit("?game=maze&level=crowded.json")
    player.page.keyboard.press("Enter")
    player.wait_for("playing")
    with player.holding("KeyS"):
        player.wait_for_pose(lambda pose: pose["z"] > 10)
    assert 50 < player.page.locator("#world div").count() < 4000
    player.page.keyboard.press("Escape")
    player.wait_for("paused")
