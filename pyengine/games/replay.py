"""Replays: the controls for every tick of a game, which is all it takes to play it again."""

import struct
from collections.abc import Iterator
from dataclasses import fields
from itertools import repeat
from typing import Any, NamedTuple
from zlib import crc32

from pyengine.errors import InputError, Message, did_you_mean, quote
from pyengine.games.controls import Controls
from pyengine.games.game import Game
from pyengine.level.document import inside, number, read_document

_DEFAULTS = {field.name: field.default for field in fields(Controls)}


class Replay(NamedTuple):
    script: list[tuple[int, Controls]]  # how many ticks to hold each
    seed: int | None = None

    @staticmethod
    def parse(data: bytes, name: str) -> "Replay":
        with inside(name):
            document = read_document(data, ("script", "seed"), required=("script",))
            if not isinstance(document["script"], list):
                raise InputError('"script" must be a list, like [[100, {"forward": 1}]].')
            script = []
            for count, row in enumerate(document["script"], start=1):
                with inside(Message("script row {count}", count=count)):
                    script.append(_read_row(row))
            seed = document.get("seed")
            return Replay(script, None if seed is None else _whole(seed, "seed"))

    def ticks(self) -> Iterator[Controls]:
        for count, controls in self.script:
            yield from repeat(controls, count)


def hash_state(game: Game, so_far: int) -> int:
    """A running CRC-32 of the game's state on every tick. One wrong bit changes it from then on."""
    state = game.state()
    return crc32(struct.pack(f"<{len(state)}d", *state), so_far)


def _read_row(row: object) -> tuple[int, Controls]:
    if not (isinstance(row, list) and len(row) == 2 and isinstance(row[1], dict)):
        raise InputError(
            'this is {value}. Write ticks and controls: [100, {"jump": true}].', value=quote(row)
        )
    controls: dict[str, Any] = {}
    for name, value in row[1].items():
        if name not in _DEFAULTS:
            raise InputError(
                "there is no control {value}.{hint} Choose from: {choices}.",
                value=quote(name),
                hint=did_you_mean(name, _DEFAULTS),
                choices=", ".join(_DEFAULTS),
            )
        if not isinstance(_DEFAULTS[name], bool):
            controls[name] = number(value, name)
        elif value in (True, False):
            controls[name] = bool(value)
        else:
            raise InputError(
                "{name} is {value}. Write true or false.", name=name, value=quote(value)
            )
    return _whole(row[0], Message("the count of ticks")), Controls(**controls)


def _whole(value: object, name: str) -> int:
    amount = number(value, name)
    if amount < 0 or amount % 1:
        raise InputError(
            "{name} is {value}. Write a whole number, 0 or more.", name=name, value=quote(value)
        )
    return int(amount)
