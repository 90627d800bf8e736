"""A row's options: its tenth value, such as {"opacity": 0.5, "name": "window"}.

To add an option, give it a reader in READERS and a field of the same name in `Surface`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.geometry.motion import Motion
from pyengine.geometry.vector import length
from pyengine.level.document import inside, number, refuse_misspellings
from pyengine.scene.paint import Surface

SIDES = {"front": 1, "back": -1, "both": 0}  # the side from which a rectangle is seen
TICK = 0.01  # seconds
MAX_SPEED = 3000  # px a second; ten times the pawn's walk
MAX_BOUNCE = 10_000  # px
MOVE_FIELDS = ("by", "seconds", "wait")


def read_options(options: object) -> dict[str, Any]:
    """The checked value of each option that is given. Any others are the author's own."""
    if not isinstance(options, dict):
        raise InputError(
            'the tenth value is {value}. Write it like {"opacity": 0.5}.', value=quote(options)
        )
    if not options.keys() <= READERS.keys():
        _refuse_misspelt_options(options)
    return {option: read(options[option]) for option, read in READERS.items() if option in options}


def _refuse_misspelt_options(options: dict[str, Any]) -> None:
    """Many words are near ours, and may be the author's own. So the value must fit ours too."""
    refuse_misspellings(options, ("opacity", "side"))
    for name, value in options.items():
        if name in READERS:
            continue
        if isinstance(value, dict) and "by" in value:
            meant = "move"
        elif value is True:
            meant = "hazard"
        else:
            meant = "opens" if isinstance(value, str) else "bounce"
        if meant not in options and isinstance(value, dict | str | int | float):
            refuse_misspellings({name: value}, (meant,))


def _read_opacity(value: object) -> float:
    opacity = number(value, "opacity")
    if not 0 <= opacity <= 1:
        raise InputError("opacity is {opacity}. Keep it between 0 and 1.", opacity=f"{opacity:g}")
    return opacity


def _read_side(value: object) -> int:
    side = str(value)
    if side.lower() not in SIDES:
        raise InputError('side is {value}. Write "front", "back" or "both".', value=quote(side))
    return SIDES[side.lower()]


def read_name(value: object) -> str:
    """Letter case and extra spaces do not count: "Red  door" is "red door". 7 is "7"."""
    return "" if value is None else " ".join(str(value).lower().split())


def _read_move(value: object) -> Motion | None:
    if value is None:
        return None
    if not isinstance(value, dict):
        raise InputError(
            'move is {value}. Write it like {"by": [0, -200, 0], "seconds": 2}.', value=quote(value)
        )
    with inside("move"):
        for name in sorted(value.keys() - MOVE_FIELDS):
            raise InputError(
                "there is no field {value}.{hint} Choose from: {choices}.",
                value=quote(name),
                hint=did_you_mean(name, MOVE_FIELDS),
                choices=", ".join(MOVE_FIELDS),
            )
        for name in sorted({"by", "seconds"} - value.keys()):
            raise InputError('"{name}" is missing. Add it.', name=name)
        return _checked_motion(value["by"], value["seconds"], value.get("wait", 0))


def _checked_motion(by: object, seconds: object, wait: object) -> Motion:
    if not (isinstance(by, list) and len(by) == 3):
        raise InputError("by is {value}. Write three numbers: [dx, dy, dz].", value=quote(by))
    dx, dy, dz = map(number, by, ("dx", "dy", "dz"))
    seconds, wait = _at_least(TICK, seconds, "seconds"), _at_least(0, wait, "wait")
    if (speed := length((dx, dy, dz)) / seconds) > MAX_SPEED:
        raise InputError(
            "it goes {speed:,} px a second, and the limit is {most:,}. Give it more seconds.",
            speed=round(speed),
            most=MAX_SPEED,
        )
    # 0.07 / 0.01 is a little more than 7 in floating point.
    return Motion((dx, dy, dz), round(seconds / TICK, 6), round(wait / TICK, 6))


def _at_least(least: float, value: object, name: str) -> float:
    amount = number(value, name)
    if amount < least:
        raise InputError(
            "{name} is {value}. Write {least} or more.", name=name, value=quote(value), least=least
        )
    return amount


def _read_opens(value: object) -> str:
    if value is not None and (type(value) not in (str, int) or not read_name(value)):
        raise InputError(
            'opens is {value}. Write the name of a key or a switch, like "red".', value=quote(value)
        )
    return read_name(value)


def _read_hazard(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(
            "{name} is {value}. Write true or false.", name="hazard", value=quote(value)
        )
    return value


def _read_bounce(value: object) -> float:
    height = number(value, "bounce")
    if not 0 <= height <= MAX_BOUNCE:
        raise InputError(
            "{name} is {value}. Write a number from 0 to {most}.",
            name="bounce",
            value=quote(value),
            most=MAX_BOUNCE,
        )
    return height


READERS: dict[str, Callable[[object], object]] = {
    "opacity": _read_opacity,
    "side": _read_side,
    "name": read_name,
    "move": _read_move,
    "opens": _read_opens,
    "hazard": _read_hazard,
    "bounce": _read_bounce,
    "editor_group": read_name,
}


def joined_into_parts(rows: Sequence[Surface]) -> tuple[Surface, ...]:
    """Rows of one name are one part. So they all get the first `move` and `opens` among them.

    A row that has one of its own keeps that.
    """
    moves = {row.name: row.move for row in reversed(rows) if row.name and row.move}
    opens = {row.name: row.opens for row in reversed(rows) if row.name and row.opens}
    return tuple(
        row._replace(
            move=row.move or moves.get(row.name), opens=row.opens or opens.get(row.name, "")
        )
        if row.name in moves or row.name in opens
        else row
        for row in rows
    )
