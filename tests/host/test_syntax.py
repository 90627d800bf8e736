"""`export` accepts the games that the browser's Python can compile, whatever Python runs it."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from pyengine.api.files import game_files
from pyengine.errors import InputError
from pyengine.host.build import built_site, install_packages, node_and_npm
from pyengine.host.cli import main
from pyengine.host.contents import read, site_files
from pyengine.host.server import Preview
from pyengine.host.syntax import BROWSER_PYTHON, parse_game
from pyengine.host.wheels import named_wheels
from pyengine.mistakes.lookalikes import runnable_source
from pyengine.publish.project import is_game
from tests.levels import LEVELS

NEWER = [
    'print(f"{scores["pupil-1"]} points")',
    "x = f'{'\\n'.join(lines)!r:>{width + 1}} {{}} {a != b} {a=} {a = !s:3}' 'more'",
    'x = f"{\n  1 +  # a comment with " and }\n  2\n}"',
    'x = rf"\\d{f"{f"{ {1: 2}[1] }"}"}\\{x}" f"\\N{DEGREE SIGN}\\"{"#"}"',
    "type Point = tuple[int, int]",
    "if x: type Pair[T] = tuple[T, T]",
    "def first[T: (int, str), *Ts, **P](items: list[T]) -> T:\n    return items[0]",
    "class Box[\n    T = int,  # anything\n](list):\n    pass",
    'x = t"{score:>3} of {"ten"}" t"!"',
    "try:\n    pass\nexcept KeyError, errors.Other:\n    pass\nexcept (A, B) as e:\n    pass",
    "try:\n    pass\nexcept* KeyError, IndexError:\n    pass",
]
OLDER = [
    "\ufeffx = 1\r\ny = '\\d'\r\n",
    "type = 3\nfor type in [1]: print(type if type else[2])",
    "x = '''f\"{ def a[ except a, b:'''  # it's f'{",
]
MISTAKES = [
    "if x\n    pass",
    "def step(controls):\npass",
    "print 'hello'",
    "x = (1,",
    "x = 'open",
    "x = 5 \u20ac",
    "return 1",
    "def f():\n    break",
    "def f(a, a): pass",
    'x = f"{scores["a"]"',
    'x = f"{scores["a"] +}"',
    'x = f"{}"',
    'x = f"}"',
    'x = f"{a!z}"',
    'x = f"C:\\Users\\{name}"',
    'x = t"a" "b"',
    "type Point",
    "type Point = int, int",
    "def f[](): pass",
    "def f[1](): pass",
    "try:\n    pass\nexcept A, B as e:\n    pass",
]


def bad_line(script, source):
    script.write_bytes(source.encode())
    try:
        parse_game(script)
    except InputError as error:
        return int(re.search(r"game.py, line (\d+): \w+Error: .", str(error))[1])
    return 0


def test_the_same_lines_are_refused_as_in_pyodide(tmp_path):
    bad = [*MISTAKES, *(f"{good}\n{mistake}" for good in NEWER for mistake in MISTAKES)]
    good = [*NEWER, *OLDER, "\n".join([*OLDER, *NEWER])]
    install_packages()
    answer = subprocess.run(
        [*node_and_npm()[0], Path(__file__).with_name("compile_in_pyodide.mjs")],
        input=json.dumps([*good, *bad]).encode(),
        capture_output=True,
    )
    assert answer.returncode == 0, answer.stderr[-2000:]
    version, lines = json.loads(answer.stdout)
    assert tuple(version) == BROWSER_PYTHON
    assert not any(lines[: len(good)]) and all(lines[len(good) :])
    ours = {source: bad_line(tmp_path / "game.py", source) for source in [*good, *bad]}
    assert ours == dict(zip([*good, *bad], lines, strict=True))


@pytest.mark.parametrize(
    ("form", "source", "expected"),
    [
        *(
            (form, b"x = 1\nif x\n", "game.py, line 2: SyntaxError: expected ':'. Mend")
            for form in ("site", "html", "scorm")
        ),
        ("html", "x = 1".encode("utf-16"), "Save it as UTF-8"),
        ("html", "x = 1\n\nname = 'blå'".encode("cp1252"), "Save it as UTF-8"),
        ("html", b"x = " + b"-" * 100_000 + b"1", "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_game_that_cannot_start_is_not_exported(tmp_path, capsys, form, source, expected):
    (game := tmp_path / "game.py").write_bytes(source)
    assert main(["export", str(game), "--format", form, "-o", str(tmp_path / "out")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert expected in line and list(tmp_path.iterdir()) == [game]


def test_a_game_is_exported_as_it_is_and_never_run(tmp_path):
    source = "\n".join([f"open({str(tmp_path / 'ran')!r}, 'w')", *NEWER])
    (game := tmp_path / "game.py").write_text(source)
    assert main(["export", str(game), "--format", "site", "-o", str(tmp_path / "out")]) == 0
    assert (tmp_path / "out/own/game.py").read_text() == source and not (tmp_path / "ran").exists()


def test_a_game_from_a_tablet_is_accepted_and_run_with_its_files(tmp_path, capsys):
    source = """from pyengine import *
scene = Scene()
scene.level("room.json")
def step(controls):
    scene.win("Done")
"""
    typed = re.sub('"(.*)"', "\u201c\\1\u201d", source).replace(" ", "\u00a0")
    (game := tmp_path / "game.py").write_bytes(typed.encode())
    (tmp_path / "room.json").write_bytes((LEVELS / "maze-1.json").read_bytes())
    assert parse_game(game).body[-1].name == "step"
    assert "room.json" in game_files(game) and is_game(typed)
    assert main(["run", str(game), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["won"]


def test_a_game_that_python_can_read_keeps_its_look_alikes():
    source = "\u0445 = 1\nx = 2\nif x:\n\tpass\r\n".encode()  # a Cyrillic and a Latin name
    assert runnable_source(source) == source


def test_newer_syntax_does_not_hide_a_games_wheels(tmp_path):
    (game := tmp_path / "game.py").write_text("\n".join([*NEWER, "WHEELS = ['humanize']"]))
    assert named_wheels(game) == ["humanize"]


def test_serve_leaves_a_mistake_for_the_page_to_explain(tmp_path):
    (game := tmp_path / "game.py").write_bytes(b"if x\n")
    assert read(Preview(site_files(built_site()), game).files()["own/game.py"]) == b"if x\n"
