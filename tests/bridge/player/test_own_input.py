"""An author's game on each device: what the page listens to, shows, and passes on to `step`."""

from math import radians, tan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine.api.input.actions import MAX_ACTIONS, STANDARD, InputNeeds
from pyengine.api.input.input_map import input_map
from pyengine.errors import InputError
from tests.bridge.fake_page import own_page
from tests.levels import replay
from tests.translations import in_english

PONG = "scene.actions(left_up='W', left_down='S', right_up='ArrowUp', right_down='ArrowDown')"
SHOOTER = "scene.actions(fire='click'); scene.pointed()"
EDGE = tan(radians(67 / 2))  # of the window's shorter side, at a depth of 1


def playing(setup, files=None, **query):
    """Its game keeps the controls of every tick."""
    source = f"{setup}\nseen = []\nstep = lambda controls: seen.append(controls)"
    return own_page(source, files=files, play="1", **query)


def after(page, *codes, **report):
    page.frame(10)
    page.frame(10, held=codes, pressed=codes, **report)
    return page.game.names["seen"][-1]


def instructions(page, device):
    page.command("pause")
    page.frame(commands=[["instructions", 0]], device=device)
    return {in_english(what): in_english(how) for what, how in page.facts["menu"]["rows"]}


def test_a_named_key_no_longer_walks_turns_or_jumps():
    page = playing("scene.pawn(); scene.actions(a='W', b='left', c=('Space', 'E'))")
    controls = after(page, "KeyW", "ArrowLeft", "Space")
    assert controls.actions == {"a", "b", "c"}
    assert (controls.forward, controls.turn, controls.jump) == (0, 0, False)
    controls = after(page, "ArrowUp", "KeyE", "Pad0")
    assert (controls.forward, controls.actions, controls.jump) == (1, {"c"}, True)
    assert instructions(page, "keys")["Walk"] == "A S D or ↑ ↓"


def test_an_action_called_jump_moves_the_jump():
    page = playing("scene.pawn(); scene.actions(jump='J')")
    jumps = [after(page, code).jump for code in ("KeyJ", "Pad0", "Touch:jump", "Space")]
    assert jumps == [True, True, True, False]
    assert len(page.facts["input"]["buttons"]) == 1


@pytest.mark.parametrize(
    "codes",
    [
        ("KeyW", "ArrowDown"),
        ("Touch:left_up", "Touch:right_down"),
        ("StickUp", "AimDown"),
        ("Pad12", "SecondPad13"),
        ("StickUp", "SecondStickDown"),
    ],
)
def test_two_people_play_pong_on_every_device(codes):
    assert after(playing(PONG), *codes).actions == {"left_up", "right_down"}


def test_pong_shows_four_buttons_and_nothing_that_it_does_not_use():
    page = playing(PONG)
    wanted = page.facts["input"]
    assert (wanted["pointer"], wanted["stick"], page.facts["crosshair"]) == ("point", False, None)
    assert [button[1:] for button in wanted["buttons"]] == [
        ["left up", "left", "up"],
        ["left down", "left", "down"],
        ["right up", "right", "up"],
        ["right down", "right", "down"],
    ]
    hint = {"left up": "W", "left down": "S", "right up": "↑", "right down": "↓"}
    assert dict(page.facts["hint"]) == hint
    assert instructions(page, "keys") == hint | {"Pause": "Esc or P"}
    assert instructions(page, "pad")["right up"] == "Right stick ↑ or ↑ on a second pad"


def test_a_game_that_names_p_is_paused_by_esc_alone():
    assert instructions(playing("scene.actions(pass_ball='P')"), "keys")["Pause"] == "Esc"


def test_a_released_game_with_no_pawn_keeps_its_controls():
    page = playing("uses = lambda c: (c.forward, c.strafe, c.jump, c.turn, c.tilt)")
    wanted = page.facts["input"]
    assert (wanted["pointer"], wanted["stick"], wanted["buttons"][0][0]) == ("look", True, "jump")
    controls = after(page, "Touch:jump", stick=[0.5, -1], mouse=[-100, 100])
    assert (controls.forward, controls.strafe, controls.jump) == (1, 0.5, True)
    assert (controls.turn, controls.tilt) == pytest.approx((11, 11))


def test_the_arrows_go_sideways_in_a_game_that_never_turns():
    page = playing("uses = lambda controls: controls.strafe")
    assert [after(page, code).strafe for code in ("ArrowLeft", "Pad15", "KeyD")] == [-1, 1, 1]
    assert instructions(page, "keys") == {"Move": "A D or ← →", "Pause": "Esc or P"}


@pytest.mark.parametrize("size", [[1200, 800], [360, 640]])
def test_a_tap_points_and_clicks_in_one_tick_whatever_the_window(size):
    half = min(size) / 2
    controls = after(playing(SHOOTER), size=size, clicks=[["Tap", half, -half / 2]])
    assert controls.pressed("fire") and controls.pointer == pytest.approx((EDGE, -EDGE / 2))


def test_clicks_in_one_slow_frame_are_each_pressed_at_their_own_place():
    page = playing(SHOOTER)
    page.frame(60, clicks=[["Tap", -400, 0], ["Tap", 400, 0]], pointer=[0, 0])
    seen = page.game.names["seen"]
    assert [c.pointer[0] for c in seen if c.pressed("fire")] == pytest.approx([-EDGE, EDGE])
    assert (seen[-1].pointer, seen[-1].held("fire")) == ((0, 0), False)


@pytest.mark.parametrize(
    ("steer", "click"),
    [
        ({"held": ["ArrowRight"]}, "Space"),
        ({"held": ["Pad15"]}, "Pad7"),
        ({"stick": [1, 0]}, "Pad0"),
    ],
)
def test_keys_and_a_pad_steer_a_crosshair_which_stays_in_the_window(steer, click):
    page = playing(SHOOTER)
    page.frame(10, pointer=[0, 100])
    assert page.facts["crosshair"] is None, "the mouse has its own cursor"
    page.frame(20, **steer)
    assert 0 < page.facts["crosshair"][0] < 10
    for _ in range(10):
        page.frame(200, **steer)
    controls = after(page, click)
    assert page.facts["crosshair"] == [600, 100]
    assert controls.pressed("fire") and controls.pointer == pytest.approx((1.5 * EDGE, EDGE / 4))


def test_a_game_that_walks_and_points_has_keys_for_both():
    page = playing(f"{SHOOTER}\nuses = lambda c: (c.forward, c.strafe, c.jump)")
    assert instructions(page, "keys") == {
        "Move": "W A S D",
        "Aim": "Mouse or ↑ ↓ ← →",
        "Jump": "Space",
        "fire": "Click or Enter",
        "Pause": "Esc or P",
    }


def test_actions_can_change_in_play():
    page = playing("scene.after(0.1, lambda: scene.actions(fire='F'))")
    assert page.facts["input"]["buttons"] == []
    page.frame(200)
    assert page.facts["hint"] == [["fire", "F"]] and after(page, "KeyF").pressed("fire")


KEYS = [*"WASDIJKLQ1↑↓←→", "Space", "Enter", "Shift", "click", "right click"]
NAMES = ["jump", "up", "down", "left", "right", "b_up", "b_down", *"cdefghijklm"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.permutations(KEYS),
    st.lists(st.sampled_from(NAMES), unique=True, max_size=MAX_ACTIONS),
    st.booleans(),
    st.booleans(),
    st.sets(st.sampled_from(STANDARD)),
)
def test_every_action_can_be_done_on_every_device_without_doing_another(
    keys, names, has_pawn, points, reads
):
    actions = tuple((name, (key,)) for name, key in zip(names, keys, strict=False))
    found = input_map(InputNeeds(actions, has_pawn, points, tuple(reads)))
    for device in ("keys", "touch", "pad"):
        explained = [line.what for line in found.instructions[device] if line.ways]
        assert [name for name in names if name.replace("_", " ") not in explained] == []
    for action in [action for action in found.actions if action.label]:
        others = {code for each in found.actions if each is not action for code in each.keys}
        assert others.isdisjoint(action.keys)


def test_a_replay_holds_actions_and_points():
    run = replay([1, {"actions": ["Fire"], "pointer": [EDGE, 0]}], [1, {}])
    page = playing(SHOOTER, {"run.json": run}, replay="run.json")
    page.frame(10)
    [controls] = page.game.names["seen"]
    assert controls.pressed("fire") and controls.pointer == (EDGE, 0)
    assert page.facts["crosshair"] == [400, 0]


@pytest.mark.parametrize(
    ("row", "expected"),
    [({"actions": ["fier"]}, "Did you mean 'fire'"), ({"pointer": [1]}, "how far right and down")],
)
def test_a_bad_replay_names_its_row(row, expected):
    with pytest.raises(InputError, match=f"run.json: script row 2: .*{expected}"):
        playing(SHOOTER, {"run.json": replay([1, {}], [1, row])}, replay="run.json")
