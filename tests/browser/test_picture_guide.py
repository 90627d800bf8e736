"""The dialog that asks where a picture's maze is, with a real mouse, finger and keys."""

from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import Image

from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE
from tests.browser.test_choosing import drop
from tests.drawings import as_file, lined, square_maze
from tests.level.tracing.test_worksheets import PICTURES

pytestmark = pytest.mark.one_visit

# Two mazes with no openings. The small one's rooms are at 332 to 404 across and 32 to 104 down.
SHEET = Image.new("RGB", (440, 260), "white")
SHEET.paste(lined(square_maze(9, openings=False)), (0, 0))
SHEET.paste(lined(square_maze(4, openings=False)), (300, 0))
FOUND = "#guide .result[data-tone=good]"


def on_screen(player, x, y):
    box = player.page.locator("#guide .picture").bounding_box()
    zoom = box["width"] / SHEET.width
    return box["x"] + x * zoom, box["y"] + y * zoom


def test_a_dropped_picture_is_cropped_and_marked_and_stays_so(new_player, tmp_path):
    player = new_player()
    page, fetched = player.page, []
    page.on("request", lambda request: fetched.append(request.url))
    player.visit("?game=trail")
    assert not any("guide" in url for url in fetched)
    (file := tmp_path / "sheet.jfif").write_bytes(as_file(SHEET))
    drop(player, file)
    page.wait_for_selector("#guide .result[data-tone=bad]")
    page.mouse.click(*on_screen(player, 404, 32))
    page.mouse.click(*on_screen(player, 332, 104))
    page.click("#guide .tools .crop")
    page.mouse.move(*on_screen(player, 305, 135))
    page.mouse.down()
    page.mouse.move(*on_screen(player, 435, 5), steps=3)
    page.mouse.up()
    page.wait_for_selector(FOUND)
    assert_accessible(player)
    page.click("#guide .use")
    player.wait_for("menu")

    page.reload()
    page.click("text=Walk it in 3D")
    player.wait_for("playing")
    assert player.pose()["x"] > 0 > player.pose()["z"]  # the top right room
    page.keyboard.press("Escape")
    page.click("[name=share]")
    query = parse_qs(urlsplit(page.input_value("#share [name=link]")).query)
    numbers = [float(n) for name in ("crop", "start", "finish") for n in query[name][0].split(",")]
    assert numbers == pytest.approx([305, 5, 435, 135, 404, 32, 332, 104], abs=1)


def test_in_the_editor_a_finger_and_the_keys_place_the_ends(new_player):
    player = new_player({"sheet.png": as_file(SHEET)}, **PHONE)
    page = player.page
    player.visit("editor.html?level=sheet.png&crop=0,0,280,260&lang=ar")
    page.wait_for_selector("#guide .result[data-tone=bad]")
    player.touch("Start", on_screen(player, 224, 32))
    player.touch("End")
    page.wait_for_selector("#guide[data-tool=finish]")
    page.focus("#guide .tools .finish")
    for key in ["Enter"] + ["Shift+ArrowLeft"] * 8:  # from the middle of the picture
        page.keyboard.press(key)
    page.wait_for_selector(FOUND)
    page.tap("#guide .use")
    page.tap("#note.plain div button")  # it can be corrected afterwards
    page.wait_for_selector(FOUND)
    for name, place in {"start": (224, 32), "finish": (44, 130)}.items():
        box = page.locator(f"#guide .mark.{name}").bounding_box()
        assert (box["x"] + 9, box["y"] + 9) == pytest.approx(on_screen(player, *place), abs=2)


def test_an_svg_is_drawn_without_its_script_or_its_links(new_player):
    extras = b'<image href="/seen.png"/><script>fetch("/seen.js")</script></svg>'
    svg = (PICTURES / "maze.svg").read_bytes().replace(b"</svg>", extras)
    player, fetched = new_player({"maze.svg": svg}), []
    player.page.on("request", lambda request: fetched.append(request.url))
    player.visit("?game=trail&level=maze.svg")
    player.wait_for("menu")
    player.page.keyboard.press("Enter")
    player.wait_for("playing")
    face, flag = (player.page.locator(name).bounding_box() for name in (".smiley", ".goal"))
    across, down = (flag[axis] - face[axis] for axis in "xy")
    assert across / down == pytest.approx(9 / 10, abs=0.02)  # from the first room to the last
    assert not any("seen" in url for url in fetched)
