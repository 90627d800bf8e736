"""Tells whether a PNG file has a see-through pixel, without decoding it.

Most programs save an alpha channel, even when all of it is 255. Knowing that matters, since a wall
hides what is behind it only if its picture is opaque. The format is at w3.org/TR/png.
"""

import zlib
from collections.abc import Iterator

MAX_SIDE = 2048  # px; a larger picture's alpha channel is not read
BYTES_PER_PIXEL = {4: 2, 6: 4}  # for the colour types that have alpha, which is the last byte


def is_opaque_png(data: bytes) -> bool:
    """False also when we cannot tell."""
    chunks = list(_chunks(data))
    if not chunks or len(header := chunks[0][1]) != 13:
        return False
    width, height = int.from_bytes(header[:4]), int.from_bytes(header[4:8])
    bits, colour_type, _, _, interlaced = header[8:]
    names = {name for name, _ in chunks}
    if b"tRNS" in names or b"acTL" in names:  # some colours are clear, or it is an animation
        return False
    if colour_type not in BYTES_PER_PIXEL:
        return True
    if bits != 8 or interlaced or not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        return False
    packed = b"".join(content for name, content in chunks if name == b"IDAT")
    return _alpha_is_full(packed, width, height, BYTES_PER_PIXEL[colour_type])


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The name and the content of each part of the file."""
    at = 8
    while (name := data[at + 4 : at + 8]).isalpha():
        end = at + 8 + int.from_bytes(data[at : at + 4])
        yield name, data[at + 8 : end]
        at = end + 4  # past its checksum


def _alpha_is_full(packed: bytes, width: int, height: int, step: int) -> bool:
    """Each row is the number of its filter, and then its pixels."""
    length = 1 + width * step
    try:
        rows = zlib.decompressobj().decompress(packed, height * length)
    except zlib.error:
        return False
    for y in range(height):
        row, above = rows[y * length : (y + 1) * length], 255 if y else 0
        if not row or row[0] > 4:
            return False
        if row[step::step] != _full(row[0], 0, above) + _full(row[0], 255, above) * (width - 1):
            return False
    return True


def _full(filter_number: int, left: int, above: int) -> bytes:
    """How an alpha of 255 is stored: as its difference from a guess made from its neighbours."""
    guesses = (0, left, above, (left + above) // 2, max(left, above))
    return bytes([255 - guesses[filter_number]])
