import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.geometry.polygon import area
from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import BOX, cut_out
from pyengine.scene.light import REACH, SHADE, classic_shade, daylight_shade, haze
from pyengine.scene.models import circle
from pyengine.scene.walls.coplanar import LIFT, CoplanarLayers
from pyengine.scene.walls.decals import shadows_on
from pyengine.scene.walls.panel import Panel
from pyengine.scene.walls.panel_renderer import Daylight
from tests.levels import FLOOR, document, parse, wall
from tests.raycast import ray_through


def stacking(*rows):
    return CoplanarLayers(parse(document(rows)).map)


def test_the_tutorials_shades():
    floor, sunny, shady = (0, -1, 0), (-1, 0, 0), (1, 0, 0)
    assert [classic_shade(n) for n in (floor, sunny, shady)] == pytest.approx([0.04, 0.104, 0.2])


def test_in_daylight_no_two_sides_of_a_block_look_alike():
    sides = [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, -1, 0)]
    assert min(abs(daylight_shade(a) - daylight_shade(b)) for a, b in combinations(sides, 2)) > 0.04


def test_haze_is_complete_where_drawing_stops():
    assert (haze(0), haze(REACH)) == (0, 1)
    assert 0 < haze(1000) < haze(2000) < 0.5


def test_perspective_is_600_at_the_tutorials_size_and_scales_with_the_window():
    assert [Window(*size).perspective for size in ((1200, 800), (600, 400), (800, 1200))] == [
        600,
        300,
        600,
    ]


@given(st.floats(-90, 90), st.floats(-360, 360))
def test_the_camera_sees_a_ray_at_the_pixel_it_went_through(rx, ry):
    seen = Camera((0, 0, 0), rx, ry).to_view(ray_through((700, 100), rx, ry))
    assert seen == pytest.approx((100, -300, -600))


def corners_of(transform):
    m = [float(n) for n in re.search(r"\((.*)\)", transform)[1].split(",")]
    for x, y in ((0, 0), (BOX, 0), (BOX, BOX), (0, BOX)):
        w = m[3] * x + m[7] * y + m[15]
        yield from ((m[row] * x + m[4 + row] * y + m[12 + row]) / w for row in range(3))


@pytest.mark.parametrize(
    "quad", [[(0, 0), (90, 10), (70, 50), (-5, 80)], [(5, 5), (5, 9), (300, 9), (300, 5)]]
)
def test_a_patchs_matrix_takes_its_corners_to_the_shapes(quad):
    (transform,) = cut_out(quad, 0.5)
    assert list(corners_of(transform)) == pytest.approx(
        [n for p in quad for n in (*p, 0.5)], abs=0.01
    )


@pytest.mark.parametrize("corners", [3, 5, 8])
def test_patches_reach_every_corner_of_a_polygon(corners):
    shape = circle(100, corners)
    numbers = [n for transform in cut_out(shape, 0) for n in corners_of(transform)]
    reached = list(zip(numbers[::3], numbers[1::3], strict=True))
    assert all(any(point == pytest.approx(corner, abs=2) for point in reached) for corner in shape)


def test_a_wall_casts_its_shadow_where_the_sun_says():
    level = stacking(FLOOR, wall(0, 0, width=400))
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


def test_the_underside_of_the_floor_and_glass_give_no_shadow():
    level = stacking(FLOOR, wall(0, 0), wall(0, 500, paint="#fff8"))
    assert len(shadows_on(level.surfaces[0].rectangle, 1, level).cast) == 1
    assert shadows_on(level.surfaces[0].rectangle, -1, level) == ([], [])


@pytest.mark.parametrize("side", [1, -1])
def test_a_door_lies_over_its_wall_and_a_sign_over_the_door_but_a_neighbour_stays_put(side):
    level = stacking(wall(0, 0), wall(0, 0, width=100), wall(0, 0, width=20), wall(600, 0))
    panels = [Panel(surface, n, 250) for n, surface in enumerate(level.surfaces)]
    facings = [level.facing(panel, (0, 0, 100 * side), Window()) for panel in panels]
    depths = [facing.surface.rectangle.centre[2] for facing in facings]
    assert depths == pytest.approx([0, side * LIFT, 2 * side * LIFT, 0])


def test_a_kept_collage_has_the_side_and_the_order_that_a_fresh_one_would():
    surfaces = parse(document([wall(0, 0, width=200), wall(300, -50, 90, width=200)])).map
    panels = [Panel(surface, n, 250) for n, surface in enumerate(surfaces)]

    def looks(daylight, eye):
        styles = [div.style for div in daylight.divs(panels, eye, Window()).values()]
        return [
            (s["z-index"], re.findall(rf"{SHADE} [\d.]+", s["background-color"])) for s in styles
        ]

    kept, seen = Daylight(surfaces), []
    for step in range(-150, 150):  # past both walls, close enough to touch
        eye = (150 + 2 * step, 50, 3 * step)
        seen.append(looks(Daylight(surfaces), eye))
        assert looks(kept, eye) == seen[-1]
    assert len({repr(each) for each in seen}) >= 5
