"""Makes an author's game playable on every device, from the keys that the author has named.

Each action gets a button on the touch screen and on the pad. The standard controls, such as
walking, keep the keys and buttons that are left.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache

from pyengine.api.input.actions import STANDARD, ActionKeys, InputNeeds
from pyengine.api.input.instructions import instructions
from pyengine.api.input.keys import CLICK, CODES, RIGHT_CLICK, is_on_left_half
from pyengine.games.controls import POINTER_X, POINTER_Y, Action, InputMap
from pyengine.games.maze import MAZE

DIRECTIONS = ("up", "down", "left", "right")
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
ARROWS = "↑↓←→"
KEY_CLUSTERS = (ARROWS, "WSAD", "IKJL")  # each in the order of DIRECTIONS
D_PAD = {"up": "Pad12", "down": "Pad13", "left": "Pad14", "right": "Pad15"}
# The buttons of the standard gamepad, the easiest to reach first. Pad9 is Start, which pauses.
PAD_BUTTONS = (*(f"Pad{n}" for n in (0, 2, 1, 3, 5, 4, 7, 6, 11, 10, 8)), *D_PAD.values())
SHOULDERS = {"left": ("Pad6", "Pad4"), "right": ("Pad7", "Pad5")}
TRIGGERS = {CLICK: "Pad7", RIGHT_CLICK: "Pad6"}


@lru_cache(maxsize=8)
def input_map(needs: InputNeeds) -> InputMap:
    keys = {name: its_keys for name, its_keys in needs.actions if its_keys}
    named = {key for its_keys in keys.values() for key in its_keys}
    reads = set(STANDARD if needs.has_pawn else needs.reads)
    looks = bool(reads & {"turn", "tilt"})
    points = needs.uses_pointer or not named.isdisjoint(TRIGGERS)
    names = [name for name, _ in needs.actions]
    base = InputMap(
        actions=(),
        pointer="look" if needs.has_pawn or (looks and not points) else "point",
        topics=("escape",) if "KeyP" in _codes(named) else ("pause",),
        walks=bool(reads & {"forward", "strafe"}),
        looks=looks,
        crosshair=needs.uses_pointer,
        names=(*names, *needs.promised, "jump"),
    )
    jumps = "jump" in reads and "jump" not in names
    own = _own_actions(keys, base, jumps)
    taken = {code for action in own for code in action.keys}
    pointing = _pointer_actions(taken, base.walks) if base.moves_crosshair else []
    standard = _standard_actions(reads, taken, pointing)
    if "jump" in names:
        standard = [action for action in standard if action.name != "jump"]
    result = base._replace(actions=(*standard, *pointing, *own))
    return result._replace(instructions=instructions(result, keys, reads, needs.has_pawn))


def _codes(keys: Collection[str]) -> list[str]:
    return [code for key in keys for code in CODES[key]]


# The author's actions


def _own_actions(keys: ActionKeys, base: InputMap, jumps: bool) -> list[Action]:
    directions = {name: way for name in keys if (way := _direction(name, keys))}
    sides = _sides(keys, directions)
    pad = _pad_buttons(keys, directions, sides, base, jumps)
    # For a player with no mouse, these keys click, unless the game has a use for them.
    spare = {CLICK: ["Enter"] if jumps else ["Space", "Enter"], RIGHT_CLICK: ["Backspace"]}
    named = {key for its_keys in keys.values() for key in its_keys}
    actions = []
    for name, its_keys in keys.items():
        more = [other for key in its_keys for other in spare.get(key, ()) if other not in named]
        is_click = not TRIGGERS.keys().isdisjoint(its_keys)
        action = Action(
            name,
            (*_codes([*its_keys, *more]), *pad[name]),
            button=base.pointer == "look" or not is_click,  # a finger that points clicks too
            label=name.replace("_", " "),
            side="right" if base.walks else sides[name],  # the stick is at the left
            direction=directions.get(name, ""),
        )
        actions.append(action)
    return actions


def _direction(name: str, keys: ActionKeys) -> str | None:
    """The way that an action steers, if it does: `left_up` beside `left_down`, or W beside S."""
    start, bar, last = name.lower().rpartition("_")
    if last in OPPOSITE and start + bar + OPPOSITE[last] in map(str.lower, keys):
        return last
    for cluster in KEY_CLUSTERS:
        ways = {
            other: way
            for key, way in zip(cluster, DIRECTIONS, strict=True)
            for other, its_keys in keys.items()
            if CODES[key][0] in _codes(its_keys)
        }
        if name in ways and (cluster == ARROWS or OPPOSITE[ways[name]] in ways.values()):
            return ways[name]
    return None


def _sides(keys: ActionKeys, directions: Collection[str]) -> dict[str, str]:
    """The hand for each action: that of its first key. Space is for the hand that is free."""
    sides = {name: "left" if is_on_left_half(its[0]) else "right" for name, its in keys.items()}
    if {sides[name] for name in directions} == {"right"}:
        sides |= {name: "left" for name, its in keys.items() if its[0] == "Space"}
    return sides


def _pad_buttons(
    keys: ActionKeys,
    directions: Mapping[str, str],
    sides: Mapping[str, str],
    base: InputMap,
    jumps: bool,
) -> dict[str, list[str]]:
    """Two players have a half of one pad each. The one at the right may use a second pad."""
    steering = {(sides[name], way) for name, way in directions.items()}
    two_players = any(("right", way) in steering for side, way in steering if side == "left")
    used = {"Pad0"} if jumps else set()
    buttons: dict[str, list[str]] = {name: [] for name in keys}

    def give(name: str, *codes: str) -> None:
        buttons[name] += [code for code in codes if code not in used]
        used.update(codes)

    for name, way in directions.items():
        stick, aim = f"Stick{way.title()}", f"Aim{way.title()}"
        if not (two_players and sides[name] == "right"):
            give(name, *([] if base.walks or base.moves_crosshair else [stick]), D_PAD[way])
        elif not (base.looks or base.moves_crosshair):
            give(name, aim, f"Second{stick}", f"Second{D_PAD[way]}")
    if "jump" in keys:
        give("jump", "Pad0")
    for key, trigger in TRIGGERS.items():
        for name in [name for name in keys if key in keys[name]]:
            give(name, *(["Pad0"] if key == CLICK else []), trigger)
    for name in [name for name in keys if not buttons[name]]:
        choices = (*(SHOULDERS[sides[name]] if two_players else ()), *PAD_BUTTONS)
        give(name, *[code for code in choices if code not in used][:1])
    return buttons


# The standard controls


def _pointer_actions(taken: set[str], walks: bool) -> list[Action]:
    """The D-pad moves the crosshair, and so do the first four keys that are free."""
    clusters = [_codes(keys) for keys in KEY_CLUSTERS if not (walks and "W" in keys)]
    free = next((codes for codes in clusters if taken.isdisjoint(codes)), clusters[0])
    moves = ((POINTER_Y, -1), (POINTER_Y, 1), (POINTER_X, -1), (POINTER_X, 1))
    return [
        Action(axis, tuple(code for code in pair if code not in taken), amount)
        for (axis, amount), *pair in zip(moves, free, D_PAD.values(), strict=True)
    ]


def _standard_actions(reads: set[str], taken: set[str], pointing: list[Action]) -> list[Action]:
    """Those of the maze, without the keys that have other work."""
    points = {code for action in pointing for code in action.keys}
    actions = []
    for action in MAZE.actions:
        if action.name == "turn" and "turn" not in reads:  # then ← and → go sideways
            action = Action("strafe", action.keys, -1 if action.amount > 0 else 1)
        if action.name in STANDARD:
            busy = taken if action.name == "turn" else taken | points
            free = tuple(code for code in action.keys if code not in busy)
            actions.append(action._replace(keys=free, button=action.button and "jump" in reads))
    return actions
