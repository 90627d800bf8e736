"""What the studio offers at the cursor, which is | here, and what it adds to a pupil's code."""

import ast
import random

from pyengine.api.input.keys import find_key
from pyengine.host.build import names_to_complete
from pyengine.scene.colour import rgb
from tests.api.examples import EXAMPLES
from tests.api.help import call_each

NAMES = names_to_complete() | {"pictures": ["crate.png"]}
FIRST = {  # the word at the top of the list, or None for no list
    "scene.bo|": "box",
    "world = Scene()\nworld.la|": "label",
    "import pyengine as pe\ns = pe.Scene()\ns.la|": "label",
    "me = scene.pawn()\nme.j|": "jump_height",
    "def step(keys):\n    if keys.pr|": "pressed",
    "def move(pawn):\n    pawn.a|": "ahead",
    "if aim := scene.pointed():\n    aim.n|": "normal",
    "hit.thing.position.l|": "length",
    "(pawn.position - a.position).l|": "length",
    "way = pawn.ahead * 3\nway.l|": "length",
    'maze = scene.level("a")\nmaze.st|': "start",
    'level["door"].so|': "solid",
    "for coin in level.coins:\n    coin.p|": "position",
    "level.keys[0].tu|": "turn",
    "ways = []\nways.append(pawn.ahead)\nfor w in list(ways):\n    w.l|": "length",
    "ways = [pawn.ahead for n in range(3)]\nrandom.choice(ways).l|": "length",
    "gems = []\ngems.a|": "append",
    "t = None\ndef f():\n    global t\n    t = scene.every(1, f)\ndef g():\n    t.c|": "cancel",
    "a = scene.box(\nb = scene.pawn()\nb.j|": "jump_height",
    "ghost.lives = 3\nghost.li|": "lives",
    "class A:\n    def fire(self):\n        self.f|": "fire",
    "unknown.to|": "touches",
    "sounds.co|": "COIN",
    "scene.world.|": "gravity",
    "random.ra|": "randint",
    "math.sq|": "sqrt",
    "from pyengine import |": "Scene",
    "from pyengine import Scene, cy|": "cylinder",
    "import ra|": "random",
    "scene.box((1, 1, 1), 'red', m|": "mass=",
    "scene.box(\n    (1, 1, 1),\n    bo|\n)": "bounce=",
    "scene.box((1, 1, 1), mass=1, ma|": "max",
    "def step(controls):\n    pawn.move(c|": "controls",
    "жизни = 0\nжи|": "жизни",
    "def a():\n    speedy = 1\ndef b():\n    spee|": None,
    "whi|": "while",
    "x = tru|": "True",
    'f"Score: {scene.sc|}"': "score",
    'scene.box((1, 1, 1), "te|': "teal",
    'ball(1, color="te|")': "teal",
    'Scene(sky="|': "red",
    "gem.colour = 'seag|": "seagreen",
    'colours = ["red", "gr|': "green",
    'scene.actions(fire="|': "click",
    'scene.actions(fire="E", run="sh|': "Shift",
    'scene.actions(fire="E", run="R")\ncontrols.held("r|': "run",
    'scene.level("gh|': "ghost-house",
    'scene.box((1, 1, 1), picture="|': "crate.png",
    "# scene.|": None,
    "x = 1  # pawn.m|": None,
    '"""A game.\nscene.|\n"""': None,
    'scene.label("re|': None,
    'scene.hud["s|': None,
    "x = 1.|": None,
    "x = 3\nx.|": None,
    "def s|": None,
    "scene.actions(r|": None,
    "def f(s|": None,
    "for i|": None,
    "scene.box(|": None,
    "a = a + 1\na.q|": None,
    "|": None,
}
ENTER_TAKES_IT = {
    "pawn.mo|": True,
    'ball(1, "tea|': True,
    "pawn.jump_height|": False,
    "scene.|": False,
    "gem = 1\ngems = []\nx = gem|": False,
    "f(sp)\nspeed = 1\nx = sp|": False,
    'ball(1, "gold|': False,
    "unknown.pos|": False,
    "return|": False,
}


def suggestions(codes):
    return call_each("suggest", ([code, NAMES] for code in codes))


def test_the_word_at_the_top_of_the_list():
    tops = [next(iter(found["labels"]), None) for found in suggestions(FIRST)]
    assert dict(zip(FIRST, tops, strict=True)) == FIRST


def test_enter_takes_a_word_only_when_what_is_typed_is_no_word_yet():
    taken = [found["isUnfinished"] for found in suggestions(ENTER_TAKES_IT)]
    assert dict(zip(ENTER_TAKES_IT, taken, strict=True)) == ENTER_TAKES_IT


def test_every_key_and_colour_that_is_offered_is_one():
    keys, colours = suggestions(['scene.actions(a="|', 'ball(1, "|'])
    assert len({find_key(key) for key in keys["labels"]}) == len(keys["labels"]) > 40
    assert len([rgb(colour) for colour in colours["labels"]]) == 148  # CSS Color 4 names that many


def test_the_signature_marks_the_argument_that_is_being_typed():
    marked = {
        "scene.box((1, 2|": "size",
        "scene.box((1, 2, 3), |": "colour",
        "scene.box((1, 2, 3), mass=2 * |": "mass",
        "scene.add(ball(1, 'red', |": "detail",
        "scene.add(ball(1, 'red'), |": "at",
        "def spawn(x, y): pass\nspawn(1, |": "y",
        "scene.box()|": None,
    }
    assert call_each("parameter", ([code] for code in marked)) == list(marked.values())


def test_every_member_that_the_examples_use_is_offered_where_they_use_it():
    places = []
    for file in EXAMPLES.values():
        lines = file.read_text(encoding="utf-8").split("\n")
        for node in ast.walk(ast.parse("\n".join(lines))):
            if isinstance(node, ast.Attribute):
                line, end = lines[node.end_lineno - 1], node.end_col_offset
                line = line[: end - len(node.attr)] + "|" + line[end:]
                code = [*lines[: node.end_lineno - 1], line, *lines[node.end_lineno :]]
                if isinstance(node.ctx, ast.Load):
                    places.append((node.attr, line, "\n".join(code)))
    found = suggestions(code for *_, code in places)
    missed = [
        (n, line) for (n, line, _), f in zip(places, found, strict=True) if n not in f["labels"]
    ]
    assert len(places) > 200 and missed == []


def test_damaged_or_huge_code_gets_an_answer():
    shuffler, code = random.Random(1), EXAMPLES["ghost_house"].read_text(encoding="utf-8")
    cuts = ((shuffler.randrange(len(code)), shuffler.randrange(len(code))) for _ in range(200))
    damaged = [f"{code[:a]}|{code[b:]}" for a, b in cuts]
    huge = [
        "(" * 20_000 + "a" + ")" * 20_000 + ".|",
        "a = a.b\n" * 5000 + "a.|",
        "a, " * 20_000 + "|",
    ]
    assert len(suggestions(damaged + huge)) == 203


def test_an_import_is_added_once_and_in_its_place():
    cases = {
        ("from pyengine import Scene  # hi\n", "ball"): "from pyengine import Scene, ball  # hi\n",
        (
            "from pyengine import (\n  Scene,\n)\n",
            "box",
        ): "from pyengine import (\n  Scene, box,\n)\n",
        ("from pyengine import *\n", "ball"): "from pyengine import *\n",
        ("from pyengine import ball\n", "ball"): "from pyengine import ball\n",
        ('"""Mine."""\nx = 1\n', "random"): '"""Mine."""\nimport random\nx = 1\n',
        ("", "ball"): "from pyengine import ball\n",
    }
    assert call_each("withImport", cases) == list(cases.values())


def test_an_example_goes_where_it_works_and_is_added_once():
    code = "scene = Scene()\n\ndef step(controls):\n\tif a:\n\t\tb()  # c\n\nscene.run()"
    [once] = call_each("withExample", [[code, "controls.pressed"]])
    assert once == (
        'from pyengine import sounds\nscene = Scene()\nscene.actions(fire="click")\n\n'
        "def step(controls):\n\tif a:\n\t\tb()  # c\n"
        '\tif controls.pressed("fire"):\n\t\tscene.play(sounds.CHOP)\n\nscene.run()'
    )
    again = [[once, "controls.pressed"], [once, "pyengine.Scene"], ["x = 1\n", "pawn.move"]]
    with_step = "x = 1\n\n\ndef step(controls):\n    pawn.move(controls)\n"
    assert call_each("withExample", again) == [once, once, with_step]
