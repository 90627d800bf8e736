"""Puts the input map of an author's game into words, for each device."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from pyengine.api.input.actions import ActionKeys
from pyengine.api.input.keys import CLICK, CODES, RIGHT_CLICK, key_of
from pyengine.games.controls import POINTER_X, POINTER_Y, Action, Device, InputMap, Instruction
from pyengine.words import Text, say

Ways = Sequence[Text]  # to do one thing on one device

_KEY_WORDS: dict[str, Text] = {
    CLICK: say("key.click"),
    RIGHT_CLICK: say("key.right-click"),
    "Space": say("help.jump.keys"),
}
_OBVIOUS = [
    say(key)
    for key in ("touch.button-left", "touch.button-right", "help.jump.touch", "touch.point")
]
_KEY_GROUPS = ("WASD", "↑↓←→", "IJKL", ("Page Up", "Page Down"))
_ARROWS = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
_PAD_WORDS: dict[str, Text] = {
    **{f"Pad{n}": say(f"pad.button-{n}") for n in (*range(9), 10, 11)},
    **{f"Pad{n}": say("pad.d-pad", arrow=arrow) for n, arrow in enumerate("↑↓←→", start=12)},
    **{f"Stick{way}": say("pad.left-stick", arrow=arrow) for way, arrow in _ARROWS.items()},
    **{f"Aim{way}": say("pad.right-stick", arrow=arrow) for way, arrow in _ARROWS.items()},
}
_PAD_WORDS |= {f"SecondStick{way}": say("pad.second", arrow=a) for way, a in _ARROWS.items()}


def instructions(
    input_map: InputMap, keys: ActionKeys, reads: Collection[str], has_pawn: bool
) -> dict[Device, list[Instruction]]:
    """`keys` are those that the author named, and `reads` the standard controls in use."""
    rows = list(_standard_rows(input_map, reads, has_pawn))
    for action in input_map.actions:
        if action.label or (action.name == "jump" and action.button):
            ways = (_keys(action, keys), _touch(action), _pad(action))
            rows.append((action.label or say("help.jump"), *ways))
    return {
        "keys": [Instruction(what, ways) for what, ways, _, _ in rows if ways],
        "touch": [Instruction(what, ways, ways[0] in _OBVIOUS) for what, _, ways, _ in rows],
        "pad": [Instruction(what, ways) for what, _, _, ways in rows if ways],
    }


def _standard_rows(
    input_map: InputMap, reads: Collection[str], has_pawn: bool
) -> Iterator[tuple[Text, Ways, Ways, Ways]]:
    """What can be done, and the ways to do it with keys, by touch and with a pad."""

    def keys_of(*axes: str) -> list[Text]:
        used = [axis for axis in axes if axis in reads or axis in (POINTER_X, POINTER_Y)]
        return _grouped(code for a in input_map.actions if a.name in used for code in a.keys)

    left_stick, right_stick = [say("help.walk.pad")], [say("help.look.pad")]
    if input_map.walks:
        what = say("help.walk" if has_pawn else "help.move")
        yield what, keys_of("forward", "strafe"), [say("help.walk.touch")], left_stick
    if input_map.looks:
        mouse = say("key.mouse" if input_map.pointer == "look" else "key.drag")
        finger = say("help.look.touch" if input_map.walks else "key.drag")
        what = say("help.look" if has_pawn else "help.turn")
        yield what, [mouse, *keys_of("turn", "tilt")], [finger], right_stick
    if input_map.moves_crosshair:
        keys = [say("key.mouse"), *keys_of(POINTER_X, POINTER_Y)]
        stick = right_stick if input_map.walks else left_stick
        yield say("help.point"), keys, [say("touch.point")], stick


def _grouped(codes: Iterable[str]) -> list[Text]:
    """Such as "W A S D" and "↑ ↓"."""
    keys = set(map(key_of, codes))
    groups = ([key for key in group if key in keys] for group in _KEY_GROUPS)
    return [(", " if len(group[0]) > 1 else " ").join(group) for group in groups if group]


def _keys(action: Action, keys: ActionKeys) -> Ways:
    named = keys.get(action.name, ())
    covered = {code for key in named for code in CODES[key]}
    others = dict.fromkeys(key_of(code) for code in action.keys if code not in covered)
    return [_KEY_WORDS.get(key, key) for key in (*named, *others) if key]


def _touch(action: Action) -> Ways:
    if "Tap" in action.keys:
        return [say("touch.tap")]
    if not action.button:
        return [say("touch.long-press")]
    return [say(f"touch.button-{action.side}" if action.label else "help.jump.touch")]


def _pad(action: Action) -> Ways:
    return [_PAD_WORDS[code] for code in action.keys if code in _PAD_WORDS]
