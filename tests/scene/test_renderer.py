"""The renderer draws a level from any camera, with no game."""

import pytest

from pyengine.level.item_kinds import COIN, FINISH
from pyengine.scene import models
from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import Div
from pyengine.scene.items import ItemStyle, RenderState
from pyengine.scene.renderer import ClassicLook, LevelRenderer
from tests.levels import FLOOR, document, item, parse, wall

LEVEL = parse(document([FLOOR, wall(0, -400)], coins=[item(0, -200), item(0, -600)]))
SOUTH = RenderState(Camera((0, 50, 0), 0, 0), Window())
NORTH = RenderState(Camera((0, 50, -800), 0, 180), Window())
ABOVE = RenderState(Camera((0, -900, -400), 90, 0), Window())


def world(renderer, state):
    return renderer.render(state).children["world"].children


@pytest.mark.parametrize("look", [None, ClassicLook(LEVEL.map)])
def test_each_camera_sees_the_coins_that_the_wall_does_not_hide(look):
    renderer = LevelRenderer(LEVEL.map, {COIN.style: LEVEL.coins}, look)
    seen = [world(renderer, state).keys() & {"coin0", "coin1"} for state in (SOUTH, NORTH, ABOVE)]
    assert seen == [{"coin0"}, {"coin1"}, {"coin0", "coin1"}]


def test_a_taken_item_is_left_out():
    renderer = LevelRenderer(LEVEL.map, {COIN.style: LEVEL.coins})
    divs = world(renderer, ABOVE._replace(is_taken=lambda coin: coin.number == 0))
    assert "coin0" not in divs and "coin1" in divs


def test_a_new_kind_of_item_needs_only_a_style():
    gem = ItemStyle("gem", lambda colour, _: models.Model([(models.circle(40, 4), colour)]), "red")
    divs = world(LevelRenderer(LEVEL.map, {gem: LEVEL.coins}), SOUTH)
    (face,) = divs["gem0"].children.values()
    assert [quad.style["background-color"] for quad in face.children.values()] == ["gold"]
    assert {"gem0-glow", "gem0-mark"} <= divs.keys()


@pytest.mark.parametrize(("locked", "model"), [(True, models.padlock), (False, models.flag)])
def test_the_finish_is_a_padlock_while_the_level_is_locked(locked, model):
    divs = world(
        LevelRenderer(LEVEL.map, {FINISH.style: LEVEL.coins}), SOUTH._replace(locked=locked)
    )
    assert divs["finish0"].children == model("gold", "gold").divs(1)


def test_extras_stand_in_the_world_and_the_overlay_lies_over_it():
    extra, label = Div("extra", {}), Div("label", {})
    layers = LevelRenderer((), {}).render(SOUTH, {"a": extra}, {"b": label}).children
    assert (layers["world"].children, layers["overlay"].children) == ({"a": extra}, {"b": label})
