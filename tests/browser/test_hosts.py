"""The game on other people's servers, and in their frames."""

from contextlib import ExitStack

import pytest

from pyengine.host.cli import main
from pyengine.publish.offer import Offer, link
from tests.bridge.fake_page import SHORT_CAMPAIGN
from tests.browser.harness import HEAR, as_files
from tests.browser.hosts import GOOGLE_SITES, frame, like_moodle, page_of

FAR_BELOW = '<div style="height: 3000px"></div>'
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); } });"""
FILL_STORAGE = """for (let size = 1 << 22, n = 0; size; )
  try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }"""
FAKE_PAD = """window.pad = { axes: [], buttons: [{ pressed: false }] };
  navigator.getGamepads = () => [pad];"""
COUNT_FRAMES = """window.moves = 0;
  new MutationObserver(() => moves++).observe(container, { attributes: true, subtree: true });"""


@pytest.fixture
def open_lesson():
    """Takes a player to a lesson on another site, and gives its frames."""
    with ExitStack() as stack:

        def open_lesson(player, *markup):
            files = {"lesson.html": page_of("<input id=notes>", *markup, FAR_BELOW)}
            site = stack.enter_context(like_moodle(files)).replace("127.0.0.1", "localhost")
            player.allowed.append(site)
            player.page.goto(site + "lesson.html")
            frames = [each.content_frame() for each in player.page.query_selector_all("iframe")]
            player.frame = frames[0]
            return frames

        yield open_lesson


def win_level(player):
    with player.holding("KeyW"):
        player.wait_for("menu")


def ask(player, kind):
    player.page.evaluate("(type) => frames[0].postMessage({source: 'pyengine', type}, '*')", kind)


def test_moodles_type_table_is_enough(new_player, site):
    player = new_player(host=like_moodle)
    player.visit("index.html?game=trail&level=trail-1&autoplay=1&speed=100")
    assert player.events("result")[0]["won"]
    assert [name for name in site if name.endswith((".mjs", ".wasm", ".zip"))] == []


@pytest.mark.parametrize(
    "sandbox", [None, GOOGLE_SITES, "allow-scripts"], ids=["plain", "google-sites", "scripts-alone"]
)
@pytest.mark.sandbox_process
def test_a_frame_of_another_origin_plays_tells_its_host_and_obeys_it(
    new_player, open_lesson, sandbox
):
    player = new_player(SHORT_CAMPAIGN)
    page = player.page
    _, neighbour = open_lesson(player, frame(f"{player.site}?game=maze", sandbox), frame(""))
    assert player.events("ready") == [{"source": "pyengine", "type": "ready"}]
    start = player.frame.locator("[name=play]").bounding_box()
    page.mouse.click(start["x"] + 20, start["y"] + 20)  # click() may scroll while the menu appears
    with player.holding("KeyS"):
        player.wait_for_pose(lambda pose: pose["z"] > 20)

    page.keyboard.press("Tab")
    player.wait_for("paused")
    assert not player.frame.evaluate("document.hasFocus()")
    neighbour.evaluate("parent[0].postMessage({source: 'pyengine', type: 'restart'}, '*')")
    ask(player, "resume")
    player.wait_for("playing")
    assert player.pose()["z"] > 20, "only the parent is obeyed"
    ask(player, "pause")
    player.wait_for("paused")
    page.click("#notes")
    ask(player, "restart")
    player.wait_for("playing")
    assert player.pose()["z"] == 0

    for key in ("End", "PageDown", "PageUp"):
        page.keyboard.press(key)
    win_level(player)
    (result,) = player.events("result")
    assert (result["game"], result["level"], result["won"]) == ("maze", "one", True)
    assert page.evaluate("[scrollY, notes.value]") == [0, ""]
    player.ignore_errors("Blocked pointer lock")


@pytest.mark.sandbox_process
def test_a_bare_sandbox_on_a_host_without_cors_needs_the_single_file_and_says_so(
    new_player, open_lesson, site, tmp_path
):
    assert main(["export", "--game", "stack", "--format", "html", "-o", f"{tmp_path}/s.html"]) == 0
    player = new_player(files=site | {"stack.html": tmp_path / "s.html"}, host=like_moodle)
    pages = ("stack.html", "index.html?game=stack")
    single, hosted = open_lesson(player, *(frame(player.site + p, "allow-scripts") for p in pages))
    hosted.wait_for_selector("text=embed the single HTML file")
    player.wait_for("menu")
    single.click("text=Settings")
    single.click("text=Licences")
    single.wait_for_selector("#licences :text('mozilla.org/MPL/2.0')")
    single.click("#licences .close")
    single.click("[name=back]")
    single.click("text=Start")
    assert player.state == "playing"
    player.ignore_errors("CORS|ERR_FAILED")


@pytest.mark.parametrize("script", [REFUSE_STORAGE, FILL_STORAGE], ids=["refused", "full"])
def test_without_storage_records_last_as_long_as_the_page(new_player, site, script):
    player = new_player(files=site | as_files(SHORT_CAMPAIGN), script=script)
    player.visit("?game=maze&play=1")
    win_level(player)
    player.page.click("text=Levels")
    assert player.page.inner_text("[name='round 0'] .record").startswith("0:0"), "its best time"


def test_games_on_one_page_leave_each_other_alone_and_stop_out_of_view(new_player, open_lesson):
    player = new_player(SHORT_CAMPAIGN, script=FAKE_PAD, viewport={"width": 1500, "height": 600})
    page = player.page
    games = ("game=maze", "game=stack", "game=runner&autoplay=1")
    markup = [frame(f"{player.site}?{game}", GOOGLE_SITES) for game in games]
    maze, menu, demo = frames = open_lesson(player, *markup)

    def wait_for_states(*states):
        for each, state in zip(frames, states, strict=True):  # one out of view draws no frames
            each.wait_for_selector(f"[data-state={state}]", state="attached", timeout=60_000)

    def moving():
        """Which of the two that play by themselves change while the lesson draws some frames."""
        before = [each.evaluate("moves") for each in (menu, demo)]
        player.frames(20, page)
        return [each.evaluate("moves") > n for each, n in zip((menu, demo), before, strict=True)]

    wait_for_states("menu", "menu", "playing")
    assert page.evaluate("document.activeElement.tagName") == "BODY", "loading took the focus"
    for each in (menu, demo):
        each.evaluate(COUNT_FRAMES)
    maze.focus("text=Start")
    for each in reversed(frames):
        each.evaluate("pad.buttons[0].pressed = true")
    wait_for_states("playing", "menu", "playing")

    page.evaluate("scrollTo(0, 2000)")
    wait_for_states("paused", "menu", "paused")
    for _ in range(50):
        if not any(moving()):
            break
    assert moving() == [False, False]
    stopped_at = menu.evaluate("moves")
    page.evaluate("scrollTo(0, 0)")
    wait_for_states("paused", "menu", "playing")
    menu.wait_for_function(f"moves > {stopped_at}")

    page.keyboard.press("Enter")
    wait_for_states("playing", "menu", "playing")
    page.keyboard.press("Tab")
    wait_for_states("paused", "menu", "playing")
    page.keyboard.press("Shift+Tab")
    wait_for_states("playing", "menu", "playing")
    win_level(player)
    wait_for_states("menu", "menu", "playing")
    player.ignore_errors("Blocked pointer lock")


def turn_wheel(player):
    player.page.mouse.move(300, 380)
    player.page.mouse.wheel(0, 60)


def swipe_up(player):
    player.touch("Start", (300, 380))
    for y in range(365, 310, -15):
        player.touch("Move", (300, y))
    player.touch("Cancel")  # so that it does not glide on


def scrolls(player, gesture):
    """Whether it moves the lesson page. Chromium may lose the first one after a frame loads."""
    page = player.page
    for _ in range(3):
        gesture(player)
        player.frames(12, page)
        if page.evaluate("scrollY"):
            page.evaluate("scrollTo(0, 0)")
            player.frames(2, page)
            return True
    return False


def test_a_frame_is_quiet_until_asked_and_lets_the_lesson_scroll(new_player, open_lesson):
    loud = """if (origin !== "null")
      localStorage["pyengine/settings"] = '{"format": 1, "music": 1}';"""
    player = new_player(script=HEAR + loud, has_touch=True, reduced_motion="reduce")
    page = player.page
    code = Offer("playground.html", "", {"script": "dropped/a.py"}, {"dropped/a.py": b"a\nb\n"})
    markup = [
        frame(each, width=340) for each in (f"{player.site}?game=trail", link(code, player.site))
    ]
    game, playground = open_lesson(player, *markup)
    player.wait_for("menu")
    assert scrolls(player, turn_wheel) and scrolls(player, swipe_up)

    game.click("[name=play]")
    player.frames(10)
    assert game.evaluate("notes.length") <= 1, "only the button's click"
    assert not scrolls(player, swipe_up), "now a swipe steers"
    page.keyboard.press("KeyP")
    assert scrolls(player, turn_wheel) and scrolls(player, swipe_up)
    game.click("[name=settings]")
    game.locator("[name=frame_music]").fill("0.5")
    game.click("[name=back]")
    before = game.evaluate("notes.length")
    game.click("[name=play]")
    player.wait_until(f"notes.length > {before + 3}")

    playground.click(".cm-content")
    page.evaluate("scrollTo(0, 40)")
    for key in ("PageDown", "Shift+PageDown", "PageUp", "PageUp", "Shift+PageUp"):
        page.keyboard.press(key)
        player.frames(6, page)
        assert page.evaluate("scrollY") == 40, key
