import re

import pytest

from pyengine.mistakes.mistake import KINDS
from tests.lessons.pupils import WALK, hand_in, summary
from tests.mistakes.examples import MISTAKES
from tests.translations import sections


@pytest.mark.parametrize("code", MISTAKES, ids=lambda code: ascii(code[:30]))
def test_a_mistake_is_named_on_the_pupils_line(code):
    verdict = hand_in(code)
    assert not verdict.passed
    assert summary(verdict) == MISTAKES[code]
    assert not re.search("pyengine|Commands|<step>|Traceback", verdict.detail)


def test_every_kind_of_mistake_can_happen_and_has_a_sentence():
    words = sections("en")["mistakes"]
    assert {example[0] for example in MISTAKES.values()} == KINDS
    for kind, _line, *values in MISTAKES.values():
        assert len(set(re.findall(r"\{\w+\}", words[f"mistake.{kind}"]))) == len(values), kind


def test_the_moves_before_an_error_are_shown():
    verdict = hand_in("forward()\nturn_left()\nbanana()")
    assert [step.line for step in verdict.playback.steps] == [1, 2, 3]
    assert verdict.playback.pawns[-1].cell == (1, 0)
    assert verdict.detail == "NameError: name 'banana' is not defined"


@pytest.mark.parametrize(
    "code",
    [
        "moves = [forward] * 3\nfor move in moves:\n    if move:\n        move()",
        "go = wall_ahead() and turn_left or forward\ngo()\ngo()\ngo()",
        WALK + "at_finish = at_finish()\nif at_finish:\n    pass",
    ],
)
def test_a_function_may_be_passed_about_without_brackets(code):
    assert hand_in(code).passed


@pytest.mark.parametrize("body", ["1 / 0", "while True: pass", "return 'x' * 10**6"])
def test_an_error_that_cannot_describe_itself_is_still_explained(body):
    code = f"class Odd(Exception):\n    def __str__(self):\n        {body}\nraise Odd"
    assert summary(hand_in(code)) == ("other", 4, "Odd")
