"""The edits that are not on the plan: adding a picture that was missing, and choosing a theme."""

import io
import json

import pytest
from PIL import Image

from pyengine import Level
from pyengine.editor.files import level_files
from pyengine.errors import InputError
from pyengine.scene.themes import THEMES
from tests.bridge.fake_page import answer_to
from tests.editor.helpers import Tab
from tests.levels import FLOOR, document, wall


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (2, 2), colour).save(file, "PNG")
    return file.getvalue()


def lacking():
    rows = [FLOOR, wall(0, -300, paint="img/Brick.png")]
    return Tab(document(rows, scenery=[wall(0, 900, paint="far%20off.png")]))


def test_a_missing_picture_is_added_stored_and_undone():
    tab = lacking()
    level = tab.level
    assert tab.state["missing"] == ["far off.png", "img/Brick.png"]
    assert [tab.page.missing_named(n) for n in ("brick.JPG", "b.png")] == [["img/Brick.png"], []]
    tab.page.add_picture("any.png", png("red"), ["img/Brick.png"])
    assert len(tab.do()["pictures"]) == 1
    assert (tab.state["missing"], tab.level) == (["far off.png"], level)
    tab.page.add_picture("any.png", png("blue"), ["far off.png"])
    tab.do()

    tab.reload()
    files = level_files(tab.page.screen.draft)
    shared = Level.parse(files["level.json"], "level.json", files.get)
    assert tab.state["missing"] == []
    assert shared.map[1].paint.picture.data == png("red")
    assert shared.scenery[0].paint.picture.data == png("blue")
    tab.do(["undo"], ["undo"])
    assert tab.state["missing"] == ["far off.png", "img/Brick.png"]
    tab.drag("erase", (0, -300))
    assert tab.state["missing"] == ["far off.png"]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"text", "not a PNG"), (png("red")[:-20], "cut short")]
)
def test_a_file_that_is_no_picture_is_refused(data, cause):
    tab = lacking()
    with pytest.raises(InputError, match=f"mine.png: .*{cause}"):
        tab.page.add_picture("mine.png", data, ["img/Brick.png"])
    assert "entry" not in tab.do()


def test_a_game_in_the_studio_gets_the_pictures_that_it_does_not_have():
    tab = lacking()
    tab.page.add_picture("any.png", png("red"), tab.state["missing"])
    tab.do()
    level = json.loads(answer_to(tab.page, "file_of", tab.journal, ["art/brick.png"])["text"])
    assert level["map"][1][8] == "img/Brick.png"
    assert level["scenery"][0][8].startswith("data:image/png")


@pytest.mark.parametrize("own", [{}, {"Theme": "my own"}])
def test_a_theme_is_chosen_stored_and_undone(own):
    def chosen():
        return [each["name"] for each in answer_to(tab.page, "themes") if each["isChosen"]]

    level = document() | own | {"last": 1}
    tab = Tab(level)
    assert chosen() == ["day"]
    tab.do(["choose_theme", "night"])
    tab.reload()
    assert chosen() == ["night"]
    assert Level.parse(json.dumps(tab.level).encode(), "level").theme == "night"
    tab.do(["undo"])
    assert repr(tab.level) == repr(level)


def test_no_two_themes_have_the_same_preview():
    assert len({str(each["preview"]) for each in answer_to(Tab().page, "themes")}) == len(THEMES)
