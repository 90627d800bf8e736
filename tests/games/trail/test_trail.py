"""Trail's rules, its view, and its way through the menus."""

from itertools import islice
from random import Random

import pytest
from PIL import Image, ImageDraw

from pyengine import Controls
from pyengine.errors import InputError
from pyengine.games import sound
from pyengine.games.game import View
from pyengine.games.pictures import PICTURES
from pyengine.games.trail import Trail, autopilot
from pyengine.games.trail.draw import TrailBoard
from pyengine.games.trail.rules import BUMP
from pyengine.level.tracing import trace
from pyengine.scene.camera import Window
from pyengine.scene.paint import Picture
from tests import golden
from tests.bridge.fake_page import FakePage
from tests.drawings import as_file, as_pixels, dotted, lined, ringed, square_maze

UP, DOWN = Controls(forward=1), Controls(forward=-1)
LEFT, RIGHT = Controls(strafe=-1), Controls(strafe=1)

# A pixel a cell. The face starts at (1.5, 0.5) and takes 20 ticks for each cell.
FORK = """
#.#######
#.#######
#.#######
#.#######
#.......#
#.#####.#
#.#...#.#
#...#.#.#
#######.#
"""


def game_in(image):
    return Trail(TrailBoard(trace(as_pixels(image)), Picture.read(as_file(image)), image.size))


def fork():
    rows = enumerate(FORK.split())
    return game_in(dotted({(x, y) for y, row in rows for x, c in enumerate(row) if c == "#"}))


def press(game, controls, ticks):
    """Press for one tick, and wait out the rest. Gives the sounds."""
    return [s for c in (controls, *[Controls()] * (ticks - 1)) for s in game.step(c)]


def test_the_face_goes_on_until_a_wall_stops_it():
    game = fork()
    press(game, DOWN, 50)
    assert game.position == pytest.approx((1.5, 3))
    assert press(game, Controls(), 200) == [BUMP]
    assert game.position == (1.5, 7.5) and len(game.trail) == 7


def test_it_cannot_leave_by_the_entrance_and_the_clock_waits_for_its_first_move():
    game = fork()
    press(game, UP, 50)
    assert (game.position, game.ticks) == ((1.5, 0.5), 0)
    press(game, DOWN, 30)
    press(game, UP, 10)
    assert game.position == pytest.approx((1.5, 1.5))  # it turned back at once
    press(game, UP, 100)
    assert (game.position, game.ticks) == ((1.5, 0.5), 140)


@pytest.mark.parametrize(
    ("tick", "taken"), [(20, False), (40, True), (79, True), (86, True), (95, False)]
)
def test_a_turn_may_be_a_little_early_or_late(tick, taken):
    game = fork()  # it passes the fork at tick 80
    press(game, DOWN, tick)
    press(game, RIGHT, 300)
    assert game.position == ((7.5, 4.5) if taken else (1.5, 7.5))


def test_reaching_the_finish_wins_and_stops_the_clock():
    game = fork()
    press(game, DOWN, 70)
    press(game, RIGHT, 120)
    assert game.result is None
    assert press(game, DOWN, 300).count(sound.WIN) == 1
    assert game.result[:3] == (True, 100, pytest.approx(2.8, abs=0.02))


def test_the_face_slides_along_a_curved_wall():
    game = game_in(ringed(4))
    press(game, DOWN, 20)
    x, y = game.position
    press(game, RIGHT, 60)
    assert game.position[0] > x + 30 and game.position[1] > y + 10  # lower, though it went right


@pytest.mark.parametrize("image", [lined(square_maze(5), 40, uneven=6), ringed(3)])
def test_random_presses_never_put_the_face_on_ink_and_play_the_same_twice(image):
    ink = image.convert("L").point(lambda grey: 255 * (grey < 128))
    game, second, rng = game_in(image), game_in(image), Random(1)
    for _ in range(5000):
        controls = rng.choice([UP, DOWN, LEFT, RIGHT]) if rng.random() < 0.1 else Controls()
        game.step(controls)
        second.step(controls)
        (x, y), reach = game.position, 0.4 * game.maze.cells.body
        assert ink.crop((x - reach, y - reach, x + reach, y + reach)).getbbox() is None
        assert abs(x - game.before[0]) + abs(y - game.before[1]) < 0.051 * game.maze.cells.corridor
    assert game.state() == second.state() and len(game.trail) > 10


def count_divs(div):
    return 1 + sum(map(count_divs, div.children.values()))


@pytest.mark.parametrize("window", [Window(320, 480), Window(640, 320), Window(1200, 800)])
def test_in_a_large_maze_the_face_stays_in_view_and_the_divs_stay_few(window):
    game = game_in(dotted(square_maze(40)))
    for tick, controls in enumerate(islice(autopilot(game, 0), 40_000)):
        game.step(controls)
        if tick % 50 == 0:
            stage = game.show(View(window)).stage
            style = stage.children["overlay"].children["smiley"].style
            x, y = (float(px[:-2]) for px in style["translate"].split())
            assert 14 < x < window.width - 14 and 70 < y < window.height - 14
            assert count_divs(stage) < 150
    assert game.result


def test_the_replay_ends_in_the_golden_hash():
    _, files, *expected = golden.GOLDEN["trail"]
    assert list(golden.play(FakePage(game="trail").game, files["replay"])) == expected


@pytest.mark.parametrize("name", PICTURES)
def test_the_autopilot_wins_each_of_our_pictures_and_each_can_be_built_in_3d(name):
    page = FakePage(game="trail", level=name, autoplay="1", speed="100")
    for _ in range(10):
        page.frame(100)
    assert (page.results[0]["won"], page.results[0]["score"]) == (True, 100)
    in_3d = FakePage(**page.session.flow.round.links[0].query)
    assert in_3d.game.level.title == name and in_3d.game.level.finish


@pytest.mark.parametrize("code", ["ArrowDown", "KeyS", "SwipeDown", "StickDown", "Pad13"])
def test_any_picture_can_be_played_with_any_device(code):
    page = FakePage({"blob:mine": as_file(lined(square_maze(4)))}, game="trail", level="blob:mine")
    page.command("play")
    page.frame(50, pressed=[code])
    assert page.game.heading == (0, 1)


def test_the_three_pictures_are_played_in_turn():
    page = FakePage(game="trail")
    for _ in PICTURES:
        page.win()
    assert [result["level"] for result in page.results] == list(PICTURES)
    assert page.facts["state"] == "over"


def test_records_belong_to_the_picture_not_to_its_address():
    one, other = (as_file(dotted(square_maze(4, seed))) for seed in (1, 2))
    files = {"a.png": one, "b.png": one, "c.png": other}
    a, b, c = (FakePage(files, game="trail", level=n).session.flow.round.identity for n in files)
    assert a == b != c


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ("trail1", "Did you mean 'trail-1'"),
        ("gone.png", "gone.png: there is no such file"),
        ("levels/maze-1.json", "maze-1.json: this is not a whole PNG"),
        ("blob:spot", "^picture: no maze was found"),
    ],
)
def test_a_bad_level_is_explained(level, message):
    spot = Image.new("RGB", (90, 90), "white")
    ImageDraw.Draw(spot).circle((45, 45), 30, "black")
    with pytest.raises(InputError, match=message):
        FakePage({"blob:spot": as_file(spot)}, game="trail", level=level)
