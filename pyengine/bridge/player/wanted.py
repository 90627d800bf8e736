"""What the page must know of a game's controls, as plain data for web/js/player/input/."""

from typing import Any

from pyengine.games.controls import Device, InputMap
from pyengine.words import Text


def wanted(input_map: InputMap | None, restart: bool) -> dict[str, Any]:
    """What to listen to, and what to show on a touch screen. A demo has no input map."""
    actions = input_map.actions if input_map else ()
    return {
        "pointer": input_map.pointer if input_map else None,
        "stick": bool(input_map and input_map.walks),
        "looks": bool(input_map and input_map.looks),
        "aims": bool(input_map and input_map.crosshair),
        "restart": restart,
        "keys": [code for action in actions for code in action.codes],
        "buttons": [(a.name, a.label, a.side, a.direction) for a in actions if a.button],
    }


def hint(input_map: InputMap, device: Device) -> list[tuple[Text, Text]]:
    """The line that shows as play begins: each thing to do, and the usual way to do it."""
    lines = input_map.instructions.get(device, ())
    return [(line.what, line.ways[0]) for line in lines if not line.is_obvious]
