import json
import re
from itertools import pairwise

import pytest

from pyengine.languages import LANGUAGES
from tests.lessons.pupils import (
    ANSWERS,
    FILES,
    GUIDE,
    HALL,
    WALK,
    hand_in,
    lesson_of,
    shipped,
    summary,
)

LESSONS = json.loads(FILES["pawn.json"])["lessons"]

LEFT_HAND = ANSWERS["any-maze"].replace("right", "@").replace("left", "right")
LEFT_HAND = LEFT_HAND.replace("@", "left")
TURN_FIRST = """
while not at_finish():
    turn_right()
    while wall_ahead():
        turn_left()
    forward()
"""
FOLLOW_WITH_KEY = TURN_FIRST.replace("at_finish():", "at_finish() or keys_left():") + (
    "    if key_here():\n        pick_up()"
)


def changed(name, old, new):
    assert old in ANSWERS[name]
    return ANSWERS[name].replace(old, new)


# A plausible wrong answer, what it is told, and the maze that it is shown.
WRONG = {
    "first-steps": (ANSWERS["first-steps"] + "forward()", "bump", None),
    "round-the-corner": (changed("round-the-corner", "pick_up()", ""), "coins-left", None),
    "staircase": ("forward(); turn_left(); forward(); turn_right()\n" * 5, "too-many-lines", None),
    "how-far": (changed("how-far", "at_finish", "wall_ahead"), "walked-past", 2),
    "coin-or-not": (changed("coin-or-not", "coin_here()", "not at_finish()"), "nothing-here", 1),
    "winding-path": (changed("winding-path", "not wall_left", "wall_left"), "endless", 1),
    "own-commands": (changed("own-commands", "if not wall_r", "elif not wall_r"), "keys-left", 2),
    "count-the-steps": (changed("count-the-steps", "print(steps)", "print(12)"), "wrong-steps", 2),
    "any-maze": (ANSWERS["winding-path"], "circles", 1),
    "search": (FOLLOW_WITH_KEY, "circles", 1),
}


def test_the_guide_has_every_lesson_with_its_aim_and_length():
    assert list(ANSWERS) == LESSONS == list(WRONG)
    assert len(LESSONS) == 10 == GUIDE.count("**Aim:**") == GUIDE.count("**Length:**")
    for name, mazes in re.findall(r"(?m)^\| \d+ \| `(\S+)` \|.*\| (\d+) \| \d+ \|$", GUIDE):
        assert len(shipped(name).goal.mazes) == int(mazes)


@pytest.mark.parametrize("name", LESSONS)
def test_the_model_answer_passes(name):
    assert hand_in(ANSWERS[name], shipped(name)).passed


@pytest.mark.parametrize("name", LESSONS)
def test_a_plausible_wrong_answer_fails_and_is_shown_its_maze(name):
    code, expected, maze = WRONG[name]
    verdict = hand_in(code, shipped(name))
    assert not verdict.passed
    assert summary(verdict)[0] == expected
    assert verdict.playback.maze is shipped(name).goal.mazes[(maze or 1) - 1]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_whole_in_each_language_and_its_starter_runs_but_does_not_pass(name):
    lesson = shipped(name)
    assert lesson.id == name
    assert len(lesson.hints) >= 2
    for wording in (lesson.title, lesson.task, *lesson.hints):
        assert list(wording.texts) == list(LANGUAGES)
        code = {frozenset(re.findall("`(.*?)`", text)) for text in wording.texts.values()}
        assert len(code) == 1
    for starter in lesson.starter.texts.values():
        kind = summary(hand_in(starter, lesson))[0]
        assert kind in (
            "short",
            "bump",
            "circles",
            "endless",
            "coins-left",
            "keys-left",
            "no-number",
        )


@pytest.mark.parametrize("code", [ANSWERS["any-maze"], LEFT_HAND, TURN_FIRST])
def test_following_either_wall_passes_any_maze(code):
    assert hand_in(code, shipped("any-maze")).passed
    assert hand_in(code, lesson_of({"size": "30x30", "seeds": [7]})).passed


@pytest.mark.parametrize("name", LESSONS[3:])
def test_a_memorised_route_fails_in_another_maze(name):
    lesson = shipped(name)
    pawns = hand_in(ANSWERS[name], lesson).playback.pawns
    route = []
    for before, after in pairwise(pawns):
        route += ["forward()"] * (after.cell != before.cell)
        route += ["pick_up()"] * (after.taken != before.taken)
        route += {1: ["turn_left()"], 0: [], -1: ["turn_right()"]}[after.heading - before.heading]
    verdict = hand_in("\n".join([*route, f"print({route.count('forward()')})"]), lesson)
    assert not verdict.passed
    assert verdict.playback.notice["values"]["number"] == 2


def test_the_search_answer_passes_in_many_other_mazes():
    mazes = {"size": "6x5", "seeds": list(range(100, 120)), "loops": True, "keys": True}
    assert hand_in(ANSWERS["search"], lesson_of(mazes)).passed


def test_comments_and_blank_lines_are_not_counted():
    commented = '"""Up."""\n' + ANSWERS["staircase"].replace("\n", "  # so\n\n# and\n")
    assert hand_in(commented + "print(1)", shipped("staircase")).passed
    verdict = hand_in(commented + "print(1); print(2)", shipped("staircase"))
    assert summary(verdict) == ("too-many-lines", None, 7, 6)


def test_a_required_word_does_not_count_in_a_comment_or_a_string():
    lesson = lesson_of(uses=["for"])
    assert hand_in("for _ in 'abc': forward()", lesson).passed
    assert summary(hand_in("forward()  # for\n" * 3 + "'for'", lesson)) == ("must-use", None, "for")


@pytest.mark.parametrize(
    ("word", "idle"),
    [
        ("def", "def go():\n    forward()\n"),
        ("def", "def go():\n    'Doc.'\n    pass\ngo()\n"),
        ("for", "for n in []:\n    forward()\n"),
        ("for", "for n in range(3): pass\n"),
        ("while", "def unused():\n    while True:\n        forward()\n"),
        ("if", "if False:\n    forward()\n"),
    ],
)
def test_a_required_word_does_not_count_where_it_does_nothing(word, idle):
    assert summary(hand_in(idle + WALK, lesson_of(uses=[word]))) == ("must-run", None, word)


def test_a_required_word_counts_in_any_maze_however_late_and_without_a_move():
    lesson = lesson_of([HALL, {"drawing": ["######", "#SC.G#", "######"]}], uses=["if", "else"])
    code = """
for n in range(5000):
    coins = 0
for n in range(3):
    forward()
    if (coin_here()
            and n < 3):
        coins += 1
    else:
        print(n)"""
    assert hand_in(code, lesson).passed


def test_the_last_number_printed_is_the_answer():
    lesson = lesson_of({"drawing": ["#####", "#SCG#", "#####"]}, prints="coins")
    walk = "forward(); pick_up(); forward()\n"
    assert hand_in(walk + "print(7)\nprint('Coins:', 1, '.')", lesson).passed
    assert summary(hand_in(walk + "print(1, 2)", lesson)) == ("wrong-coins", None, "2", 1)
