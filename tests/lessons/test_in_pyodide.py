"""Pupils' programs run in a newer Python than the other tests do, with other error messages."""

import json
import subprocess

from pyengine.host.build import WEB, install_packages, node_and_npm
from pyengine.lessons.judging import job, judge
from pyengine.lessons.sandbox import run
from tests.lessons.pupils import ANSWERS, PROJECT, lesson_of, shipped, summary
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
    if not (WEB / "node_modules/pyodide").exists():
        install_packages(with_checks=True)
    hall = lesson_of()
    same = [(hall, COUNTING), *((shipped(name), code) for name, code in ANSWERS.items())]
    runs = [*same, *((hall, code) for code in (*MISTAKES, *DEEP))]
    answer = subprocess.run(
        [*node_and_npm()[0], PROJECT / "tests/lessons/in_pyodide.mjs", PROJECT],
        input=json.dumps([job(*each) for each in runs]).encode(),
        capture_output=True,
    )
    assert answer.returncode == 0, answer.stderr[-2000:]
    outcomes = {code: text for (_, code), text in zip(runs, json.loads(answer.stdout), strict=True)}

    assert {code: summary(judge(hall, code, outcomes[code])) for code in MISTAKES} == MISTAKES
    assert {summary(judge(hall, code, outcomes[code]))[0] for code in DEEP} == {"too-complex"}
    for lesson, code in same:
        assert actions(outcomes[code]) == actions(run(job(lesson, code)))
