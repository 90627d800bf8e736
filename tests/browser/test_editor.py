"""Building a level in the page: with the mouse, the keyboard alone, and fingers."""

import io
import json
from base64 import b64decode

from PIL import Image

from pyengine import Level
from pyengine.lessons.lesson import read_lesson
from tests.browser.author import Author
from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE
from tests.browser.teacher import untried_download, write_lesson
from tests.lessons.pupils import hand_in
from tests.levels import document, item

ROUTE = """
def go(cells):
    for _ in range(cells):
        forward()
go(2); turn_right(); go(4); pick_up(); go(1); turn_left(); go(3)
"""
RENAME_AND_DOWNLOAD = """async (title) => {
  Object.assign(document.getElementById("title"), { value: title }).focus();
  document.querySelector("[data-action=save]").click();
  await null; // the download goes on in a microtask
  return document.getElementById("note").textContent;
}"""
HOLD_THE_WORKER = """() => {
  const [post, held] = [Worker.prototype.postMessage, []];
  Worker.prototype.postMessage = function (...values) { held.push(post.bind(this, ...values)); };
  window.releaseTheWorker = () => {
    Worker.prototype.postMessage = post;
    for (const send of held) send();
  };
}"""


def walk_to_the_finish(player):
    player.wait_for("playing")
    with player.holding("w"):
        player.wait_for("over")
    return player.events("result")[-1]


def win_and_leave_before_the_worker_answers(author):
    page, standing = author.page, {"format": 1, "script": [[10, {}]]}
    level = document(title="Short", finish=[item(0, -200)], run=standing)
    page.evaluate(HOLD_THE_WORKER)
    author.open(("short.json", "application/json", json.dumps(level).encode()))
    author.wait_for_title("Short")
    author.click("play")
    walk_to_the_finish(author.player)
    page.click("#menu button[name=edit]")
    for title in ("Changed", "Short"):
        author.click("levels")
        page.click(f"#drafts b:has-text('{title}')")
        author.wait_for_title(title)
    page.evaluate("releaseTheWorker()")
    assert author.saved()["run"] != standing


def photo():
    file = io.BytesIO()
    Image.radial_gradient("L").resize((1600, 1200)).save(file, "JPEG")
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_build_with_the_mouse_win_export_and_win_the_export(new_player, tmp_path):
    player = new_player()
    author, page = Author(player), player.page
    assert player.state == "editing" and len(player.events("ready")) == 1
    assert_accessible(player)

    author.drag((-100, 400), (-100, -400))
    author.drag((100, 400), (100, -400))
    author.click("start")
    author.drag((0, 300), (0, 100))
    author.put("coins", 0, 150)
    author.put("keys", 0, 0)
    author.put("finish", 0, -150)
    author.put("select", 100, -200)
    author.click("duplicate")
    author.press("ArrowRight")  # the arrows work after a button, too
    assert page.input_value("[name=x]") == "300"
    author.click("delete")
    author.put("select", 100, -200)
    with page.expect_file_chooser() as chooser:
        page.click("#picture")
    chooser.value.set_files(photo())
    player.wait_until("document.querySelector('[name=paint]').value.startsWith('data:')")
    page.fill("[name=height]", "300")
    page.fill("#title", "A corridor")
    assert page.locator("#world .map").count() == 3
    assert page.locator("#overlay .arrow").count() == 3

    author.click("up")
    author.click("up")
    author.put("coins", 400, 0)  # far too high
    author.click("check")
    author.wait_for_note("Out of reach")
    assert "It can be won" in page.inner_text("#note")
    author.click("select")
    author.press("Control+z")

    level = author.saved()
    assert level["start"] == [0, 50, 300, 0, 0]
    assert [row[:8] for row in level["map"][1:]] == [
        [-100, 0, 0, 0, 90, 0, 800, 200],
        [100, 0, 0, 0, 90, 0, 800, 300],
    ]
    assert Image.open(io.BytesIO(b64decode(level["map"][2][8].split(",")[1]))).size == (200, 150)
    Level.parse(json.dumps(level).encode(), "saved.json")

    author.press("w", "Enter", "ArrowRight", "p")  # the half-drawn wall is cancelled
    player.wait_for("playing")
    author.press("Escape")
    player.wait_for("editing")
    assert page.locator("#world .map").count() == 3
    author.click("play")
    assert walk_to_the_finish(player)["score"] == 100
    page.click("#menu button[name=edit]")
    player.wait_for("editing")

    author.wait_for_note("is kept in the level")
    win = author.saved()["run"]
    author.press("PageDown", "PageDown")
    author.drag((-100, 100), (100, 100))
    author.wait_for_note("no longer reaches the finish")
    assert "run" not in author.saved()
    author.press("Control+z")
    author.wait_for_note("reaches the finish again")
    assert author.saved()["run"] == win
    with page.expect_download() as download:  # before the worker has answered about the new title
        note = page.evaluate(RENAME_AND_DOWNLOAD, "A corridor!")
    assert note.startswith("Checking that the kept win")
    assert json.loads(download.value.path().read_bytes())["run"] == win
    author.click("undo")

    author.click("share")
    file = tmp_path / "corridor.html"
    file.write_bytes(author.download(lambda: page.click("#share .file button")))
    assert "#files=" in page.input_value("#share [name=link]")

    page.keyboard.press("Escape")
    page.fill("#title", "Changed")
    page.locator("input[type=file]").first.set_input_files(file)
    author.wait_for_title("A corridor")
    assert author.saved()["run"] == win
    win_and_leave_before_the_worker_answers(author)

    friend = new_player(offline=True)
    friend.site = file.as_uri()
    friend.visit("")
    assert "A corridor" in friend.page.inner_text("#menu")
    friend.page.keyboard.press("Enter")
    assert walk_to_the_finish(friend)["score"] == 100


def test_build_with_every_part_watch_it_move_and_win(new_player):
    player = new_player(viewport={"width": 1024, "height": 600})
    author, page = Author(player), player.page

    def draw(tool, start, end):
        author.click(tool)
        author.drag(start, end)

    def view_changes():
        before = page.inner_html("#world")
        player.frames(8)
        return page.inner_html("#world") != before

    draw("wall", (-600, 200), (600, 200))
    author.put("door", -500, 200)  # its key comes with it, in front of the start
    author.put("opening", 300, 200)
    author.put("checkpoints", -500, 100)
    draw("stairs", (-500, 0), (-500, -300))
    draw("box", (400, 400), (600, 600))
    draw("lava", (-200, -100), (200, 100))
    author.put("spring", 150, 450)
    draw("door", (400, -300), (600, -300))
    author.put("erase", 500, -100)  # the key of that door
    author.click("play")
    author.wait_for_note("Nothing opens")
    author.put("switches", 0, 400)
    assert not view_changes()

    author.put("lift", 500, 0)
    draw("guards", (-200, -500), (200, -500))
    draw("platform", (-200, -200), (100, -200))
    author.put("select", -200, -200)
    author.drag((100, -200), (200, -200))
    page.press("[name=up]", "ArrowUp")
    assert [page.input_value(f"[name={name}]") for name in ("dx", "up")] == ["400", "100"]
    assert view_changes()
    page.emulate_media(reduced_motion="reduce")
    player.frames(2)
    assert not view_changes()

    author.put("select", 450, -300)
    page.select_option("[name=opener]", label="Key: red")
    assert_accessible(player)
    author.click("up")
    draw("floor", (-600, -600), (600, 200))
    author.put("finish", -500, -500)
    assert [row[9]["opens"] for row in author.saved()["map"] if "opens" in row[-1]] == ["red"] * 2
    author.click("play")
    assert walk_to_the_finish(player)["won"]


def test_the_keyboard_alone_builds_a_level_and_a_lesson(new_player):
    player = new_player()
    author, page = Author(player, "?lang=ru"), player.page
    author.press("Enter", *["ArrowRight"] * 4, "Enter")  # a wall
    author.press("c", "ArrowDown", "ArrowLeft", "Enter")
    author.press("v", "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Control+d", "Delete")
    author.press("Control+z", "Control+z", "Control+y", "Control+z")
    level = author.saved()
    assert [row[:8] for row in level["map"][1:]] == [[200, 0, -200, 0, 0, 0, 400, 200]]
    assert [row[:3] for row in level["coins"]] == [[300, 50, 100]]

    page.focus("[data-action=lesson]")
    author.press("Enter")
    page.wait_for_selector("#lesson[open]")
    assert_accessible(player)
    page.select_option("#cell-size", "200")
    write_lesson(player)
    page.check("[name=coins]")
    lesson = untried_download(player)
    level |= {"cell_size": 200, "cell_corner": [0, 0]}
    assert (lesson["level"], lesson["goal"]["coins"]) == (level, True)
    assert hand_in(ROUTE, read_lesson(lesson)).passed

    # The level goes back to be changed, and the lesson is still the same one.
    page.click("#fields .icon.maze")
    page.wait_for_url("**/editor.html*")
    player.wait_for("editing")
    author.drag((0, 0), (200, 0))
    author.click("lesson")
    write_lesson(player)
    again = untried_download(player)
    assert len(again["level"]["map"]) == len(level["map"]) + 1
    assert again | {"level": level} == lesson


def test_fingers_draw_and_pinch_on_a_phone_in_arabic(new_player):
    player = new_player(**PHONE)
    author, page = Author(player, "?lang=ar"), player.page
    player.touch("Start", author.pixel(-300, 0))
    player.touch("Move", author.pixel(300, 0))
    player.touch("End")
    page.tap("[data-action=select]")
    page.touchscreen.tap(*author.pixel(100, 0))
    assert page.input_value("[name=width]") == "600"
    assert_accessible(player)
    for button in page.locator("#editor button:visible").all():
        box = button.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 640

    # A second finger cancels the wall that the first began, and zooms to twice the size.
    page.tap("[data-action=wall]")
    player.touch("Start", author.pixel(0, 200))
    player.touch("Start", author.pixel(0, 200), author.pixel(0, -200))
    player.touch("Move", author.pixel(0, 400), author.pixel(0, -400))
    player.touch("End")
    page.tap("#tools [name=things]")  # its first tool is the coin
    page.touchscreen.tap(*author.pixel(400, 400))
    level = json.loads(author.download(lambda: page.tap("[data-action=save]")))
    assert (len(level["map"]), level["coins"][0][:3]) == (2, [200, 50, 200])

    page.tap("[data-action=play]")
    player.wait_for("playing")
    page.tap("#return")
    player.wait_for("editing")
