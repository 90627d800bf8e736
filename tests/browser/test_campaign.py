"""From the menu, through two levels, to the results: by each device alone."""

import json

import pytest

from tests.browser.harness import PHONE
from tests.levels import DATA, FLOOR, document, item, platform, replay, wall

# In the first, walk over the locked finish to the key and come back. In the second, turn left
# and jump onto a ledge. Walls stop the pawn in the right places, however slow the machine.
CAMPAIGN = {
    "levels/campaign.json": {"format": 1, "levels": ["one", "two"]},
    "levels/one.json": document(
        [FLOOR, wall(0, -450)],
        title="<b>One</b>",
        finish=[item(0, -120)],
        coins=[item(0, -250)],
        keys=[item(0, -400)],
    ),
    "levels/two.json": document(
        [FLOOR, platform(-1200, 30, 0, 2000, 6000), wall(-500, 0, 90, 6000, 600)],
        title="Two",
        coins=[item(900, 900)],
        finish=[[-450, -20, z, 0, 0, 0, 60, 60, "cyan"] for z in range(-900, 901, 100)],
    ),
}

COUNT_NOTES = """
  window.notes = [];
  const set = AudioParam.prototype.setValueAtTime;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 20) notes.push(value);
    return set.call(this, value, time);
  };
"""
NO_MUSIC = """localStorage["pyengine/settings"] = '{"format": 1, "music": 0}';"""

FAKE_PAD = """
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
  window.pad = { mapping: "standard", axes: [0.05, -0.05, 0, 0], buttons };
  navigator.getGamepads = () => [null, pad];
"""


def has_key(player):
    player.page.wait_for_selector(".chip.keys:has-text('1 / 1')")


def assert_results(player):
    player.wait_for("over")
    rows = [row.split("\t")[:2] for row in player.page.locator("tbody tr").all_inner_texts()]
    assert rows == [["<b>One</b>", "1 / 1"], ["Two", "0 / 1"], ["Total", "1 / 2"]]
    results = [(e["level"], e["won"], e["score"], e["demo"]) for e in player.events("result")]
    assert results[-1] == ("two", True, 70, False)


def win_first_by_keys(player):
    player.page.keyboard.press("Enter")
    with player.holding("ArrowUp"):
        player.page.wait_for_selector("#notice:has-text('Find the key')")
        has_key(player)
    with player.holding("KeyS"):
        player.wait_for("menu")


def win_second_by_keys(player):
    player.page.keyboard.press("Enter")
    with player.holding("ArrowLeft"):
        player.wait_for_pose(lambda pose: pose["ry"] > 65)
    with player.holding("KeyW"), player.holding("Space"):
        player.wait_for("over")


def test_keyboard_alone_with_all_five_sounds(new_player):
    player = new_player(CAMPAIGN, script=COUNT_NOTES + NO_MUSIC)
    player.visit("?game=maze")
    assert len(player.events("ready")) == 1
    for key in ["ArrowDown"] * 4 + ["Enter"]:
        player.page.keyboard.press(key)
    assert "W A S D" in player.page.inner_text("#menu")
    for key in ["Escape"] + ["ArrowUp"] * 4:
        player.page.keyboard.press(key)
    win_first_by_keys(player)
    win_second_by_keys(player)
    assert_results(player)
    click, coin, key, mistake, win = 660, 1568, 587, 196, 1319
    notes = player.page.evaluate("notes")
    assert click in notes
    assert [notes.count(note) for note in (coin, key, mistake, win)] == [1, 1, 1, 2]


def test_progress_survives_a_reload(new_player):
    player = new_player(CAMPAIGN)
    player.visit("?game=maze")
    win_first_by_keys(player)
    player.visit("?game=maze")
    assert player.page.inner_text("button[name=play]") == "Continue"
    win_second_by_keys(player)
    assert_results(player)


@pytest.mark.parametrize(
    "breakage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_it_plays_where_storage_does_not_work(new_player, breakage):
    player = new_player(CAMPAIGN, script=breakage)
    player.visit("?game=maze")
    win_first_by_keys(player)
    *_, time, best = player.page.inner_text("tbody tr").split("\t")
    assert time == best


def test_mouse_and_keys(new_player):
    player = new_player(CAMPAIGN)
    player.visit("?game=maze")
    win_first_by_keys(player)
    assert player.page.is_visible(".confetti")
    player.page.click("text=Next level")
    player.wait_until("document.pointerLockElement")
    x = 850
    while player.pose()["ry"] < 80:
        player.page.mouse.move(x := x - 40, 300)
        player.frames(2)
        assert x > -3000
    with player.holding("KeyW"), player.holding("Space"):
        assert_results(player)
    player.wait_until("!document.pointerLockElement")


def test_touch_alone(new_player):
    player = new_player(CAMPAIGN, **PHONE)
    page = player.page
    player.visit("?game=maze")
    page.tap("text=Start")
    page.tap("button.map")
    page.wait_for_selector(".minimap")
    page.tap("#pause")
    page.tap("text=Resume")
    player.touch("Start", (80, 500))
    player.touch("Move", (80, 440))
    has_key(player)
    player.touch("Move", (80, 560))
    player.wait_for("menu")
    player.touch("End")

    page.tap("text=Next level")
    player.touch("Start", (340, 300))
    player.touch("Move", (340 - 190, 300))
    player.touch("End")
    player.wait_for_pose(lambda pose: 85 < pose["ry"] < 95)
    jump = page.locator("button.jump").bounding_box()
    player.touch("Start", (80, 500), (jump["x"] + 30, jump["y"] + 30))
    player.touch("Move", (80, 440), (jump["x"] + 30, jump["y"] + 30))
    assert_results(player)


def test_gamepad_alone(new_player):
    """A test cannot plug in a pad, so this one stands in for the browser's list of them."""
    player = new_player(CAMPAIGN, script=FAKE_PAD)
    player.visit("")

    def push(button):
        for pressed in ("true", "false"):
            player.page.evaluate(f"pad.buttons[{button}].pressed = {pressed}")
            player.frames()

    for button in (15, 14, 0):  # along the home page's cards, back, and in
        push(button)
    player.wait_for("playing")
    assert player.is_still()
    # With no mapping, triggers rest at -1 and a pedal at 1. The first stick turns.
    player.page.evaluate("Object.assign(pad, { mapping: '', axes: [0, 1, -1, -1] })")
    assert player.is_still()
    for axes, is_still in (("[0, 0, -1, -1]", True), ("[0.25, 0, -1, -1]", False)):
        player.page.evaluate(f"pad.axes = {axes}")
        assert player.is_still() == is_still
    player.page.evaluate("pad.axes[0] = -0.25")
    player.wait_for_pose(lambda pose: pose["ry"] >= 0)
    player.page.evaluate("Object.assign(pad, { mapping: 'standard', axes: [0, 0, 0, 0] })")
    push(9)
    assert player.state == "paused"
    push(9)
    player.page.evaluate("pad.axes[1] = -1")
    has_key(player)
    player.page.evaluate("pad.axes[1] = 1")
    player.wait_for("menu")
    player.page.evaluate("pad.axes = [0, 0, -0.8, 0]")
    push(9)
    player.wait_for_pose(lambda pose: pose["ry"] > 65)
    player.page.evaluate("pad.axes = [0, -1, 0, 0]; pad.buttons[0].pressed = true")
    assert_results(player)


@pytest.mark.parametrize(
    "route", json.loads((DATA / "routes.json").read_text()), ids=lambda r: r["name"]
)
def test_the_tutorials_mazes_are_won_in_the_page(new_player, route):
    player = new_player({"route.json": replay(*route["script"])})
    player.visit(
        f"?game=maze&level={route['level'].removesuffix('.json')}&replay=route.json&speed=30"
    )
    (result,) = player.events("result")
    assert (result["won"], result["score"], result["demo"]) == (True, 100, True)
    assert result["seconds"] == pytest.approx(route["won_tick"] / 100, abs=0.011)
    assert player.state == "over"
