"""From a game in the studio to the screens of others: its link, its files, and its embeds."""

import html
import io
import re
import zipfile

import pytest

from pyengine.host.build import PROJECT
from pyengine.publish.offer import Offer, link
from tests.browser.arcade import arcade_file_with, play_card
from tests.browser.axe import assert_accessible
from tests.browser.harness import PHONE, serving
from tests.browser.hosts import GOOGLE_SITES, Lms, frame, page_of
from tests.browser.pupil import CODE, code_in, downloaded, drop, write
from tests.browser.studio import listed, open_studio, run, wait_for_text
from tests.browser.test_share import PICTURE, download

GAME = """from pyengine import Scene
scene = Scene("Run <b>on</b>")
level = scene.level("maze-1")
scene.box((1, 1, 1), "white", at=level.finish, picture="sign.svg")
pawn = scene.pawn(at=level.start)
def step(controls):
pawn.move(controls)
if (pawn.position - level.start).length > 0.3:
scene.score = 7
scene.win()"""
SMALL = """from pyengine import Scene
scene = Scene("Small")
print("first")"""


def win(player):
    with player.holding("KeyW"):
        player.wait_for("over")
    player.frame.wait_for_selector("#menu:not(.input-blocked)")
    assert player.frame.inner_text("#menu strong") == "7"


def start_and_win(player):
    player.wait_for("menu")
    assert player.frame.inner_text("#heading") == "Run <b>on</b>"
    player.frame.click("[name=play]")
    win(player)


def shared(player, name):
    return player.frame.input_value(f"#share [name={name}]")


def stored(player):
    return player.frame.evaluate("Object.keys(localStorage)")


def test_a_game_is_written_won_shared_won_again_and_remixed(new_player, tmp_path):
    author = open_studio(new_player())
    page = author.page
    page.click("#new-game")
    page.fill("#name", "Ann Lee secret")
    page.set_input_files(
        "#more-files", {"name": "sign.svg", "mimeType": "", "buffer": PICTURE.encode()}
    )
    page.wait_for_selector("#file-count:has-text('1')")
    page.keyboard.press("Escape")
    page.click(CODE)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(GAME)  # the editor indents it
    run(author)
    assert page.inner_text("#verdict") == ""
    win(author)

    page.click(CODE)
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type("  # typed after the last Run")
    code = code_in(author)
    page.click("#show-share")
    page.wait_for_selector("#share .scorm")
    assert_accessible(author)
    address = shared(author, "link")
    download(author, "file").save_as(file := tmp_path / "game.html")
    with zipfile.ZipFile(download(author, "scorm").path()) as package:
        lms = Lms({name: package.read(name) for name in package.namelist()})
    assert len(address) < 1000  # so the built-in level is not in it
    assert not re.search("(?i)ann.lee", address + shared(author, "frame") + file.read_text()[:9999])

    friend = new_player()
    friend.visit(address.removeprefix(author.site))
    friend.page.click("[name=code]")
    assert friend.page.inner_text("#source code") == code
    assert_accessible(friend)
    friend.page.keyboard.press("Escape")
    assert stored(friend) == []
    start_and_win(friend)
    friend.page.click("[name=share]")
    challenge = shared(friend, "link")
    friend.visit(challenge.removeprefix(friend.site))
    assert "To beat: 7 points" in friend.page.inner_text("#menu")

    for changed in (code + "\n# mine", None):
        friend.page.click("[name=remix]")
        wait_for_text(friend, CODE, "typed after")
        assert code_in(friend) == code and friend.page.inner_text("#file-count") == "1"
        if changed:
            write(friend, changed)
            friend.visit(challenge.removeprefix(friend.site))
    assert listed(friend) == ["Run b on b 2", "Run b on b"]
    friend.page.click("#projects li:last-child .game-card")
    assert code_in(friend).endswith("# mine")

    at_home = new_player(offline=True)
    at_home.site = file.as_uri()
    at_home.visit("")
    start_and_win(at_home)
    assert at_home.page.locator("[name=remix], [name=share]").count() == 0
    at_home.page.click("[name=code]")
    button = at_home.page.get_by_role("button", name="Download the project")
    name, data = downloaded(at_home, button.click)
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["run-b-on-b.py", "sign.svg"]

    pupil = new_player(files=lms.files, host=lms.serving)
    lms.launch(pupil)
    start_and_win(pupil)
    assert pupil.frame.locator("[name=code], [name=remix]").count() == 0
    assert lms.grade() == ("passed", "100")

    arcade_file_with(author, {name: data, "small.py": SMALL}, tmp_path)
    play_card(author, "Run <b>on</b>")
    win(author)


@pytest.mark.sandbox_process
def test_playgrounds_in_a_lesson_page_keep_to_themselves(new_player, site):
    visitor = open_studio(new_player(viewport={"width": 900, "height": 560}), "?example=1")
    page = visitor.page
    write(visitor, 'WHEELS = ["humanize"]\n' + SMALL)
    page.click("#show-share")
    wait_for_text(visitor, "#note", "line 1: a browser cannot fetch WHEELS")
    write(visitor, SMALL)
    page.click("#show-share")
    snippet, game = shared(visitor, "playground"), shared(visitor, "link")
    projects = page.evaluate("({...localStorage})")

    lesson = page_of(
        "<button id=before>Before</button>",
        snippet,
        snippet,
        "<button id=after>After</button>",
        frame(html.escape(game), GOOGLE_SITES.replace("allow-popups ", "")),
    )
    with serving({"index.html": lesson}) as school:
        school = school.replace("127.0.0.1", "localhost")  # another site
        visitor.allowed.append(school)

        def turn_to(number):
            element = page.locator("iframe").nth(number)
            element.scroll_into_view_if_needed()
            visitor.frame = element.element_handle().content_frame()
            visitor.frame.wait_for_selector("#run, [name=play]")

        page.goto(school)
        turn_to(0)
        assert code_in(visitor) == SMALL and visitor.frame.child_frames == []
        assert_accessible(visitor)
        page.mouse.move(200, 200)
        page.mouse.wheel(0, 100)
        page.wait_for_function("scrollY > 0")
        page.focus("#before")
        # The focus leaves another site's frame a moment after the key, so let the page note it.
        page.evaluate("after.onfocus = () => { window.wasReached = true }; 0")
        for _ in range(20):
            page.keyboard.press("Tab")
            visitor.frames(3, of=page)
            if page.evaluate("window.wasReached"):
                break
        page.wait_for_function("window.wasReached")

        turn_to(0)
        assert code_in(visitor) == SMALL and visitor.frame.text_content("#output") == ""
        run(visitor, SMALL.replace("first", "second"))
        wait_for_text(visitor, "#output", "second")
        page.reload()
        turn_to(1)
        assert code_in(visitor) == SMALL
        turn_to(0)
        assert "second" in code_in(visitor)
        visitor.frame.click("#original")
        assert code_in(visitor) == SMALL
        visitor.frame.get_by_role("button", name="Show my changes").click()
        assert "second" in code_in(visitor)

        with page.context.expect_page(timeout=60_000) as opened:
            visitor.frame.click("#to-studio")
        tab = opened.value
        tab.wait_for_selector(f"{CODE}:has-text('second')", timeout=60_000)
        after = tab.evaluate("({...localStorage})")
        assert all(after[key] == text for key, text in projects.items() if "@studio/" in key)
        tab.close()

        drop(visitor, {"dropped.py": SMALL})
        wait_for_text(visitor, "#note", "The game is open")

        turn_to(2)  # it may open no tab
        visitor.frame.click("[name=remix]")
        wait_for_text(visitor, "#source", "No new tab opened")
        visitor.ignore_errors("allow-popups")


def test_lines_that_a_phone_types_at_once_change_no_other_line(new_player):
    code = (PROJECT / "examples/04_gems.py").read_text()
    offer = Offer(
        "playground.html", "", {"script": "dropped/a.py"}, {"dropped/a.py": code.encode()}
    )
    visitor = new_player(**PHONE | {"viewport": {"width": 360, "height": 500}})
    visitor.visit(link(offer, ""))
    assert_accessible(visitor)
    visitor.page.tap(".cm-scroller")
    visitor.page.keyboard.press("ControlOrMeta+End")
    visitor.page.keyboard.insert_text("\nprint(1)")
    visitor.wait_until("localStorage.length > 0")
    draft = visitor.page.evaluate("JSON.parse(Object.values(localStorage)[0])")
    assert draft["code"] == code + "\nprint(1)"
