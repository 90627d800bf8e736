"""What an author's error screen says."""

import re
import subprocess
import sys

import pytest

from pyengine import Controls
from pyengine.api.game import OwnGame
from pyengine.errors import InputError, for_page
from tests.lessons.pupils import PROJECT, hand_in
from tests.translations import sections

START = "from pyengine import *\nscene = Scene()\n"
ENGLISH = sections("en")["mistakes"]


def error_in(source):
    """What the page is sent."""
    with pytest.raises(InputError) as caught:
        game = OwnGame(source.encode(), "mine.py")
        game.step(Controls())
        assert game.result is None
    return for_page(caught.value.message)


def in_english(words):
    if not isinstance(words, dict):
        return str(words)
    values = {name: in_english(value) for name, value in words["values"].items()}
    template = ENGLISH[words["key"]] if "key" in words else words["template"]
    return re.sub(r"\{(\w+)(:,)?\}", lambda found: values.get(found[1], found[0]), template)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "def f():\n    return 1 / 0\ndef step(c):\n    f()",
            r"line 4: .* by zero.*\nreturn 1 / 0\nZeroDivisionError: division by zero$",
        ),
        (
            "if True\n    pass",
            r"line 3: .* must end with a colon.*\nif True\nSyntaxError: expected ':'$",
        ),
        ("scene.box((1, 1, 1), 'gren')", "line 3: 'gren' is not a colour. Did you mean 'green'"),
        ("scene.box(1, 'red')", "line 3: size is 1. Write three numbers"),
        ("scene.box((1, 1, 1), 'red').move(x=1)", "line 3: a solid box is moved only by physics"),
        ("scene.add(ball(1, 'red')).push(x=1)", "line 3: only a box with a mass"),
        ("scene.add('ball')", "line 3: 'ball' is not a mesh"),
        ("scene.play(Note(-5))", "line 3: .* is not a sound"),
        ("print(scnee)", "line 3: .* Did you mean `scene`"),
        ("scene.scroe = 1", "line 3: a scene has no 'scroe'. Did you mean 'score'"),
        ("scene.hud = 'hi'", "line 3: scene.hud is 'hi'"),
        ("scene.add(ball(1, 'red')).mesh = 'blue'", "line 3: 'blue' is not a mesh"),
        ("scene.pawn(ry='left')", "line 3: ry is 'left'"),
        ("ball('red', 1)", "line 3: radius is 'red'"),
        ("ball(1, 'red').move(x=1)", "line 3: .* Keep what `scene.add"),
        ("scene.play(440)", "line 3: 440 is not a sound"),
        ("sounds.coin", "line 3: .* Did you mean `COIN`"),
        ("del cone\ncone(1, 1, 'red')", "line 4: .* `from pyengine import cone"),
        ("n = 0\ndef step(c):\n    n += 1", "line 5: .* `global n`"),
        ("import helper", "line 3: .* A game is one file"),
        ("input('Name?')", "line 3: input"),
        ("for step in range(3): pass", "step is 2"),
        ("scene.pawn()\ndef update(c): pass", "nothing moves the pawn"),
        ("while True:\n    scene.add(cone(1, 1, 'red', 3))", "line 4: a scene holds up to 1000"),
        ("import sys\nsys.exit()", "line 4: .*SystemExit"),
        ("def step(c):\n    raise KeyboardInterrupt", "line 4: This was still running"),
        ("def step():\n    pass", "line 3: step is given the controls"),
        ("import randon", "line 3: .* Did you mean `random`.*WHEELS"),
        ("from pyengine import Scen", "line 3: .* Did you mean `Scene`"),
        ("from pyengine import xyzzy", "line 3: That module has no `xyzzy`"),
        ("bal(1, 'red')", "line 3: .* Did you mean `ball`"),
        ("del box\nbox = box(1)", "line 4: .* `from pyengine import box`"),
        ("def f():\n    box += 1\nf()", "line 4: `box` is used before"),
        ("eval('1 +')", "line 3: .*SyntaxError"),
        ("scene.notice = \u201chi\u201d", "line 3: Python does not know the sign"),
        ("x = 1\0", "line .: Python does not know the sign"),
        ("x = " + "(" * 900, "line 3: .* too many things inside"),
        ("def f():\n    f()\nf()", "line 4: A function keeps calling itself"),
        ("def step(c):\n    scene.score = float('nan')\n    scene.win()", ": .*ValueError"),
        ("del scene", "there is no scene"),
    ],
)
def test_a_mistake_is_explained_with_the_authors_own_line(source, expected):
    assert re.search(f"^mine.py.*{expected}", in_english(error_in(START + source)))


@pytest.mark.parametrize(
    "code",
    [
        "x = 1\nif x\n    pass",
        "x = 1\nwhlie x:\n    pass",
        "print((1, 2)",
        "steps = 1\nprint(stpes)",
        "print(randint(1, 6))",
        "[].push(1)",
        "x = 1\n'a' + x",
        "{}['gone']",
    ],
)
@pytest.mark.parametrize("saved", [str, lambda code: "\ufeff" + code.replace("\n", "\r\n")])
def test_an_author_gets_the_sentence_and_the_line_that_a_pupil_gets(code, saved):
    verdict, values = hand_in(code), error_in(saved(code))["values"]
    assert (values["mistake"], values["line"]) == (verdict.message, verdict.line)
    assert values["below"] == f"{code.splitlines()[verdict.line - 1]}\n{verdict.detail}"


def test_the_built_in_games_start_without_the_explainer():
    script = """
import runpy, sys
from pyengine.games.catalogue import GAMES
for name in (*runpy.run_path("web/build/library.py")["LIBRARY"], *GAMES.values()):
    __import__(name)
print(*sys.modules)"""
    imported = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True)
    assert "pyengine.api.game" in imported and "pyengine.mistakes" not in imported
