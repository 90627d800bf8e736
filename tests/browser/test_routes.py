from itertools import combinations

from pyengine import Level
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import autopilot
from tests.browser.harness import PHONE
from tests.levels import LEVELS


def test_autoplay_takes_the_same_route_as_under_cpython(new_player):
    game = Maze(Level.load(LEVELS / "maze-1.json"))
    for controls in autopilot(game, 0):
        game.step(controls)
    player = new_player(viewport={"width": 400, "height": 300})
    player.visit("?game=maze&autoplay=1&speed=50")
    result = player.events("result")[0]
    assert (result["score"], result["seconds"], result["demo"]) == (100, game.ticks / 100, True)
    assert player.state == "playing"


def test_the_hint_button_fits_a_small_phone_and_shows_the_way(new_player):
    player = new_player(**PHONE | {"viewport": {"width": 320, "height": 480}})
    page = player.page
    player.visit("?game=maze&level=maze-1")
    page.get_by_role("button", name="Start").tap()
    page.tap("#buttons .map")
    page.tap("#buttons .hint")
    page.wait_for_selector("#world .chevron", state="attached")

    boxes = [e.bounding_box() for e in page.locator("#buttons *, #stick, .minimap, .pause").all()]
    assert len(boxes) == 6
    for a, b in combinations(boxes, 2):
        assert any(
            a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at]
            for at, size in (("x", "width"), ("y", "height"))
        )
