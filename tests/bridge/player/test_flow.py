"""Menus, results, and what is remembered."""

import json
import re

import pytest

from pyengine.errors import InputError
from pyengine.games.catalogue import GAMES, find_game
from pyengine.games.game import Result
from pyengine.games.stack import Stack
from tests.bridge.fake_page import SHORT_CAMPAIGN, FakePage, Storage
from tests.levels import DATA, FLOOR, document, replay, wall
from tests.translations import in_english, phrases


def table(page):
    def text(cell):
        if isinstance(cell, str):
            return cell
        return "/".join(map(str, cell["values"].values())) or cell["key"]

    return [[text(cell) for cell in row] for row in page.facts["menu"]["rows"]]


def test_a_campaign_runs_from_start_through_continue_to_the_results():
    page = FakePage()
    assert (page.facts["state"], page.buttons[0], page.events) == (
        "menu",
        "start",
        [{"type": "ready"}],
    )
    page.win()
    assert (page.facts["state"], page.buttons[0]) == ("menu", "next-level")
    page.win()
    assert page.facts["state"] == "over"
    assert table(page) == [
        ["One", "1/1", "0:00.5", "0:00.5"],
        ["Two", "0/1", "0:01.0", "0:01.0"],
        ["table.total", "1/2", "0:01.5", ""],
    ]
    assert page.results[1] == {
        "type": "result", "game": "maze", "level": "two",
        "won": True, "score": 70, "seconds": 1.01, "demo": False,
    }  # fmt: skip


def test_progress_and_settings_outlast_the_page_and_a_finished_campaign_starts_afresh():
    first = FakePage()
    first.command("volume", 0.2)
    first.win()
    second = FakePage(storage=first.storage)
    assert (second.buttons[0], second.facts["volume"]) == ("continue", 0.2)
    second.win()
    assert table(second)[2] == ["table.total", "1/2", "0:01.5", ""]
    assert FakePage(storage=first.storage).buttons[0] == "start"


def test_only_a_faster_time_becomes_the_best_even_from_a_second_tab():
    storage = Storage()
    slow, fast, slower = (FakePage(storage=storage, level="one") for _ in range(3))
    slow.win(stick=[0, -0.5])
    fast.win()
    slower.win(stick=[0, -0.25])
    assert [table(page)[0][3] for page in (slow, fast, slower)] == ["0:01.0", "0:00.5", "0:00.5"]
    assert [len(page.facts["menu"]["lines"]) for page in (slow, fast, slower)] == [0, 1, 0]


def test_playing_one_level_by_its_link_leaves_the_campaigns_progress_alone():
    page = FakePage()
    page.win()
    single = FakePage(storage=page.storage, level="one")
    single.win()
    single.command("restart")
    assert FakePage(storage=page.storage).buttons[0] == "continue"


def test_records_in_format_1_are_still_read():
    stored = json.loads((DATA / "storage-1.json").read_text())
    page = FakePage({}, Storage({key: json.dumps(record) for key, record in stored.items()}))
    assert (page.buttons[0], page.facts["volume"]) == ("continue", 0.3)
    assert table(page) == [["maze.maze-1", "2/3", "1:15.2", "1:02.0"]]


@pytest.mark.parametrize(
    "damaged", ["{", "[1]", "7", '{"format": 1, "volume": "x", "counters": 1}']
)
def test_damaged_records_are_ignored(damaged):
    played = FakePage()
    played.command("volume", 1)
    played.win()
    page = FakePage(storage=Storage(dict.fromkeys(played.storage, damaged)))
    assert (page.buttons[0], page.facts["volume"]) == ("start", 0.7)


def test_a_newer_releases_record_is_not_overwritten():
    page = FakePage(storage=Storage(settings='{"format": 2}'))
    page.command("volume", 1)
    assert page.storage["settings"] == '{"format": 2}'


def test_a_replay_skips_the_menu_is_marked_as_a_demo_and_stores_nothing():
    page = FakePage(SHORT_CAMPAIGN | {"r": replay([500, {"forward": 1}])}, replay="r")
    assert page.facts["state"] == "playing"
    page.win(held=["KeyS"])
    page.command("restart")
    assert (page.results[0]["demo"], page.storage) == (True, {})


def test_a_levels_pictures_are_fetched_from_beside_it_and_sent_once():
    level = document([FLOOR, wall(0, -300, paint="img/a b.gif"), wall(0, 300, paint="gone.png")])
    page = FakePage({"own/l.json": level, "own/img/a%20b.gif": b"GIF89a"}, level="own/l.json")
    assert list(page.facts["pictures"].values()) == ["data:image/gif;base64,R0lGODlh"]
    assert page.facts["menu"]["lines"][1]["values"] == {"name": "gone.png"}
    assert "pictures" not in page.frame()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"game": "mase"}, "Did you mean 'maze'"),
        ({"level": "maze1"}, "Did you mean 'maze-1'"),
        ({"level": "own/gone.json"}, "own/gone.json: there is no such file"),
        ({"game": "stack", "seed": "-1"}, "seed: this is '-1'"),
        ({"game": "stack", "autoplay": "please"}, "Write autoplay=1"),
        ({"look": "clasic"}, "Did you mean 'classic'"),
        ({"replay": "levels/maze-1.json"}, '"script" is missing'),
        ({"replay": "levels/circle.replay.json", "speed": "nan"}, "speed: this is 'nan'"),
    ],
)
def test_a_bad_address_says_what_is_wrong(query, expected):
    with pytest.raises(InputError, match=expected):
        FakePage({}, **query)


@pytest.mark.parametrize("device", ["keys", "touch", "pad"])
@pytest.mark.parametrize("game", [name for name in GAMES if name != "own"])
def test_every_phrase_on_every_screen_is_in_the_translation_file(game, device):
    page, batches = FakePage(game=game, home="1"), []
    submenus = ["levels"] * bool(find_game(game).opens) + ["form"] * bool(find_game(game).form)
    for command in [*submenus, "instructions", "settings", "play", "pause", "end", "end", "leave"]:
        page.win() if command == "end" else page.command(command)
        page.frame(device=device)
        batches.append(json.dumps(page.facts))
    used = set(re.findall(r'"key": "([^"]+)"', "".join(batches)))
    english = phrases("en")
    assert len(used) > 20
    assert used <= set(english)


@pytest.mark.parametrize(("member", "value"), [("decided", False), ("result_so_far", None)])
def test_a_result_ends_a_game_whatever_else_the_game_says(monkeypatch, member, value):
    monkeypatch.setattr(Stack, member, value)
    monkeypatch.setattr(Stack, "result", property(lambda game: Result(False, 3, 1.0)))
    page = FakePage(game="stack")
    page.win()
    assert page.facts["state"] == "over" and [each["score"] for each in page.results] == [3]


@pytest.mark.parametrize(
    ("game", "device", "tip"),
    [
        ("stack", "keys", "Click or press Space to drop"),
        ("stack", "touch", "Tap anywhere to drop"),
        ("stack", "pad", "Press the bottom button (A) to drop"),
        ("runner", "keys", "← → to dodge, ↑ to jump"),
        ("runner", "touch", "Swipe sideways to dodge, up to jump"),
        ("runner", "pad", "Left stick to dodge, bottom button (A) to jump"),
    ],
)
def test_the_first_tip_names_only_what_the_player_has(game, device, tip):
    page = FakePage(game=game, play="1")
    page.frame(10, device=device)
    assert in_english(page.facts["notice"]) == tip
