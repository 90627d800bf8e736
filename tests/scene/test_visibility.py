"""Culling is checked against rays: whatever a ray through the window hits first must be kept."""

import random

import pytest

from pyengine.scene.camera import Camera, Window
from pyengine.scene.visibility import BoundingGroup, ViewCell, visible_things
from pyengine.scene.walls.panel import Panel
from tests.levels import FLOOR, built_in, document, parse, tiled, wall
from tests.raycast import first_hit, own_point, ray_through


def panels_in_view(world, camera, window=Window()):  # noqa: B008
    return list(visible_things(world, ViewCell.of(camera, window), view_distance=1e6))


def world_of(level):
    return BoundingGroup([Panel(surface, n, 250) for n, surface in enumerate(parse(level).map)])


def random_walls(rng):
    """Walls of all heights and at all angles, some floating, some leaning."""
    rows = [FLOOR]
    for _ in range(60):
        place = [
            rng.uniform(-1200, 1200),
            rng.choice([0, 0, 60, -150]),
            rng.uniform(-1200, 1200),
        ]
        angles = [rng.choice([0, 0, 0, 90, 25]), rng.uniform(0, 360), rng.choice([0, 0, 90, 10])]
        rows.append([*place, *angles, rng.uniform(20, 900), rng.choice([200, 80, 500]), "tan"])
    return document(rows)


@pytest.mark.parametrize("name", ["maze-1", "maze-2", "random_walls"])
@pytest.mark.parametrize("window", [Window(1200, 800), Window(320, 700)])
def test_nothing_that_can_be_seen_is_left_out(name, window):
    rng = random.Random(name)
    level = random_walls(rng) if name == "random_walls" else built_in(name)
    world = world_of(level)
    for _ in range(25):
        eye = (rng.uniform(-950, 950), rng.choice([50, 50, -77, -300]), rng.uniform(-950, 950))
        camera = Camera(eye, rng.choice([0, 0, 25, -40, 80]), rng.uniform(-720, 720))
        kept = panels_in_view(world, camera, window)
        for _ in range(60):
            pixel = (
                rng.choice([0, 1, rng.random(), rng.random()]) * window.width,
                rng.random() * window.height,
            )
            ray = ray_through(pixel, camera.rx, camera.ry, window[:2], window.perspective)
            number, point = first_hit(level["map"], eye, ray)
            if number is not None:
                assert any(
                    p.number == number and p.bounds.grown(0.01).contains(point) for p in kept
                )


@pytest.mark.parametrize("count", range(1, 21))
def test_any_number_of_things_round_zero_can_be_grouped(count):
    rows = [wall(900 * (-1) ** n, 900 * (-1) ** (n // 2), height=n + 1) for n in range(count)]
    seen = panels_in_view(world_of(document(rows)), Camera((0, -5000, 0), 90, 0))
    assert {panel.number for panel in seen} == set(range(count))


def test_a_level_100_times_the_size_shows_no_more():
    camera = Camera((0, 50, 0), 0, 200)
    small, large = (panels_in_view(world_of(tiled(built_in("maze-2"), n)), camera) for n in (1, 10))
    assert len(small) < 60
    assert len(large) <= len(small) + 4


@pytest.mark.parametrize(("side", "seen_from"), [("Front", [1]), ("back", [-1]), ("both", [1, -1])])
def test_a_rectangle_may_be_drawn_from_one_side_only(side, seen_from):
    world = world_of(document([[*wall(0, 0), {"side": side}]]))
    cameras = {way: Camera((0, 50, 300 * way), 0, 90 - 90 * way) for way in (1, -1)}
    assert [way for way, camera in cameras.items() if panels_in_view(world, camera)] == seen_from


@pytest.mark.parametrize("name", [f"maze-{n}" for n in range(3, 9)])
def test_our_levels_hide_only_sides_that_nobody_can_see(name):
    rng, level = random.Random(name), built_in(name)
    solid = [row for row in level["map"] if "opacity" not in (row[9:] or [{}])[0]]
    for place in [level["start"], *level["coins"], *level["keys"]]:
        for _ in range(15):
            number, _ = first_hit(solid, place[:3], [rng.gauss(0, 1) for _ in range(3)])
            if number is not None and (side := (solid[number][9:] or [{}])[0].get("side")):
                assert (own_point(place, solid[number])[2] > 0) == (side == "front")


@pytest.mark.parametrize(("paint", "kept"), [("red", False), ("#ff000080", True)])
def test_only_opaque_walls_hide_things(paint, kept):
    level = document([wall(0, -100, paint=paint), wall(0, -900, width=100)])
    numbers = {panel.number for panel in panels_in_view(world_of(level), Camera((0, 50, 0), 0, 0))}
    assert (1 in numbers) is kept
