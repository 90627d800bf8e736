"""The scenes show what a function does, whatever it returns."""

import re
from math import dist
from random import Random

import pytest

from pyengine.games.game import View
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import ZERO, scale
from pyengine.lessons.engine.exercises import EXERCISES
from pyengine.lessons.engine.scripts import WALL
from pyengine.physics.pawn import Pawn
from pyengine.physics.slab import Solids
from pyengine.scene.camera import Window
from tests.lessons.engine.course import (
    ANSWERS,
    COLLISION,
    GROUND,
    IDS,
    JUMP,
    LESSONS,
    OWN_SPACE,
    SUNLIGHT,
    WALK,
    altered,
    hand_in,
    reason,
    returning,
)


def watch(name, code=None):
    return hand_in(name, code or LESSONS[name].starter.pick("en")).playback


def at_the_end(playback, from_above=False):
    return playback.show(len(playback.steps), View(), from_above)


def eye(frame):
    """Where the pawn is, read off the picture in first person."""
    transform = frame.stage.children["world"].style["transform"]
    return tuple(-float(n) for n in re.findall(r"(-?[\d.]+)px", transform)[1:])


def path(playback):
    return [eye(playback.show(n, View(), False)) for n in range(len(playback.steps) + 1)]


@pytest.mark.parametrize("name", [WALK, JUMP, COLLISION])
def test_the_right_function_takes_every_coin_and_a_wrong_one_moves_away_from_the_engines_pawn(name):
    right, wrong = at_the_end(watch(name, ANSWERS[name]), True), at_the_end(watch(name), True)
    assert right.counters[0].value == right.counters[0].total > wrong.counters[0].value
    assert ["ghost" in s.stage.children["world"].children for s in (right, wrong)] == [False, True]


def test_outside_chromium_too_the_floor_hides_a_pawn_that_falls_through_it():
    """Only what is in the 3D world can hide anything."""
    playback = LESSONS[GROUND].goal.preview("")
    stage = playback.show(0, View(Window(chromium=False)), True).stage
    assert "ground" not in stage.children["backdrop"].children
    assert any(name.startswith("map0") for name in stage.children["world"].children)


def test_a_jump_rises_127_and_a_half_and_without_gravity_the_pawn_floats_away():
    assert min(y for _, y, _ in path(watch(JUMP, ANSWERS[JUMP]))) == pytest.approx(-127.5, abs=3)
    assert eye(at_the_end(watch(JUMP, altered(JUMP, "0.1", "0"))))[1] == -5 * 295
    assert eye(at_the_end(watch(JUMP, altered(JUMP, "not on_ground", "True"))))[1] > 1000


def test_the_view_from_above_backs_away_from_a_pawn_that_goes_far():
    codes = (ANSWERS[WALK], altered(WALK, "speed = 3", "speed = -3"))
    right, wrong = (eye(at_the_end(watch(WALK, code), True)) for code in codes)
    assert right == eye(at_the_end(LESSONS[WALK].goal.preview(""), True))
    assert wrong[1] < right[1] - 100


def test_without_collision_the_pawn_goes_through_the_wall():
    def nearest(playback):
        places = map(WALL.to_own, path(playback))
        return min(abs(z) for x, _, z in places if abs(x) < 200)

    assert nearest(watch(COLLISION, ANSWERS[COLLISION])) == pytest.approx(50, abs=0.1)
    assert nearest(watch(COLLISION)) < 25


def test_the_pawn_stops_at_the_flag_unless_everything_is_ground():
    flag = EXERCISES["is_ground"].setup.flag
    assert dist(eye(at_the_end(watch(GROUND, ANSWERS[GROUND]))), flag) < 120
    assert eye(at_the_end(watch(GROUND)))[1] < flag[1] - 200


def test_ground_is_what_a_real_pawn_comes_to_stand_on():
    rng = Random(1)
    for _ in range(200):
        rectangle = Rectangle(ZERO, *turned_axes(*(rng.uniform(0, 360) for _ in "xyz")), 900, 900)
        z = rng.choice((50, -50))
        pawn = Pawn(Solids([rectangle]), scale(rectangle.normal, z))
        pawn.move(0, 0, False)
        assert EXERCISES["is_ground"].engine(rectangle.normal, z) == pawn.on_ground


def test_impossible_light_is_painted_pink():
    wrong = altered(SUNLIGHT, "max(0, light)", "light")
    frame = [at_the_end(watch(SUNLIGHT, code), True) for code in (ANSWERS[SUNLIGHT], wrong)]
    assert ["#ff00c8" in str(each.stage) for each in frame] == [False, True]


def test_a_watched_call_goes_line_by_line_and_the_rest_show_their_answers_and_prints():
    steps = watch(WALK, altered(WALK, "    return", "    print(ry)\n    return")).steps
    assert [step.line for step in steps[:9]] == [1, 4, 5, 6, 8, 9, 10, 11, 12]
    assert steps[6].variables["z"] == "-1.0"
    assert steps[-1].variables == {"forward": "1", "strafe": "0", "ry": "0", "return": "(0, -3)"}
    assert "".join(step.printed for step in steps).split()[89:92] == ["0", "-2", "-4"]


@pytest.mark.parametrize("name", IDS)
def test_no_answer_can_break_the_picture(name):
    size = {WALK: 2, JUMP: 2, OWN_SPACE: 3, COLLISION: 3}.get(name)
    playbacks = [LESSONS[name].goal.preview("")]
    for value in ("None", "float('nan')", "-10**400", "-9e8", "0", "'</div>'", "1j", "[[]] * 99"):
        verdict = hand_in(name, returning(name, f"[{value}] * {size}" if size else value))
        assert not verdict.passed and reason(verdict)
        playbacks.append(verdict.playback)
    for playback in playbacks:
        for from_above in (False, True):
            styles = str(at_the_end(playback, from_above).stage)
            assert not re.search(r"\b(nan|inf)|\de\+", styles)
    assert at_the_end(playbacks[1]).notice["key"] == "engine.stopped"
