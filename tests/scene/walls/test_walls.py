import re

import pytest

from pyengine.geometry.polygon import area
from pyengine.scene.camera import Window
from pyengine.scene.light import SHADE
from pyengine.scene.walls.coplanar import OFFSET, CoplanarLayers
from pyengine.scene.walls.decals import shadows_on
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.panel_renderer import PanelRenderer
from tests.levels import FLOOR, document, parse, platform, wall


def layers_of(*rows):
    return CoplanarLayers(parse(document(rows)).map)


def test_a_wall_casts_its_shadow_where_the_sun_says():
    level = layers_of(FLOOR, wall(0, 0, width=400))
    shadows = shadows_on(level.surfaces[0].rectangle, 1, level)
    (cast,) = shadows.cast
    # 200 high under a sun of (0.48, 0.8, 0.36): the top edge lands 120 along x and 90 along z.
    assert sorted((round(x), round(z)) for x, z in cast) == [
        (-200, 0),
        (-80, 90),
        (200, 0),
        (320, 90),
    ]
    assert abs(area(cast)) == pytest.approx(400 * 90)
    assert [sorted(line) for line in shadows.creases] == [[(-200, 0), (200, 0)]]


def test_a_floor_wholly_under_two_roofs_has_the_colour_of_a_shadow_and_no_quad_for_one():
    def floor_under(*roofs):
        rows = [[x, -100, -90, 90, 0, 0, 200, 600, "red"] for x in roofs]
        level = layers_of([0, 100, 0, 90, 0, 0, 200, 200, "#666666"], *rows)
        panel = Panel(level.surfaces[0], 0, 250)
        return PanelRenderer(level).divs([panel], (0, 50, 500), Window())["map0"]

    bare, half, whole = floor_under(), floor_under(-220), floor_under(-220, -20)
    shadow = half.children["cast0"].style["background-color"]
    assert half.style["background-color"] == bare.style["background-color"] != shadow
    assert whole.style["background-color"] == shadow and "cast0" not in whole.children


def test_the_underside_of_the_floor_and_glass_give_no_shadow():
    level = layers_of(FLOOR, wall(0, 0), wall(0, 500, paint="#fff8"))
    assert len(shadows_on(level.surfaces[0].rectangle, 1, level).cast) == 1
    assert shadows_on(level.surfaces[0].rectangle, -1, level) == ([], [])


@pytest.mark.parametrize("side", [1, -1])
def test_a_door_lies_over_its_wall_and_a_sign_over_the_door_but_a_neighbour_does_not_move(side):
    level = layers_of(wall(0, 0), wall(0, 0, width=100), wall(0, 0, width=20), wall(600, 0))
    panels = [Panel(surface, n, 250) for n, surface in enumerate(level.surfaces)]
    sides = [level.side_seen(panel, (0, 0, 100 * side), Window()) for panel in panels]
    depths = [seen.surface.rectangle.centre[2] for seen in sides]
    assert depths == pytest.approx([0, side * OFFSET, 2 * side * OFFSET, 0])


def test_a_step_goes_after_the_walls_but_stays_under_a_floor_that_lies_on_it():
    step, covered = platform(0, 50, 0), platform(2000, 50, 0)
    level = layers_of(FLOOR, step, covered, wall(0, 900), platform(2000, 50, 0, 900, 900))
    panels = [Panel(surface, n, 250) for n, surface in enumerate(level.surfaces)]
    order = sorted(panels, key=lambda panel: level.side_seen(panel, (0, 0, 0), Window()).z_index)
    assert [panel.number for panel in order] == [0, 2, 4, 3, 1]


def test_a_cached_panel_has_the_side_and_the_order_that_a_new_one_would():
    surfaces = parse(document([wall(0, 0, width=200), wall(300, -50, 90, width=200)])).map
    panels = [Panel(surface, n, 250) for n, surface in enumerate(surfaces)]

    def looks(renderer, eye):
        styles = [div.style for div in renderer.divs(panels, eye, Window()).values()]
        return [
            (s["z-index"], re.findall(rf"{SHADE} [\d.]+", s["background-color"])) for s in styles
        ]

    cached, seen = PanelRenderer(CoplanarLayers(surfaces)), []
    for step in range(-150, 150):  # past both walls, close enough to touch
        eye = (150 + 2 * step, 50, 3 * step)
        seen.append(looks(PanelRenderer(CoplanarLayers(surfaces)), eye))
        assert looks(cached, eye) == seen[-1]
    assert len({repr(each) for each in seen}) >= 5
