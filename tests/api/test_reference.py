"""The studio's table of names agrees with the real API, docs/api.md and its translations."""

import ast
import inspect
import json
import math
import random
import re
import unicodedata

import pytest

import pyengine
from pyengine import Body, Controls, Hit, Mesh, Scene, Thing, Vector, Walker, World
from pyengine.api.files import built_in_levels, read_files
from pyengine.api.game import OwnGame
from pyengine.api.level import SceneLevel
from pyengine.api.timers import Timer
from pyengine.bridge.studio.page import NEW_GAME
from pyengine.host.build import PROJECT
from pyengine.languages import LANGUAGES
from tests.api.help import call_each
from tests.translations import read

TABLE = json.loads((PROJECT / "web/js/studio/help/reference.json").read_bytes())
ROWS = {name: row for rows in TABLE.values() for name, row in rows.items()}
NAMES = [name for name in ROWS if not name.startswith(("basics.", "tutorial."))]
TYPES = {
    "scene": Scene,
    "thing": Thing,
    "pawn": Walker,
    "level": SceneLevel,
    "controls": Controls,
    "hit": Hit,
    "vector": Vector,
    "timer": Timer,
    "world": World,
    "mesh": Mesh,
    "body": Body,
    "sounds": type(math),
    "number": int | float,
    "str": str,
    "dict": dict,
}
# What the tests call each function with, if it gives something and has parameters with no default.
ARGUMENTS = {
    "size": (1, 1, 1),
    "position": (0, 0, 0),
    "origin": (0, -20, 0),
    "direction": (0, 1, 0),
    "other": (0, 0, 0),
    "thing": (0, 0, 0),
    "colour": "red",
    "name": "maze-1",
    "function": dict,
    "points": [(0, 0, 0), (1, 0, 0), (0, 1, 0)],
    "faces": [((0, 1, 2), "red")],
    "mesh": pyengine.ball(1, "red"),
}


def real(name):
    """The value of a name of the table, in a scene that has one of everything."""
    scene = Scene()
    scene.box((99, 1, 99), at=(0, 1, 0))
    things = [scene.box((1, 1, 1)), scene.label("a"), scene.group(scene.ball(1))]
    owner, member = name.split(".")
    owners = {
        "pyengine": lambda: pyengine,
        "scene": lambda: scene,
        "thing": lambda: next(each for each in things if hasattr(each, member)),
        "pawn": scene.pawn,
        "level": lambda: scene.level("ghost-house"),
        "controls": Controls,
        "hit": lambda: scene.ray((0, -5, 0), (0, 1, 0)),
        "vector": Vector,
        "timer": lambda: scene.after(1, dict),
        "world": lambda: scene.world,
        "sounds": lambda: pyengine.sounds,
        "random": lambda: random,
        "math": lambda: math,
        "list": list,
    }
    return getattr(owners[owner](), member), things[0]


def parameters(function):
    return [
        (p.name, str(p)[0] == "*", p.default)
        for p in inspect.signature(function).parameters.values()
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_has_the_real_signature_and_gives_the_real_type(name):
    row, (value, thing) = ROWS[name], real(name)
    if "signature" in row:
        listed, actual = parameters(eval(f"lambda {row['signature'][1:-1]}: 0")), parameters(value)
        if name.startswith(("math.", "list.")):  # Python's versions name these differently
            assert len(listed) == len(actual)
        elif inspect.isclass(value):  # it may have more, for the engine
            assert listed == actual[: len(listed)]
        else:
            assert listed == actual
    else:
        assert inspect.isclass(value) or not callable(value)
    if "gives" not in row:
        return
    if "signature" in row:
        needed = [n for n, _, default in listed if default is inspect.Parameter.empty]
        value = value(*(thing if n == "things" else ARGUMENTS.get(n, 1) for n in needed))
    kind = row["gives"].removesuffix("[]")
    assert isinstance(value if kind == row["gives"] else value[0], TYPES[kind])


def test_nothing_that_the_docs_name_is_missing():
    text = (
        (PROJECT / "docs/api.md").read_text(encoding="utf-8").partition("## Files and imports")[0]
    )
    sections = dict(part.split("\n", 1) for part in text.split("\n## ")[1:])
    owners = ("scene", "thing", "pawn", "pyengine")
    wanted = {f"pyengine.{name}" for name in pyengine.__all__}
    for owner, section in zip(owners, sections.values(), strict=True):
        for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
            wanted |= {f"{owner}.{name}" for name in re.findall(r"`(\w+)(?:\(|`)", cell)}
    assert {"scene.pointed", "thing.solid", "pawn.ahead"} < wanted
    assert wanted - set(ROWS) == set()

    known = {"None", "color", "pyengine"} | {name.partition(".")[2] for name in ROWS}
    known |= set(re.findall(r"\w+", " ".join(row.get("signature", "") for row in ROWS.values())))
    assert set(re.findall(r"`(\w+)(?:\(|`)", text)) - known == set()


def test_every_example_runs_when_it_is_added_to_a_new_game():
    start, files = NEW_GAME.format(title="New"), read_files(built_in_levels())
    bare = "from pyengine import Scene\nscene = Scene()\n"
    games = call_each("withExample", ([start, name] for name in ROWS))
    for (name, row), code in zip(ROWS.items(), games, strict=True):
        example = "\n".join(filter(None, (row.get("setup"), row.get("step"))))
        assert name not in NAMES or re.search(rf"\b{name.split('.')[1]}\b", example), name
        if name == "pyengine.Scene":  # a game has only one
            assert code == start
            code = f"from pyengine import Scene\n{example}"
        elif code == start:  # the new game has it already
            code = f"{bare}{'' if 'pawn =' in example else 'pawn = scene.pawn()'}\n"
            code += (
                f"def step(controls): pawn.move(controls)\ncontrols = None\n{row.get('setup', '')}"
            )
        else:
            assert example.splitlines()[-1].strip() in code, name
        game = OwnGame(code.encode(), f"{name}.py", files=files)
        held = frozenset(game.scene.action_keys)
        for _ in range(3):
            game.step(Controls(forward=1, actions=held))
        # A line that these ticks did not reach has no unknown name either.
        names = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
        made = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        assert {n.id for n in names} <= {
            *made,
            *game.names,
            *game.names["__builtins__"],
            "controls",
        }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_has_its_line_with_the_same_code_in_it(language):
    words, english = read(language, "help"), read("en", "help")
    titles = [f"{name}.title" for name in ROWS if name not in NAMES]
    assert set(words) == {*ROWS, *titles, *(f"topic.{topic}" for topic in TABLE)}
    alphabet = LANGUAGES[language].alphabet.partition("-")[0].upper()
    for key, line in words.items():
        assert sorted(re.findall("`.*?`", line)) == sorted(re.findall("`.*?`", english[key])), key
        assert language == "en" or line != english[key], key
        assert any(alphabet in unicodedata.name(letter) for letter in line), key


SEARCHES = [
    ("en", "jump", "controls.jump"),
    ("en", "scene.box", "scene.box"),
    ("en", "COLOR", "thing.colour"),
    ("en", "enemy", "thing.chase"),
    ("en", "gravity", "world.gravity"),
    ("en", "jumping height", "pawn.jump_height"),
    ("ru", "прыжок", "pawn.jump_height"),
    ("ru", "веселая", "sounds.WIN"),
    ("ru", "touches", "pawn.touches"),
    ("ar", "مؤقت", "scene.after"),
    ("ar", "الكاميرا", "scene.follow"),
    ("ar", "اسطوانة", "pyengine.cylinder"),
    ("nb", "tyngdekraft", "world.gravity"),
    ("nb", "Fiender", "thing.chase"),
]


def test_search_takes_english_names_and_the_words_of_the_page():
    results = call_each("search", ([query, read(code, "help")] for code, query, _ in SEARCHES))
    missed = [
        (case, found)
        for case, found in zip(SEARCHES, results, strict=True)
        if case[2] not in found[:5]
    ]
    assert missed == []
    assert call_each("search", [["qqq", read("en", "help")]]) == [[]]
