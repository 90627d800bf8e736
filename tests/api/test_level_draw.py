"""Meshes among a level's walls, checked against the ray caster."""

import random
import re
from math import dist, hypot

import pytest

from pyengine import Controls, ball, box
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.bridge.pointer import Pointer
from pyengine.games.game import View
from pyengine.level.item_kinds import KIND_OF_FIELD
from pyengine.scene.camera import Window
from pyengine.scene.colour import css
from pyengine.scene.themes import THEMES
from tests.api.levels import (
    faces_at,
    faces_in,
    faces_of,
    flat_layer,
    mesh_colour_at,
    stage_of,
    with_level,
)
from tests.levels import FLOOR, LEVELS, built_in, document, item, platform, wall
from tests.raycast import first_hit, own_point, ray_through, rotate
from tests.scene.stages import world_divs

MIDDLE = (600, 400)
ZOOM = 604  # px; 67 degrees across 800 px
SHIPPED = ["ghost-house", *sorted(path.stem for path in LEVELS.glob("maze-*.json"))]


def cube_rows(centre, side, ry):
    """The six sides of a cube, as rows of a level."""
    rows = []
    for turn in (0, 90, 180, 270):
        x, y, z = rotate((0, 0, side / 2), "y", ry + turn)
        rows.append([centre[0] + x, centre[1] + y, centre[2] + z, 0, ry + turn, 0, side, side])
    for y in (-side / 2, side / 2):
        rows.append([centre[0], centre[1] + y, centre[2], 90, 0, -ry, side, side])
    return rows


def hides_from(row, eye):
    options = dict(*row[9:])
    side = {"front": 1, "back": -1}.get(options.get("side"), 0)
    return options.get("opacity", 1) == 1 and side * own_point(eye, row)[2] >= 0


def is_near(row, eye, centre):
    """False only for a row that cannot be between the eye and the cube. It saves time."""
    return dist(row[:3], eye) + dist(row[:3], centre) < dist(eye, centre) + hypot(*row[6:8]) + 200


def pixel_of(point, eye, rx, ry):
    offset = [a - b for a, b in zip(point, eye, strict=True)]
    x, y, z = rotate(rotate(offset, "y", -ry), "x", -rx)
    return (600 - ZOOM * x / z, 400 - ZOOM * y / z)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_cube_shows_exactly_where_a_ray_meets_it_first(name):
    level, rng = built_in(name), random.Random(name)
    out_of_sight = {  # and not gone, since a door needs its key
        field: [[x, y + 100_000, *rest] for x, y, *rest in level.get(field, [])]
        for field in KIND_OF_FIELD
    }
    scene, _ = with_level(level | out_of_sight)
    cube = scene.add(box((1, 1, 1), "red"))
    places = [level["start"], *level["coins"], *level.get("keys", ())]
    seen = {True: 0, False: 0}
    while min(seen.values()) < 25:
        assert sum(seen.values()) < 2000
        eye = [n + rng.uniform(-30, 30) for n in rng.choice(places)[:3]]
        rx, ry, turn = rng.uniform(-5, 25), rng.uniform(0, 360), rng.uniform(0, 90)
        walls = [row for row in level["map"] if hides_from(row, eye)]
        # The cube is put near what the eye sees, so it is often partly in it or behind it.
        ray = ray_through((rng.uniform(200, 1000), rng.uniform(300, 600)), rx, ry)
        number, point = first_hit(walls, eye, ray)
        if number is None or dist(point, eye) < 120:
            point = [a + b * 140 / hypot(*ray) for a, b in zip(eye, ray, strict=True)]
        centre = [n + rng.uniform(-40, 40) for n in point]
        walls = [row for row in walls if is_near(row, eye, centre)]
        if any(row[3:5] == [90, 0] and 0 < centre[1] - 50 - row[1] < 0.3 for row in walls):
            continue  # its top lies on a floor and shows, like a pool, though no ray meets it
        scene.look([n / 100 for n in eye], rx, ry)
        cube.position, cube.angles = [n / 100 for n in centre], (0, turn, 0)
        faces, sides = faces_of(scene), cube_rows(centre, 100, turn)

        for _ in range(12):
            x, y = pixel_of([n + rng.uniform(-35, 35) for n in centre], eye, rx, ry)
            if not (0 < x < 1200 and 0 < y < 800):
                continue
            shows = mesh_colour_at(faces, (x, y)) is not None
            around = ((x + dx, y + dy) for dx, dy in ((0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)))
            rays = (ray_through(pixel, rx, ry, perspective=ZOOM) for pixel in around)
            hits = (first_hit(sides + walls, eye, ray)[0] for ray in rays)
            assert shows in (hit is not None and hit < 6 for hit in hits), (eye, rx, ry, centre)
            seen[shows] += 1


def looking_at_a_ball(rows, z=-6, **fields):
    scene, level = with_level(document([FLOOR, *rows], **fields))
    scene.look((0, 0.5, 0))
    return scene, level, scene.add(ball(0.4, (255, 0, 0)), at=(0, 0.5, z))


def test_half_a_ball_shows_round_a_corner():
    scene, _, _ = looking_at_a_ball([wall(300, -300)])
    faces = faces_of(scene)
    assert mesh_colour_at(faces, (598, 400)) and not mesh_colour_at(faces, (602, 400))


def test_things_at_rest_are_each_hidden_and_fogged_in_their_own_place():
    scene, _ = with_level(document([FLOOR, wall(300, -300)]))
    scene.look((0, 0.5, 0))
    places = [(-24, 40), (-6, 22), (6, 22), (24, 40)]  # x and depth
    for x, depth in places:
        scene.add(box((1, 1, 1), "red"), at=(x, 0.5, -depth))
    faces = faces_of(scene)
    far, near, *hidden = (mesh_colour_at(faces, (600 + ZOOM * x / z, 401)) for x, z in places)
    assert hidden == [None, None]
    for colour, metres in ((near, 21.5), (far, 39.5)):
        fog = 1 - (1 - (metres - 2.5) / 67.5) ** 2  # as in docs/drawing.md
        assert colour[2] == pytest.approx(250 * fog, abs=4)


def test_two_walls_that_meet_leave_no_crack():
    scene, _, _ = looking_at_a_ball([wall(300.001, -300), wall(-300, -300)])
    assert faces_of(scene) == []


def test_a_box_that_leans_on_the_far_side_is_hidden_and_a_pool_in_the_floor_shows():
    scene, _ = with_level(document([FLOOR, wall(0, -600)]))
    scene.look((0, 0.5, 0))
    scene.add(box((1, 1, 1), "red"), at=(0, 0.5, -6.5))
    scene.add(box((1, 1, 1), "blue"), at=(0, 1.5, -3))
    faces = faces_of(scene)
    assert not mesh_colour_at(faces, MIDDLE) and mesh_colour_at(faces, (600, 500))


@pytest.mark.parametrize("options", [{"opacity": 0}, {"side": "back"}])
def test_a_wall_that_is_not_drawn_hides_nothing(options):
    scene, _, _ = looking_at_a_ball([[*wall(0, -300), options]])
    assert mesh_colour_at(faces_of(scene), MIDDLE)


@pytest.mark.parametrize("paint", [["blue", {"opacity": 0.5}], ["rgb(0 0 255 / 0.5)"]])
def test_glass_mixes_in_its_colour(paint):
    scene, _, _ = looking_at_a_ball([[*wall(300, -300)[:8], *paint]])
    faces = faces_of(scene)
    (red, _, blue), (tinted_red, _, tinted_blue) = (
        mesh_colour_at(faces, (x, 401)) for x in (597, 603)
    )
    assert red > 4 * blue and tinted_red == pytest.approx(tinted_blue, abs=10)


@pytest.mark.parametrize("kind", ["coins", "keys"])
def test_an_item_hides_a_ball_behind_it_and_not_one_in_front(kind):
    scene, level, thing = looking_at_a_ball([], z=-4, **{kind: [item(0, -300, size=30)]})
    faces = faces_of(scene)
    assert not mesh_colour_at(faces, (600, 405)) and mesh_colour_at(faces, (645, 400))
    thing.position = (0, 0.5, -2)
    assert mesh_colour_at(faces_of(scene), (600, 405))
    thing.position = (0, 0.5, -4)
    scene.remove(getattr(level, kind)[0])
    assert mesh_colour_at(faces_of(scene), (600, 405))


def test_a_label_behind_a_wall_is_hidden():
    scene, _ = with_level(document([FLOOR, wall(0, -300)]))
    scene.look((0, 0.5, 0))
    label = scene.label("Boo", at=(0, 0.5, -2))
    assert len(flat_layer(scene).textures) == 1
    label.position = (0, 0.5, -4)
    assert not flat_layer(scene).textures


def test_a_door_hides_a_ball_until_it_is_moved_hidden_or_removed():
    scene, level, _ = looking_at_a_ball([[*wall(0, -300, width=200), {"name": "door"}]])
    door = level["door"]

    def what_shows():
        world = world_divs(stage_of(scene))
        has_door = any(name.startswith("map1") for name in world)
        return has_door, bool(mesh_colour_at(faces_of(scene), MIDDLE))

    assert what_shows() == (True, False)
    door.move(x=0.5)
    assert what_shows() == (True, False)
    door.move(x=1)
    assert what_shows() == (True, True)
    door.move(x=-1.5)
    door.visible = False
    assert what_shows() == (False, True)
    door.visible, door.colour = True, "lime"
    assert what_shows() == (True, False)
    scene.remove(door)
    assert what_shows() == (False, True)


def test_a_moved_item_is_drawn_once_in_its_new_place():
    scene, level = with_level(document(coins=[item(0, 300)]))  # behind the eye
    scene.look((0, 0.5, 0))
    assert "coin0" not in stage_of(scene).children["world"].children
    level.coins[0].position = (1, 0.5, -3)
    transform = stage_of(scene).children["world"].children["coin0"].style["transform"]
    assert [float(n) for n in re.findall(r"[-\d.e]+", transform)[-4:-1]] == [100, 50, -300]
    level.coins[0].visible = False
    assert "coin0" not in stage_of(scene).children["world"].children


def shadow_layers(rows, point):
    """How many shadows lie on a point, under a ball 2 m above the floor, seen from above."""
    scene, _ = with_level(document(rows))
    scene.add(ball(0.4, "red"), at=(0, -1, 0))
    eye = (point[0] + 1, -500, point[2] + 250)
    scene.look([n / 100 for n in eye], rx=65)
    scene.tick(Controls(), None)
    return sum(abs(face[7]) < 1 for face in faces_at(faces_of(scene), pixel_of(point, eye, 65, 0)))


def test_a_shadow_falls_once_and_stops_at_a_wall():
    on_floor = (40, 100, 20)
    assert shadow_layers([FLOOR], on_floor) == 1
    assert shadow_layers([FLOOR], (-40, 100, -20)) == 0  # it leans away from the sun
    assert shadow_layers([FLOOR, platform(100, 100, 100)], on_floor) == 1  # a carpet
    assert shadow_layers([FLOOR, wall(30, 0, ry=90)], on_floor) == 0
    shelf = platform(0, 0, -75, width=400)  # which ends at z = 25
    assert shadow_layers([FLOOR, shelf], (40, 0, 20)) == 1
    assert shadow_layers([FLOOR, shelf], on_floor) == 0


def test_on_a_phone_walls_and_meshes_have_the_zoom_that_the_pointer_has():
    scene, _, thing = looking_at_a_ball([])
    thing.position, pointer = (2, -4.5, -6), Pointer()
    pointer.resize(360, 640)
    stage = SceneDrawing(scene).show(View(Window(360, 640))).stage
    zoom = int(stage.style["perspective"].removesuffix("px"))
    assert pointer.to_view(zoom / 2, 0) == pytest.approx((0.5, 0), abs=0.002)
    assert mesh_colour_at(faces_in(stage), (600 + zoom * 2 / 6, 400 - zoom * 5 / 6))


def test_an_authors_sky_takes_the_place_of_the_mazes():
    assert "sky" in stage_of(with_level(document())[0]).children["backdrop"].children
    stage = stage_of(with_level(document(), sky="#000010")[0])
    assert not stage.children["backdrop"].children and "gradient" in stage.style["background"]


def test_an_authors_sky_leaves_the_ground_that_other_browsers_paint_in_the_backdrop():
    scene, _ = with_level(document(), sky="#000010")
    stage = SceneDrawing(scene).show(View(Window(chromium=False))).stage
    backdrop = stage.children["backdrop"].children
    assert list(backdrop) == ["ground"] and backdrop["ground"].children


def test_meshes_get_the_light_of_the_levels_theme():
    day, night = (with_level(document() | {"theme": name})[0] for name in ("day", "Night"))
    assert day.lighting.fog_range == (2.5, 70)
    assert night.lighting.fog == THEMES["night"].lighting.fog != day.lighting.fog
    assert "27346e" in stage_of(night).children["backdrop"].children["sky"].style["background"]


def test_walls_fade_into_an_authors_sky_also_when_it_changes():
    scene, _ = with_level(document(), sky="#000010")
    drawing = SceneDrawing(scene)
    for sky in ("#000010", "#400000"):
        scene.sky = sky
        panels = drawing.show(View()).stage.children["world"].children.values()
        assert max(scene.lighting.fog) < 90
        colours = " ".join(panel.style.get("background-color", "") for panel in panels)
        assert css(scene.lighting.fog) in colours and "#e2f0fa" not in colours
