import pytest

from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE
from tests.browser.pupil import code_in, wait_for_run, write
from tests.browser.studio import open_studio, run
from tests.translations import read

pytestmark = pytest.mark.one_visit

START = "from pyengine import Scene\nscene = Scene()\npawn = scene.pawn()\n"
PADDING = "\n" * 30  # so that the code is taller than the screen
LIST = ".cm-tooltip-autocomplete"
# What a tablet reports while its keyboard is up.
KEYBOARD = "Object.defineProperty(visualViewport, 'height', { value: 380 }) && 0"


def type_until(player, text, word):
    player.page.keyboard.type(text)
    player.page.wait_for_selector(f"{LIST} [aria-selected] .cm-completionLabel:text-is('{word}')")


def test_a_game_is_written_with_completion_and_help_by_keyboard_alone(new_player):
    player = open_studio(new_player(), "?example=hello")
    page, keys = player.page, player.page.keyboard
    write(player, PADDING + START)
    type_until(player, "scene.ad", "add")
    assert read("en", "help")["scene.add"] in page.inner_text(LIST)
    assert_accessible(player)
    keys.press("Enter")
    type_until(player, "(con", "continue")
    keys.press("ArrowDown")
    keys.press("Enter")
    type_until(player, '(1, 2, "tea', "teal")
    assert page.inner_text(".signature b") == "colour"
    assert page.locator(".swatch").first.evaluate("e => e.style.background") == "teal"
    keys.press("Tab")
    type_until(player, "))\npawns = pawn", "pawn")
    keys.press("Enter")  # a whole word stays, though a longer one is in the list
    keys.type("def step(controls):\npawn.move(controls)")
    written = (
        'scene.add(cone(1, 2, "teal"))\npawns = pawn\ndef step(controls):\n    pawn.move(controls)'
    )
    assert code_in(player) == PADDING + START.replace("Scene\n", "Scene, cone\n", 1) + written

    type_until(player, "\npawn.", "move")
    keys.press("Escape")
    keys.press("Tab")
    page.wait_for_selector(".cm-focused", state="detached")  # CodeMirror notices a moment later
    assert not page.is_visible(LIST)
    page.focus(".cm-content")
    keys.type("on_ground")
    keys.press("F1")
    page.wait_for_selector("[id='help-pawn.on_ground'][open] summary:focus")
    usual = page.viewport_size
    for width, height in [(1366, 768), (1366, 657), (1024, 768), usual.values()]:
        page.set_viewport_size({"width": width, "height": height})
        boxes = [page.locator(part).bounding_box() for part in ("#screen", "#code", "#help")]
        assert all(200 < box["height"] < height - box["y"] and box["width"] > 300 for box in boxes)
        assert boxes[0]["height"] > height / 2
    assert_accessible(player)

    assert page.inner_text("#help .topic summary") == read("en", "help")["topic.tutorial"]
    page.fill("#help-search", "wins")
    for key in ("Enter", "Tab", "Enter"):
        keys.press(key)
    assert code_in(player).endswith('    if pawn.touches(gem):\n        scene.win("You found it!")')
    run(player)
    assert page.get_attribute("html", "data-run") == "running" and page.is_visible("#help")


def test_on_a_phone_in_arabic_it_works_by_tap_above_the_keyboard(new_player):
    player = open_studio(new_player(**PHONE), "?example=hello&lang=ar")
    page, words = player.page, read("ar", "help")
    write(player, PADDING + START)
    page.evaluate(KEYBOARD)
    page.tap("#key-bar button:text-is('pawn.')")
    page.wait_for_selector(f"{LIST} li:has-text('{words['pawn.move']}')")
    player.frames()
    box = page.locator(LIST).bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]
    assert page.locator("#code").bounding_box()["y"] - 1 <= box["y"] <= 380 - box["height"]
    page.tap(f"{LIST} li:has-text('touches')")
    assert code_in(player).endswith("pawn.touches") and page.is_visible(".cm-focused")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name.split("-")[-2] for name in fetched if "/help-" in name] == ["ar"]

    page.tap("#show-help")
    page.fill("#help-search", "الجاذبية")
    page.tap("[id='help-world.gravity'] summary")
    assert_accessible(player)
    page.tap("#help [open] .plus")
    assert code_in(player).endswith("scene.world.gravity = (0, 2, 0)") and page.is_visible("#code")
    page.tap("#show-help")
    page.wait_for_selector("[id='help-world.gravity'][open]")  # where the pupil was
    page.tap("#run")
    wait_for_run(player, "working", "running", "failed")
    assert page.is_visible("#game")
