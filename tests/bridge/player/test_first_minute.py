"""The first view, the clock that waits for the first move, and the tips."""

import re

import pytest

from pyengine.games.maze import Maze
from pyengine.games.maze.needs import needs_jump
from tests.bridge.fake_page import FakePage
from tests.levels import FLOOR, built_in, document, hold, maze, platform, replay, wall


def open_page(rows=(FLOOR,), **fields):
    return FakePage({"open.json": document(rows, **fields)}, level="open.json", play="1")


def view(page):
    """rx and ry of the camera."""
    frame = page.session.flow.loop.show(page.session._report, cover=False)
    transform = frame.stage.children["world"].style["transform"]
    return [-float(angle) for angle in re.findall(r"rotate[XY]\((.*?)deg", transform)]


def tip(page):
    return page.facts["tip"] and page.facts["tip"]["topic"]


def tips_during(page, seconds, **report):
    seen = []
    for _ in range(4 * seconds):
        page.frame(250, **report)
        seen.append(tip(page))
    return [topic for topic in dict.fromkeys(seen) if topic]


def test_maze_1_opens_on_its_long_corridor_and_w_walks_down_it():
    page = FakePage({}, play="1")
    assert view(page) == [0, -90]
    page.frame(250, held=["KeyW"])
    x, _, z = page.game.pawn.position
    assert (x, z) == pytest.approx((-900 + 24 * 3, -900))


@pytest.mark.parametrize(
    ("files", "query", "ry"),
    [
        ({}, {"look": "classic"}, 0),
        ({"r": replay([5, {}])}, {"replay": "r"}, 0),
        ({}, {"level": "maze-2"}, 0),
        ({"mine.json": built_in("maze-1")}, {"level": "mine.json"}, 0),
        ({"levels/maze-1.json": built_in("maze-1", start=[-900, 0, -900, 0, -10])}, {}, -10),
    ],
    ids=["classic", "a replay", "a good start", "an author's copy", "an author's direction"],
)
def test_no_other_start_is_turned(files, query, ry):
    assert view(FakePage(files, play="1", **{"level": "maze-1"} | query)) == [0, ry]


def test_looking_around_is_free_and_the_recording_still_plays_the_same_game():
    page = open_page(start=[0, 50, 0, 30, 0])
    for mouse in [[300, -2000], [700, -2000], [0, 0], [0, 0], *[[0, 0]] * 12, [0, 100]]:
        page.frame(200, mouse=mouse)
    assert (page.game.ticks, page.facts["clock"]) == (0, "0:00")
    before = view(page)
    assert before == pytest.approx([-90 + 11, -110], abs=0.2), "looking up stops at the sky"

    page.frame(1, pressed=["KeyW"])  # too short for a tick
    assert view(page) == before
    page.frame(200)
    assert view(page) == pytest.approx(before, abs=0.01)
    assert page.game.pawn.position == pytest.approx((2.82, 50, 1.03), abs=0.01)

    again = Maze(page.game.level)
    for controls in page.session.flow.loop.recording.ticks():
        again.step(controls)
    assert (again.state(), again.ticks) == (page.game.state(), 20)


def test_trail_is_not_stepped_until_the_first_swipe_and_says_how_to_steer():
    page = FakePage(game="trail", level="trail-1", play="1")
    page.frame(200, device="touch")
    assert page.session.flow.loop.recording.length == 0
    assert page.facts["tip"]["how"]["key"] == "help.steer.touch"
    page.frame(200, device="touch", pressed=["SwipeDown"])
    assert (page.session.flow.loop.recording.length, tip(page)) == (20, None)


def test_a_new_player_is_taught_one_control_at_a_time_and_each_tip_goes_when_followed():
    page = open_page([FLOOR, wall(3000, 0, 90, 8000, 90)])
    assert tips_during(page, 1) == ["walk"]
    assert tips_during(page, 2, held=["KeyW"]) == ["look"]
    page.frame(50, mouse=[818, 0])  # to face the low wall
    assert tips_during(page, 10, held=["KeyW"]) == ["jump"]
    page.frame(50, pressed=["Space"])
    assert tip(page) is None
    assert tips_during(page, 20) == ["map"]
    page.frame(50, pressed=["KeyM"])
    assert tip(page) is None
    assert (tips_during(page, 30), tip(page)) == (["hint"], None), "it does not stay for ever"


def test_someone_who_knows_is_left_alone_but_the_next_pupil_is_not():
    def start_again(**report):
        page.command("retry")
        return tips_during(page, 3, **report)

    page = open_page()
    assert tips_during(page, 3, held=["KeyW", "ArrowLeft"]) == []
    assert start_again() == []
    assert tips_during(page, 4) == ["walk"], "they hesitate"
    assert start_again(held=["KeyW"]) == []
    assert start_again(device="pad") == ["walk"]

    page.command("pause")
    page.frame(10 * 60_000)
    assert start_again() + start_again(held=["KeyW"]) == ["walk", "look"]
    assert page.storage == {}


def stairs(rise, depth=60):
    treads = [platform(0, 100 - rise * n, -100 - depth * (n - 0.5), 600, depth) for n in (1, 2, 3)]
    risers = [wall(0, -100 - depth * (n - 1), height=rise * n) for n in (1, 2, 3)]
    return [FLOOR, *treads, *risers]


@pytest.mark.parametrize(
    ("rows", "needed"),
    [
        ([FLOOR], False),
        ([FLOOR, wall(0, -120)], False),
        ([FLOOR, wall(0, -120, height=80)], True),
        ([FLOOR, wall(0, -600, height=80)], False),
        ([FLOOR, platform(0, 20, -220)], True),
        (stairs(30), False),
        (stairs(45), False),
        (stairs(70, depth=150), True),
        ([FLOOR, [0, 0, -270, 60, 0, 0, 600, 400, "red"]], False),
        ([platform(0, 100, 50), platform(0, 100, -350)], True),
        ([platform(0, 100, 50)], False),
    ],
    ids=[
        "open floor", "high wall", "low wall", "far low wall", "ledge", "stairs", "steep stairs",
        "high steps", "ramp", "gap", "cliff",
    ],
)  # fmt: skip
def test_the_jump_is_taught_only_where_it_helps(rows, needed):
    game = maze(rows)
    hold(game, 5)
    assert needs_jump(game.pawn) == needed
