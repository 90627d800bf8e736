"""Each game is played with the same keys, at the same moments, in Chromium and in another browser.

Both must reach the same picture, in every level. test_look.py checks Chromium's against rays.
The editor and a lesson are tried in the other browser too, for their workers and storage.
"""

import io
import random
import time

import pytest
from PIL import Image

from pyengine.host.cli import main
from pyengine.host.contents import read
from pyengine.scene.camera import Camera, Window
from pyengine.scene.items import RenderState
from tests.browser import strangers
from tests.browser.harness import LEAVING_IS_GUARDED, MANUAL_CLOCK, as_files, serving
from tests.browser.other_browsers import Chromium, fraction_that_differs, other_browser
from tests.browser.pupil import CODE, HALLS, HELD_TIMERS
from tests.browser.stage import Stage, stage_files
from tests.browser.test_gpu import LEVELS
from tests.lessons.classroom.school import WALK
from tests.levels import built_in, parse

PROLOGUE = f"""<script>{MANUAL_CLOCK}
  window.faults = [];
  console.error = (error) => faults.push(String(error));
  addEventListener("error", ({{ message }}) => faults.push(message));
  addEventListener("unhandledrejection", ({{ reason }}) => faults.push(String(reason)));
</script>
<style>#hud * {{ opacity: 0 }}</style>"""

# The query, and then keys with the ms for which each is held. A lost key changes the picture.
PLAYS = {
    "maze": ("level=maze-2", [("w", 500), ("d", 300), ("s", 100)]),
    "stack": ("", [("", 1250), (" ", 1100), (" ", 400)]),
    "runner": ("seed=3", [("", 300), ("a", 400), ("w", 200)]),
    "trail": ("level=trail-1", [("d", 600), ("s", 600), ("d", 600)]),
}


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    with other_browser(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def with_script(page, script):
    return read(page).replace(b"</head>", f"<script>{script}</script></head>".encode())


def wait_until(browser, expression, seconds=60):
    deadline = time.monotonic() + seconds
    while not browser.evaluate(expression):
        assert time.monotonic() < deadline, browser.evaluate("document.body.innerText")
        time.sleep(0.1)


def wait_for(browser, state):
    wait_until(browser, f"document.documentElement.dataset.state === '{state}'")


def pass_time(browser, ms):
    browser.evaluate(f"clock.until += {ms}")
    wait_until(browser, "clock.now === clock.until")
    for _ in range(2):
        browser.evaluate("clock.drawn = false, requestAnimationFrame(() => clock.drawn = true)")
        wait_until(browser, "clock.drawn")


def click_on(browser, selector, aside=0):
    box = browser.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
    browser.click(int(box["x"] + box["width"] / 2 + aside), int(box["y"] + box["height"] / 2))


def text_of(browser, selector):
    return browser.evaluate(f"document.querySelector('{selector}').innerText")


def start_by_clicking(browser):
    wait_for(browser, "menu")
    click_on(browser, "[name=play]")
    wait_for(browser, "playing")


def play(browser, url, moves):
    browser.visit(url)
    start_by_clicking(browser)
    for letter, ms in moves:
        if letter:
            browser.key(letter, down=True)
        pass_time(browser, ms)
        if letter:
            browser.key(letter, down=False)
    assert browser.evaluate("faults") == []
    return Image.open(io.BytesIO(browser.screenshot())).convert("RGB")


@pytest.mark.parametrize("game", PLAYS)
def test_the_same_keys_give_the_same_picture(new_player, other, site, tmp_path, game):
    query, moves = PLAYS[game]
    page = read(site["index.html"]).replace(b"</head>", f"{PROLOGUE}</head>".encode())
    viewport = other.evaluate("({width: innerWidth, height: innerHeight})")
    player = new_player({"index.html": page}, viewport=viewport)
    url = f"{player.site}?game={game}&detail=full&{query}"
    expected = play(Chromium(player.page), url, moves)
    player.page.close()
    drawn = play(other, url, moves)
    expected.save(tmp_path / "chromium.png")
    drawn.save(tmp_path / "other.png")
    assert fraction_that_differs(drawn, expected) < 0.002, f"see {tmp_path}"


def test_every_level_looks_as_it_does_in_chromium(browser, other, tmp_path):
    levels = {name: built_in(name) for name in built_in("campaign")["levels"]}
    viewport = other.evaluate("({width: innerWidth, height: innerHeight})")
    with serving(stage_files()) as site, browser.new_page(viewport=viewport) as page:
        stages = {True: Stage(Chromium(page), site), False: Stage(other, site)}

        def picture(level, camera, chromium):
            renderer, stage = level.renderer(), stages[chromium]
            window = Window(viewport["width"], viewport["height"], chromium)
            divs = renderer.render(RenderState(camera, window, ticks=150))
            stage.show(stage.batch_of(divs, renderer.pictures))
            shot = stage.browser.screenshot()
            (tmp_path / ("chromium.png" if chromium else "other.png")).write_bytes(shot)
            return Image.open(io.BytesIO(shot)).convert("RGB")

        for name, document in (levels | {"pictures": LEVELS["pictures"]}).items():
            level, rng = parse(document), random.Random(name)
            x, y, z, *_ = rng.choice(document["coins"])
            eye, ry = (x + 20, y - 90, z + 20), rng.uniform(0, 360)
            # A second try, since the sky's picture may come late, and with no GPU Firefox loses a
            # triangle in one frame out of fifty. Our own faults would show in both.
            cameras = (Camera(eye, 12, ry + turn) for turn in (0, 1))
            pairs = ([picture(level, camera, kind) for kind in stages] for camera in cameras)
            assert any(fraction_that_differs(*pair) < 0.01 for pair in pairs), (name, tmp_path)


def test_a_single_file_plays_from_the_disk(other, tmp_path):
    file = tmp_path / "stack.html"
    assert main(["export", "--game", "stack", "--format", "html", "-o", str(file)]) == 0
    other.visit(file.as_uri())
    start_by_clicking(other)
    wait_for(other, "over")


def test_the_editor_checks_a_level_and_keeps_it(other, site):
    with serving(site) as url:
        other.visit(f"{url}editor.html")
        wait_for(other, "editing")
        click_on(other, "[data-action=finish]")
        click_on(other, "#plan", aside=60)
        wait_until(other, f"!({LEAVING_IS_GUARDED})")
        other.visit(f"{url}editor.html?lang=en")
        wait_for(other, "editing")
        click_on(other, "[data-action=check]")
        wait_until(other, "document.querySelector('#note:is(.good, .bad)')")
        assert "It can be won" in text_of(other, "#note")


def test_a_lesson_stops_a_hanging_program_and_passes_the_next(other, site):
    def start(code):
        click_on(other, CODE)
        other.evaluate("document.execCommand('selectAll')")
        other.evaluate(f"document.execCommand('insertText', false, {code!r})")
        wait_until(other, f"document.querySelector('{CODE}').innerText.startsWith({code[:3]!r})")
        click_on(other, "#run")

    def verdict():
        wait_until(other, "document.documentElement.dataset.run === 'ended'", seconds=150)
        return text_of(other, "#verdict")

    page = with_script(site["lesson.html"], HELD_TIMERS)
    with serving(site | as_files(HALLS) | {"lesson.html": page}) as url:
        other.visit(f"{url}lesson.html?lesson=halls.json")
        wait_for(other, "editing")
        start("sum(range(10**13))")
        for job in (1, 2):
            wait_until(other, f"jobs === {job}", seconds=150)
            time.sleep(1)  # so that the worker is in the middle of the call
            other.evaluate("runOut(Infinity)")
        assert "Not graded" in verdict()
        first, second = other.evaluate("Object.values(allowed)")
        assert first == 5000 and 10_000 <= round(second) <= 40_000
        start(WALK)
        wait_until(other, "jobs >= 3", seconds=150)
        assert "Well done" in verdict()


def test_a_game_reaches_nothing_and_a_flood_of_messages_ends_it(other, site):
    watched = with_script(site["index.html"], strangers.WATCH)
    with strangers.listener() as (elsewhere, was_reached):
        game = strangers.reaching(elsewhere)
        with serving(strangers.with_stranger(site | {"index.html": watched}, game)) as url:
            for _ in range(2):
                other.visit(url)
                wait_for(other, "menu")
                assert text_of(other, "#heading").strip() == strangers.REACHED_NOTHING
            start_by_clicking(other)
            wait_for_colour(other, (255, 0, 0))
            assert other.evaluate("heard") == [] and not was_reached()

    with serving(strangers.with_stranger(site, strangers.FLOOD)) as url:
        other.visit(f"{url}?play=1")
        wait_for(other, "error")
        assert "stopped Python" in text_of(other, "#message")


def wait_for_colour(browser, colour):
    """At the left edge, half-way down. The sandbox's frame is drawn a moment after the page."""
    for _ in range(100):
        picture = Image.open(io.BytesIO(browser.screenshot())).convert("RGB")
        if (found := picture.getpixel((5, picture.height // 2))) == colour:
            return
    raise AssertionError(f"it stayed {found}")


def test_an_authors_single_file_plays_from_the_disk_and_then_again(other, tmp_path):
    (tmp_path / "game.py").write_text(
        "from pyengine import *\nscene = Scene(sky='blue')\nscene.lighting = Lighting(fog='blue')\n"
        "def step(controls):\n    if controls.forward: scene.win()\n"
    )
    file = tmp_path / "game.html"
    assert main(["export", str(tmp_path / "game.py"), "--format", "html", "-o", str(file)]) == 0
    other.visit(file.as_uri())
    start_by_clicking(other)
    wait_for_colour(other, (0, 0, 255))
    other.key("w", down=True)
    wait_for(other, "over")
    other.key("w", down=False)
    other.evaluate("document.querySelector('[name=restart]').click()")
    wait_for(other, "playing")
