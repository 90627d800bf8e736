"""Build the engine, in the real page and the real worker, whose Python is newer than ours."""

import io

import pytest
from PIL import Image

from tests.lessons.engine.course import ANSWERS, SUNLIGHT, altered

pytestmark = pytest.mark.one_visit

PINK = (255, 0, 200)


def test_a_wrong_light_shows_the_engines_own_is_refused_and_the_right_one_passes(new_player):
    player = new_player()
    page = player.page
    player.visit(f"lesson.html?lesson={SUNLIGHT}&lang=en")

    def verdict_on(code):
        page.click(".cm-scroller")
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(code)
        page.click("#step")
        player.wait_until("['paused', 'ended'].includes(document.documentElement.dataset.run)")
        page.locator("#skip").dispatch_event("click")
        player.wait_until("document.documentElement.dataset.run === 'ended'")
        player.frames()
        return page.inner_text("#verdict")

    def shows_pink():
        picture = Image.open(io.BytesIO(page.locator("#view").screenshot())).convert("RGB")
        return PINK in {colour for _, colour in picture.getcolors(900 * 600)}

    assert "gives -0.8 and the engine gives 0" in verdict_on(altered(SUNLIGHT, "max(0, ", "("))
    assert shows_pink()
    assert "switched off" in verdict_on("from pyengine.scene.light import sunlight")
    # `fractions` comes from a pack, through a module finder of ours, which the guard must allow.
    assert "agrees with the engine's" in verdict_on(f"import fractions\n{ANSWERS[SUNLIGHT]}")
    assert not shows_pink()
