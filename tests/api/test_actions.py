"""An author's actions: the keys as people type them, and the mistakes that they make."""

import json

import pytest

from pyengine import Controls
from pyengine.api.game import OwnGame
from pyengine.api.input.actions import MAX_ACTIONS, InputNeeds
from pyengine.api.input.keys import CODES, find_key
from pyengine.errors import InputError

START = "from pyengine import *\nscene = Scene()\n"


def game_of(source):
    return OwnGame((START + source).encode(), "mine.py")


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("KeyW", ["W", "w", "KeyW", "keyw", " w ", "ц", "Ц", "ص"]),
        ("KeyM", ["m", "ь", "ة"]),
        ("Digit1", ["1", 1, "Digit1"]),
        ("Numpad1", ["1", "numpad 1"]),
        ("Space", ["Space", " ", "SPACE", "spacebar", "Пробел"]),
        ("ArrowUp", ["ArrowUp", "up", "UP", "arrow up", "up_arrow", "↑"]),
        ("ShiftLeft", ["Shift", "shift", "left shift", "ShiftLeft"]),
        ("ShiftRight", ["Shift", "Right Shift"]),
        ("NumpadEnter", ["Enter", "return"]),
        ("Comma", [",", "comma", "Б"]),
        ("Minus", ["-", "minus"]),
        ("Semicolon", [";", "ø", "ж"]),
        ("Backquote", ["`", "ё"]),
        ("Tap", ["click", "Click", "left click"]),
        ("RightClick", ["right click", "Right-Click", "right_click"]),
    ],
)
def test_a_key_is_found_however_it_is_written(code, spellings):
    assert [typed for typed in spellings if code not in CODES[find_key(typed)]] == []


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("run='Shfit'", "no key 'Shfit'. Did you mean 'Shift'"),
        ("up='ArowUp'", "Did you mean 'ArrowUp'"),
        ("dig='rigt click'", "Did you mean 'right click'"),
        ("fire=('F', 'clik')", "Did you mean 'click'"),
        ("fire=''", "there is no key ''. Write one like"),
        ("fire=None", "there is no key None. Write one like"),
        *[(f"go={key!r}", "the browser needs") for key in ("Esc", "Tab", "ctrl", "Ctrl+S", "F5")],
        ("forward='I'", "controls.forward is there already"),
        ("**{'left up': 'W'}", "cannot be an action's name"),
        ("**{f'a{n}': 'W' for n in range(15)}", f"up to {MAX_ACTIONS} actions"),
    ],
)
def test_a_bad_action_is_refused_on_its_line(arguments, expected):
    with pytest.raises(InputError, match=f"mine.py, line 3: .*{expected}"):
        game_of(f"scene.actions({arguments})")


@pytest.mark.parametrize(
    ("asking", "expected"),
    [
        ("held('fier')", "no action 'fier'. Did you mean 'fire'"),
        ("pressed('Jump')", "Did you mean 'jump'"),
        ("held('shield')", r"scene.actions\(shield='F'\)"),
        ("held('W')", r"scene.actions\(fire='W'\)"),
        ("held(['fire', 'run'])", "no action"),
        ("held('forward')", "Write: controls.forward"),
        ("fire", r'Write: controls.held\("fire"\)'),
        ("strafee", "has no attribute 'strafee'"),
    ],
)
def test_asking_for_what_is_not_there_is_an_error_on_its_line(asking, expected):
    game = game_of(f"scene.actions(fire='F')\ndef step(controls):\n    controls.{asking}")
    with pytest.raises(InputError, match=f"mine.py, line 5: .*{expected}"):
        game.step(Controls())


def test_an_action_that_is_declared_later_in_play_may_be_asked_for_before():
    game = game_of(
        "scene.after(1, lambda: scene.actions(fire='F'))\n"
        "def step(controls): scene.score += controls.held('fire')"
    )
    game.step(Controls())
    assert game.scene.score == 0 and "fire" in game.input_map.names


def test_a_game_with_a_pawn_always_points_at_the_middle():
    game = game_of("scene.pawn()\ndef step(controls): scene.hud['at'] = controls.pointer")
    game.step(Controls(pointer=(0.3, 0.2)))
    assert game.scene.hud["at"] == (0, 0)


@pytest.mark.parametrize(
    ("source", "reads"),
    [
        ("ship.turn(ry=1)  # jump forward", ()),
        ("self.turn = 1", ()),
        ("ship.turn(ry=c.turn); self.controls.forward", ("forward", "turn")),
        ("controls.pressed('jump'); getattr(controls, 'tilt')", ("tilt", "jump")),
        ("match controls:\n  case Controls(strafe=1): pass", ("strafe",)),
        ("WHEELS = ['ships']", ("forward", "strafe", "turn", "tilt", "jump")),
    ],
)
def test_the_source_tells_which_controls_are_in_use(source, reads):
    assert InputNeeds.from_source(source.encode()).reads == reads


def test_what_a_game_needs_survives_json_and_is_checked_again():
    keys = [*CODES]
    game = game_of(f"scene.actions(all={keys!r}, none=())\ndef step(c): scene.pointed(c.forward)")
    sent = json.loads(json.dumps(game.input_needs))
    assert InputNeeds.from_json(sent) == game.input_needs
    sent[0][0][1] = ["Tab"]
    with pytest.raises(InputError, match="the browser needs"):
        InputNeeds.from_json(sent)
