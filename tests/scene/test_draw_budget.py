"""Crowded levels give a bounded number of divs, and sensible ones still look right."""

import random

import pytest

from pyengine.geometry.vector import advance
from pyengine.scene import draw_budget
from pyengine.scene.camera import Camera, Window
from pyengine.scene.detail import BARE, FULL
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.visibility import Cullable
from pyengine.scene.walls.panel import Panel
from tests.crowded_levels import CROWDED, GLASS, mosaic, scattered
from tests.levels import FLOOR, document, item, parse, wall


def div_count(div):
    return 1 + sum(map(div_count, div.children.values()))


def in_view(fields, classic=False):
    level = parse(fields)
    return level.renderer(classic).cull(RenderState(level.start, Window()))


def panels_at(point, visible):
    panels = (thing for thing in visible if isinstance(thing, Panel))
    return [panel for panel in panels if panel.rectangle.distance_to(point) < 1e-6]


@pytest.mark.parametrize(
    ("name", "classic"),
    [
        ("long diagonal walls", False),
        ("see-through walls", True),
        ("pictures", False),
        ("guards", True),
        ("lifts", False),
        ("one lift of many rows", False),
        ("hazards", False),
    ],
)
def test_a_crowded_view_has_few_divs(name, classic):
    level = parse(CROWDED[name](1500))
    stage = level.renderer(classic).render(RenderState(level.start, Window()))
    assert 20 < div_count(stage) < (100 if name == "see-through walls" else 3500)


def test_a_frame_tests_few_of_the_walls_whose_bounds_hold_the_eye(monkeypatch):
    tested, distance = [], Cullable.distance_from_above
    monkeypatch.setattr(
        Cullable, "distance_from_above", lambda *args: tested.append(1) or distance(*args)
    )
    visible = in_view(CROWDED["long diagonal walls"](5000))
    assert 0 < len(tested) < 4000
    assert panels_at((3, 0, -303), visible), "the nearest wall"


def test_a_frame_cuts_up_few_of_many_see_through_walls(monkeypatch):
    tested, parts = [], Panel.parts
    monkeypatch.setattr(Panel, "parts", lambda *args: tested.append(1) or parts(*args))
    in_view(CROWDED["see-through walls"](1000))
    assert 0 < len(tested) < 50_000


def test_few_walls_that_cross_are_drawn():
    visible = in_view(CROWDED["walls that cross everywhere"](1000))
    walls = [panel for panel in visible if panel.number]
    crossings = sum(
        a.bounds.touches(b.bounds) and draw_budget._cross(a.rectangle, b.rectangle)
        for n, a in enumerate(walls)
        for b in walls[:n]
    )
    assert 100 < crossings < 2 * draw_budget.MAX_CROSSINGS


def test_of_walls_in_one_place_the_last_is_drawn():
    rows = [*[wall(0, -400)] * 500, wall(0, -400, paint="red")]
    visible = in_view(document([FLOOR, *rows]))
    assert {panel.number for panel in visible} == {0, 501}


def test_a_mosaic_has_no_holes_and_keeps_its_near_tiles():
    level = parse(mosaic(10_000))
    renderer, rng = level.renderer(), random.Random(1)
    for ry in (0, 130):
        camera = Camera((0, 50, 0), 0, ry)
        visible = renderer.cull(RenderState(camera, Window()))
        assert len(visible) <= draw_budget.MAX_PANELS
        for _ in range(40):
            way, far = camera._replace(ry=ry + rng.uniform(-44, 44)).ahead(), rng.uniform(50, 950)
            x, _, z = point = advance((0, 100, 0), way, far)
            [panel], tile = panels_at(point, visible), 100 * round(x / 20) + round(z / 20) + 5050
            colour = level.map[tile].paint.rgba[0]
            assert far > 300 or panel.surface.paint.rgba[0] == pytest.approx(colour, abs=1)


def test_far_tiles_merge_into_their_average_colour():
    fields = mosaic(10_000)
    for number, row in enumerate(fields["map"]):
        row[8] = "#ff0000" if (number // 100 + number) % 2 else "#0000ff"
    merged = [panel for panel in in_view(fields) if panel.size > 20]
    assert merged
    for panel in merged:
        red, green, blue = panel.surface.paint.rgba[0]
        assert (red, green, blue) == pytest.approx((127.5, 0, 127.5), abs=15)


def test_coins_do_not_take_the_place_of_a_key_or_a_wall():
    coins = [item(x, z) for x, z in scattered(2000, reach=600)]
    visible = in_view(document([FLOOR, wall(0, -3000)], coins=coins, keys=[item(0, -2500)]))
    kinds = [thing.style.name for thing in visible if isinstance(thing, DrawnItem)]
    assert (kinds.count("coin"), kinds.count("key")) == (draw_budget.MAX_ITEMS, 1)
    assert panels_at((0, 0, -3000), visible)


def test_a_frame_does_not_look_through_the_coins_that_have_no_room(monkeypatch):
    level = parse(CROWDED["coins"](5000) | {"keys": [item(0, -3100)]})
    renderer, state = level.renderer(), RenderState(level.start, Window())
    renderer.cull(state)
    tested, distance = [], Cullable.distance_from_above
    monkeypatch.setattr(
        Cullable, "distance_from_above", lambda *args: tested.append(1) or distance(*args)
    )
    for _ in range(12):
        tested.clear()
        items = [thing for thing in renderer.cull(state) if isinstance(thing, DrawnItem)]
        assert len(items) == draw_budget.MAX_ITEMS + 1, "and the key"
        assert 0 < len(tested) < 1200


def textures_in(stage):
    divs = stage.children["world"].children
    return [name.partition("-")[0] for name, div in divs.items() if "texture" in div.classes]


@pytest.mark.parametrize("classic", [False, True])
@pytest.mark.parametrize(("detail", "count"), [(FULL, 96), (BARE, 24)])
def test_in_a_crowd_only_the_largest_on_the_screen_keep_their_textures(classic, detail, count):
    gradient = "linear-gradient(#ff0000, #0000ff)"
    small = [wall(x, z, 0, 20, 20, gradient) for x, z in scattered(450, reach=300)]
    level = parse(document([FLOOR, wall(0, -900, 0, 1000, 600, GLASS), *small]))
    stage = level.renderer(classic).render(RenderState(level.start, Window(), detail))
    textures = textures_in(stage)
    assert len(textures) == count
    assert "map1" in textures, "the large picture behind all the rest"
    styles = [div.style for div in stage.children["world"].children.values()]
    assert sum("rgb(128 0 128/1.00)" in s.get("background-color", "") for s in styles) > 400 - count


def test_a_view_that_is_not_crowded_keeps_every_texture():
    walls = [wall(x, z - 400, 0, 20, 20, GLASS) for x, z in scattered(250, reach=300)]
    level = parse(document([FLOOR, *walls]))
    stage = level.renderer().render(RenderState(level.start, Window(), BARE))
    assert len(textures_in(stage)) == 250


def test_a_crowded_floor_of_pictures_has_the_colours_that_the_page_works_out():
    tiles = [[*row[:8], GLASS] for row in mosaic(2500)["map"]]
    level = parse(document(tiles))
    stage = level.renderer().render(RenderState(level.start, Window(), BARE))
    average = f"var({level.map[0].paint.picture.name}-average,"
    styles = [div.style for div in stage.children["world"].children.values()]
    assert sum(average in style.get("background-color", "") for style in styles) > 100


def test_of_very_many_pictures_the_page_gets_those_in_view():
    level = parse(CROWDED["different pictures"](400))
    renderer = level.renderer()
    visible = renderer.cull(RenderState(level.start, Window()))
    in_sight = {panel.surface.paint.picture for panel in visible} - {None}
    assert 0 < len(in_sight) < 100
    assert set(renderer.pictures_for(visible)) == in_sight


def test_the_detail_comes_back_when_the_crowd_is_out_of_view():
    level = parse(mosaic(10_000))
    renderer = level.renderer()
    renderer.cull(RenderState(level.start, Window()))
    at_the_edge = RenderState(Camera((0, 50, -800), 0, 0), Window())
    views = [renderer.cull(at_the_edge._replace(ticks=tick)) for tick in range(15)]
    assert {panel.size for panel in views[-1]} == {20}
