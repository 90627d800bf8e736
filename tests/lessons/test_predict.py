import json
import re

import pytest

from pyengine.errors import InputError
from pyengine.lessons.judging import job, judge
from pyengine.lessons.predict.prediction import Prediction
from tests.lessons.pupils import hand_in, lesson_of, printed, summary

COINS = [{"drawing": ["#######", row, "#######"]} for row in ("#SCC.G#", "#S..CG#")]
PROGRAM = [
    "for n in range(3):",
    "    forward()",
    "    if coin_here():",
    "        pick_up()",
    "        print('Coin', [n, 7])",
]


def predicting(asks, program=PROGRAM, level=COINS):
    return lesson_of(level, kind="predict", asks=asks, program=program)


def predict(lesson, answer, number=1):
    return hand_in(Prediction(number, answer).as_text(), lesson)


@pytest.mark.parametrize(
    ("asks", "right", "wrong"),
    [
        ("end", ["(3, 0)", "3,0"], ["(0, 3)", "30", "(-3, 0)"]),
        ("coins", ["2", " 02 ", "\u0662"], ["3", "20", "2.5", "2 2", "two"]),
        ("steps", ["3"], ["4"]),
        (
            "prints",
            ["Coin [0, 7] Coin [1, 7]", "Coin [0,7]\nCoin [1,7]"],
            ["Coin [0, 7]", "Co in [0, 7] Coin [1, 7]", "COIN [0, 7] COIN [1, 7]"],
        ),
    ],
)
def test_a_prediction_is_compared_with_what_the_program_did(asks, right, wrong):
    lesson = predicting(asks)
    for answer in right:
        assert summary(predict(lesson, answer)) == ("right", None)
    for answer in wrong:
        verdict = predict(lesson, answer)
        assert (verdict.passed, summary(verdict)[0]) == (False, f"wrong.{asks}")
        assert printed(verdict) == "Coin [0, 7]\nCoin [1, 7]\n"


def test_each_new_try_is_in_the_next_maze_and_a_pass_says_which_try_it_was():
    lesson = predicting("coins")
    assert summary(predict(lesson, "2", number=2)) == ("wrong.coins", None, "2", "1")
    assert summary(predict(lesson, "1", number=2)) == ("right-later", None, 2)
    assert summary(predict(lesson, "2", number=3)) == ("right-later", None, 3)
    assert lesson.goal.preview("# Prediction 2:").maze is lesson.goal.mazes[1]


@pytest.mark.parametrize("text", ["", "# Prediction 1: ", "2", "\n".join(PROGRAM)])
def test_with_no_prediction_nothing_of_the_run_is_shown(text):
    verdict = hand_in(text, predicting("coins"))
    assert (verdict.passed, summary(verdict)) == (False, ("missing", None))
    assert not verdict.playback.steps


def test_a_handed_in_file_may_have_been_saved_again():
    assert hand_in("\ufeff\r\n#prediction 1 :2 \r\n", predicting("coins")).passed


def test_the_sandbox_gets_the_lessons_program_and_never_the_prediction():
    lesson = predicting("coins")
    jobs = {job(lesson, f"# Prediction 1: {answer}\nexit()") for answer in range(3)}
    assert [json.loads(each)["code"] for each in jobs] == ["\n".join(PROGRAM)]


def test_a_program_that_only_prints_needs_no_maze():
    lesson = predicting("prints", "n = 2\nn = n * n\nprint(n)", level=None)
    assert not lesson.goal.has_view
    assert [predict(lesson, answer).passed for answer in "24"] == [False, True]
    assert summary(predict(predicting("prints", "n = 2", None), "2"))[0] == "wrong.nothing"


def test_a_prediction_may_have_a_tablets_curly_quotes():
    assert predict(predicting("prints", "print(['a'])", None), "[\u2018a\u2019]").passed


def test_a_bump_can_be_predicted():
    assert predict(predicting("end", "while True:\n    forward()"), "(4, 0)").passed


@pytest.mark.parametrize("line", ["forwad()", "if:", "while True: pass"])
def test_an_error_in_the_teachers_program_is_shown_on_its_line(line):
    verdict = predict(predicting("steps", ["forward()", "", "", line]), "1")
    assert (verdict.passed, verdict.line) == (False, 4)


@pytest.mark.parametrize("played", [None, [], {}, {"cases": []}, {"cases": [3]}, {"cases": [{}]}])
def test_an_outcome_that_makes_no_sense_fails(played):
    verdict = judge(predicting("steps"), "# Prediction 1: 0", json.dumps({"played": played}))
    assert summary(verdict) == ("stopped-crash", None)


def test_another_program_or_question_needs_a_new_pass():
    lessons = [predicting("coins"), predicting("steps"), predicting("coins", "forward()")]
    assert len({lesson.checksums.rules for lesson in lessons}) == 3


@pytest.mark.parametrize(
    ("goal", "level", "message"),
    [
        ({"asks": "end"}, COINS, '"program" is missing'),
        ({"asks": "end", "program": [""]}, COINS, '"program" is missing'),
        ({"asks": "end", "program": 3}, COINS, '"program" is 3'),
        ({"program": "forward()"}, COINS, '"asks" is missing'),
        ({"asks": "keys", "program": "forward()"}, COINS, "Choose from: end, coins"),
        ({"ask": "end", "program": "forward()"}, COINS, "Did you mean 'asks'"),
        ({"asks": "end", "program": "forward()"}, None, '"level" is missing'),
    ],
)
def test_a_bad_goal_gets_a_message_with_the_cause(goal, level, message):
    with pytest.raises(InputError, match=re.escape(message)):
        lesson_of(level, kind="predict", **goal)
