"""An author's actions with a real mouse, real keys and real fingers."""

from itertools import combinations

import pytest

from pyengine.host.server import Preview
from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE

pytestmark = pytest.mark.one_visit

# Its HUD tells what it was given.
PROBE = """
from pyengine import Scene
scene = Scene("Probe")
scene.actions({actions})
{setup}
presses = []
def step(controls):
    names = "{names}".split()
    presses.extend(name for name in names if controls.pressed(name))
    scene.hud["Held"] = " ".join(name for name in names if controls.held(name)) or "none"
    scene.hud["Presses"] = len(presses)
    {step}
"""
PADS = """
  window.pads = [0, 1].map(() => ({ buttons: [], axes: [0, 0, 0, 0] }));
  navigator.getGamepads = () => pads;
"""
REFUSE_LOCK = """() => {
  Element.prototype.requestPointerLock = () => Promise.reject(new DOMException("refused"));
}"""


@pytest.fixture
def probe(new_player, site, tmp_path):
    def start(actions, setup="", step="", **options):
        written = ", ".join(f"{name}={key!r}" for name, key in actions.items())
        source = PROBE.format(actions=written, names=" ".join(actions), setup=setup, step=step)
        (tmp_path / "probe.py").write_text(source)
        player = new_player(files=Preview(site, tmp_path / "probe.py").files, **options)
        player.visit("")
        return player

    return start


def see(player, *texts):
    for text in texts:
        player.page.locator("#counters").get_by_text(text, exact=True).wait_for(timeout=20_000)


def middle(player, label):
    box = player.page.locator("#hud button", has_text=label).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_with_a_pawn_a_click_fires_unless_it_takes_the_lock_or_drags(probe):
    player = probe(
        {"fire": "click", "dig": "right click", "peek": "P"},
        "pawn = scene.pawn()",
        "scene.pointed()",
    )
    page, mouse = player.page, player.page.mouse
    page.evaluate("window.ask = Element.prototype.requestPointerLock; 0")
    page.evaluate(REFUSE_LOCK)
    page.keyboard.press("Enter")
    assert page.is_visible("#crosshair") and "Click fire" in page.text_content("#keys")
    mouse.move(400, 300)
    mouse.down()
    mouse.move(500, 300, steps=3)
    mouse.up()
    mouse.click(500, 300)
    with player.holding("KeyP"):
        see(player, "Held: peek", "Presses: 2")

    page.evaluate("Element.prototype.requestPointerLock = ask; 0")
    mouse.click(500, 300)
    player.wait_until("document.pointerLockElement")
    mouse.down()
    mouse.down(button="right")
    see(player, "Held: fire dig", "Presses: 4")
    mouse.up()
    see(player, "Held: dig")
    page.evaluate("document.exitPointerLock()")
    player.wait_for("paused")


def test_with_no_pawn_a_finger_the_mouse_and_the_keys_point(probe):
    player = probe(
        {"fire": "click", "flag": "right click"},
        step="scene.hud['At'] = round(controls.pointer[0], 2)",
        has_touch=True,
        script="addEventListener('contextmenu', (event) => window.menu = !event.defaultPrevented)",
    )
    page = player.page
    page.keyboard.press("Enter")
    page.touchscreen.tap(750, 300)  # half of the shorter side from the middle: tan(67° / 2)
    see(player, "At: 0.66", "Presses: 1")
    player.touch("Start", (150, 300))
    see(player, "At: -0.66", "Held: flag", "Presses: 2")
    player.touch("End")

    page.mouse.click(600, 300, button="right")
    see(player, "At: 0.33", "Presses: 3", "Held: none")
    assert page.evaluate("[window.menu, document.pointerLockElement]") == [False, None]
    assert page.is_hidden("#crosshair")
    with player.holding("ArrowLeft"), player.holding("Space"):
        see(player, "At: -0.99", "Held: fire")
    assert page.locator("#crosshair").bounding_box()["x"] == -14


def test_two_people_share_a_phone_or_have_a_pad_each(probe):
    ways = ("up", "down", "left", "right")
    keys = [*"WSAD", *ways]
    names = [f"{colour}_{way}" for colour in ("red", "blue") for way in ways]
    player = probe(dict(zip(names, keys, strict=True)), script=PADS, **PHONE)
    page = player.page
    page.tap("text=Start")
    see(player, "Held: none")
    for width, height in ((360, 640), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        shown = page.locator("#hud button, #counters, #clock, #stick").filter(visible=True).all()
        boxes = [each.bounding_box() for each in shown]
        edges = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
        assert len(edges) == 8 + 3
        assert all(0 <= x < right <= width and 0 <= y < low <= height for x, y, right, low in edges)
        for a, b in combinations(edges, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    red, blue = middle(player, "red up"), middle(player, "blue down")
    assert red[0] < 320 < blue[0] and red[1] < blue[1]
    player.touch("Start", red, blue)
    see(player, "Held: red_up blue_down")
    assert_accessible(player)
    player.touch("End")

    page.evaluate("pads[0].axes[1] = 1; pads[1].axes[1] = -1")
    see(player, "Held: red_down blue_up")
    page.evaluate("pads[0].axes[2] = -1; pads[1].axes[1] = 0")
    see(player, "Held: red_down blue_left")
