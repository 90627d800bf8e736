"""A level that is far past the draw budget can still be played and paused."""

from pyengine.level.site import LARGE_FILE
from tests.crowded_levels import CROWDED
from tests.levels import document

PARTS = ("walls in one place", "walls that cross everywhere", "see-through walls", "gradients")
RECORD_FRAMES = """window.states = []; // at the start of each frame
  (function record() {
    states.push(document.documentElement.dataset.state);
    requestAnimationFrame(record);
  })();"""


def test_a_crowded_level_has_few_divs_and_answers_the_keys(new_player):
    rows = [row for name in PARTS for row in CROWDED[name](600)["map"]]
    level = document(rows, notes="x" * LARGE_FILE)
    player = new_player({"crowded.json": level}, viewport={"width": 600, "height": 400})
    player.visit("?game=maze&level=crowded.json")
    player.page.keyboard.press("Enter")
    player.wait_for("playing")
    with player.holding("KeyS"):
        player.wait_for_pose(lambda pose: pose["z"] > 10)
    assert 50 < player.page.locator("#world div").count() < 4000
    player.page.keyboard.press("Escape")
    player.wait_for("paused")

    player.page.evaluate(RECORD_FRAMES)
    player.page.click("[name=retry]")
    player.wait_until("states.at(-1) === 'playing'")
    assert player.page.evaluate("states").count("loading") >= 2, "no whole frame showed it"
