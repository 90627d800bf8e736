"""The author's own win, as the level's `run`."""

import io
import json
import random
import zipfile
from base64 import b64decode

import pytest

from pyengine import Controls, Level
from pyengine.bridge.editor.page import Playtest
from pyengine.editor import checking
from pyengine.games.maze import Maze
from pyengine.games.replay import Replay
from pyengine.publish.bundle import scorm_zip
from pyengine.publish.offer import MAX_LINK, Grading, Offer, files_in, link
from tests.bridge.fake_page import FakePage, answer_to
from tests.editor.helpers import Tab
from tests.editor.test_exports import exported
from tests.games.maze.routes.test_proof import WIN, pit_level
from tests.levels import document, item

LEVEL = document(coins=[item(200, 0)], finish=[item(0, -400)])
WALK = {"format": 1, "script": [[999, {"forward": 1}]]}
STAND = {"format": 1, "script": [[10, {}]]}


def win(tab, *before, meanwhile=None):
    """Holds each key for some frames, and then W. Gives what the author is told.

    `meanwhile` is done before the worker has answered about the earlier wins.
    """
    page = FakePage({"own.json": tab.level}, level="own.json", play="1")
    page.session = Playtest(page.session)
    for key, frames in [*before, ("KeyW", 200)]:
        for _ in range(frames):
            if batch := page.frame(50, held=[key]).get("win"):
                entry = answer_to(tab.page, "keep_win", batch)
                tab.journal += [entry] if entry else []
                if meanwhile:
                    return meanwhile(tab)
                return answer_to(tab.page, "compare_win", batch)["key"].removeprefix("editor.run.")
    raise AssertionError("the level was not won")


def played(level):
    maze = Maze(Level.parse(json.dumps(level).encode(), "level"))
    for controls in Replay.of_document(level["run"]).ticks():
        maze.step(controls)
    return maze


def shared(tab):
    files = []
    tab.page.level_files(lambda _, data: files.append(data), True)
    return json.loads(files[0])


def block_the_way(tab):
    tab.drag("wall", (-900, -200), (900, -200))


def test_the_best_win_is_kept_by_items_and_then_by_time():
    tab = Tab(LEVEL)
    assert win(tab, ("KeyS", 5)) == "kept"
    slow = played(tab.level)
    assert win(tab) == "better"
    assert slow.won and played(tab.level).ticks < slow.ticks
    tab.reload()
    assert win(tab, ("KeyS", 5)) == "not-better"
    assert win(tab, ("KeyD", 20), ("KeyA", 20)) == "better"
    tab.reload()
    assert played(tab.level).won and played(tab.level).coins == 1


def test_only_an_edit_that_breaks_it_drops_it_and_undo_brings_it_back():
    tab = Tab(LEVEL)
    win(tab)
    run = tab.level["run"]
    tab.drag("wall", (500, 500), (900, 500))
    tab.do(["select_all"], ["paint", "teal"])
    assert tab.level["run"] == shared(tab)["run"] == run
    assert "script" not in "".join(tab.journal[2:])

    block_the_way(tab)
    assert checking.replay_runs(tab.journal) is None
    assert "run" not in tab.level | shared(tab)
    tab.journal = [tab.page.snapshot()]
    tab.reload()
    tab.do(["undo"])
    assert checking.replay_runs(tab.journal).run == tab.level["run"] == run


def test_a_win_is_kept_when_an_edit_comes_first_but_proves_only_a_level_that_it_wins():
    tab = Tab(LEVEL)
    win(tab, meanwhile=block_the_way)
    assert "run" not in tab.level
    tab.do(["undo"])
    assert played(tab.level).won


@pytest.mark.parametrize(("first", "second"), [(0, 5), (5, 0)])
def test_the_best_win_is_there_though_the_draft_was_left_before_the_worker_answered(first, second):
    fastest = Tab(LEVEL)
    win(fastest)
    tab = Tab(LEVEL)
    win(tab, ("KeyS", first))
    tab.do(["rename", "Mine"])
    win(tab, ("KeyS", second), meanwhile=Tab.reload)
    assert tab.level["run"] == fastest.level["run"]


def test_the_page_does_not_play_a_first_win_again(monkeypatch):
    monkeypatch.delattr("pyengine.editor.runs.find_win")
    tab = Tab(LEVEL)
    assert win(tab) == "kept" and played(tab.level).won


def test_undo_brings_back_a_win_that_a_later_one_replaced():
    tab = Tab(LEVEL)
    win(tab)
    run = tab.level["run"]
    tab.drag("select", (0, -400), (400, 0))
    assert win(tab, ("KeyD", 200)) == "kept"
    tab.do(["undo"])
    assert tab.level["run"] == run


@pytest.mark.parametrize(
    ("run", "stays"), [({"SCRIPT": WALK["script"]}, True), (STAND, False), ("my note", True)]
)
def test_a_files_run_is_saved_untouched_but_is_passed_on_only_if_it_wins(run, stays):
    level = {"Run": run} | LEVEL
    tab = Tab(level)
    assert repr(tab.level) == repr(level)
    assert ("Run" in shared(tab)) == stays
    tab.do(["rename", "Mine"])
    assert tab.level.get("Run") == (run if stays else None)


def test_the_checker_suggests_play_when_it_finds_no_route():
    tab = Tab(document(finish=[[0, -900, *item(0, -400)[2:]]]))
    keys = [line["key"] for line in checking.check_level(tab.journal)["lines"]]
    assert (keys[0], keys[-1]) == ("editor.no-route", "editor.run.suggest")


def test_the_checker_says_when_the_run_is_the_proof_and_draws_it():
    tab = Tab(pit_level(WIN))
    tab.do(["rename", "Mine"])
    found = checking.check_level(tab.journal)
    [line] = found["lines"]
    assert found["good"] and line["key"] == "editor.finishable-by-run"
    assert line["values"]["seconds"] == round(played(tab.level).ticks / 100)
    assert max(y for _, y, _ in found["track"]) >= 450  # down in the pit
    block_the_way(tab)
    assert checking.check_level(tab.journal)["lines"][0]["key"] == "editor.no-route"


def test_the_page_plays_no_run_once_the_worker_has_answered(monkeypatch):
    tab = Tab(LEVEL | {"run": WALK})
    assert tab.do(["rename", "Mine"])["hasRuns"]
    answer_to(tab.page, "accept_win", answer_to(checking, "replay_runs", tab.journal))
    monkeypatch.delattr("pyengine.editor.runs.find_win")
    assert tab.level["run"] == shared(tab)["run"] == WALK
    assert win(tab, ("KeyS", 5)) == "not-better"
    assert "script" not in answer_to(tab.page, "file_of", tab.journal, [])["text"]


def test_a_new_look_an_undo_or_a_check_does_not_play_the_run_again(monkeypatch):
    tab = Tab(LEVEL | {"run": WALK})
    won = checking.replay_runs(tab.journal)
    block_the_way(tab)
    assert won and not checking.replay_runs(tab.journal)
    monkeypatch.delattr("pyengine.editor.runs.play_run")
    tab.do(["undo"], ["rename", "Mine"], ["choose_theme", "snow"])
    tab.do(["select_all"], ["paint", "teal"])
    assert checking.replay_runs(tab.journal) == won
    assert checking.check_level(tab.journal)["good"]


def test_the_checker_reports_a_losing_run_only_while_a_download_would_hold_it():
    def said():
        return [line["key"] for line in checking.check_level(tab.journal)["lines"]]

    tab = Tab(LEVEL | {"run": STAND})
    assert "editor.fault.bad-run" in said()
    tab.do(["rename", "Mine"])
    assert said() == ["editor.finishable"]


@pytest.mark.parametrize(
    ("page", "ticks", "goes_along"),
    [("index.html", 100, True), ("index.html", 9000, False), ("editor.html", 9000, True)],
)
def test_a_link_holds_the_run_only_if_it_fits(page, ticks, goes_along):
    turns = random.Random(1).choices(range(-99, 99), k=ticks)
    level = LEVEL | {"run": Replay([(1, Controls(turn=n / 16)) for n in turns]).document()}
    address = link(Offer(page, "", {}, {"dropped/l.json": json.dumps(level).encode()}), "/")
    arrived = json.loads(files_in(address.partition("#files=")[2])["l.json"])
    assert arrived == (level if goes_along else LEVEL)
    assert (len(address) <= MAX_LINK) == (page == "index.html")


def test_a_lesson_and_a_scorm_zip_hold_no_run():
    tab = Tab(Tab().level | {"run": WALK})
    assert "run" not in tab.lesson()["level"]
    package = exported({"l.json": LEVEL | {"run": WALK}}, lambda b: scorm_zip(b, Grading()))
    page = zipfile.ZipFile(io.BytesIO(package)).read("index.html").decode()
    assert json.loads(b64decode(page.split('"l.json">')[1].partition("<")[0])) == LEVEL
