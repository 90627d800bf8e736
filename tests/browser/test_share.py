"""From the Share dialog to a pupil's screen."""

import json
import random
import zipfile
from html.parser import HTMLParser

from pyengine.host.cli import main
from tests.bridge.fake_page import SHORT_CAMPAIGN
from tests.browser.axe import assert_accessible
from tests.browser.hosts import frame, page_of
from tests.levels import FLOOR, document, item

TITLE = 'My <b>"maze"</b>'
PAINTED = document([[*FLOOR[:8], "img/floor.svg"]], title=TITLE, finish=[item(0, -150)])
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
    '<path fill="#f0f" d="M0 0h9v9H0"/></svg>'
)
# Made by format 1, and never to be changed: links that teachers have given out must keep opening.
OLD_LINK = (
    "index.html?game=maze&level=dropped%2Fa.json#files=eNqrVkrLL8pNLFGyUjDUUVBKy8xJLQayo6OV"
    "EvWyivPzlHQUzE1iY2u5qlEVlmSW5KQC2UpuRfm5CokKOZl52UC1SsUliUUgNdEGOgoIFAuUyU0sAInH1gIA"
    "pTsgXw"
)


def drop(player, files):
    player.page.click("[name=levels]")
    with player.page.expect_file_chooser() as chooser:
        player.page.click("[name=file]")
    kinds = {"json": "application/json", "svg": "image/svg+xml"}
    chooser.value.set_files(
        [
            {"name": name, "mimeType": kinds[name.split(".")[1]], "buffer": text.encode()}
            for name, text in files.items()
        ]
    )
    player.page.wait_for_selector(".card.main")


def win(player):
    player.page.keyboard.press("Enter")
    with player.holding("KeyW"):
        player.wait_for("over")


def assert_plays_the_painted_level(player):
    assert player.page.title() and TITLE in player.page.inner_text("#menu")
    player.frames(10)
    red, green, blue = player.picture().getpixel((450, 590))
    assert min(red, blue) > green + 60
    win(player)


def download(player, section):
    with player.page.expect_download() as event:
        player.frame.click(f"#share .{section} button")
    return event.value


def test_a_level_of_ones_own_goes_out_in_all_four_ways(new_player, tmp_path):
    teacher = new_player()
    teacher.visit("?game=maze")
    drop(teacher, {"мой.json": json.dumps(PAINTED), "floor.svg": PICTURE})
    win(teacher)
    teacher.page.click("[name=share]")
    teacher.page.wait_for_selector("#share .scorm")
    text = teacher.page.inner_text("#share")
    assert "pupils cannot open" in text and "iPads" in text
    assert_accessible(teacher)
    link, snippet = (teacher.page.input_value(f"#share [name={n}]") for n in ("link", "frame"))

    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attrs: tags.append((tag, dict(attrs)))
    parser.feed(snippet)
    teacher.page.uncheck("#share [type=checkbox]")
    plain = teacher.page.input_value("#share [name=link]")
    assert [(tag, a["title"], a["src"]) for tag, a in tags] == [("iframe", TITLE, plain)]

    download(teacher, "file").save_as(page := tmp_path / "game.html")
    assert f"{page.stat().st_size / 1e6:.1f}".removesuffix(".0") + " MB" in text
    teacher.page.fill("#share [name=pass-mark]", "90")
    package = zipfile.ZipFile(download(teacher, "scorm").path())
    assert b' data-pass="90"' in package.read("index.html")
    teacher.page.keyboard.press("Escape")
    teacher.page.wait_for_selector("#share", state="detached")
    assert teacher.state == "over"

    pupil = new_player()
    pupil.visit(link.removeprefix(teacher.site))
    assert "To beat: 100 points" in pupil.page.inner_text("#menu")
    assert_plays_the_painted_level(pupil)

    at_home = new_player(offline=True)
    at_home.site = page.as_uri()
    at_home.visit("")
    assert at_home.page.locator("[name=share], [name=edit], [name=home]").count() == 0
    assert_plays_the_painted_level(at_home)


def test_the_dialog_and_the_command_make_the_same_file(new_player, tmp_path):
    player = new_player()
    player.visit("?game=trail&level=trail-3&seed=4")
    player.page.click("[name=share]")
    ours = download(player, "file").path().read_text()
    arguments = f"--game trail --seed 4 --level trail-3 --format html -o {tmp_path}/out.html"
    assert main(["export", *arguments.split()]) == 0
    theirs = (tmp_path / "out.html").read_text()
    assert ours.partition("</title>")[2] == theirs.partition("</title>")[2]

    player.allowed.append(page := (tmp_path / "out.html").as_uri())
    player.page.goto(page)
    player.page.click("text=Walk it in 3D")
    player.wait_for("playing")
    player.page.keyboard.press("KeyP")
    player.page.click("[name=leave]")
    player.page.click("[name=return]")
    player.page.wait_for_selector("text=Walk it in 3D")
    assert player.page.locator("[name=return]").count() == 0


def test_in_arabic_in_a_sandbox_scorm_takes_one_level_but_not_too_many(new_player):
    campaign = {"format": 1, "levels": ["one"] * 100 + ["two"]}
    lesson = page_of(
        frame("./?game=maze&lang=ar", "allow-scripts allow-same-origin allow-downloads")
    )
    player = new_player(SHORT_CAMPAIGN | {"levels/campaign.json": campaign, "week.html": lesson})
    player.page.goto(player.site + "week.html")
    player.frame = player.page.frames[1]
    player.wait_for("menu")
    player.frame.click("[name=share]")
    assert download(player, "scorm").suggested_filename == "One-scorm.zip"
    assert_accessible(player)
    player.frame.select_option("#share select", index=1)
    assert "100" in player.frame.inner_text("#share .scorm .warning")
    assert player.frame.locator("#share .scorm button").count() == 0


def test_a_level_too_large_for_a_link_is_sent_to_the_file(new_player):
    rng = random.Random(1)
    rows = [[*(rng.random() for _ in range(8)), "red"] for _ in range(120)]
    player = new_player()
    player.visit("?game=maze")
    drop(player, {"large.json": json.dumps(document([FLOOR, *rows]))})
    player.page.click("[name=share]")
    player.page.wait_for_selector("#share .file")
    assert "too large" in player.page.inner_text("#share")
    assert player.page.locator("#share [name=link]").count() == 0


def test_a_link_of_format_1_opens_and_one_cut_short_says_so(new_player):
    player = new_player()
    player.visit(OLD_LINK)
    assert "From a link" in player.page.inner_text("#menu")
    player.page.goto("about:blank")
    player.visit(OLD_LINK[:-20])
    assert "cut short" in player.page.inner_text("#message")


def test_a_game_of_ones_own_plays_from_one_file(new_player, tmp_path):
    script, page = tmp_path / "my game.py", tmp_path / "game.html"
    script.write_text(
        "from fractions import Fraction\nfrom pyengine import Scene\n"
        "scene = Scene()\nscene.title = str(Fraction(2, 6))"
    )
    assert main(["export", str(script), "--format", "html", "-o", str(page)]) == 0
    player = new_player(offline=True)
    player.site = page.as_uri()
    player.visit("")
    assert player.page.inner_text("#heading") == "1/3"
