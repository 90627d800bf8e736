"""Replays: the controls for every tick of a game, which is all it takes to play it again."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple
from zlib import crc32

from pyengine.errors import InputError, Message, at_place, did_you_mean, quote
from pyengine.games.controls import AXES, Action, Controls
from pyengine.games.game import Game
from pyengine.games.packing import Row, is_packed, pack, unpack
from pyengine.level.document import check_format, inside, number, read_document

SWITCHES = ("jump", "map", "hint")  # buttons that a replay may also write as true or false
RULES = ("edge_jump", "crowds")  # on for a player, but off in a replay that leaves them out
FIELDS = (*AXES, *SWITCHES, "actions", "pointer", *RULES)
FLAGS = {"jump", *RULES}  # the fields of `Controls` that are true or false
MAX_PLAIN_ROWS = 40
TICK_COUNT = Message("the count of ticks")


class Replay(NamedTuple):
    script: list[Row]
    seed: int | None = None
    unchecked: Sequence[
        tuple[str, str]
    ] = ()  # each action that it lists, and its place in the file

    @staticmethod
    def parse(data: bytes, name: str, actions: Sequence[Action] = ()) -> "Replay":
        """`actions` are those of the game that it is for."""
        return Replay.read(data, name).for_actions(a.name for a in actions if a.name not in AXES)

    @staticmethod
    def read(data: bytes, name: str) -> "Replay":
        """For a game that needs the seed before it can name its actions. Then use `for_actions`."""
        return ReplayReader.of_file(data, name).replay()

    @staticmethod
    def of_document(document: object) -> "Replay":
        """From JSON that has been parsed, such as a level's "run"."""
        return ReplayReader(document).replay()

    def document(self) -> dict[str, Any]:
        """As JSON. A short script is rows that people can read, and a long one is packed."""
        is_short = len(self.script) <= MAX_PLAIN_ROWS
        script = [_write_row(*row) for row in self.script] if is_short else pack(self.script)
        return {"format": 1, **({} if self.seed is None else {"seed": self.seed}), "script": script}

    @property
    def length(self) -> int:
        """In ticks."""
        return sum(count for count, _ in self.script)

    def for_actions(self, names: Iterable[str]) -> "Replay":
        """Check its actions against the names of a game's buttons. Letter case does not count."""
        known = list(names)
        spellings = {name.lower(): name for name in known}
        mended = {}
        for typed, place in self.unchecked:
            if typed.lower() not in spellings:
                with inside(place):
                    raise InputError(
                        "this game has no action {value}.{hint}",
                        value=quote(typed),
                        hint=did_you_mean(typed, known),
                    )
            if typed not in known:
                mended[typed] = spellings[typed.lower()]
        script = self.script
        if mended:
            script = [(count, _renamed(controls, mended)) for count, controls in script]
        return Replay(script, self.seed)

    def ticks(self) -> Iterator[Controls]:
        return each_tick(self.script)


class ReplayReader:
    """Reads a replay's document. A page goes through its `steps`, and can draw between them."""

    def __init__(self, document: object, name: str = "") -> None:
        """`name` is what error messages call its file, if it has one."""
        self._name = name
        self._script: list[Row] = []
        self._seed: int | None = None
        self._listed: dict[str, str] = {}  # each action, and its first place in the file
        self.steps = self._read(document)

    @staticmethod
    def of_file(data: bytes, name: str) -> "ReplayReader":
        with inside(name):
            return ReplayReader(read_document(data, ("script", "seed"), required=("script",)), name)

    def replay(self) -> Replay:
        """It first takes any steps that are left."""
        for _ in self.steps:
            pass
        places = [(action, self._in_file(place)) for action, place in self._listed.items()]
        return Replay(self._script, self._seed, places)

    def _in_file(self, text: str) -> str:
        return at_place(self._name, text) if self._name else text

    def _read(self, document: object) -> Iterator[None]:
        try:
            if not isinstance(document, dict):
                raise InputError('the file must hold one object, like {"format": 1, ...}.')
            check_format(document.get("format", 1))
            rows, seed = document.get("script"), document.get("seed")
            if isinstance(rows, str) and is_packed(rows):
                yield from self._read_packed(rows)
            elif isinstance(rows, list):
                yield from self._read_rows(rows)
            else:
                raise InputError('"script" must be a list, like [[100, {"forward": 1}]].')
            self._seed = None if seed is None else _whole(seed, "seed")
        except InputError as error:
            raise InputError(self._in_file(error.message)) from None

    def _read_packed(self, text: str) -> Iterator[None]:
        for row in unpack(text):
            self._script.append(row)
            self._listed |= dict.fromkeys(row[1].actions, "script")
            yield

    def _read_rows(self, rows: list[Any]) -> Iterator[None]:
        """A long script has the same rows again and again, so each is read only once."""
        known: dict[str, Row] = {}
        for count, row in enumerate(rows, start=1):
            if (text := repr(row)) not in known:
                try:
                    known[text] = read_row(row)
                except InputError as error:
                    raise InputError(at_place(_row_place(count), error.message)) from None
                for action in row[1].get("actions", ()):
                    self._listed.setdefault(action, _row_place(count))
            self._script.append(known[text])
            yield


class ReplayRecorder:
    """Makes a replay of the controls that it is given, one tick at a time."""

    def __init__(self) -> None:
        self._script: list[Row] = []

    def add(self, controls: Controls) -> None:
        if controls.held_before:  # playing the replay fills that in again
            controls = replace(controls, held_before=frozenset())
        script = self._script
        if script and script[-1][1] == controls:
            script[-1] = (script[-1][0] + 1, controls)
        else:
            script.append((1, controls))

    def replay(self) -> Replay:
        return Replay(self._script.copy())


def each_tick(script: Iterable[Row]) -> Iterator[Controls]:
    previous = Controls()
    for count, controls in script:
        if count:
            yield controls.after(previous)
            yield from repeat(controls.after(controls), count - 1)
            previous = controls


def hash_state(game: Game, so_far: int) -> int:
    """A running CRC-32 of the game's state on every tick. One wrong bit changes it from then on."""
    state = game.state()
    return crc32(struct.pack(f"<{len(state)}d", *state), so_far)


def _write_row(count: int, controls: Controls) -> list[object]:
    fields: dict[str, object] = {name: getattr(controls, name) for name in (*AXES, "jump")}
    fields["edge_jump"] = controls.jump and controls.edge_jump
    fields["actions"] = sorted(controls.actions)
    fields["pointer"] = any(controls.pointer) and list(controls.pointer)
    return [count, {name: value for name, value in fields.items() if value}]


def read_row(row: object) -> Row:
    if not (isinstance(row, list) and len(row) == 2 and isinstance(row[1], dict)):
        raise InputError(
            'this is {value}. Write ticks and controls: [100, {"jump": true}].', value=quote(row)
        )
    values: dict[str, Any] = {}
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
            values[name] = number(value, name)
        elif name == "pointer":
            values[name] = _read_pointer(value)
        elif name == "actions":
            held |= _read_actions(value)
        elif value not in (True, False):
            raise InputError(
                "{name} is {value}. Write true or false.", name=name, value=quote(value)
            )
        elif value:
            held.add(name)
    for name in FLAGS:
        values[name] = name in held
    controls = Controls(**values, actions=frozenset(held - FLAGS))
    return _whole(row[0], TICK_COUNT), controls


def _row_place(count: int) -> str:
    return Message("script row {count}", count=count)


def _read_actions(names: object) -> set[str]:
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise InputError(
            'actions is {value}. Write a list of names, like ["jump"].', value=quote(names)
        )
    return set(names)


def _read_pointer(place: object) -> tuple[float, float]:
    if not (isinstance(place, list) and len(place) == 2):
        raise InputError(
            "pointer is {value}. Write how far right and down it is, like [0.2, -0.1].",
            value=quote(place),
        )
    return number(place[0], "pointer"), number(place[1], "pointer")


def _renamed(controls: Controls, names: dict[str, str]) -> Controls:
    if controls.actions.isdisjoint(names):
        return controls
    held = frozenset(names.get(name, name) for name in controls.actions)
    return replace(controls, jump=controls.jump or "jump" in held, actions=held - {"jump"})


def _whole(value: object, name: str) -> int:
    amount = number(value, name)
    if amount < 0 or amount % 1:
        raise InputError(
            "{name} is {value}. Write a whole number, 0 or more.", name=name, value=quote(value)
        )
    return int(amount)
