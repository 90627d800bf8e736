import io
import json
import zipfile

import pytest

from pyengine.bridge.arcade.page import ArcadePage
from pyengine.errors import InputError
from pyengine.host.build import built_site
from pyengine.host.contents import LocalSite, finish_at_once, site_files
from tests.bridge.studio.fake_page import VISITS, Browser
from tests.lessons.classroom.test_class_games import MAZE_ZIP, PONG, game

CLASS = {"Pupil-One-pong.py": PONG, "Other-Two-maze.zip": MAZE_ZIP}


def new_tab(browser, site=None):
    request = {"language": "en", "visit": f"visit{next(VISITS)}"}
    page = ArcadePage(LocalSite(site or {}), browser, request, browser.clock)
    page.open()
    return page


def add(page, files):
    return finish_at_once(page.add(list(files), *files.values()))


def cards(page):
    return {card["pupil"]: card for card in page.view()["cards"] if not card["is_out"]}


def test_changes_outlast_the_page_and_a_second_drop_of_the_class():
    browser = Browser()
    page = new_tab(browser)
    assert add(page, CLASS) == {"added": 2, "replaced": 0}
    page.rename(" Class\n7A ")
    page.take_out(cards(page)["Other Two"]["id"], True)
    page.name_pupil(cards(page)["Pupil One"]["id"], "Mended")
    browser.close_tabs()

    page = new_tab(browser)
    assert add(page, CLASS | {"Late-Three-pong.py": PONG}) == {"added": 1, "replaced": 0}
    assert (page.view()["title"], list(cards(page))) == ("Class 7A", ["Mended", "Late Three"])
    assert add(page, {"Pupil-One-pong (1).py": PONG + b"#"}) == {"added": 1, "replaced": 1}
    assert cards(page)["Mended"]["file"] == "Pupil-One-pong (1).py"
    assert [json.loads(text)["format"] for text in browser.values()] == [1]


def test_two_tabs_keep_each_others_games():
    browser = Browser()
    add(first := new_tab(browser), {"a.py": game("One")})
    add(new_tab(browser), {"b.py": game("Two")})
    first.rename("Both")
    assert list(cards(new_tab(browser))) == ["a", "b"]


def test_deleting_erases_the_files_that_no_other_arcade_has():
    browser = Browser()
    add(page := new_tab(browser), {"a.py": PONG})
    page.open_new()
    add(page, CLASS)
    finish_at_once(page.delete())
    assert list(cards(page)) == ["a"] and [data for data, _ in browser.files.values()] == [PONG]


def test_a_newer_releases_arcade_is_left_alone():
    browser = Browser({"arcades/new": json.dumps({"format": 2})})
    browser.files["its"] = (b"", 0)
    add(page := new_tab(browser), CLASS)
    finish_at_once(page.delete())
    assert list(browser) == ["arcades/new"] and "its" in browser.files


def test_a_refused_drop_changes_nothing():
    browser = Browser()
    add(page := new_tab(browser), CLASS)
    before = (dict(browser), dict(browser.files))
    for files in ({"essay.pdf": b""}, {f"{n}.py": game(n) for n in range(199)}):
        with pytest.raises(InputError):
            add(page, files)
    assert (dict(browser), browser.files) == before


def test_the_teacher_hears_of_a_last_name_in_the_code():
    add(page := new_tab(Browser()), CLASS | {"Third-Lastname-pong.py": PONG + b"# by T. LASTNAME"})
    assert finish_at_once(page.with_last_names()) == ["Third Lastname"]


def test_the_site_has_what_the_teacher_chose():
    page = new_tab(Browser(), site_files(built_site()))
    add(page, CLASS)
    page.take_out(cards(page)["Other Two"]["id"], True)
    finish_at_once(page.keep_picture(cards(page)["Pupil One"]["id"], "{}", "Real title", ""))
    assert page.choose_names("initials") == ["P. O."]
    downloads = []
    finish_at_once(page.export("site", None, downloads.append))
    site = zipfile.ZipFile(io.BytesIO(downloads[0]))
    (card,) = json.loads(site.read("arcade/games.json"))["games"]
    assert (card["title"], card["pupil"]) == ("Real title", "P. O.")
    assert {"index.html", "LICENSE.txt", card["picture"]} <= set(site.namelist())
