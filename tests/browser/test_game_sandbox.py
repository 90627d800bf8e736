"""An author's game cannot reach the page, the network or storage, and can always be stopped."""

import io

import pytest
from PIL import Image

from pyengine.host.own_work import own_files
from pyengine.publish.offer import Offer, link
from tests.browser import strangers
from tests.browser.strangers import MISBEHAVES, listener, reaching, with_stranger

pytestmark = pytest.mark.sandbox_process

# It is won after half a second, unless it finds a mark that an earlier game has left.
GAME = """\
import builtins, pyodide_js
from pyengine import *
scene = Scene("From a link", sky="red")
print("set up")
is_clean = not hasattr(builtins, "mark") and not hasattr(pyodide_js.FS, "mark")
builtins.mark = pyodide_js.FS.mark = 1

def step(controls):
    if controls.jump:
        sum(range(10**13))
    if scene.seconds > 0.5 and controls.forward:
        scene.win() if is_clean else scene.lose()
"""


def colour_at(player, x, y):
    return Image.open(io.BytesIO(player.page.screenshot())).convert("RGB").getpixel((x, y))


def test_a_game_reaches_nothing_and_covers_no_control(new_player, site):
    with listener() as (url, was_reached):
        player = new_player(files=with_stranger(site, reaching(url)), script=strangers.WATCH)
        page = player.page
        player.allowed.append(url)  # the browser tells of a request before it refuses it
        player.visit("")
        assert page.inner_text("#heading") == strangers.REACHED_NOTHING
        page.click("[name=play]")
        page.wait_for_selector(f"#notice:has-text('<img src={url}>')")
        assert colour_at(player, 450, 400) == (255, 0, 0) != colour_at(player, 850, 34)
        page.evaluate("document.exitPointerLock(), document.getElementById('pause').click()")
        page.click("[name=settings]")
        assert page.evaluate("heard") == [] and not was_reached()

        player.ignore_errors("Content Security Policy")

        # The page itself can reach that server, so the game's silence is the sandbox's doing.
        page.evaluate("(url) => void fetch(url, { mode: 'no-cors' }).catch(() => {})", url)
        while not was_reached():
            player.frames(1)
        page.close()
    player.ignore_errors("net::ERR_")


def test_too_many_messages_or_divs_or_an_unknown_phrase_end_the_game(new_player, site):
    divs = "Object.fromEntries(Array.from({ length: 4000 }, () => [Math.random(), {}]))"
    files = {}
    player = new_player(files=lambda: files)
    for game, message in [
        (strangers.FLOOD, "stopped Python"),
        (MISBEHAVES % f"reply({{}}, {{ stage: {{ children: {divs} }} }})", "draws more"),
        (MISBEHAVES % "reply({ error: { key: 'none', values: {} } })", "stopped Python"),
    ]:
        files |= with_stranger(site, game)
        player.visit("?play=1")
        player.wait_for("error")
        assert message in player.page.inner_text("#message")


def test_a_link_runs_nothing_before_start_and_each_game_starts_clean(new_player):
    player = new_player()
    page, printed = player.page, []
    page.on("console", lambda message: printed.append(message.text))
    query = {"game": "own", "script": "dropped/a.py", "play": "1"}
    player.visit(link(Offer("index.html", "", query, {"dropped/a.py": GAME.encode()}), ""))
    assert (player.state, page.inner_text("#heading")) == ("menu", "From a link")
    page.wait_for_selector("iframe", state="attached")
    assert page.locator("iframe:visible").count() == 0 and printed == []

    for _ in range(2):
        page.keyboard.press("Enter")
        player.wait_for("playing")
        with player.holding("KeyW"):
            player.wait_for("over")
    assert [event["won"] for event in player.events("result")] == [True, True]
    assert printed == ["set up"] * 2

    # Python cannot interrupt a call into C, but the pause and the next game still work.
    page.keyboard.press("Enter")
    player.wait_for("playing")
    page.keyboard.press("Space")
    player.frames(10)
    page.keyboard.press("p")
    page.click("[name=retry]")
    player.wait_for("playing")
    with player.holding("KeyW"):
        player.wait_for("over")
    assert len(player.events("result")) == 3


TOO_SLOW = """\
from time import perf_counter
from pyengine import Scene
scene = Scene()
for n in range(100):
    scene.box((1, 1, 1), at=(n % 3, -n / 50, n % 7 / 3), mass=1)

class Notice:
    was_shown = False

    def __str__(self):
        Notice.was_shown = True
        return "The next step never ends"

def step(controls):
    scene.hud["Ticks"] = scene.ticks
    end = perf_counter() + 0.05
    while perf_counter() < end or Notice.was_shown:
        pass
    if controls.jump:
        scene.notice = Notice()
"""


def test_frames_come_and_the_menus_answer_while_a_game_cannot_keep_up(new_player, site, tmp_path):
    (script := tmp_path / "game.py").write_text(TOO_SLOW)
    player = new_player(files=site | own_files(script)[0])
    page = player.page
    player.visit("?game=own&play=1")
    player.wait_until("document.getElementById('hud').textContent.match(/Ticks: (\\d+)/)?.[1] > 3")
    page.keyboard.press("p")
    player.wait_for("paused")
    page.keyboard.press("Enter")
    with player.holding("Space"):
        page.wait_for_selector("#notice:has-text('never ends')")
    player.frames(2)
    page.keyboard.press("p")
    page.click("[name=settings]")
    assert player.state == "paused" and not page.is_visible("[name=settings]")
