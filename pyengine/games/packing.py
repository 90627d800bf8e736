"""Packs a replay's script into a short text for a link, and unpacks it. Nothing is lost.

Each control is a *column* of numbers, one for each tick. It is stored in three steps:

    forward, by tick       0 0 0 1 1 1 1 1 0 0
    run-length encoding    lengths 3 5 2     values 0 1 0
    delta encoding         lengths 3 5 2     changes 0 +16 -16     (in steps of 1/16)

That leaves a few small numbers, which zlib compresses well. docs/ghosts.md gives every byte.
"""

import json
import re
import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pyengine.errors import InputError
from pyengine.games.controls import AXES, POINTER_X, POINTER_Y, Controls
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.level.document import MAX_NUMBER

VERSION = "1"
STEP = 1 / 16  # multiples of this pack well; any other number takes 9 bytes
MAX_MINUTES = 60
MAX_TICKS = MAX_MINUTES * 60 * TICKS_PER_SECOND
MAX_UNPACKED = 8 * 1024 * 1024  # bytes
MAX_COLUMNS = 32
NUMBERS = (*AXES, POINTER_X, POINTER_Y)  # every other column is a button, and holds 0 or 1
EXACT = 1  # in place of a change: the number itself follows. Changes are even.

Row = tuple[int, Controls]  # how many ticks to hold them


def pack(script: Sequence[Row]) -> str:
    rows = [(count, _values_of(controls)) for count, controls in script if count]
    ticks = sum(count for count, _ in rows)
    _check_length(ticks)
    names = sorted({name for _, values in rows for name in values})
    sections = [json.dumps([ticks, *names], separators=(",", ":")).encode()]
    for name in names:
        sections += _pack_column([(count, values.get(name, 0)) for count, values in rows])
    if sum(map(len, sections)) > MAX_UNPACKED or len(names) > MAX_COLUMNS:
        raise _too_large()
    return f"{VERSION}.{urlsafe_b64encode(_compress(sections)).decode().rstrip('=')}"


def unpack(text: str) -> Iterator[Row]:
    """The rows are made one at a time, so that a long script can be read a little in each frame."""
    if not is_packed(text):
        raise damaged()
    version, letters = text.split(".", 1)
    if version != VERSION:
        raise InputError("this run was made by a newer pyengine. Open it there.")
    try:
        header, *sections = _decompress(urlsafe_b64decode(letters + "=="))
        ticks, *names = json.loads(header.decode())
        _check_length(ticks)
        if len(names) > MAX_COLUMNS:
            raise _too_large()
        columns = map(_unpack_column, sections[::2], sections[1::2])
        yield from _rows(dict(zip(map(str, names), columns, strict=True)), int(ticks))
    except InputError:
        raise
    except (ValueError, TypeError, ArithmeticError, RuntimeError, struct.error, zlib.error):
        raise damaged() from None


def is_packed(text: str) -> bool:
    """It starts with a version."""
    return bool(re.match(r"[0-9]+\.", text))


def damaged() -> InputError:
    return InputError("this run is damaged, or a part of it is missing. Ask for it again.")


def _values_of(controls: Controls) -> dict[str, float]:
    """Each control that is not zero, by its name."""
    numbers = (controls.forward, controls.strafe, controls.turn, controls.tilt, *controls.pointer)
    values = {name: value for name, value in zip(NUMBERS, numbers, strict=True) if value}
    return values | dict.fromkeys(["jump"] * controls.jump + sorted(controls.actions), 1)


def _too_large() -> InputError:
    return InputError("this run holds too much to be packed or unpacked.")


def _check_length(ticks: int) -> None:
    if ticks > MAX_TICKS:
        raise InputError("this run is longer than {most} minutes.", most=MAX_MINUTES)


# Columns


def _pack_column(column: Iterable[tuple[int, float]]) -> list[bytes]:
    lengths, changes, before = bytearray(), bytearray(), 0
    for value, same in groupby(column, key=lambda row: row[1]):
        lengths += _varint(sum(count for count, _ in same))
        if value % STEP:
            changes += _varint(EXACT) + struct.pack("<d", value)
        else:
            change, before = int(value / STEP) - before, int(value / STEP)
            changes += _varint(4 * change if change >= 0 else -4 * change - 2)  # zigzag encoding
    return [bytes(lengths), bytes(changes)]


def _unpack_column(lengths: bytes, changes: bytes) -> Iterator[tuple[int, float]]:
    length_bytes, change_bytes, steps = iter(lengths), iter(changes), 0
    while length := _read_varint(length_bytes):
        code = _read_varint(change_bytes)
        if code == EXACT:
            (value,) = struct.unpack("<d", bytes(next(change_bytes) for _ in range(8)))
        else:
            steps += -(code + 2) // 4 if code % 4 else code // 4
            value = steps * STEP
        if not abs(value) <= MAX_NUMBER:
            raise damaged()
        yield length, value


def _rows(columns: dict[str, Iterator[tuple[int, float]]], ticks: int) -> Iterator[Row]:
    """A new row starts at each tick on which any column changes."""
    values = dict.fromkeys(NUMBERS, 0.0)
    ends = dict.fromkeys(columns, 0)  # the tick at which each column's value changes next
    buttons = columns.keys() - {*NUMBERS, "jump"}
    tick = 0
    while tick < ticks:
        for name, column in columns.items():
            if ends[name] == tick:
                length, values[name] = next(column)
                ends[name] += length
        end = min([ticks, *ends.values()])
        forward, strafe, turn, tilt, x, y = map(values.__getitem__, NUMBERS)
        jump, held = bool(values.get("jump")), frozenset(filter(values.get, buttons))
        yield end - tick, Controls(forward, strafe, jump, turn, tilt, held, pointer=(x, y))
        tick = end


# Bytes


def _compress(sections: Iterable[bytes]) -> bytes:
    """Each section has numbers of its own kind, so each gets a block with its own Huffman code."""
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    blocks = [
        packer.compress(_varint(len(section)) + section) + packer.flush(zlib.Z_BLOCK)
        for section in sections
    ]
    return b"".join(blocks) + packer.flush()


def _decompress(data: bytes) -> list[bytes]:
    unpacker = zlib.decompressobj()
    rest = memoryview(unpacker.decompress(data, MAX_UNPACKED + 1024))  # and the sections' lengths
    if unpacker.unconsumed_tail:
        raise _too_large()
    if not unpacker.eof:  # zlib's checksum is at the end
        raise damaged()
    sections: list[bytes] = []
    while rest and len(sections) <= 2 * MAX_COLUMNS:
        length = _read_varint(iter(rest))
        start = len(_varint(length))
        sections.append(bytes(rest[start : start + length]))
        rest = rest[start + length :]
    return sections


def _varint(number: int) -> bytes:
    """Seven bits in each byte, the lowest first. The eighth bit says that more follow."""
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number // 128)


def _read_varint(data: Iterator[int]) -> int:
    """0 at the end of the data."""
    number = 0
    for shift in range(0, 56, 7):
        byte = next(data, 0)
        number |= (byte % 128) << shift
        if byte < 128:
            return number
    raise damaged()
