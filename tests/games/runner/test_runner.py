from array import array
from itertools import islice, pairwise
from math import tau
from random import Random

import pytest

from pyengine import Controls
from pyengine.games import sound
from pyengine.games.game import View
from pyengine.games.runner import Runner, autopilot
from pyengine.games.runner.rules import TOP_SPEED, Obstacle, random_rows
from tests import golden


def hold(game, ticks, **controls):
    return [heard for _ in range(ticks) for heard in game.step(Controls(**controls))]


def facing(kind, ticks_away, lane=0):
    game = Runner()
    game.obstacles.append(Obstacle(kind, lane, ticks_away * game.speed))
    return game


def faces(game):
    numbers = array("f", game.show(View()).stage.children["world"].faces)
    return [numbers[n : n + 8] for n in range(0, len(numbers), 8)]


def test_the_long_replay_ends_in_the_golden_hash():
    _, files, *expected = golden.GOLDEN["runner"]
    game = Runner(files["replay"]["seed"])
    assert list(golden.play(game, files["replay"])) == expected
    assert game.score > 240


def test_the_ground_starts_at_the_tutorials_speed():
    game = Runner()
    hold(game, 100)
    assert game.along / (tau * 26) == pytest.approx(0.008 * 60 / tau, rel=0.005)
    assert game.score == 2


@pytest.mark.parametrize(("controls", "speed"), [({"strafe": 1}, 0.06), ({"jump": True}, 0.1)])
def test_a_hop_and_a_jump_follow_the_tutorials_parabolas(controls, speed):
    game = Runner()
    for tick in range(1, 100):
        hold(game, 1, **controls)  # held down, it happens once
        frames = tick * 0.6
        assert game.height == pytest.approx(max(0, speed * frames - 0.0025 * frames**2), abs=1e-9)
    assert game.x == pytest.approx(controls.get("strafe", 0), abs=0.001)


def test_a_key_pressed_during_a_hop_is_remembered_and_the_edge_holds():
    game = Runner()
    for way in (-1, 0, 1, 0, 1):
        hold(game, 2, strafe=way)
    assert game.lane == -1
    assert hold(game, 90) == [sound.HOP, sound.HOP] and game.lane == 1
    assert hold(game, 40, strafe=1) == [] and game.lane == 1


@pytest.mark.parametrize("ticks_away", range(10, 66, 5))
def test_no_jump_passes_through_a_tree(ticks_away):
    assert sound.CRASH in hold(facing("tree", ticks_away), 90, jump=True)


def test_a_hit_is_nearer_than_0_6_and_the_next_lane_is_safe():
    game = facing("tree", 40)
    hold(game, 90)
    assert 0.6 - game.speed < game.obstacles[0].along - game.along < 0.6
    assert sound.CRASH not in hold(facing("tree", 40, lane=1), 90)


def test_a_log_must_be_jumped():
    assert sound.CRASH in hold(facing("log", 30), 90)
    assert sound.CRASH not in hold(facing("log", 30), 90, jump=True)


def test_a_hit_stops_the_score_bursts_into_twenty_particles_and_then_gives_the_result():
    game = facing("tree", 70)
    hold(game, 100)
    assert game.result is None
    assert sum(face[7] < 0 for face in faces(game)) == 20
    hold(game, 200)
    assert game.result[:2] == (False, 1)


def test_from_every_gap_one_hop_reaches_a_gap_in_the_next_row():
    rows = list(islice(random_rows(Random(1)), 5000))
    gaps = [[lane for lane in (-1, 0, 1) if lane not in row] for row in rows]
    for (before, after), row in zip(pairwise(gaps), rows[1:], strict=True):
        assert after or set(row.values()) == {"log"}
        assert all(any(abs(a - b) <= 1 for b in after) for a in before if after)
    assert 0.35 < sum(len(row) == 2 for row in rows) / len(rows) < 0.55


@pytest.mark.parametrize("seed", range(50))
def test_the_autopilot_survives_three_minutes_and_reaches_the_cap(seed):
    game = Runner(seed)
    for controls in islice(autopilot(game, seed), 18_000):
        game.step(controls)
    assert (game.hit_at, game.score, game.speed) == (None, 360, TOP_SPEED)
    assert len(game.obstacles) < 15


def test_five_hundred_faces_are_in_view_on_average_and_never_a_thousand():
    game, counts = Runner(2), []
    for tick, controls in enumerate(islice(autopilot(game, 2), 3000)):
        game.step(controls)
        if tick % 60 == 0:
            counts.append(len(faces(game)))
    assert sum(counts) / len(counts) >= 500 and max(counts) < 1000
