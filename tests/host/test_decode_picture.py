"""Decoding pictures with Pillow."""

import sys
from random import Random

import pytest
from PIL import ExifTags, Image

from pyengine.errors import InputError
from pyengine.host.contents import PICTURE_FORMATS, decode_picture
from tests.drawings import as_file, as_pixels, dotted, square_maze

PICTURE = dotted(square_maze(4))


@pytest.mark.parametrize("kind", PICTURE_FORMATS)
def test_every_format_gives_the_same_pixels(kind):
    pixels = decode_picture(as_file(PICTURE, kind, lossless=True, quality=100), "maze")
    assert pixels[:2] == PICTURE.size
    assert list(pixels.rgba) == pytest.approx(list(as_pixels(PICTURE).rgba), abs=4)


def test_a_photograph_is_turned_the_right_way_up():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert decode_picture(as_file(Image.new("RGB", (30, 10)), "JPEG", exif=exif), "")[:2] == (
        10,
        30,
    )


def test_sixteen_bits_of_grey_are_scaled():
    assert decode_picture(as_file(Image.new("I;16", (1, 1), 257 * 90)), "").rgba == bytes(
        [90, 90, 90, 255]
    )


def test_a_long_picture_is_shrunk_and_a_vast_one_is_refused():
    assert decode_picture(as_file(Image.new("1", (4096, 64))), "")[:2] == (2048, 32)
    with pytest.raises(InputError, match=r"^vast\.png: the picture is too large"):
        decode_picture(as_file(Image.new("1", (9000, 9000))), "vast.png")


@pytest.mark.parametrize("kind", PICTURE_FORMATS)
def test_a_damaged_file_gives_pixels_or_a_clear_error(kind):
    random, whole = Random(kind), as_file(PICTURE, kind)
    with pytest.raises(InputError, match=r"^maze: this is not a whole PNG"):
        decode_picture(whole[: len(whole) // 2], "maze")
    for _ in range(40):
        at = random.randrange(len(whole))
        try:
            pixels = decode_picture(whole[:at] + random.randbytes(1) + whole[at + 1 :], "maze")
        except InputError as error:
            assert str(error).startswith("maze: ")
        else:
            assert len(pixels.rgba) == 4 * pixels.width * pixels.height


def test_without_pillow_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(InputError, match="pip install pillow"):
        decode_picture(b"", "maze.png")
