"""Sleeping, waking, thuds, and mistakes."""

from math import inf, nan, sqrt

import pytest
from pytest import approx

from pyengine.errors import InputError
from pyengine.geometry.vector import ZERO
from pyengine.physics.rigid import Body, World
from tests.physics.rigid.scenes import G, offcut, run, ticks, with_floor, worst_overlap


@pytest.fixture
def pile():
    """Three boxes asleep on one another."""
    world = with_floor()
    for n in range(3):
        world.add(offcut(1, 1, (0, -0.5 - n, 0)))
    run(world, 1)
    assert all(body.asleep for body in world.bodies)
    return world


def test_sleeping_boxes_do_not_move_at_all(pile):
    poses = [(body.position, body.axes) for body in pile.bodies]
    pile.add(offcut(1, 1, (5, -3, 0)))
    run(pile, 2)
    assert [(body.position, body.axes) for body in pile.bodies[:4]] == poses


def test_a_box_does_not_fall_asleep_at_the_top_of_a_slow_throw():
    world = World((0, 0.01, 0))
    box = world.add(offcut(1, 1, ZERO, velocity=(0, -0.01, 0)))
    run(world, 3)
    assert box.velocity[1] == approx(0.02)


def test_a_hit_wakes_the_whole_pile_and_makes_one_thud(pile):
    pile.add(offcut(1, 1, (0, -4.5, 0)))
    while not pile.impact and pile.bodies[-1].position[1] < 0:
        pile.step()
    assert pile.impact == approx(sqrt(2 * G), abs=0.15)
    assert not any(body.asleep for body in pile.bodies[1:])
    assert max(pile.impact for _ in ticks(pile, 2)) < 0.5
    assert all(body.asleep for body in pile.bodies)


@pytest.mark.parametrize("removed", [0, 1])
def test_removing_a_support_drops_what_it_held(pile, removed):
    top = pile.bodies[-1]
    pile.remove(pile.bodies[removed])
    run(pile, 0.4)
    assert top.velocity[1] == approx(G * 0.4, abs=0.01)


def test_a_sleeping_box_can_be_thrown(pile):
    top = pile.bodies[-1]
    top.velocity = (0, -5, 0)
    run(pile, 0.5)
    assert top.position[1] == approx(-2.5 - 5 * 5 / (2 * G), abs=0.03)


def test_boxes_made_inside_each_other_ease_apart_without_flying():
    world = with_floor()
    boxes = [world.add(offcut(1, 1, (x, -0.4, 0))) for x in (0, 0.3)]
    for _ in ticks(world, 2):
        assert max(box.top_speed() for box in boxes) < 0.2
    assert worst_overlap(world) < 0.002


@pytest.mark.parametrize("height", [0.1, 1, 7.3, 30])
def test_a_landing_is_one_impact_at_the_speed_of_the_fall(height):
    world = with_floor()
    world.add(offcut(1, 1, (0, -0.5 - height, 0)))
    impacts = [world.impact for _ in ticks(world, 4) if world.impact]
    assert impacts == approx([sqrt(2 * G * height)], abs=0.15)


def test_a_box_that_is_set_down_is_silent_and_one_that_topples_is_not():
    world = with_floor()
    world.add(offcut(1, 1, (0, -0.5, 0)))
    assert max(world.impact for _ in ticks(world, 1)) == 0
    world.add(offcut(0.2, 1, (5, -0.484, 0), angles=(0, 0, 30)))
    assert max(world.impact for _ in ticks(world, 2)) > 2


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"size": (1, 0, 1)}, "every side must be longer than 0"),
        ({"size": (1, 1, -2)}, "every side must be longer than 0"),
        ({"size": 1}, "size is 1, but must be three finite numbers"),
        ({"position": (0, 0)}, "position is"),
        ({"position": (0, nan, 0)}, "position is"),
        ({"angles": (0, "90", 0)}, "angles is"),
        ({"velocity": (inf, 0, 0)}, "velocity is"),
        ({"spin": None}, "spin is"),
        ({"mass": -1}, "a fixed body"),
        ({"mass": nan}, "mass is nan"),
        ({"friction": -0.1}, "friction is -0.1"),
        ({"bounce": 1.5}, "bounce is 1.5, but must be a number from 0"),
        ({"mass": 0, "velocity": (1, 0, 0)}, "Give it a mass"),
    ],
)
def test_a_bad_box_says_what_is_wrong(mistake, message):
    with pytest.raises(ValueError, match=message):
        Body(**{"size": (1, 1, 1), "position": ZERO, "mass": 1, **mistake})


def test_a_world_says_what_is_wrong(pile):
    with pytest.raises(ValueError, match="gravity is 10"):
        World(10)
    with pytest.raises(ValueError, match="in the world already"):
        pile.add(pile.bodies[1])
    with pytest.raises(ValueError, match="not in the world"):
        pile.remove(offcut(1, 1, ZERO))


@pytest.mark.parametrize("radius", [0, -1, "1", nan, (1, 1, 1)])
def test_a_bad_ball_says_what_is_wrong(radius):
    with pytest.raises(InputError, match="radius is"):
        Body.ball(radius, ZERO)


@pytest.mark.parametrize("name", ["velocity", "spin", "friction", "bounce"])
def test_a_bad_value_fails_where_it_is_set_and_changes_nothing(pile, name):
    top = pile.bodies[-1]
    before = getattr(top, name)
    with pytest.raises(InputError, match=f"{name} is 'x'"):
        setattr(top, name, "x")
    assert getattr(top, name) == before


def test_gravity_is_checked_when_it_is_set_and_wakes_every_body(pile):
    pile.add(Body.ball(0.2, (3, -0.2, 0), 1))
    run(pile, 1)
    with pytest.raises(InputError, match="gravity is 5, but must be three"):
        pile.gravity = 5
    pile.gravity = [0, -2, 0]
    run(pile, 1)
    assert pile.gravity == (0, -2, 0)
    for body in pile.bodies[1:]:
        assert body.velocity == approx((0, -2, 0), abs=0.01)


def test_sleeping_bodies_are_in_contact_with_those_that_they_rest_on(pile):
    ball = pile.add(Body.ball(0.2, (0, -3.2, 0), 1))
    run(pile, 1)
    assert ball.asleep
    bodies = pile.bodies
    for n, one in enumerate(bodies):
        assert [pile.in_contact(one, other) for other in bodies] == [
            abs(n - m) == 1 for m in range(5)
        ]
    pile.remove(ball)
    assert not pile.in_contact(ball, bodies[3])
