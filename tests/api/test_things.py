"""Vectors, things, groups and timers, checked against sums that can be done by hand."""

import copy
from functools import partial
from math import cos, radians, sin
from random import Random

import pytest
from pytest import approx

from pyengine import Controls, Scene, Vector, World, ball, box, cone
from pyengine.games.game import View


def play(scene, ticks, step=None):
    for _ in range(ticks):
        scene.tick(Controls(), step)


def with_floor():
    scene = Scene()
    scene.box((40, 1, 40), "gray", at=(0, 0.5, 0))
    return scene


def test_a_vector_does_arithmetic_and_is_still_a_tuple():
    v = Vector(1, 2, 2)
    x, y, z = v
    assert (x, y, z, v.x, v.length, str(v)) == (1, 2, 2, 1, 3, "(1, 2, 2)")
    assert v == (1, 2, 2) and {(1, 2, 2): "found"}[v] and copy.deepcopy(v) == v
    results = [v + v, v + [1, 0, 0], (1, 0, 0) + v, v - (1, 1, 1), (1, 1, 1) - v]
    results += [v * 2, 2 * v, v / 2, -v, round(v / 3)]
    assert results == [
        *[(2, 4, 4), (2, 2, 2), (2, 2, 2), (0, 1, 1), (0, -1, -1)],
        *[(2, 4, 4), (2, 4, 4), (0.5, 1, 1), (-1, -2, -2), (0, 1, 1)],
    ]
    assert {type(each) for each in results} == {Vector}


def test_every_position_and_direction_is_a_vector():
    scene = with_floor()
    pawn, crate = scene.pawn(), scene.box((1, 1, 1), "red", at=(3, -2, 0), mass=1)
    hit = scene.ray((0, -1, 0), (0, 1, 0))
    given = [pawn.position, pawn.ahead, crate.position, crate.velocity, crate.angles]
    given += [hit.position, hit.normal, scene.camera.position]
    assert {type(each) for each in given} == {Vector}
    assert pawn.position + pawn.ahead == (0, -0.5, -1)


@pytest.mark.parametrize("make", ["add", "fixed", "loose", "ball", "group", "label"])
def test_what_is_set_on_any_thing_is_read_back(make):
    scene = Scene()
    thing = {
        "add": lambda: scene.add(cone(1, 1, "red")),
        "fixed": lambda: scene.box((1, 1, 1), color="red"),
        "loose": lambda: scene.box((1, 1, 1), "red", mass=1),
        "ball": lambda: scene.ball(1, "red", mass=1),
        "group": lambda: scene.group(scene.add(ball(1, color="red")), scene.box((1, 1, 1))),
        "label": lambda: scene.label("hi"),
    }[make]()
    for _before_and_during_play in range(2):
        thing.position, thing.angles, thing.scale = (1, 2, 3), (10, 20, 30), 2
        thing.color, thing.visible, thing.velocity, thing.lives = "teal", False, (1, 0, 0), 3
        assert (thing.position, thing.scale, thing.velocity) == ((1, 2, 3), 2, (1, 0, 0))
        assert (thing.colour, thing.visible, thing.lives) == ((0, 128, 128), False, 3)
        assert thing.angles == approx((10, 20, 30))
        play(scene, 100)
        assert thing.position.x == approx(2)


def test_a_loose_box_tells_its_angles_as_it_tumbles():
    scene = Scene()
    crate = scene.box((1, 1, 1), "red", mass=1)
    crate.body.spin = (0, radians(100), 0)
    play(scene, 120)
    assert crate.angles == approx((0, 120, 0), abs=0.01)


def test_a_thing_that_is_made_solid_holds_a_ball_up_until_it_is_not():
    scene = Scene()
    shelf, marble = scene.add(box((2, 1, 2), "red")), scene.ball(0.5, "blue", (0, -2, 0), mass=1)
    shelf.solid, shelf.scale = True, 2
    play(scene, 200)
    assert marble.position.y == approx(-1.5, abs=0.01) and marble.touches(shelf)
    shelf.solid = False
    play(scene, 100)
    assert marble.position.y == approx(-1.5 + 10 / 2, abs=0.1)


def test_a_loose_thing_that_is_not_solid_falls_through_the_floor_and_is_removed():
    scene = with_floor()
    crate = scene.box((1, 1, 1), "red", at=(0, -0.5, 0), mass=1)
    crate.solid = False
    play(scene, 100)
    assert crate.position.y == approx(-0.5 + 10 / 2, abs=0.1) and crate in scene
    play(scene, 600)
    assert crate not in scene


def test_a_lift_carries_a_crate():
    scene = Scene()
    lift = scene.box((6, 1, 6), "gray", at=(0, 0.5, 0))
    crate, pawn = scene.box((1, 1, 1), "red", at=(2, -0.5, 0), mass=1), scene.pawn()
    play(scene, 20, pawn.move)
    lift.velocity = (0, -1, 0)
    play(scene, 200, pawn.move)
    assert [lift.position.y, crate.position.y] == approx([-1.5, -2.5], abs=0.02)
    assert crate.touches(lift)


def test_boxes_go_with_the_scene_into_a_new_world():
    scene = Scene()
    crate = scene.box((1, 1, 1), "red", mass=1)
    scene.world = World(gravity=(0, -2, 0))
    play(scene, 100)
    assert crate.position.y == approx(-1, abs=0.02)


@pytest.mark.parametrize("degrees", [30, 90, 200])
def test_the_parts_of_a_group_turn_about_its_middle(degrees):
    scene = Scene()
    left, right = (scene.add(ball(0.5, "red"), at=(x, 0, 0)) for x in (3, 7))
    pair = scene.group(left, right)
    assert pair.position == approx((5, 0, 0))
    pair.turn(ry=degrees)
    pair.move(y=-1)
    pair.scale = 2
    x, z = 4 * cos(radians(degrees)), -4 * sin(radians(degrees))  # a left turn takes +x to -z
    assert [*right.position, *left.position] == approx([5 + x, -1, z, 5 - x, -1, -z])
    right.move(y=-1)
    pair.move(x=1)
    assert right.position == approx((6 + x, -2, z))


def test_a_group_hides_is_hit_and_is_removed_as_one():
    scene = Scene()
    head, name = scene.add(ball(1, "red")), scene.label("Bo", at=(0, -2, 0))
    outer = scene.group(scene.group(head, name), scene.box((1, 1, 1), at=(0, 2, 0)))
    assert scene.ray((0, 0, 5), (0, 0, -1)).thing is outer
    outer.visible = False
    assert not (head.visible or name.visible or scene.ray((0, 0, 5), (0, 0, -1)))
    outer.visible = True
    assert head.visible
    scene.remove(outer)
    assert scene.things == scene.labels == list(scene.world.bodies) == [] and head not in scene


def test_a_loop_may_remove_what_it_goes_through():
    scene = Scene()
    for x in range(5):
        scene.add(ball(1, "red"), at=(x, 0, 0))
    for thing in scene.things:
        scene.remove(thing)
    assert scene.things == []


def test_a_moving_thing_and_camera_are_drawn_between_two_ticks():
    scene = Scene()
    thing = scene.add(ball(1, "red"))
    scene.look(at=(0, 0, 5))
    play(scene, 1, lambda _: (thing.move(x=0.1), thing.move(x=0.1), scene.look(at=(1, 0, 5))))
    assert thing.shape(0.25).position == approx((0.05, 0, 0))
    assert scene.camera_at(View(blend=0.25)).position == approx((0.25, 0, 5))
    play(scene, 1)
    assert thing.shape(0.25) is thing.shape(0.5) and thing.shape(0).position == (0.2, 0, 0)


def test_a_fade_through_black_is_not_taken_for_a_mistake():
    scene = Scene(sky="black")
    thing = scene.add(ball(1, "black"))
    for n in [*range(100), *range(100, -1, -1)]:
        thing.colour = scene.sky = (n / 4, n / 8, 0.0)
    assert thing.colour == scene.sky == (0, 0, 0)


def test_timers_keep_game_time_without_drift():
    scene, calls = Scene(), []
    scene.after(0.29, lambda: calls.append(("once", scene.ticks)))
    scene.after(0.1, lambda: calls.append("cancelled")).cancel()
    timer = scene.every(1 / 3, lambda: calls.append(scene.ticks))
    play(scene, 100)
    assert calls == [("once", 29), 33, 67, 100]
    play(scene, 9900)
    timer.cancel()
    play(scene, 100)
    assert calls[-1] == 10_000 and len(calls) == 1 + 300


def test_a_colour_equals_its_name():
    scene = Scene(sky="black")
    things = [scene.ball(1, "red"), scene.box((1, 1, 1), "red"), scene.label("a", colour="red")]
    things.append(scene.pawn())
    things[-1].colour = "red"
    for colour in (thing.colour for thing in things):
        assert colour == "red" and colour == "#f00" and colour in {(255, 0, 0)}
        assert [colour != other for other in ("red", "blue", "?", 1)] == [False, True, True, True]
    assert scene.sky == "black"


def test_a_thing_may_be_removed_twice():
    scene = Scene()
    bullet, wall = scene.ball(1, mass=1), scene.box((1, 1, 1))
    scene.remove(bullet)
    scene.remove(bullet)
    assert scene.things == [wall] and scene.world.bodies == [wall.body]


def test_ahead_is_where_a_thing_faces_as_it_is_for_the_pawn():
    scene = Scene()
    car = scene.group(scene.box((1, 1, 2)))
    car.turn(ry=30)
    assert car.ahead == pytest.approx((-0.5, 0, -(0.75**0.5)))
    assert car.ahead == pytest.approx(scene.pawn((9, 0, 0), ry=30).ahead)


def test_a_second_pawn_is_the_first_one_started_again():
    scene = Scene()
    pawn = scene.pawn()
    assert scene.pawn(at=(4, -1, 4), ry=90) is pawn and pawn in scene
    assert (pawn.position, pawn.ry) == ((4, -1, 4), 90)


def test_a_thing_can_reach_the_finish_of_a_level():
    scene = Scene()
    level, marble = scene.level("maze-1"), scene.ball(0.2)
    assert not marble.touches(level.finish)
    marble.position = level.finish
    assert marble.touches(level.finish)


@pytest.mark.parametrize("speed", [5, 50, 100, 777])
@pytest.mark.parametrize("kind", ["mesh", "loose", "group"])
def test_a_bullet_of_any_speed_touches_what_is_in_its_way_and_nothing_else(speed, kind):
    scene = Scene()
    scene.world.gravity = (0, 0, 0)
    target, beside = (scene.add(box((1, 1, 0.02), "red"), at=(x, 0, -3.3)) for x in (0, 0.6))
    bullet = scene.ball(0.05, mass=1) if kind == "loose" else scene.add(ball(0.05, "red"))
    bullet = scene.group(bullet) if kind == "group" else bullet
    bullet.velocity = (0, 0, -speed)
    touched = set()
    for _ in range(80):
        scene.tick(Controls(), None)
        touched |= {thing for thing in (target, beside) if bullet.touches(thing)}
        assert target.touches(bullet) == bullet.touches(target)
    assert touched == {target}


def test_a_fast_ball_touches_a_bat_once_and_a_jump_touches_nothing_on_the_way():
    scene = Scene()
    bat, puck = scene.add(box((1, 1, 0.1), "red"), at=(0, 0, -2.5)), scene.add(ball(0.1, "red"))
    puck.velocity = (0, 0, -100)
    for _ in range(10):
        scene.tick(Controls(), None)
        if puck.touches(bat):
            puck.velocity *= -1
            scene.score += 1
    assert scene.score == 1
    puck.position = (0, 0, -2)
    assert not puck.touches(bat)


@pytest.mark.parametrize(("gap", "expected"), [(0.01, True), (0.03, False)])
def test_two_large_groups_touch_by_one_pair_of_parts(gap, expected):
    scene, cube = Scene(), box((1, 1, 1), "red")
    row = scene.group(scene.add(cube, at=(-n, 0, 0)) for n in range(30))
    column = scene.group(scene.add(cube, at=(1 + gap, n, 0)) for n in range(30))
    assert row.touches(column) == column.touches(row) == expected


def test_a_chaser_arrives_exactly():
    scene = Scene()
    scene.box((20, 1, 20), at=(0, 0.5, 0))
    enemy = scene.add(ball(0.3, "red"), at=(0, -0.3, 0))
    for _ in range(200):
        scene.tick(Controls(), lambda _: enemy.chase((5, -0.3, 1), speed=3))
    assert enemy.position == (5, -0.3, 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_marble_stays_on_a_board_that_keys_tilt(seed):
    scene, rng = Scene(), Random(seed)
    rims = [scene.box((8, 0.6, 0.2), at=(0, -0.3, side)) for side in (-4, 4)]
    rims += [scene.box((0.2, 0.6, 8), at=(side, -0.3, 0)) for side in (-4, 4)]
    board = scene.group(scene.box((8, 0.2, 8)), *rims, at=(0, 0, 0))
    marble, tilt = scene.ball(0.2, at=(3, -0.3, 3), mass=1), [0, 0, 0]
    for tick in range(600):
        if tick % 30 == 5:
            tilt[rng.choice([0, 2])] = rng.choice([-10, 0, 10])
        play(scene, 1, lambda _: setattr(board, "angles", tilt))
        assert board.pose.to_own(marble.position)[1] == approx(-0.3, abs=0.1)


@pytest.mark.parametrize("by_angles", [False, True])
def test_a_plank_that_swings_throws_a_ball(by_angles):
    scene = Scene()
    plank, shot = scene.box((2, 0.2, 1)), scene.ball(0.2, at=(0.8, -0.3, 0), mass=1)
    play(scene, 5)
    for degrees in (-5, -10, -15):
        scene.tick(Controls(), partial(swing, plank, degrees, by_angles))
    assert shot.velocity.y < -5


def swing(plank, degrees, by_angles, _controls):
    if by_angles:
        plank.angles = (0, 0, degrees)
    else:
        plank.turn(rz=-5)
