"""A new game's own button reaches it from every device, with no change to the engine."""

import pytest

from pyengine.games.catalogue import GAMES, GameInfo, one_round
from pyengine.games.controls import Action, Controls
from pyengine.games.stack import Stack
from tests.bridge.fake_page import FakePage
from tests.levels import replay


class Cannon(Stack):
    """It draws a Stack, and notes the ticks on which its own button is held or pressed."""

    def __init__(self, _seed):
        super().__init__()
        self.tick, self.held, self.pressed = 0, [], []

    def step(self, controls):
        self.tick += 1
        self.held += [self.tick] * controls.held("fire")
        self.pressed += [self.tick] * controls.pressed("fire")
        return super().step(controls)


def autopilot(_game, _seed):
    fire = Controls(actions=frozenset({"fire"}))
    yield from (Controls(), fire, fire, Controls(), fire)


CANNON = GameInfo(
    "cannon",
    one_round("cannon", Cannon),
    [Action("fire", ("KeyF", "Pad1"), button=True)],
    topics=(),
    pointer="tap",
    autopilot=autopilot,
)


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(GAMES, "cannon", __name__)


@pytest.fixture
def page():
    page = FakePage(game="cannon")
    page.command("play")
    return page


def test_the_page_is_told_its_keys_and_its_touch_button(page):
    assert page.facts["input"]["keys"] == ["KeyF", "Pad1", "Touch:fire"]
    assert page.facts["input"]["buttons"] == [["fire", "", "right", ""]]


@pytest.mark.parametrize("code", ["KeyF", "Pad1", "Touch:fire"])
def test_it_is_held_while_it_is_down_and_pressed_for_one_tick(page, code):
    page.frame(20)
    page.frame(30, held=[code], pressed=[code])
    page.frame(20, held=[code])
    page.frame(20, held=["KeyG"], pressed=["KeyG"])
    page.frame(20, pressed=[code])  # let go again before the frame
    assert page.game.held == [3, 4, 5, 6, 7, 10]
    assert page.game.pressed == [3, 10]


@pytest.mark.parametrize("query", [{"replay": "run.json"}, {"autoplay": "1"}])
def test_a_replay_and_an_autopilot_can_work_it(query):
    fire = {"actions": ["fire"]}
    page = FakePage(
        {"run.json": replay([1, {}], [2, fire], [1, {}], [1, fire])}, game="cannon", **query
    )
    page.frame(100)
    assert (page.game.held, page.game.pressed) == ([2, 3, 5], [2, 5])
