"""Decodes a picture with Pillow, as web/js/runtime/pixels.js does with a canvas."""

import io
import warnings

from pyengine.errors import InputError
from pyengine.level.document import MAX_BYTES, inside
from pyengine.level.pixels import MAX_PIXELS, MAX_SIDE, Pixels

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
TOO_LARGE = "the picture is too large. Save a smaller copy."
DAMAGED = "this is not a whole PNG, JPEG, GIF, BMP or WebP picture. Save it as one again."


def decode(data: bytes, name: str) -> Pixels:
    """The picture the right way up, and no longer than MAX_SIDE. `name` is for messages."""
    with inside(name), warnings.catch_warnings(action="ignore"):
        if len(data) > MAX_BYTES:
            raise InputError(TOO_LARGE)
        return _decode(data)


def _decode(data: bytes) -> Pixels:
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise InputError("reading a picture needs Pillow. Run: pip install pillow") from None

    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(image)
        if image.mode == "I;16":  # Pillow would clip 16 bits of grey, not scale them
            image = image.point(lambda grey: grey / 257)
        image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except Exception:  # each format has ways of its own to fail
        raise InputError(DAMAGED) from None
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.BOX)
    return Pixels(image.width, image.height, image.tobytes())
