"""The pawn in a game of one's own: its settings, what carries it, and what it touches."""

import random

import pytest

from pyengine import Controls
from pyengine.errors import InputError
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.physics.shapes import Solid
from tests.api.scenes import on_floor, play


def test_speed_jump_height_and_ry_do_what_they_say():
    scene, pawn = on_floor()
    assert (pawn.speed, pawn.jump_height, pawn.ry) == (3, 1.275, 0)
    pawn.speed, pawn.jump_height, pawn.ry = 5, 2.5, 90
    assert [*play(scene, 100, forward=1)][-1] == pytest.approx((-5, -0.5, 0))
    assert min(at.y for at in play(scene, 100, jump=True)) == pytest.approx(-3)
    assert pawn.position + pawn.ahead == pytest.approx(pawn.position + (-1, 0, 0))


@pytest.mark.parametrize("name", ["speed", "jump_height", "ry", "velocity", "position", "colour"])
@pytest.mark.parametrize("value", ["fast", None, float("nan"), (1, 2)])
def test_a_bad_setting_is_refused(name, value):
    with pytest.raises(InputError):
        setattr(on_floor()[1], name, value)


def test_a_spring_throws_the_pawn_as_high_as_its_speed_says():
    scene, pawn = on_floor()
    pawn.velocity = (1, -8, 0)
    path = [*play(scene, 200)]
    assert min(at.y for at in path) == pytest.approx(-0.5 - 8**2 / (2 * 10), abs=0.05)
    assert path[-1] == pytest.approx((2 * 8 / 10, -0.5, 0), abs=0.02)
    assert pawn.velocity == (0, 0, 0)


def test_it_makes_no_difference_when_the_author_moves_a_lift():
    def ride(order):
        scene, pawn = on_floor(at=(0.5, -1.5, 0))
        lift = scene.box((3, 1, 3), at=(0, -0.5, 0))
        scene.tick(Controls(), pawn.move)
        for _ in range(100):
            jobs = {
                "p": lambda: pawn.move(Controls()),
                "l": lambda: (lift.move(0.02, -0.03), lift.turn(ry=0.9)),
            }
            scene.tick(Controls(), lambda _, jobs=jobs: [jobs[job]() for job in order])
            assert pawn.on_ground and pawn.touches(lift)
        return (*pawn.position, pawn.ry)

    assert ride("pl") == ride("lp") == pytest.approx(ride("l"))
    assert ride("pl") == pytest.approx((2, -4.5, -0.5, 90))


def test_a_crate_on_a_lift_carries_the_pawn():
    scene, _ = on_floor(at=(0, -2.5, 0))
    lift = scene.box((3, 1, 3), at=(0, -0.5, 0))
    crate = scene.box((1, 1, 1), at=(0, -1.5, 0), mass=1)
    lift.velocity = (0.5, -1, 0)
    for at in play(scene, 200):
        assert at - crate.position == pytest.approx((0, -1, 0), abs=0.03)
    assert crate.position.y < -3.4


def test_a_wall_pushes_the_pawn_and_the_crate_beyond_it():
    scene, _ = on_floor()
    wall = scene.box((1, 2, 4), at=(-1.2, -1, 0))
    crate = scene.box((0.8, 0.8, 0.8), at=(1.5, -0.4, 0), mass=1)
    wall.velocity = (1.5, 0, 0)
    for at in play(scene, 200):
        assert wall.position.x + 0.97 < at.x < crate.position.x - 0.87


@pytest.mark.parametrize("seed", range(4))
def test_digging_and_building_round_the_pawn_never_takes_it_below_the_bedrock(seed):
    generator, (scene, pawn), blocks = random.Random(seed), on_floor(), {}
    for _ in range(60):
        near = pawn.position + [generator.uniform(-1, 1) for _ in "xyz"]
        cell = (round(near.x), min(round(near.y + 0.5), 0) - 0.5, round(near.z))
        if cell in blocks:
            scene.remove(blocks.pop(cell))
        else:
            blocks[cell] = scene.box((1, 1, 1), at=cell)
        walk = {"forward": generator.choice([0, 0, 1]), "jump": generator.random() < 0.2}
        assert all(at.y < -0.4999 for at in play(scene, 10, turn=7, **walk))


SOLIDS = {
    "box": lambda scene, at: scene.box((2, 2, 2), at=at),
    "turned": lambda scene, at: scene.box((2, 2, 2), at=at, angles=(0, 8, 0)),
    "ball": lambda scene, at: scene.ball(1, at=at),
    "crate": lambda scene, at: scene.box((2, 2, 2), at=at, mass=4),
    "loose ball": lambda scene, at: scene.ball(1, at=at, mass=1e4),
}


@pytest.mark.parametrize("kind", SOLIDS)
@pytest.mark.parametrize("drift", [(0, 0, 0), (0, 0, 0.5), (0, 0, -2.5)])
@pytest.mark.parametrize("standing", [False, True])
def test_standing_or_leaning_touches_on_every_tick(kind, drift, standing):
    scene, pawn = on_floor(at=(0, -2.6, 0) if standing else (0, -0.5, 1.62))
    thing = SOLIDS[kind](scene, (0, -1, 0))
    if not thing.body.mass:
        thing.velocity = drift
    answers = [pawn.touches(thing)]

    def step(controls):
        answers.append(pawn.touches(thing))
        pawn.move(controls)
        answers.append(pawn.touches(thing))

    for _ in range(100):
        scene.tick(Controls(forward=not standing), step)
    assert not answers[0] and all(answers[answers.index(True) :])
    pawn.position = (9, -0.5, 9)
    assert not pawn.touches(thing)


def test_a_ball_is_kicked_ahead_and_one_that_rolls_at_the_pawn_does_not_pass():
    scene, _ = on_floor()
    ball = scene.ball(0.25, at=(0, -0.25, -1), mass=0.5)
    assert all(at.z - ball.position.z > 0.69 for at in play(scene, 20, forward=1))
    assert ball.velocity.z < -3
    ball.position, ball.velocity = (0, -0.25, -3), (0, 0, 5)
    assert all(at.z - ball.position.z > 0.6 for at in play(scene, 200))


def test_a_levels_rectangles_stop_the_pawn_and_loose_things_until_they_are_removed():
    scene, _ = on_floor()
    walls = scene.solids.add_rectangles(
        [Rectangle((0, -100, -300), *turned_axes(0, 0, 0), 900, 200)]
    )
    ball = scene.ball(0.25, at=(2, -0.25, 0), mass=1)
    ball.velocity = (0, 0, -6)
    assert [*play(scene, 150, forward=1)][-1].z == pytest.approx(-2.5) and ball.position.z > -2.8
    scene.solids.remove_rectangles(walls)
    assert [*play(scene, 50, forward=1)][-1].z == pytest.approx(-4)


def test_a_tick_does_not_look_at_solids_far_away(monkeypatch):
    def looks(far):
        scene, pawn = on_floor()
        scene.follow(pawn)
        for n in range(far):
            scene.box((1, 1, 1), at=(40 + n % 30, -0.5, n // 30))
        seen, beyond = [], Solid._beyond
        with monkeypatch.context() as patch:
            patch.setattr(Solid, "_beyond", lambda *given: seen.append(1) or beyond(*given))
            list(play(scene, 50, forward=1))
        return len(seen)

    assert looks(600) == looks(0) > 0
