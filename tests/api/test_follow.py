"""The third-person camera, and the pawn's body."""

import random
from itertools import pairwise, product
from math import dist

import pytest

from pyengine import Controls, Scene
from pyengine.errors import InputError
from pyengine.games.game import View
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import along_axes, turned_axes
from tests.api.scenes import on_floor, play
from tests.raycast import own_point


def following(**arm):
    scene, pawn = on_floor()
    scene.follow(pawn, **arm)
    return scene, pawn


def test_the_camera_is_behind_and_above_and_the_mouse_orbits_before_the_next_tick():
    scene, _ = following(behind=4, above=2)
    assert scene.camera.position == pytest.approx((0, -2.5, 4))
    early = scene.camera_at(View(turn=90))
    assert early.position == pytest.approx((4, -2.5, 0))
    list(play(scene, 1, turn=90))
    assert scene.camera == early


@pytest.mark.parametrize("tilt", [-300, 300])
def test_past_the_end_of_its_tilt_the_mouse_answers_at_once_on_the_way_back(tilt):
    scene, _ = following()
    list(play(scene, 1, tilt=tilt))
    end = scene.camera.rx
    assert -36 < end < 80
    assert scene.camera_at(View(tilt=-tilt / 100)).rx == pytest.approx(end - tilt / 100)


@pytest.mark.parametrize("seed", range(6))
def test_the_camera_keeps_out_of_boxes_and_rectangles_and_always_sees_the_pawn(seed):
    generator = random.Random(seed)
    scene, _ = following()
    rows = [[0, 0.5, 0, 0, 0, 0, 40, 1, 40]]
    for n, (x, z) in enumerate(product((-5, -2, 2, 5), repeat=2)):
        at, angles = (x, generator.uniform(-2.5, 0), z), [generator.uniform(0, 90) for _ in "xyz"]
        size = [generator.uniform(0.1, 3), generator.uniform(0.1, 3), n % 2]
        rows.append([*at, *angles, *size])
        if size[2]:
            scene.box(size, at=at, angles=angles)
        else:
            centre, width, height = tuple(100 * n for n in at), 100 * size[0], 100 * size[1]
            scene.solids.add_rectangles([Rectangle(centre, *turned_axes(*angles), width, height)])

    def clearance(point):
        gaps = (zip(own_point(point, row), row[6:], strict=True) for row in rows)
        return min(max(abs(at) - side / 2 for at, side in gap) for gap in gaps)

    for _ in range(10):
        turn, tilt = generator.uniform(-4, 4), generator.uniform(-2, 2)
        for at in play(scene, 25, forward=0.6, turn=turn, tilt=tilt, jump=turn > 2):
            view = View(blend=generator.random(), turn=generator.uniform(-20, 20))
            assert clearance(scene.camera_at(view).position) > 0.12
            assert clearance(at + (scene.camera.position - at) * generator.random()) > 0.1


@pytest.mark.parametrize("controls", [{"strafe": 1}, {"turn": 1}])
def test_a_pillar_that_comes_between_does_not_jerk_the_camera(controls):
    scene, _ = following()
    scene.box((0.4, 6, 0.4), at=(1.5, -3, 1))
    arms = [dist(at, scene.camera.position) for at in play(scene, 300, **controls)]
    assert min(arms) < 2 and arms[-1] > 3.3
    assert max(abs(a - b) for a, b in pairwise(arms)) < 0.2


def test_a_stair_does_not_jolt_the_camera():
    scene, _ = following()
    scene.box((4, 0.4, 9), at=(0, -0.2, -6))
    heights = [scene.camera.position.y for _ in play(scene, 150, forward=1)]
    assert heights[-1] == pytest.approx(-2.4, abs=0.001)
    assert max(a - b for a, b in pairwise(heights)) < 0.06


def test_a_solid_car_is_followed_from_behind_as_it_turns():
    scene = Scene()
    car = scene.box((2, 1, 4))
    scene.follow(car, behind=6, above=2)
    for tick in range(400):
        scene.tick(Controls(), lambda _, tick=tick: car.turn(ry=2 * (tick < 135)))
    assert scene.camera.position == pytest.approx((-6, -2, 0), abs=0.001)


def test_a_rolling_ball_does_not_turn_the_camera():
    scene, _ = on_floor(at=(9, -0.5, 9))
    ball = scene.ball(0.3, at=(0, -0.3, 0), mass=1)
    ball.velocity = (3, 0, -2)
    scene.follow(ball)
    for _ in play(scene, 150):
        assert scene.camera.position - ball.position == pytest.approx((0, -1.5, 3))


def test_the_body_is_a_metre_tall_has_the_pawns_colour_and_hides_from_a_near_camera():
    scene, pawn = on_floor()
    assert scene.pawn_shapes(View()) == []
    scene.follow(pawn)
    pawn.color = "red"
    list(play(scene, 100))
    shapes = scene.pawn_shapes(View())
    ys = [s.position[1] + along_axes(s.axes, p)[1] for s in shapes for p in s.mesh.points]
    assert (min(ys), max(ys)) == pytest.approx((-1, 0), abs=0.001)
    assert shapes[0].mesh.faces[0].colour == pawn.colour == (255, 0, 0)
    assert scene.ray((0, -0.5, 3), (0, 0, -1)) is None
    scene.box((9, 9, 1), at=(0, 0, 1))
    assert scene.pawn_shapes(View()) == []


def test_following_can_end_and_only_a_thing_can_be_followed():
    scene, pawn = following()
    scene.follow(None)
    assert scene.camera.position == pawn.position
    for wrong in ({"target": (0, 0, 0)}, {"target": pawn, "behind": "far"}):
        with pytest.raises(InputError):
            scene.follow(**wrong)
