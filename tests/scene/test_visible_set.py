"""A culling that is kept for several frames is checked against rays, in every frame of a walk."""

import random
from math import cos, radians, sin

import pytest

from pyengine.scene import visible_set
from pyengine.scene.camera import Camera, Window
from pyengine.scene.detail import BARE, FULL
from pyengine.scene.visible_set import VisibleSet
from tests.levels import FLOOR, built_in, document, wall
from tests.raycast import first_hit, own_point, ray_through
from tests.scene.test_visibility import panels_in_view, random_walls, world_of

WINDOW = Window()


def walk(rng, frames):
    """Cameras that go straight for a while, and then suddenly change their speed and their turn."""
    x, y, z, rx, ry = rng.uniform(-700, 700), 50, rng.uniform(-700, 700), 0, rng.uniform(0, 360)
    for frame in range(frames):
        if frame % 9 == 0:
            speed, turn = rng.choice([0, 5, 5, 12, 40]), rng.choice([0, 1.5, -4, 9, 30])
            way, climb, tilt = radians(rng.uniform(0, 360)), rng.choice([0, 0, -6]), rng.gauss(0, 2)
        x, y, z = x + speed * sin(way), y + climb if y > -150 else 50, z + speed * cos(way)
        rx, ry = max(-80, min(rx + tilt, 80)), ry + turn
        yield Camera((x, y, z), rx, ry)


@pytest.mark.parametrize(
    ("name", "detail"), [("maze-1", FULL), ("maze-2", BARE), ("random_walls", FULL)]
)
def test_nothing_that_can_be_seen_on_a_walk_is_left_out(name, detail):
    rng = random.Random(name)
    level = random_walls(rng) if name == "random_walls" else built_in(name)
    world, culling = world_of(level), VisibleSet(1e6)
    for camera in walk(rng, 90):
        kept = culling.in_view(world, camera, WINDOW, detail)
        for _ in range(14):
            pixel = (rng.choice([0, 1200, *(rng.uniform(0, 1200),) * 4]), rng.gauss(400, 80))
            ray = ray_through(pixel, camera.rx, camera.ry, WINDOW[:2], WINDOW.perspective)
            number, point = first_hit(level["map"], camera.position, ray)
            assert number is None or any(
                panel.number == number and panel.bounds.grown(0.01).contains(point)
                for panel in kept
            )


@pytest.mark.parametrize("speed", [1, 5, -5, 15])
def test_a_thing_shows_in_the_very_frame_in_which_the_eye_passes_a_corner(speed):
    level = document([wall(-500, -100, width=1000), wall(0, -2000, width=2, height=100)])
    world, culling = world_of(level), VisibleSet(1e6)
    for x in range(-120, 120)[::speed]:
        numbers = {p.number for p in culling.in_view(world, Camera((x, 50, 0), 0, 0), WINDOW)}
        assert 1 in numbers or x < 0
        assert 1 not in numbers or x > -70


def test_no_gap_opens_where_two_walls_join():
    walls = [wall(x, -300, width=200) for x in range(-900, 901, 200)]
    world, culling = world_of(document([wall(0, -900, width=100), *walls])), VisibleSet(1e6)
    for x in range(-150, 150, 5):
        assert all(p.number for p in culling.in_view(world, Camera((x, 50, 0), 0, 0), WINDOW))


def test_a_rectangle_with_one_side_goes_in_the_frame_in_which_the_eye_passes_its_plane():
    row = [*wall(0, -600, 90), {"side": "front"}]
    world, culling = world_of(document([row])), VisibleSet(1e6)
    for x in range(-62, 62, 5):
        eye = (x, 50, 0)
        assert bool(culling.in_view(world, Camera(eye, 0, 0), WINDOW)) == (
            own_point(eye, row)[2] > 0
        )


def test_a_steady_walk_culls_in_one_frame_of_five_and_keeps_little_more(monkeypatch):
    cells, cull = [], visible_set.things_with_rays
    monkeypatch.setattr(
        visible_set, "things_with_rays", lambda *given: cells.append(given[1]) or cull(*given)
    )
    level = document([FLOOR, *built_in("maze-2")["map"]])
    world, culling = world_of(level), VisibleSet(1e6)
    cameras = [Camera((5 * n - 500, 50, 0), 0, 1.5 * n) for n in range(200)]
    kept = sum(len(culling.in_view(world, camera, WINDOW)) for camera in cameras)
    assert len(cells) <= len(cameras) / 5
    assert kept < 1.6 * sum(len(panels_in_view(world, camera)) for camera in cameras)
