"""Pupils' programs run in a newer Python than the other tests do, with other error messages."""

import json

from pyengine.lessons.judging import job, judge
from pyengine.lessons.sandbox import run
from tests.in_pyodide import map_in_pyodide
from tests.lessons.pupils import ANSWERS, lesson_of, shipped, summary
from tests.mistakes.examples import MISTAKES

COUNTING = "n = 0\nwhile True:\n    n += sum(1 for _ in range(3))\n    print(n)"
DEEP = {"x = " + "-" * 900 + "1", "x = " + "1+" * 900 + "1", "x" + ".y" * 900}


def actions(outcome):
    """All but the variables, since a set comes in another order on a 32-bit Python."""
    return [
        (maze["mistake"], [(line, move, printed) for line, move, _, printed in maze["steps"]])
        for maze in json.loads(outcome)["played"]
    ]


def test_pyodide_explains_counts_and_walks_as_cpython_does():
    hall = lesson_of()
    same = [(hall, COUNTING), *((shipped(name), code) for name, code in ANSWERS.items())]
    runs = [*same, *((hall, code) for code in (*MISTAKES, *DEEP))]
    answers = map_in_pyodide(run, [[job(*each)] for each in runs])
    outcomes = {code: text for (_, code), text in zip(runs, answers, strict=True)}

    assert {code: summary(judge(hall, code, outcomes[code])) for code in MISTAKES} == MISTAKES
    assert {summary(judge(hall, code, outcomes[code]))[0] for code in DEEP} == {"too-complex"}
    for lesson, code in same:
        assert actions(outcomes[code]) == actions(run(job(lesson, code)))
