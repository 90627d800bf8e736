"""Replays: the controls for every tick of a game, which is all it takes to play it again."""

import struct
from collections.abc import Iterator
from dataclasses import fields
from itertools import repeat
from typing import Any, NamedTuple
from zlib import crc32

from pyengine.errors import InputError, did_you_mean, quote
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
                with inside(f"script row {count}"):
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
            f'this is {quote(row)}. Write ticks and controls: [100, {{"jump": true}}].'
        )
    controls: dict[str, Any] = {}
    for name, value in row[1].items():
        if name not in _DEFAULTS:
            raise InputError(
                f"there is no control {quote(name)}.{did_you_mean(name, _DEFAULTS)} "
                f"Choose from: {', '.join(_DEFAULTS)}."
            )
        if not isinstance(_DEFAULTS[name], bool):
            controls[name] = number(value, name)
        elif value in (True, False):
            controls[name] = bool(value)
        else:
            raise InputError(f"{name} is {quote(value)}. Write true or false.")
    return _whole(row[0], "the count of ticks"), Controls(**controls)


def _whole(value: object, name: str) -> int:
    amount = number(value, name)
    if amount < 0 or amount % 1:
        raise InputError(f"{name} is {quote(value)}. Write a whole number, 0 or more.")
    return int(amount)
