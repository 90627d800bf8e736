"""`pyengine new`, `pyengine run`, `scene.run()`, and the files that travel with a game."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from pyengine.api.files import built_in_levels, game_files
from pyengine.host.build import PROJECT
from pyengine.host.cli import main
from pyengine.host.wheels import named_wheels
from tests.levels import FLOOR, document

START = "from pyengine import *\nscene = Scene()\n"
COUNTER = """scene.actions(fire="click")
def step(controls):
    scene.score += controls.pressed("fire")
    scene.hud["Shots"], scene.hud["At"] = scene.score, Vector(1, 2, 3)
    print("tick")
    if scene.score == 2:
        scene.win("Done")
scene.run()
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("path", "argv"):  # `run` sets them for the game
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))


@pytest.mark.parametrize("typed", ["pong", "Pong", "6", "06_pong", "examples/06_pong.py"])
def test_new_starts_from_an_example(typed):
    assert main(["new", "mine", "--from", typed]) == 0
    assert Path("mine.py").read_bytes() == (PROJECT / "examples/06_pong.py").read_bytes()


def test_new_suggests_an_example(capsys):
    assert main(["new", "mine", "--from", "platform"]) == 2
    assert "Did you mean 'platformer'?" in capsys.readouterr().err and not Path("mine.py").exists()


@pytest.mark.parametrize(
    ("arguments", "ticks", "won", "score"),
    [
        ("", 1000, None, 0),
        ("--replay r.json", 8, True, 2),
        ("--replay r.json --ticks 7", 7, None, 1),
    ],
)
def test_run_plays_until_the_end_or_the_last_tick(arguments, ticks, won, score, capsys):
    Path("game.py").write_text(START + COUNTER)
    fire = {"actions": ["fire"]}
    Path("r.json").write_text(json.dumps({"format": 1, "script": [[5, fire], [2, {}], [9, fire]]}))
    assert main(["run", "game.py", "--json", *arguments.split()]) == 0
    hud = {"Shots": score, "At": "(1, 2, 3)"}
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"ticks": ticks, "won": won, "score": score, "hud": hud}
    assert printed.err == "tick\n" * ticks


def test_run_finds_the_modules_and_levels_beside_a_game(capsys):
    Path("mine").mkdir()
    Path("mine/my_numbers.py").write_text("LUCKY = 7")
    Path("mine/Room.json").write_text(json.dumps(document([FLOOR], start=[300, 0, 0, 0, 0])))
    lines = "import my_numbers\nscene.score = my_numbers.LUCKY + scene.level('room.json').start.x"
    Path("mine/game.py").write_text(f"{START}{lines}\nscene.lose()")
    assert main(["run", "mine/game.py"]) == 0
    assert "lost after 0 ticks. Score: 10" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def step(c):\n    print(1 / (9 - scene.ticks))", "game.py, line 4: ZeroDivisionError"),
        ("def update(controls): pass", "game.py, line 3: update is never called: name it step"),
        ("scnee.win()", "is not defined. Did you mean 'scene'?"),
        ("random.random()", "Add this line at the top: import random"),
        ("class A:\n    def __str__(a): 1 / 0\nscene.hud[1] = A()", "game.py, line 4: ZeroDiv"),
        ("if x", "game.py, line 3: SyntaxError"),
    ],
)
def test_an_error_in_a_game_is_one_message(source, expected, capsys):
    Path("game.py").write_text(START + source)
    assert main(["run", "game.py"]) == 2
    error = capsys.readouterr().err
    assert expected in error and "Traceback" not in error and error.count("\n") <= 2


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_game_that_is_not_utf_8_is_told_so(encoding, capsys):
    Path("game.py").write_text(START + "scene.notice = 'Blåbær'", encoding=encoding)
    assert main(["run", "game.py"]) == 2
    assert "game.py: the file is not UTF-8 text" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["random", "pyengine", "", "."])
def test_a_new_game_cannot_hide_a_module_or_be_a_hidden_file(name):
    assert main(["new", name]) == 2 and not any(Path().iterdir())


def test_wheels_never_fetch_the_other_project_that_is_called_pyengine():
    Path("game.py").write_text("WHEELS = ['PyEngine>=0.1', 'pyengine', 'pyengine-extras']")
    assert named_wheels(Path("game.py")) == ["pyengine-extras"]


def test_under_python_a_game_serves_itself():
    Path("game.py").write_text(START + "scene.level('maze-1')\nscene.run()")
    command = [sys.executable, "game.py", "--port", "0", "--no-browser"]
    environment = os.environ | {"PYTHONPATH": str(PROJECT)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            words = (word for line in server.stdout for word in line.split())
            address = next(word for word in words if word.startswith("http://"))
            with urlopen(f"{address.rstrip('/')}/own/game.py") as answer:
                assert answer.read() == Path("game.py").read_bytes()
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("picture = 'Crate.PNG'", ["crate.png"]),
        ("picture = './art/sky[1].png'", ["art/sky[1].png"]),
        ("scene.level(f'room{n}.json')", ["room1.json", "room2.json", "art/brick.gif"]),
        ("scene.level('room' + str(n))", ["room1.json", "room2.json", "art/brick.gif"]),
        ("scene.level('room1')", ["room1.json"]),
        ("picture = f'{name}.png'", []),
        ("picture = '../outside.png'", []),
        ("open('marks.json'), open('notes.txt')", []),
        ("picture = 'crate.png", []),
    ],
)
def test_only_the_levels_and_pictures_that_a_game_names_travel_with_it(source, expected):
    Path("mine/art").mkdir(parents=True)
    private = ["me.png", "notes.txt", "marks.json", "../outside.png"]
    for name in ["crate.png", "art/sky[1].png", "art/brick.gif", *private]:
        Path("mine", name).write_bytes(b"GIF89a")
    for number, paint in ((1, "red"), (2, "art/brick.gif")):
        Path(f"mine/room{number}.json").write_text(json.dumps(document([[*FLOOR[:8], paint]])))
    Path("mine/game.py").write_text(source)
    built_in = built_in_levels() if ".level" in source else {}
    assert game_files(Path("mine/game.py")) == built_in | {
        name: Path("mine", name) for name in expected
    }
