"""A picture that travels with a level. The browser decodes it; we only read its first bytes."""

import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from pyengine.errors import InputError

SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "bmp": rb"BM....\x00\x00\x00\x00",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].{0,2000}?)?<svg",
}


@dataclass(frozen=True)
class Picture:
    kind: str
    data: bytes

    @staticmethod
    def read(data: bytes) -> "Picture":
        for kind, signature in SIGNATURES.items():
            if re.match(signature, data, re.DOTALL):
                return Picture(kind, data)
        raise InputError("the picture is not a PNG, JPEG, GIF, BMP, WebP or SVG. Save it as one.")

    @cached_property
    def name(self) -> str:
        """The CSS variable through which the page offers this picture to divs."""
        return f"--picture-{crc32(self.data):08x}-{len(self.data)}"

    @cached_property
    def opaque(self) -> bool:
        """True only when the format leaves no room for see-through pixels."""
        if self.kind == "png":
            has_alpha_channel = self.data[25:26] in (b"\x04", b"\x06")
            return not has_alpha_channel and b"tRNS" not in self.data
        return self.kind == "jpeg"

    def url(self) -> str:
        return f"data:image/{self.kind};base64,{b64encode(self.data).decode()}"
