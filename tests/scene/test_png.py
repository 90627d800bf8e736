"""Whether a PNG is opaque, against what Pillow decodes."""

import io
import random
import zlib

from PIL import Image

from pyengine.scene.png import is_opaque_png


def chunk(name, content):
    return len(content).to_bytes(4) + name + content + zlib.crc32(name + content).to_bytes(4)


def png_of_rows(rows, width, colour_type):
    """The rows are already filtered, so a test can choose their filters."""
    header = width.to_bytes(4) + len(rows).to_bytes(4) + bytes([8, colour_type, 0, 0, 0])
    packed = zlib.compress(b"".join(rows))
    chunks = [(b"IHDR", header), (b"IDAT", packed[:5]), (b"IDAT", packed[5:]), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


def decoded_is_opaque(data):
    return Image.open(io.BytesIO(data)).convert("RGBA").getextrema()[3] == (255, 255)


def saved(image, **options):
    image.save(file := io.BytesIO(), "png", **options)
    return file.getvalue()


def test_every_filter_in_the_first_row_and_below_it():
    rng, opaque = random.Random(1), set()
    for colour_type, step in ((4, 2), (6, 4)):
        alphas = [(first, rest) for first in (0, 128, 255) for rest in (0, 128, 255)]
        choices = [
            bytes([number]) + b"".join(rng.randbytes(step - 1) + bytes([a]) for a in (a, b, b))
            for number in range(5)
            for a, b in alphas
        ]
        top = bytes([0]) + b"\xff" * 3 * step
        for rows in [[row] for row in choices] + [[top, row] for row in choices]:
            data = png_of_rows(rows, 3, colour_type)
            assert is_opaque_png(data) == decoded_is_opaque(data)
            if is_opaque_png(data):
                opaque.add((colour_type, len(rows), rows[-1][0]))
    assert len(opaque) == 2 * 2 * 5


def test_one_pixel_that_is_a_little_see_through_is_found():
    rng = random.Random(2)
    image = Image.frombytes("RGB", (9, 7), rng.randbytes(9 * 7 * 3)).convert("RGBA")
    assert is_opaque_png(saved(image)) and is_opaque_png(saved(image.convert("RGB").convert("P")))
    assert not is_opaque_png(saved(image.convert("L"), transparency=0))
    for n in range(9 * 7):
        changed = image.copy()
        changed.putpixel((n % 9, n // 9), (1, 2, 3, 254))
        assert not is_opaque_png(saved(changed))


def test_a_damaged_file_is_not_called_opaque():
    data = saved(Image.new("RGBA", (30, 30), "red"))
    start = data.index(b"IDAT") + 4
    assert not any(is_opaque_png(data[:end]) for end in range(start + 10))
    assert not is_opaque_png(data[:start] + b"junk" + data[start + 4 :])
