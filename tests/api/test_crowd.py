"""Scenes with very many things: a crowd of balls against a ray cast, and the limits."""

from itertools import groupby, pairwise, product
from math import dist, hypot
from random import Random

import pytest

from pyengine import Scene, ball, box, cylinder
from pyengine.api.drawing import draw
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.games.game import View
from pyengine.scene.meshes.bsp import blocks
from pyengine.scene.meshes.painter import ELLIPSE, SHADED_BALL
from tests.api.built import COLOURS, SIDE, VIEW, ZOOM, faces_in, nearest_colour, scene_of, tick
from tests.raycast import ray_through


def covers(face, x, y):
    px, py, ax, ay, bx, by, _, look = face
    if look < ELLIPSE:
        ax, ay, bx, by = ax - px, ay - py, bx - px, by - py
    area = ax * by - ay * bx or 1e-12
    u, v = ((x - px) * by - (y - py) * bx) / area, (ax * (y - py) - ay * (x - px)) / area
    return hypot(u, v) < 1 if look > ELLIPSE else min(u, v, 1 - u - v) >= 0


def colour_at(faces, x, y):
    """Of the last opaque face. A ball has the colour of its highlight."""
    shown = (f for f in reversed(faces) if (f[7] == 1 or f[7] >= SHADED_BALL) and covers(f, x, y))
    return next((tuple(int(face[6]).to_bytes(3)) for face in shown), None)


def balls_in(frame):
    return [face for face in faces_in(frame) if face[7] >= SHADED_BALL]


def yard(seed, heights):
    """Balls among walls, on a floor."""
    rng, scene = Random(seed), scene_of([])
    scene.box((30, 1, 30), COLOURS[0], at=(0, 0.5, 0))
    for x, z in product((-4.5, 0.9, 4.5), (-4.5, 2.7)):
        scene.box((2.5, rng.uniform(1, 4), 0.3), COLOURS[1], at=(x, 0, z))
    for x, z in product(range(-4, 5), repeat=2):
        scene.add(ball(0.6, rng.choice(COLOURS[2:])), at=(1.8 * x, -rng.choice(heights), 1.8 * z))
    scene.look((rng.uniform(-3, 3), -6, 9), rx=40, ry=rng.uniform(-10, 10))
    return scene


def wrong_points(scene, frame, slack):
    """Those whose colour no ray finds, up to `slack` px away. A ball's radius is about 200 px."""
    faces, (eye, rx, ry), wrong = faces_in(frame), scene.camera, []
    for x, y in product(range(700, 3400, 130), range(1100, 3100, 130)):
        shown = nearest_colour(colour_at(faces, x - SIDE / 2, y - SIDE / 2))
        around = product((x, x - slack, x + slack), (y, y - slack, y + slack))
        hits = (scene.ray(eye, ray_through(it, rx, ry, (SIDE, SIDE), ZOOM)) for it in around)
        if shown not in (hit and tuple(hit.thing.colour) for hit in hits):
            wrong.append((x, y))
    return wrong


@pytest.mark.parametrize("heights", [(0.6, 0.6, 2), (0, 0.2, -0.2, -0.7)], ids=["above", "sunk"])
def test_a_crowd_looks_right_with_few_faces_at_rest_and_moving(heights):
    scene = yard(1, heights)
    drawing = SceneDrawing(scene)
    for _ in range(2):
        frame = drawing.show(VIEW)
        assert len(faces_in(frame)) < 1500 and len(balls_in(frame)) > 30
        assert not wrong_points(scene, frame, slack=20)
        tick(scene, lambda: [thing.move(0.2) for thing in scene.things[7:]])


def test_balls_go_back_to_being_meshes_when_the_crowd_is_gone():
    scene = yard(2, [0.6])
    drawing = SceneDrawing(scene)
    drawing.show(VIEW)
    for thing in scene.things[7:40]:
        scene.remove(thing)
    scene.group(*scene.things[7:35]).visible = False
    frame = drawing.show(VIEW)
    assert not balls_in(frame) and not wrong_points(scene, frame, slack=0)


def row_of_balls(count):
    scene = Scene()
    for number in range(count):
        scene.add(ball(0.5, "steelblue"), at=(0, 0, -2 * number))
    return scene


def test_faces_fade_in_as_the_eye_comes_nearer():
    scene = row_of_balls(60)
    drawing, opacities = SceneDrawing(scene), []
    for step in range(60):
        scene.look((3, 0, 90 - step * step / 45))
        faces = faces_in(drawing.show(View()))
        opacities.append(faces[-1][7] if faces[-1][7] <= 1 else 0)  # of the nearest ball
    assert (opacities[0], opacities[-1]) == (0, 1)
    assert max(abs(b - a) for a, b in pairwise(opacities)) < 0.2


@pytest.mark.parametrize(("eye", "ry"), [((0, 0, 9), 0), ((-9, 0, 0), -90), ((9, 0, 0), 90)])
def test_an_impostor_has_the_colours_of_its_mesh(eye, ry):
    alone, crowd = row_of_balls(1), row_of_balls(1)
    for _ in range(60):  # equally large, so that none keeps its faces
        crowd.add(ball(0.5, "steelblue"))
    for scene in (alone, crowd):
        scene.look(eye, ry=ry)
    faces = faces_in(SceneDrawing(alone).show(VIEW))
    x, y, ax, ay, bx, by, colour, look = balls_in(SceneDrawing(crowd).show(VIEW))[-1]
    for u, v in ((0, 0), (0.6, 0), (-0.6, 0), (0, 0.6), (0, -0.6)):
        shade = (look - SHADED_BALL) * hypot(32 * u - 22, 32 * v) / 56  # the gradient of faces.js
        shown = [part * (1 - shade) for part in int(colour).to_bytes(3)]
        assert dist(shown, colour_at(faces, x + u * ax + v * bx, y + u * ay + v * by)) < 30


def test_a_wall_of_a_level_hides_a_crowd():
    scene = Scene()
    level = scene.level("maze-2")
    for number in range(60):
        scene.add(ball(0.1, "red"), at=level.start + (number % 5 / 5, 3 + number / 5, 0))
    scene.look(level.start, rx=89)
    assert not SceneDrawing(scene).show(View()).stage.children["overlay"].children["meshes"].faces


@pytest.mark.parametrize("side", [1, 0.3, 0.07])
def test_blocks_of_any_size_lose_their_hidden_faces(side):
    scene = Scene()
    for place in product(range(6), repeat=3):
        scene.box((side, side, side), "red", at=[side * n for n in place])
    assert sum(face[7] == 1 for face in faces_in(SceneDrawing(scene).show(View()))) <= 24


def test_blocks_in_one_place_are_not_compared_in_pairs(monkeypatch):
    scene, pairs = Scene(), []
    for _ in range(300):
        scene.box((1, 1, 1), "red")
    monkeypatch.setattr(blocks, "covered_side", lambda *pair: pairs.append(pair))
    assert faces_in(SceneDrawing(scene).show(View())) and len(pairs) < 3000


def test_a_heap_of_solids_in_one_place_is_not_cut_into_ever_more_faces():
    rng, scene = Random(1), scene_of([])
    for _ in range(250):
        scene.box((1, 1, 1), "red", at=[rng.uniform(-1, 1) for _ in "xyz"])
    scene.look((0, 0, 9))
    drawing = SceneDrawing(scene)
    for _ in range(3):
        assert 250 < sum(face[7] == 1 for face in faces_in(drawing.show(VIEW))) <= 250 * 6


def test_past_the_most_faces_the_smallest_things_are_left_out(monkeypatch):
    scene = scene_of([(cylinder, [1, 2], (3 * n, 0, -10 * n)) for n in range(9)])
    scene.look((0, 0, 5))
    every = faces_in(SceneDrawing(scene).show(VIEW))
    monkeypatch.setattr(draw, "MAX_FACES", 50)
    kept = faces_in(SceneDrawing(scene).show(VIEW))
    assert 30 < len(kept) <= 50 < len(every) and kept == every[-len(kept) :]


def test_past_the_most_letters_the_furthest_labels_are_left_out():
    scene = Scene()
    for number in range(150):
        scene.label(f"{number:<400}", at=(0, 0, -number / 10))
    labels = SceneDrawing(scene).show(View()).stage.children["world"].textures
    assert sorted(int(label[2]) for label in labels) == list(range(100))


def on_a_floor(count):
    """A scene that is seen from above, and places that are just over its floor."""
    rng, scene = Random(1), scene_of([(box, [(60, 1, 60)], (0, 0.5, 0))])
    scene.look((0, -14, 60), rx=18)
    spans = (-20, 20), (-6, -0.5), (-20, 20)
    return scene, [[rng.uniform(*span) for span in spans] for _ in range(count)]


def test_the_floor_is_not_painted_over_the_middle_of_any_huge_label():
    scene, places = on_a_floor(400)
    for number, place in enumerate(places):
        scene.label(number, at=place).scale = 30
    frame = SceneDrawing(scene).show(VIEW)
    faces, labels = faces_in(frame), frame.stage.children["world"].textures
    last_pieces = {label.content: label for label in labels}
    assert len(last_pieces) == 400
    for label in last_pieces.values():
        x, y, depth = (label.matrix[6 + n] + sum(label.matrix[n:6:3]) / 2 for n in range(3))
        assert not any(covers(face, x / depth, y / depth) for face in faces[label.place :])


def test_the_floor_is_not_painted_over_a_heap_that_is_sunk_in_it():
    scene, places = on_a_floor(600)
    for place in places:
        scene.add(box((8, 8, 8), COLOURS[5]), at=place)
    faces = [face for face in faces_in(SceneDrawing(scene).show(VIEW)) if face[7] == 1]
    colours = [nearest_colour(tuple(int(face[6]).to_bytes(3))) for face in faces]
    assert [colour for colour, _ in groupby(colours)] == [COLOURS[0], COLOURS[5]]
