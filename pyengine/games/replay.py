"""Replays: the controls for every tick of a game, which is all it takes to play it again."""

import struct
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple
from zlib import crc32

from pyengine.errors import InputError, Message, did_you_mean, quote
from pyengine.games.controls import AXES, Action, Controls
from pyengine.games.game import Game
from pyengine.level.document import inside, number, read_document

SWITCHES = ("jump", "map", "hint")  # buttons that a replay may also write as true or false
FIELDS = (*AXES, *SWITCHES, "actions")


class Replay(NamedTuple):
    script: list[tuple[int, Controls]]  # how many ticks to hold each
    seed: int | None = None

    @staticmethod
    def parse(data: bytes, name: str, actions: Sequence[Action] = ()) -> "Replay":
        """`actions` are those of the game that it is for."""
        buttons = {a.name.lower(): a.name for a in actions if a.name not in AXES}
        with inside(name):
            document = read_document(data, ("script", "seed"), required=("script",))
            if not isinstance(document["script"], list):
                raise InputError('"script" must be a list, like [[100, {"forward": 1}]].')
            script = []
            for count, row in enumerate(document["script"], start=1):
                with inside(Message("script row {count}", count=count)):
                    script.append(_read_row(row, buttons))
            seed = document.get("seed")
            return Replay(script, None if seed is None else _whole(seed, "seed"))

    def ticks(self) -> Iterator[Controls]:
        previous = Controls()
        for count, controls in self.script:
            if count:
                yield controls.after(previous)
                yield from repeat(controls.after(controls), count - 1)
                previous = controls


def hash_state(game: Game, so_far: int) -> int:
    """A running CRC-32 of the game's state on every tick. One wrong bit changes it from then on."""
    state = game.state()
    return crc32(struct.pack(f"<{len(state)}d", *state), so_far)


def _read_row(row: object, buttons: dict[str, str]) -> tuple[int, Controls]:
    if not (isinstance(row, list) and len(row) == 2 and isinstance(row[1], dict)):
        raise InputError(
            'this is {value}. Write ticks and controls: [100, {"jump": true}].', value=quote(row)
        )
    axes: dict[str, Any] = {}
    held: set[str] = set()
    for name, value in row[1].items():
        if name not in FIELDS:
            raise InputError(
                "there is no control {value}.{hint} Choose from: {choices}.",
                value=quote(name),
                hint=did_you_mean(name, FIELDS),
                choices=", ".join(FIELDS),
            )
        if name in AXES:
            axes[name] = number(value, name)
        elif name == "actions":
            held |= _read_actions(value, buttons)
        elif value not in (True, False):
            raise InputError(
                "{name} is {value}. Write true or false.", name=name, value=quote(value)
            )
        elif value:
            held.add(name)
    controls = Controls(**axes, jump="jump" in held, actions=frozenset(held - {"jump"}))
    return _whole(row[0], Message("the count of ticks")), controls


def _read_actions(names: object, buttons: dict[str, str]) -> set[str]:
    """`buttons` holds the game's names, by their lower case."""
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise InputError(
            'actions is {value}. Write a list of names, like ["jump"].', value=quote(names)
        )
    for name in names:
        if name.lower() not in buttons:
            raise InputError(
                "this game has no action {value}.{hint}",
                value=quote(name),
                hint=did_you_mean(name, buttons.values()),
            )
    return {buttons[name.lower()] for name in names}


def _whole(value: object, name: str) -> int:
    amount = number(value, name)
    if amount < 0 or amount % 1:
        raise InputError(
            "{name} is {value}. Write a whole number, 0 or more.", name=name, value=quote(value)
        )
    return int(amount)
