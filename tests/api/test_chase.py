"""A chaser walks at its speed, finds its way round walls, and never goes through one."""

from itertools import pairwise
from math import dist
from random import Random

import pytest
from pytest import approx

from pyengine import Controls, Scene, ball


def with_floor():
    scene = Scene()
    scene.box((40, 1, 40), "gray", at=(0, 0.5, 0))
    return scene


def chase(scene, ghost, target, ticks, speed=2):
    """Where it was on each tick, until it arrived."""
    trail = [ghost.position]
    while len(trail) <= ticks and ghost.distance_to(target) > 0.3:
        scene.tick(Controls(), lambda _: ghost.chase(target, speed))
        trail.append(ghost.position)
    return trail


@pytest.mark.parametrize("make", [with_floor, Scene])
def test_in_the_open_it_goes_straight_at_its_speed_and_keeps_its_height(make):
    scene = make()
    ghost = scene.add(ball(0.4, "red"), at=(0, -0.5, 0))
    assert chase(scene, ghost, (6, -0.5, 8), 250)[-1] == approx((3, -0.5, 4))


@pytest.mark.parametrize("seed", range(6))
def test_it_goes_round_a_turned_wall_by_nearly_the_shortest_way(seed):
    scene, rng = with_floor(), Random(seed)
    wall = scene.box(
        (8, 2, rng.choice([0.02, 0.5])), at=(0, -1, 0), angles=(0, rng.uniform(-40, 40), 0)
    )
    start, goal = (rng.uniform(-1, 1), -0.5, 3), (rng.uniform(-1, 1), -0.5, -3)
    ghost = scene.add(ball(0.4, "red"), at=start)
    ghost.solid = seed % 2
    trail = chase(scene, ghost, goal, 1500)
    ends = [(x * wall.body.axes[0][0], -0.5, x * wall.body.axes[0][2]) for x in (-4.5, 4.5)]
    longest_good_way = max(dist(start, end) + dist(end, goal) for end in ends)
    assert dist(trail[-1], goal) <= 0.3 and len(trail) * 0.02 < 1.4 * longest_good_way
    assert max(map(dist, trail, trail[1:])) <= 0.02 + 1e-9
    for place in trail:
        x, _, z = wall.body.to_own(place - wall.position)
        assert abs(x) > 4.05 or abs(z) > wall.body.half[2] + 0.05


def test_a_shut_door_holds_it_until_the_door_is_removed():
    scene = with_floor()
    scene.box((4, 2, 0.2), at=(0, -1, -2))
    for x in (-2, 2):
        scene.box((0.2, 2, 4), at=(x, -1, 0))
    door, ghost = scene.box((4, 2, 0.2), at=(0, -1, 2)), scene.add(ball(0.4, "red"), (0, -0.5, 0))
    assert max(abs(place.z) for place in chase(scene, ghost, (0, -0.5, -6), 300, speed=30)) < 1.9
    scene.remove(door)
    assert dist(chase(scene, ghost, (0, -0.5, -6), 1500)[-1], (0, -0.5, -6)) <= 0.3


def test_it_climbs_stairs_and_crosses_a_gap_by_the_bridge():
    scene = Scene()
    scene.box((10, 1, 6), at=(0, 0.5, 3))
    for n in range(1, 5):
        scene.box((1.5, 0.3 * n, 1), at=(4, -0.15 * n, 0.5 - n))
    scene.box((10, 0.2, 4), at=(0, -1.1, -6))
    trail = chase(scene, scene.add(ball(0.4, "red"), at=(-3, -0.5, 3)), (-3, -1.7, -6), 2000)
    assert dist(trail[-1], (-3, -1.7, -6)) <= 0.3
    floors = [thing.bounds.grown(0.2) for thing in scene.things[:-1]]  # by half a cell
    for x, _, z in trail:
        assert any(low[0] < x < high[0] and low[2] < z < high[2] for low, high in floors)


def test_with_no_ground_under_it_it_flies_straight_there_but_not_through_a_floor():
    scene = Scene()
    rocket = scene.add(ball(0.2, "red"), at=(0, -8, 0))
    assert chase(scene, rocket, (6, -16, 0), 250)[-1] == approx((3, -12, 0))
    scene.box((40, 0.1, 40), at=(0, -5, 0))
    assert max(y for _, y, _ in chase(scene, rocket, (3, 0, 0), 600)) < -5.2


def test_a_loose_ball_that_was_dropped_from_high_up_still_goes_round_a_wall():
    scene = with_floor()
    scene.box((4, 2, 0.5), at=(0, -1, 0))
    marble = scene.ball(0.3, at=(0, -8, 5), mass=1)
    assert dist(chase(scene, marble, (0, -0.3, -3), 900)[-1], (0, -0.3, -3)) < 0.3


def test_a_group_turns_to_face_its_way_and_a_loose_ball_rolls_there():
    scene = with_floor()
    ghost = scene.group(scene.add(ball(0.4, "red"), at=(0, -0.5, 0)))
    chase(scene, ghost, (-9, -0.5, 0), 100)
    assert ghost.angles.y == approx(90)
    marble = scene.ball(0.4, at=(0, -0.4, 5), mass=1)
    assert dist(chase(scene, marble, (4, -0.4, 5), 300)[-1], (4, -0.4, 5)) <= 0.3


@pytest.mark.parametrize("name", ["maze-1", "maze-2", "maze-3", "maze-8", "ghost-house"])
def test_it_finds_the_pawn_in_a_level_and_crosses_no_wall(name):
    scene = Scene()
    level = scene.level(name)
    pawn = scene.pawn(at=level.start)
    ghost = scene.add(ball(0.4, "red"), at=(level.keys or level.coins)[-1].position)
    trail = chase(scene, ghost, pawn, 3000, speed=4)
    for thing in [ghost, *level.coins, *level.keys]:
        scene.remove(thing)
    assert dist(trail[-1], pawn.position) < 1
    assert not any(a != b and scene.ray(a, b - a, dist(a, b)) for a, b in pairwise(trail))
