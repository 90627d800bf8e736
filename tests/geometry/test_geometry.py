import math
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.geometry import polygon
from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import sin_cos, turned_axes
from tests.raycast import own_point

angles = st.floats(-720, 720)
points = st.tuples(*[st.floats(-1000, 1000)] * 3)


@given(angles)
def test_our_sine_and_cosine_match_the_maths_library(degrees):
    radians = math.radians(degrees)
    assert sin_cos(degrees) == pytest.approx((math.sin(radians), math.cos(radians)), abs=4e-15)


def test_right_angles_are_exact():
    assert [sin_cos(a) for a in (0, 90, 180, -90, 450)] == [
        (0, 1),
        (1, 0),
        (0, -1),
        (-1, 0),
        (1, 0),
    ]


@given(points, st.tuples(angles, angles, angles), points)
def test_own_space_undoes_the_css_rotations(centre, turn, point):
    rectangle = Rectangle(centre, *turned_axes(*turn), 300, 200)
    assert rectangle.to_own(point) == pytest.approx(own_point(point, [*centre, *turn]), abs=1e-9)
    around_corners = Bounds.around(rectangle.corners())
    assert sum(rectangle.bounds(), ()) == pytest.approx(sum(around_corners, ()), abs=1e-9)
    assert rectangle.reach((0, 1, 0)) == pytest.approx(around_corners.high[1] - centre[1], abs=1e-9)
    on_plane = rectangle.to_world(*point[:2])
    assert own_point(on_plane, [*centre, *turn]) == pytest.approx((*point[:2], 0), abs=1e-9)


@pytest.mark.parametrize("largest", [100, 10_000, 1e9])
def test_the_grid_finds_what_looking_at_everything_finds(largest):
    generator = random.Random(largest)

    def box():
        low = [generator.uniform(-3000, 3000) for _ in range(3)]
        return Bounds(tuple(low), tuple(at + largest ** generator.random() * 8 for at in low))

    boxes = [box() for _ in range(400)]
    grid = SpatialGrid((box, number) for number, box in enumerate(boxes))
    found = 0
    for place in (box().grown(200) for _ in range(100)):
        expected = [
            number
            for number, (low, high) in enumerate(boxes)
            if all(low[a] <= place.high[a] and place.low[a] <= high[a] for a in range(3))
        ]
        assert grid.touching(place) == expected
        found += len(expected)
    assert found > 20


@pytest.mark.parametrize("seed", range(5))
def test_a_changing_grid_finds_what_looking_at_everything_finds(seed):
    generator = random.Random(seed)

    def box():
        low = [generator.uniform(-3000, 3000) for _ in range(3)]
        return Bounds(tuple(low), tuple(at + 50_000 ** generator.random() for at in low))

    boxes = {number: box() for number in range(30)}  # a dict keeps the order of insertion too
    grid = SpatialGrid((bounds, number) for number, bounds in boxes.items())
    found = 0
    for _ in range(500):
        number, bounds, place = generator.randrange(60), box(), box().grown(1000)
        if number not in boxes:
            grid.insert(bounds, number)
            boxes[number] = bounds
        elif generator.random() < 0.5:
            grid.move(bounds, number)
            boxes[number] = bounds
        else:
            grid.remove(number)
            del boxes[number]
        expected = [number for number, bounds in boxes.items() if bounds.touches(place)]
        assert grid.touching(place) == expected
        found += len(expected)
    assert found > 500


def test_an_item_cannot_be_in_the_grid_twice():
    here, there = Bounds.cube((0, 0, 0), 1), Bounds.cube((9, 0, 0), 1)
    grid = SpatialGrid([(here, "coin")])
    with pytest.raises(ValueError, match="already"):
        grid.insert(there, "coin")
    assert (grid.touching(here), grid.touching(there)) == (["coin"], [])


def test_clipping_a_diamond_to_a_box_leaves_the_expected_area():
    diamond = [(0, -2), (2, 0), (0, 2), (-2, 0)]
    assert polygon.area(polygon.clip(diamond, -1.5, -1.5, 1.5, 1.5)) == pytest.approx(8 - 4 * 0.25)
    assert polygon.clip(diamond, 2, 2, 3, 3) == []


@pytest.mark.parametrize("order", [1, -1])
def test_offsetting_moves_every_edge_outwards_whichever_way_it_is_wound(order):
    assert abs(polygon.area(polygon.offset_outwards(polygon.box(0, 0, 4, 2)[::order], 1))) == 6 * 4


def test_polygons_merge_only_where_they_make_a_convex_one():
    left, right = polygon.box(0, 0, 50, 90), polygon.box(40, 0, 90, 90)
    inside, over_a_corner = polygon.box(0, 20, 40, 40)[::-1], polygon.box(70, 70, 120, 90)
    merged = polygon.merged([inside, over_a_corner, left, right])
    assert list(map(set, merged)) == [set(polygon.box(0, 0, 90, 90)), set(over_a_corner)]


def test_merging_keeps_every_corner_of_a_side_that_is_not_quite_upright():
    large = [(1e-14, 0), (400, 0), (400, 399), (0, 399)]
    [union] = polygon.merged([large, polygon.box(1e-14, 399, 400, 400)])
    assert polygon.area(union) == pytest.approx(400 * 400)


@pytest.mark.parametrize("seed", range(30))
def test_merged_polygons_cover_the_same_points(seed):
    """Boxes on a coarse grid often meet exactly. They are sheared, as shadows are."""
    rng = random.Random(seed)
    boxes = []
    for _ in range(8):
        left, top = rng.randrange(4), rng.randrange(4)
        boxes.append((left, top, left + rng.randint(1, 3), top + rng.randint(1, 3)))

    def sheared(x, y):
        return (61.3 * x + 17.1 * y, 55.7 * y - 9.9 * x)

    def holds(shape, x, y):
        sides = polygon.edges(shape)
        return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in sides)

    merged = polygon.merged([[sheared(*corner) for corner in polygon.box(*b)] for b in boxes])
    for x, y in product([n + 0.1 + 0.4 * k for n in range(7) for k in range(3)], repeat=2):
        in_a_box = any(x0 < x < x1 and y0 < y < y1 for x0, y0, x1, y1 in boxes)
        assert any(holds(shape, *sheared(x, y)) for shape in merged) == in_a_box
