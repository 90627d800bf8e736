"""The picture of an author's scene, checked against the ray caster."""

import re
from itertools import product
from math import exp, radians, tan
from random import Random

import pytest

from pyengine import Lighting, Scene, ball, box, cone, cylinder
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.games.game import View
from pyengine.scene.meshes.bsp.fragment import Fragment, WorldMesh
from tests.api.built import (
    BUILT,
    COLOURS,
    GROUND,
    SIDE,
    VIEW,
    ZOOM,
    faces_in,
    look_from,
    painted,
    pile,
    scene_of,
    tick,
    wrong_pixels,
)

SCENES = BUILT | {f"pile {seed}": pile(seed) for seed in (1, 4, 7, 8, 9, 10)}


def assert_right(scene, drawing, rng, cameras=2, step=None, away=5.0):
    for _ in range(cameras):
        look_from(scene, rng, away)
        tick(scene, step)
        wrong, covered = wrong_pixels(scene, drawing.show(VIEW))
        assert wrong == 0 and covered > 20


def wait(drawing, frames=30):
    for _ in range(frames):
        frame = drawing.show(VIEW)
    return frame


@pytest.fixture
def calls(monkeypatch):
    """Counts the cuts, and the meshes that are placed."""
    counts = {"split": 0, "__init__": 0}

    def count(kind, name):
        method = getattr(kind, name)

        def counted(*args, **keywords):
            counts[name] += 1
            return method(*args, **keywords)

        monkeypatch.setattr(kind, name, counted)

    count(Fragment, "split")
    count(WorldMesh, "__init__")
    return counts


@pytest.mark.parametrize("name", SCENES)
def test_shapes_at_rest_look_right_from_every_side(name):
    scene = scene_of(SCENES[name])
    assert_right(scene, SceneDrawing(scene), Random(name), cameras=3)


@pytest.mark.parametrize("name", ["snowman", "house", "one plane", "own mesh and ball", "pile 8"])
def test_a_moving_group_looks_right_and_is_not_cut_again(name, calls):
    scene = scene_of(SCENES[name])
    group, drawing = scene.group(*scene.things), SceneDrawing(scene)
    drawing.show(VIEW)
    calls["split"] = 0
    assert_right(scene, drawing, Random(name), step=lambda: (group.turn(9, 20, 5), group.move(0.1)))
    assert calls["split"] == 0


def test_a_group_that_turns_inside_a_group_at_rest_is_not_cut_again(calls):
    scene = scene_of([*BUILT["beams"], (box, [(1, 0.2, 1)], (0, 1.5, 0))])
    sails = scene.group(*scene.things[:3])
    scene.group(sails, scene.things[3])
    drawing = SceneDrawing(scene)
    for _ in range(10):
        tick(scene, lambda: sails.turn(ry=7))
        drawing.show(VIEW)
    calls["split"] = 0
    assert_right(scene, drawing, Random(1), step=lambda: sails.turn(ry=7))
    assert calls["split"] == 0


@pytest.mark.parametrize(
    "part", [(ball, [0.8]), (cylinder, [0.8, 0.2]), (cone, [0.8, 2]), BUILT["own mesh"][0][:2]]
)
def test_a_moving_thing_looks_right_while_it_sinks_into_the_floor(part):
    scene = scene_of([GROUND, (*part, (0, 0.3, 0))])
    thing, drawing = scene.things[1], SceneDrawing(scene)
    drawing.show(VIEW)
    assert_right(scene, drawing, Random(2), 4, lambda: (thing.move(y=0.2), thing.turn(25, 0, 10)))


def test_moving_sticks_that_hide_each_other_in_a_cycle_look_right():
    scene = scene_of(BUILT["cycle of sticks"])
    drawing = SceneDrawing(scene)
    drawing.show(VIEW)
    scene.look((0, -4, 0), rx=90)
    tick(scene, lambda: [stick.move(y=0.01) for stick in scene.things])
    assert wrong_pixels(scene, drawing.show(VIEW), count=60)[0] == 0


def test_falling_crates_look_right_and_are_not_cut(calls):
    scene, rng = scene_of([]), Random(6)
    scene.box((9, 1, 9), COLOURS[0], at=(0, 1.5, 0))
    for n in range(24):
        at, angles = (n % 3 - 1, -(n // 6), n // 3 % 2), [rng.uniform(-20, 20) for _ in "xyz"]
        scene.box((0.7, 0.6, 0.7), COLOURS[1 + n], at, angles, mass=1)
    drawing = SceneDrawing(scene)
    drawing.show(VIEW)
    for _ in range(3):
        for _ in range(30):
            tick(scene)
        calls["split"] = 0
        look_from(scene, rng, away=6)
        tick(scene)
        wrong, covered = wrong_pixels(scene, drawing.show(VIEW))
        assert wrong <= covered / 100 and covered > 20 and calls["split"] == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_picture_is_right_again_after_things_come_go_move_and_change_colour(seed):
    rng, scene = Random(seed), scene_of([GROUND, *pile(20 + seed, count=4)])
    drawing = SceneDrawing(scene)
    for number, (primitive, sizes, *place) in enumerate(pile(30 + seed, count=4)):
        drawing.show(VIEW)
        scene.remove(rng.choice(scene.things))
        scene.add(primitive(*sizes, COLOURS[10 + number]), *place)
        rng.choice(scene.things).move(0.25)
        rng.choice(scene.things).colour = COLOURS[20 + number]
        tick(scene)
        wait(drawing, 40)
        assert_right(scene, drawing, rng, cameras=1)


def test_many_things_that_change_colour_at_once_stay_in_the_scenery(calls):
    scene = blocks(10, 1)
    drawing = SceneDrawing(scene)
    drawing.show(VIEW)
    for thing in scene.things:
        thing.colour = COLOURS[5]
    calls["__init__"] = 0
    drawing.show(VIEW)
    assert calls["__init__"] <= 40
    wait(drawing)
    assert_right(scene, drawing, Random(5), cameras=1, away=9)


def test_what_is_inside_a_box_shows_once_the_eye_is_inside_too():
    scene = scene_of([(ball, [1], (0, 0, 0)), (box, [(8, 8, 8)], (0, 0, 0))])
    drawing = SceneDrawing(scene)
    for away in (12, 3, 12):
        assert_right(scene, drawing, Random(0), cameras=1, away=away)
        wait(drawing)


def blocks(width, layers):
    scene = scene_of([])
    for x, y, z in product(range(width), range(layers), range(width)):
        scene.box((1, 1, 1), COLOURS[y], at=(x - width // 2, y, z - width // 2))
    return scene


def test_blocks_look_right_in_every_frame_while_they_are_placed_and_dug():
    rng, scene = Random(3), blocks(5, 2)
    drawing = SceneDrawing(scene)
    for number in range(60):
        if number % 2:
            scene.remove(rng.choice(scene.things))
        else:
            place = (rng.randint(-3, 3), rng.randint(-2, 1), rng.randint(-3, 3))
            scene.box((1, 1, 1), rng.choice(COLOURS[:4]), at=place)
        if number % 5:
            drawing.show(VIEW)
        else:
            assert_right(scene, drawing, rng, cameras=1, away=7)


def test_a_floor_of_blocks_needs_few_faces_and_digging_one_is_local(calls):
    scene = blocks(16, 3)
    scene.look((0, -20, 0), rx=90)
    drawing = SceneDrawing(scene)
    assert sum(face[7] == 1 for face in faces_in(drawing.show(VIEW))) <= 2 * 16
    calls["__init__"] = 0
    scene.remove(scene.ray((0, -5, 0), (0, 1, 0)).thing)
    frame = drawing.show(VIEW)
    assert calls["__init__"] < 10 and calls["split"] == 0
    assert painted(frame, 61)[30, 30] == COLOURS[1]


def test_many_new_things_and_many_cuts_are_spread_over_frames(calls):
    scene, rng = scene_of([GROUND]), Random(4)
    drawing, mesh = SceneDrawing(scene), box((1, 1, 1), COLOURS[1])
    drawing.show(VIEW)
    for _ in range(120):
        scene.add(mesh, [rng.uniform(-2, 2) for _ in "xyz"], (0, rng.uniform(0, 90), 0))
    for _ in range(4):
        calls.update(split=0, __init__=0)
        drawing.show(VIEW)
        assert calls["__init__"] <= 40 and calls["split"] <= 100


def test_a_far_ball_has_fewer_faces_and_keeps_its_size():
    scene = scene_of([(ball, [0.5], (0, 0, 0))])
    scene.look((0, 0, 30))
    drawing = SceneDrawing(scene)
    for step in (None, lambda: scene.things[0].turn(ry=5)):
        tick(scene, step)
        faces = faces_in(drawing.show(View()))
        assert len(faces) <= 40 < len(faces_in(drawing.show(VIEW)))
        radius = max(abs(n) for face in faces for n in face[:6])
        assert radius == pytest.approx(400 / tan(radians(33.5)) * 0.5 / 30, rel=0.06)


# Shadows. The sun is straight overhead, and lights nothing, so only a shadow changes a colour.

RED = (255, 0, 0)


def in_shadow(scene, x, z, frames=1, step=None):
    """Whether the red surface at a place is dark. The eye looks at it from under the casters."""
    scene.lighting = Lighting((1, 1, 1), (1, 1, 1), (0, 0, 0), to_sun=(0, -1, 0))
    scene.look((x, -1, z), rx=90)
    drawing = SceneDrawing(scene)
    for _ in range(frames):
        tick(scene, step)
        frame = drawing.show(VIEW)
    red, green, _ = painted(frame, 5)[2, 2]
    assert green < 20 and red > 150
    return red < 220


@pytest.mark.parametrize("moving", [False, True])
@pytest.mark.parametrize("ground", ["floor", "small", "blocks", "ramp", "lift"])
def test_a_shadow_falls_on_whatever_top_is_below(ground, moving):
    scene = Scene()
    size = {"floor": (30, 1, 30), "blocks": (1, 1, 1)}.get(ground, (1.8, 1, 1.8))
    for x, z in product(range(-2, 3), repeat=2) if ground == "blocks" else [(0, 0)]:
        below = scene.box(size, RED, at=(x, 0.5, z), angles=(0, 0, 15 * (ground == "ramp")))
    caster = scene.add(ball(0.5, "lime"), at=(0.2, -3, 0.2))

    def step():
        caster.move(y=-0.01 * moving)
        below.move(y=0.01 * (ground == "lift"))

    assert in_shadow(scene, 0.55, 0.3, 3, step) and in_shadow(scene, -0.1, 0.1, 3, step)
    assert not in_shadow(scene, -0.4, -0.4, 3, step)


def test_only_the_part_above_the_ground_casts_a_shadow():
    scene = Scene()
    scene.box((30, 6, 30), RED, at=(0, 3, 0))
    scene.add(ball(1, "lime"), at=(5, 1.2, 0))
    scene.add(cone(3, 3, "lime"), at=(0, 1.2, 0))
    assert not in_shadow(scene, 5.1, 0.1) and not in_shadow(scene, 1, 0.1)


def test_a_shadow_goes_when_its_thing_does_and_covers_nothing_in_front():
    scene = Scene()
    scene.box((30, 1, 30), RED, at=(0, 0.5, 0))
    roof = scene.add(box((4, 0.2, 4), "blue"), at=(0, -3, 0))
    stone = scene.add(box((0.5, 0.1, 0.5), "lime"), at=(0, -0.3, 0))
    scene.lighting = Lighting((1, 1, 1), (1, 1, 1), (0, 0, 0), to_sun=(0, -1, 0))
    scene.look((0, -1, 0), rx=90)
    drawing = SceneDrawing(scene)
    stone.colour = (0, 255, 0)
    pixels = painted(drawing.show(VIEW), 5)
    assert pixels[2, 2][0] < 20 and pixels[0, 0][0] < 220
    scene.remove(roof)
    assert painted(drawing.show(VIEW), 5)[0, 0][0] > 220


@pytest.mark.parametrize(
    ("fog", "formula"),
    [
        ({"fog_density": 0.02}, lambda depth: 1 - exp(-((0.02 * depth) ** 2))),
        ({"fog_range": (10, 210)}, lambda depth: 1 - (1 - (depth - 10) / 200) ** 2),
    ],
)
def test_a_very_large_floor_fades_into_the_fog_with_distance(fog, formula):
    scene = Scene()
    scene.lighting = Lighting((1, 1, 1), (1, 1, 1), (0, 0, 0), fog=(0, 255, 0), **fog)
    scene.box((400, 1, 400), RED, at=(0, 0.5, 0))
    scene.look((0, -10, 150))
    pixels = painted(SceneDrawing(scene).show(VIEW), 40)
    for row in range(23, 40):
        depth = 10 * ZOOM / ((row + 0.5) * SIDE / 40 - SIDE / 2)
        assert pixels[20, row][1] / 255 == pytest.approx(formula(depth), abs=0.06)


def test_a_white_floor_shows_its_tiles_in_a_strong_light():
    scene = Scene()
    scene.lighting = Lighting((1.5, 1.5, 1.5))
    scene.box((20, 1, 20), "white", at=(0, 0.5, 0))
    scene.look((0, -4, 0), rx=90)
    reds = [red for red, _, _ in painted(SceneDrawing(scene).show(VIEW), 4).values()]
    assert 10 < max(reds) - min(reds) < 25


@pytest.mark.parametrize("rx", [-40, 0, 25])
def test_the_sky_meets_the_fog_at_the_horizon(rx):
    scene = Scene()
    scene.look((0, -2, 0), rx)
    background = SceneDrawing(scene).show(VIEW).stage.style["background"]
    top, horizon = map(int, re.findall(r"(-?\d+)px", background))
    assert top < horizon == round(SIDE / 2 - ZOOM * tan(radians(rx)))
