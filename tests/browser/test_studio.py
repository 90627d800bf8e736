import io
import json
import random
import zipfile

import pytest
from PIL import Image

from tests.browser.axe import assert_accessible
from tests.browser.harness import LEAVING_IS_GUARDED, PHONE, Player
from tests.browser.pupil import code_in, downloaded, drop, graded, pick, wait_for_run, write
from tests.browser.studio import listed, open_studio, run, wait_for_text

GAME = """from pyengine import Scene
scene = Scene("Mine")
print("<b>ready</b>")
def step(controls):
    if controls.forward > 0:
        scene.score = 7
        scene.win()"""
REFUSE_STORAGE = """for (const name of ["localStorage", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""


def has_focus(player, selector):
    player.wait_until(f"document.activeElement.matches('{selector}')")
    return True


def photo():
    """Larger than a game can use, and on its side, as a tablet saves it."""
    noise = Image.frombytes("RGB", (200, 150), random.Random(1).randbytes(90_000))
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    noise.resize((2000, 1500)).save(file, "JPEG", exif=exif)
    return file.getvalue()


@pytest.mark.sandbox_process
def test_a_game_is_written_mended_won_and_kept_by_keyboard_alone(new_player):
    player = open_studio(new_player())
    page, press = player.page, player.page.keyboard.press
    assert len(player.events("ready")) == 1
    assert_accessible(player)
    page.press("#examples button:has-text('Pong')", "Enter")
    assert has_focus(player, "#run") and page.url.endswith("?example=pong")
    page.go_back()
    page.wait_for_selector("#gallery")
    page.go_forward()
    wait_for_text(player, ".cm-content", "puck")
    assert page.evaluate("localStorage.length") == 0

    run(player, GAME.replace("print", "prnt"))
    assert page.inner_text(".faulty") == 'prnt("<b>ready</b>")'
    assert "Did you mean print" in page.inner_text("#verdict") and has_focus(player, ".cm-content")
    assert page.is_visible("#poster")
    assert_accessible(player)

    run(player, GAME.replace('"Mine"', "\u201cMine\u201d").replace("    ", "\u00a0" * 4))
    assert has_focus(player, "#container") and page.inner_text("#verdict") == ""
    wait_for_text(player, "#output", "<b>ready</b>")
    with player.holding("KeyW"):
        [result] = player.events("result")
    assert (result["won"], result["score"], code_in(player)) == (True, 7, GAME)
    player.wait_for("over")
    assert_accessible(player)
    press("Escape")
    assert has_focus(player, ".cm-content")
    write(player, GAME.replace("ready", "again"))
    page.click("#menu button:has-text('Play again')")
    wait_for_text(player, "#output", "again")
    run(player, GAME + "\nprint(nothing)")
    press("F1")
    printed, help_ = (page.locator(box).bounding_box() for box in ("#printed", "#help"))
    assert help_["x"] + help_["width"] <= printed["x"]
    page.click("#close-help")
    run(player, GAME)
    page.click("#stop")
    assert player.state == "editing"

    assert downloaded(player, lambda: press("ControlOrMeta+s")) == ("pong.py", GAME.encode())
    other = open_studio(Player(page.context, player.site))
    assert code_in(other) == GAME
    write(other, "# from the other tab")
    wait_for_text(player, ".cm-content", "from the other tab")
    page.click("#show-versions")
    assert page.locator("dialog mark").first.text_content() == GAME + "\n"
    page.locator("dialog .action").first.click()
    wait_for_text(other, ".cm-content", "Mine")
    assert other.faults == []
    other.page.close()

    page.fill("#name", "Tennis")
    assert listed(player) == ["Tennis"]
    page.click("#projects .bin")
    assert listed(player) == []
    page.click("#note button:has-text('Bring this back')")
    assert listed(player) == ["Tennis"]
    page.click("#show-pupils")
    page.click("dialog button:has-text('new pupil')")
    assert listed(player) == []


def test_a_dropped_game_gets_a_photo_and_a_level_from_the_editor(new_player):
    player = new_player()
    page = player.page
    player.visit("lesson.html")
    code = GAME.replace('print("<b>ready</b>")', 'print(len(scene.level("level.json").coins))')
    of_a_class = {"game.py": code, "Pupil-One-pawn.work.json": "{}"}
    assert len(graded(player, lambda: drop(player, of_a_class))) == 2
    drop(player, {"hall_of_mine.py": code, "notes.txt": "It came along."})
    page.wait_for_url("**/studio.html?project=*", timeout=60_000)
    player.wait_for("editing")
    assert (page.input_value("#name"), code_in(player)) == ("Hall of mine", code)
    assert page.get_attribute("html", "data-run") == "idle"

    pick(player, "#more-files", {"IMG_1.jpg": photo(), "broken.png": b"no picture"})
    wait_for_text(player, "dialog .problem", "broken.png")
    page.wait_for_selector(".thumbnail img")
    assert_accessible(player)
    page.click("dialog button:has-text('New level')")
    page.click("dialog button:has-text('An empty floor')")
    page.wait_for_url("**/editor.html*", timeout=60_000)
    player.wait_for("editing")
    page.click("[data-action=coins]")
    page.click("#plan")
    page.click("#back-to-game")
    wait_for_text(player, "#note", "level.json is back")
    player.wait_for("editing")
    run(player)
    wait_for_text(player, "#output", "1")

    name, data = downloaded(player, lambda: page.click("#download"))
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert (name, archive.read("hall-of-mine.py")) == ("hall-of-mine.zip", code.encode())
    assert Image.open(archive.open("IMG_1.jpg")).size == (384, 512)
    assert len(json.loads(archive.read("level.json"))["coins"]) == 1
    pick(player, "input[type=file] >> nth=0", {name: data})
    wait_for_text(player, "#note", "The game is open")
    assert listed(player) == ["Hall of mine"]


def test_an_arabic_phone_that_stores_nothing(new_player):
    player = open_studio(new_player(script=REFUSE_STORAGE, **PHONE), "?example=1&lang=ar")
    page = player.page
    assert not page.evaluate(LEAVING_IS_GUARDED)
    page.tap("#key-bar button:text-is('#')")
    assert code_in(player).endswith("#") and page.is_visible("#unsaved")
    assert page.evaluate(LEAVING_IS_GUARDED)
    assert page.evaluate("bar.scrollWidth <= innerWidth && studio.scrollWidth <= innerWidth")
    assert_accessible(player)
    page.tap("#run")
    wait_for_run(player, "running")
    page.tap("#full-screen")
    assert page.locator("#player").bounding_box()["width"] == 360
    page.tap("#full-screen")
    _, data = downloaded(player, lambda: page.tap("#download-unsaved"))
    assert data.endswith(b"#") and not page.evaluate(LEAVING_IS_GUARDED)
