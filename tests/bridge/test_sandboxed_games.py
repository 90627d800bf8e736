"""The page's end of an author's game: what it sends, when, and what it believes."""

import json
import sys
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.api.project import LEVEL_LIST, written_about, written_title
from pyengine.bridge.input import MOUSE_SPEED
from pyengine.errors import InputError
from pyengine.host.contents import LocalSite
from tests.bridge.fake_page import MANIFEST, FakePage, Gradebook, Storage, own_page
from tests.translations import in_english

WATCHING = "seen = []\nscene.pawn()\ndef step(controls): seen.append(controls)"


def playing(source, **more):
    page = own_page(source, **more)
    page.command("play")
    return page


def test_a_slow_game_has_one_job_at_a_time_and_loses_no_input():
    page = playing(WATCHING)
    page.is_slow = True
    assert "sandbox" in page.frame(20)
    waiting = [page.frame(20, mouse=[10, 0], pressed=["Space"] * (n == 1)) for n in range(5)]
    assert not any("sandbox" in batch for batch in waiting)
    assert "sandbox" in page.answer() and "sandbox" not in page.answer()
    seen = page.game.names["seen"]
    assert len(seen) == 12 and sum(each.jump for each in seen) == 1
    assert sum(each.turn for each in seen) == pytest.approx(-50 * MOUSE_SPEED)


def test_no_time_passes_in_a_pause_or_while_the_game_starts():
    page = playing(WATCHING)
    page.is_slow = True
    page.frame(20)
    page.frame(20)
    page.command("pause")
    assert "sandbox" not in page.answer()
    page.is_slow = False
    page.frame(5000, commands=[["play", 0]])
    assert len(page.game.names["seen"]) == 2

    page.is_slow = True
    page.command("retry")
    page.frame(200)
    page.is_slow = False
    page.answer()
    page.frame(200)
    page.frame(30)
    assert len(page.game.names["seen"]) == 3


def test_a_win_that_arrives_after_a_pause_is_recorded():
    page = playing("def step(controls): scene.win()")
    page.is_slow = True
    page.frame(20)
    page.command("pause")
    page.answer()
    assert page.facts["state"] == "over" and [each["won"] for each in page.results] == [True]


def test_what_the_first_release_stored_is_still_this_games():
    source = (
        b"from pyengine import *\nscene = Scene()\ndef step(controls):\n"
        b"    scene.score = 4\n    if scene.seconds > 1: scene.win()\n"
    )
    best = (
        '{"won": true, "score": 4, "seconds": 1.01, "counters": [["score", 4, null]], "format": 1}'
    )
    resume = '{"format": 1, "levels": "eJyLrlYyt0gztjA2N1SyUjA0MKjVUaiujQUARZAF/w=="}'
    book = Gradebook("game=own", resume=resume)
    files = MANIFEST | {"own/mine.py": source}
    page = FakePage(files, Storage({"own/best/78f38371": best}), book, game="own")
    assert "0:01.0" in in_english(page.facts["menu"]["lines"][-1]) and book.reports[-1][0] == 100


@pytest.fixture
def linked(monkeypatch):
    """Opens a page on files that came in its link."""

    def open_link(files, **query):
        files = {f"dropped/{name}": data for name, data in files.items()}
        monkeypatch.setattr(LocalSite, "dropped", lambda _: list(files))
        site = files | {LEVEL_LIST: ["levels/maze-1.json"], "r.json": {"format": 1, "script": []}}
        return FakePage(site, game="own", script="dropped/a.py", **query)

    return open_link


@pytest.mark.parametrize("query", [{}, {"play": "1"}, {"replay": "r.json"}])
def test_code_from_a_link_waits_for_start(linked, query):
    page = linked({"a.py": b"import pyengine\nscene = pyengine.Scene('Mine', 'Hi')"}, **query)
    for command in ("settings", "back", "retry", "pause"):
        page.command(command)
    assert (page.worker, page.facts["state"], page.facts["title"]) == (None, "menu", "Mine")
    assert page.facts["menu"]["lines"][0] == "Hi"
    page.command("play")
    assert page.game.scene.title == "Mine" and page.facts["state"] == "playing"


def test_a_linked_game_gets_its_files_its_wheels_and_the_built_in_levels(
    linked, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with zipfile.ZipFile(tmp_path / "w.whl", "w") as wheel:
        wheel.writestr("in_a_wheel.py", "WORD = 'level'")
    source = b"import in_a_wheel, pyengine\nscene = pyengine.Scene(in_a_wheel.WORD)  # level"
    page = linked({"a.py": source, "b c.png": b"1", "w.whl": (tmp_path / "w.whl").read_bytes()})
    page.command("play")
    assert page.facts["title"] == "level"
    assert set(page.game.scene.files) == {"b c.png", "levels/maze-1.json"}


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ('\ufeffscene = Scene("Gem hunt", sky="red")\r\n', "Gem hunt"),
        ("# Scene('Old')\ns = pyengine.Scene(\n    title='Ola\\'s',\n)", "Ola's"),
        ("scene = Scene(\u201cOla\u2019s\u201d)", "Ola\u2019s"),
        ("scene = Scene(\u2018Ola\u2019s\u2019)", "Ola\u2019s"),
        ('scene = Scene("Level " + name)', ""),
        ('scene = Scene("Old")\r\nscene.title = "New"\r\n', "New"),
        ('scene = Scene()\nscene.title = "Level " + name', ""),
        ('scene = Scene("\\N{nothing}")', ""),
    ],
)
def test_a_title_is_read_without_running_the_game(source, title):
    assert written_title(source.encode()) == title


@pytest.mark.parametrize(
    ("arguments", "about"),
    [
        ('"Title", "Run!", "red"', "Run!"),
        ('about="Run!"', "Run!"),
        ('"A, b)", sky=(1, 2, 3), about = "Run!"', "Run!"),
        ('\r\n  name,  # it\'s, "no"\r\n  about="Run, "\r\n  \'hide!\',\r\n', "Run, hide!"),
        ('"Title", about=(\n  "Run, "\n  "hide!"\n)', "Run, hide!"),
        ("\u201cTitle\u201d,\u00a0about=\u201cRun!\u201d", "Run!"),
        ('"Title", sky="red"', ""),
        ('"Title", text, "red"', ""),
        ('"Title", about="Find " + what', ""),
        ('"Title")\nhelp(1, about="Not the scene"', ""),
        ("'a'," * 100_000, "a"),
        ("\u2018a\u2019 (" * 100_000, ""),
    ],
    ids=range(12),
)
def test_about_is_read_without_running_the_game(arguments, about):
    assert written_about(f"# Scene('A', 'Old')\nscene = Scene({arguments})".encode()) == about


def test_a_flood_of_prints_keeps_its_start_and_its_end():
    page = own_page("for n in range(100_000): print(n)")
    assert len(page.printed) <= 10_000
    assert page.printed.startswith("0\n1\n") and page.printed.endswith("\n99999\n")


def test_an_error_comes_with_its_line_and_what_was_printed_before_it():
    page = playing("def step(controls):\n    print('here')\n    1 / 0")
    with pytest.raises(InputError, match=r"mine\.py, line 5"):
        page.frame(10)
    assert (page.printed, page.facts["error"]["line"]) == ("here\n", 5)


@pytest.mark.parametrize("name", ["title", "about", "notice"])
def test_a_value_that_cannot_become_text_is_the_authors_error(name):
    with pytest.raises(InputError, match=r"mine\.py, line 4"):
        playing(f"class Odd:\n    def __str__(self): 1 / 0\nscene.{name} = Odd()")


def test_the_watchdog_may_stop_a_frame_outside_the_authors_code():
    def interrupted(*_):
        raise KeyboardInterrupt

    page = playing(WATCHING)
    page.worker.loop.source.update = interrupted
    with pytest.raises(InputError, match="loop that never ends"):
        page.frame(10)


def test_long_texts_and_tunes_are_cut_and_do_not_end_the_game():
    page = playing(
        "scene.title = scene.notice = 'x' * 10**6\n"
        "scene.hud = {n: 'y' * 10**4 for n in range(999)}\n"
        "def step(controls): scene.play([Note(100 + n) for n in range(5000)])"
    )
    assert len(json.dumps(page.frame(20)["sounds"])) < 30_000
    assert len(page.facts["title"]) == 1000 and len(page.facts["counters"]) == 30


def nested(depth):
    return {"template": "{a}" * 100, "values": {"a": nested(depth - 1)}} if depth else "ha"


@pytest.mark.parametrize(
    "outcome",
    [
        "",
        "[" * 100_000,
        '{"result": [true, 1, NaN, ""]}',
        '{"result": [true, "1", 1, ""]}',
        '{"result": [true, 1, 1]}',
        '{"result": {"won": true}}',
        json.dumps({"result": [True, 10**400, 1, ""]}),
        '{"title": {"key": "menu.won", "values": {}}}',
        '{"sounds": [[[440, 0, 1e9, "sine", 1, 1]]]}',
        '{"input": [[["fire", ["Tab"]]], true, true, [], []]}',
        json.dumps({"error": nested(5)}),
    ],
    ids=range(11),
)
def test_a_forged_outcome_ends_the_game_and_records_nothing(outcome):
    page = playing(WATCHING)
    page.is_slow = True
    page.frame(20)
    with pytest.raises(InputError, match="stopped Python itself"):
        page.answer(outcome)
    assert (page.results, page.storage) == ([], {})


NAMES = "title about input crosshair result seconds notice labels replay_end sounds printed error"
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.dictionaries(st.sampled_from(["key", "template", "values", "line"]), inner)
    ),
    max_leaves=12,
)


@given(st.sampled_from(NAMES.split()), ANY_JSON)
def test_whatever_the_game_sends_the_page_gets_plain_json(name, value):
    page = playing("")
    page.is_slow = True
    page.frame(20)
    with suppress(InputError):
        page.answer(json.dumps({name: value}))
    json.dumps(page.facts, allow_nan=False, ensure_ascii=False).encode()
