from itertools import combinations

import pytest

from pyengine import Level
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import autopilot
from tests.browser.harness import PHONE
from tests.games.maze.routes.stories import corridor, door, lava, moving, named, raised, spring
from tests.levels import LEVELS, document, item, parse, platform

pytestmark = pytest.mark.one_visit


def test_autoplay_takes_the_same_routes_as_under_cpython(new_player):
    rows = [*corridor(1500, height=900), door(-350, "a"), lava(0, 100, -600, 300, 150)]
    rows += [moving(platform(0, 100, -1000), (0, -400, 0), 1.3, 0.2), spring(0, -300, -1300, 300)]
    busy = document(
        rows,
        switches=[named(80, 100, "a")],
        guards=[moving(item(-100, -150), (200, 0, 0), 0.9)],
        coins=[raised(0, -1000, 250)],
        finish=[raised(0, -1300, 680)],
    )
    seconds = []
    for level in (Level.load(LEVELS / "maze-1.json"), parse(busy)):
        game = Maze(level)
        for controls in autopilot(game, 0):
            game.step(controls)
        seconds.append(game.ticks / 100)
    campaign = {"format": 1, "levels": ["maze-1", "busy"]}
    documents = {"levels/busy.json": busy, "levels/campaign.json": campaign}
    player = new_player(documents, viewport={"width": 400, "height": 300})
    player.visit("?game=maze&autoplay=1&speed=50")
    player.wait_until("pageEvents.filter((event) => event.type === 'result').length > 1")
    results = player.events("result")
    assert [(r["score"], r["seconds"], r["demo"]) for r in results[:2]] == [
        (100, each, True) for each in seconds
    ]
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
