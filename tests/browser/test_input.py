"""Keys, the mouse and touch, in the cases that often go wrong."""

import pytest

from tests.browser.harness import PHONE, SLOW_PRESS
from tests.levels import document

pytestmark = pytest.mark.one_visit

OPEN = {"levels/open.json": document()}
ADDRESS = "?game=maze&level=open"
SHOW_OR_HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def start(new_player, **options):
    player = new_player(OPEN, **options)
    player.visit(ADDRESS)
    player.page.keyboard.press("Enter")
    player.wait_for("playing")
    return player


def in_lesson(new_player, attributes):
    lesson = f"""<!doctype html><link rel=icon href=data:,><input id=before>
      <iframe src="index.html{ADDRESS}" width=600 height=400 {attributes}></iframe>
      <input id=after><div style="height: 3000px"></div>"""
    player = new_player(OPEN | {"lesson.html": lesson.encode()})
    player.page.goto(player.site + "lesson.html")
    player.page.focus("#before")
    player.frame = player.page.frames[1]
    player.wait_for("menu")
    return player


def test_keys_go_by_place_and_never_stick(new_player):
    player = start(new_player)
    page = player.page
    cdp = page.context.new_cdp_session(page)

    def walk_on_a_russian_keyboard():
        z = player.pose()["z"]
        cdp.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyW", "key": "ц"})
        player.wait_for_pose(lambda pose: pose["z"] < z - 10)

    walk_on_a_russian_keyboard()
    page.keyboard.press("Meta")
    assert player.is_still()

    with player.holding("Control"), player.holding("KeyS"):
        assert player.is_still()

    walk_on_a_russian_keyboard()
    for hidden in (True, False):
        page.evaluate(SHOW_OR_HIDE, hidden)
        assert player.state == "paused"
    page.keyboard.press("Enter")
    assert player.state == "playing" and player.is_still()


def test_the_locked_mouse_looks_around_ignores_a_false_jump_and_pauses_when_released(new_player):
    player = start(new_player)
    player.wait_until("document.pointerLockElement")

    def turn_after(*xs):
        for x in xs:
            player.page.mouse.move(x, 10)
            player.frames()
        return player.pose()["ry"]

    before = turn_after(10, 20)
    assert turn_after(70, 120) == pytest.approx(before - 11, abs=0.01)
    assert turn_after(820, 830) == pytest.approx(before - 12.1, abs=0.01)
    player.page.evaluate("document.exitPointerLock()")  # what the browser does on Esc
    player.wait_for("paused")


def test_a_finger_takes_over_from_the_locked_mouse(new_player):
    player = start(new_player, has_touch=True)
    player.wait_until("document.pointerLockElement")
    player.page.touchscreen.tap(80, 300)
    player.wait_until("!document.pointerLockElement")
    player.touch("Start", (80, 300))
    player.touch("Move", (150, 300))
    player.wait_for_pose(lambda pose: pose["x"] > 20)
    assert player.state == "playing"


def test_the_lock_is_asked_for_again_without_raw_movement_where_that_is_unsupported(new_player):
    refuse_raw = """
      const ask = Element.prototype.requestPointerLock;
      Element.prototype.requestPointerLock = function (options) {
        window.askedRaw ||= options?.unadjustedMovement;
        if (!options) return ask.call(this);
        return Promise.reject(new DOMException("no", "NotSupportedError"));
      };"""
    player = start(new_player, script=refuse_raw)
    player.wait_until("document.pointerLockElement")
    assert player.page.evaluate("askedRaw")


def test_in_a_lesson_that_refuses_the_lock(new_player):
    player = in_lesson(new_player, 'sandbox="allow-scripts allow-same-origin"')
    page = player.page
    assert page.evaluate("document.activeElement.id") == "before", "loading took the focus"
    assert len(player.events("ready")) == 1
    player.frame.click("text=Start")

    page.mouse.move(500, 200)
    page.mouse.down()
    page.mouse.move(400, 200, steps=4)
    page.mouse.up()
    page.mouse.move(300, 200)
    player.frames()
    assert player.pose()["ry"] == pytest.approx(100 * 170 / 400)

    with player.holding("KeyW"):
        player.wait_for_pose(lambda pose: pose["z"] < -10)
        page.click("#before")
        player.wait_for("paused")
    page.mouse.click(400, 40)  # on the sky, above the menu
    player.wait_for("playing")
    assert player.is_still(), "a key stuck when the focus left"
    assert player.pose()["z"] < -10, "the game began again"
    with player.holding("Space"):
        player.wait_for_pose(lambda pose: pose["y"] < 0)
    for key in ("ArrowDown", "PageDown"):
        page.keyboard.press(key)
    player.frames(6)
    assert page.evaluate("scrollY") == 0
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "after"

    player.wait_for("paused")
    player.frame.click("button[name=settings]", delay=SLOW_PRESS)
    player.frame.wait_for_selector(".card.settings")
    assert player.state == "paused"
    player.ignore_errors("Blocked pointer lock")


def test_a_cancelled_touch_releases_the_stick_and_a_second_finger_can_pause(new_player):
    player = new_player(OPEN, **PHONE)
    player.visit(ADDRESS)
    player.page.tap("text=Start")
    player.touch("Start", (80, 500))
    player.touch("Move", (140, 500))
    player.wait_for_pose(lambda pose: pose["x"] > 10)
    player.touch("Cancel")
    assert player.is_still()

    player.touch("Start", (80, 500))
    player.touch("Start", (80, 500), (325, 34))
    player.touch("End")
    player.wait_for("paused")


def test_settings_are_changed_by_keys_and_kept(new_player):
    player = new_player(OPEN)
    player.visit(ADDRESS)
    player.page.click("text=Settings")
    for key in ("Left", "Left", "Down", "Right", "Down", "Right", "Down"):
        player.page.keyboard.press(f"Arrow{key}")
    player.page.keyboard.press("Space")
    player.visit(ADDRESS)
    player.page.click("text=Settings")
    names = ("volume", "music", "sensitivity")
    values = [player.page.input_value(f"[name={name}]") for name in names]
    assert (values, player.page.is_checked("[name=invert]")) == (["0.5", "0.6", "1.1"], True)


def test_nothing_runs_in_a_menu(new_player):
    count = """window.asked = 0; const ask = requestAnimationFrame;
               window.requestAnimationFrame = (f) => (asked++, ask(f));"""
    player = start(new_player, script=count)
    player.page.keyboard.press("KeyP")
    asked = player.page.evaluate("asked")
    player.page.wait_for_timeout(400)
    assert (player.state, player.page.evaluate("asked")) == ("paused", asked)
