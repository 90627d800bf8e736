"""Surfaces, and the paint that covers them: a colour, a gradient or a picture.

Paint comes from other people's files and ends up in CSS. So nothing is passed on that has not
matched the small grammar below, and a picture is passed on as bytes, never as an address.
"""

import re
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

from pyengine.errors import InputError, quote
from pyengine.geometry.grid import Bounds
from pyengine.geometry.motion import Motion
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, add, lerp
from pyengine.scene.colour import NUMBER, Colour, parse_colour
from pyengine.scene.png import is_opaque_png

SIGNATURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "bmp": rb"BM....\x00\x00\x00\x00",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].{0,2000}?)?<svg",
}

MAX_LENGTH = 2000  # characters in a colour or a gradient
PLAIN_COLOUR = "#b8b8b8"  # stands in for a picture that is missing or still being decoded

_LENGTH = rf"(?:{NUMBER}(?:px|%)|0)"
_ANGLE = rf"(?:{NUMBER}(?:deg|grad|rad|turn)|0)"
_X, _Y = "(?:left|right)", "(?:top|bottom)"
_AT = rf"at(?: (?:{_X}|{_Y}|center|{_LENGTH})){{1,2}}"
_SHAPE = rf"(?:circle|ellipse|(?:closest|farthest)-(?:side|corner)|{_LENGTH})"
# For each kind of gradient: what may come before its colours, and where a colour may be put.
_GRADIENTS = {
    "linear": (rf"{_ANGLE}|to (?:{_X}(?: {_Y})?|{_Y}(?: {_X})?)", _LENGTH),
    "radial": (rf"{_SHAPE}(?: {_SHAPE}){{0,2}}(?: {_AT})?|{_AT}", _LENGTH),
    "conic": (rf"from {_ANGLE}(?: {_AT})?|{_AT}", rf"(?:{_ANGLE}|{NUMBER}%)"),
}
_GRADIENT_PART = re.compile(r",((?:\([^()]*+\)|[^,])*+)")  # a comma in rgb(...) does not end it

_parse_colour_once = lru_cache(256)(parse_colour)


@dataclass(frozen=True)
class Picture:
    """A level's image file. The browser decodes it; we read only what culling needs."""

    kind: str  # a key of SIGNATURES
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
        """True only when we know that it has no see-through pixel."""
        return is_opaque_png(self.data) if self.kind == "png" else self.kind == "jpeg"

    @property
    def is_whole(self) -> bool:
        """False for a file that has lost its end, as when a download stops half way."""
        data = self.data
        match self.kind:
            case "png":
                return b"IEND" in data
            case "jpeg":  # a phone may add more after the marker for the end
                return b"\xff\xd9" in data.partition(b"\xff\xda")[2]
            case "gif":
                return data.rstrip().rstrip(b"\x00").endswith(b"\x00;")
            case "bmp":  # this and WebP state their own length
                return len(data) >= int.from_bytes(data[2:6], "little")
            case "webp":
                return len(data) >= int.from_bytes(data[4:8], "little") + 8
        return b"</svg" in data

    def url(self) -> str:
        return f"data:image/{self.kind};base64,{b64encode(self.data).decode()}"


class Paint(NamedTuple):
    colour: str  # the paint itself, or one colour that stands for it
    accent: str  # the same, or the colour that a gradient ends in
    opaque: bool = True
    gradient: str = ""
    picture: Picture | None = None

    @staticmethod
    def parse(text: str) -> "Paint":
        """Read a CSS colour or gradient."""
        if len(text) > MAX_LENGTH:
            raise InputError(
                "the paint is longer than {most} characters. Shorten it.", most=MAX_LENGTH
            )
        css = " ".join(text.lower().split()).removesuffix(";").strip()
        if match := re.fullmatch(r"(?:repeating-)?(linear|radial|conic)-gradient\((.*)\)", css):
            colours = _colours_in_gradient(*match.groups())
            opaque = [_is_opaque(colour) for colour in colours]
            return Paint(colours[0], colours[-1], all(opaque), gradient=css)
        return Paint(css, css, _is_opaque(css))

    @staticmethod
    def of_picture(picture: Picture) -> "Paint":
        average = f"var({picture.name}-colour,{PLAIN_COLOUR})"
        return Paint(average, average, picture.opaque, picture=picture)

    @property
    def is_colour(self) -> bool:
        return not (self.gradient or self.picture)

    @property
    def rgba(self) -> tuple[Colour, float]:
        """One colour and alpha that stand for it. Only the browser knows those of a picture."""
        is_unknown = self.colour.startswith("var(")
        ends = (PLAIN_COLOUR, PLAIN_COLOUR) if is_unknown else (self.colour, self.accent)
        (colour, first), (_, last) = map(_parse_colour_once, ends)
        return colour, (first + last) / 2

    def average(self) -> "Paint":
        """A plain colour that looks like it from far away."""
        if self.picture:
            colour = f"var({self.picture.name}-average,{PLAIN_COLOUR})"
        else:
            (start, alpha), (end, _) = self.rgba, _parse_colour_once(self.accent)
            colour = "rgb({:.0f} {:.0f} {:.0f}/{:.2f})".format(*lerp(start, end, 0.5), alpha)
        return Paint(colour, colour, self.opaque)


class Surface(NamedTuple):
    """A painted rectangle: a wall, a floor or an item."""

    rectangle: Rectangle
    paint: Paint
    opacity: float = 1.0
    side: int = 0  # 1 or -1 if it is drawn only from that side, such as the outside of a box
    name: str = ""  # in lower case; the rectangles of one name are one part of the level
    move: Motion | None = None  # `rectangle` is where it sets off from
    opens: str = ""  # of a door: the name of the key or the switch that opens it
    hazard: bool = False
    bounce: float = 0.0  # px that it throws the pawn up
    editor_group: str = ""  # the same in all the pieces of a wall or a floor that was cut

    def centre_at(self, tick: float) -> Vector:
        centre = self.rectangle.centre
        return add(centre, self.move.offset(tick)) if self.move else centre

    def at(self, tick: float) -> Rectangle:
        """Where it is after this tick."""
        rectangle = self.rectangle
        return Rectangle(self.centre_at(tick), *rectangle[1:]) if self.move else rectangle

    def travel(self) -> Bounds:
        """The box round every place that it goes to."""
        bounds = self.rectangle.bounds()
        return self.move.sweep(bounds) if self.move else bounds

    def reach_bounds(self) -> Bounds:
        """Of an item: the box round every place from which the pawn can reach it, at any time."""
        bounds = Bounds.cube(self.rectangle.centre, self.rectangle.height)
        return self.move.sweep(bounds) if self.move else bounds

    @property
    def is_marked(self) -> bool:
        """Whether it does something, which its markings must show."""
        return bool(self.hazard or self.bounce or self.move or self.opens)

    @property
    def opaque(self) -> bool:
        return self.paint.opaque and self.opacity == 1

    @property
    def casts_shadow(self) -> bool:
        """Many pictures that could have see-through parts have none."""
        return self.opacity == 1 and (self.paint.opaque or self.paint.picture is not None)

    @property
    def invisible(self) -> bool:
        return self.opacity == 0 or (self.paint.is_colour and self.paint.colour == "transparent")


def _is_opaque(colour: str) -> bool:
    return parse_colour(colour)[1] == 1


def _colours_in_gradient(kind: str, inside: str) -> list[str]:
    opening, place = _GRADIENTS[kind]
    parts = [part.strip() for part in _GRADIENT_PART.findall(f",{inside}")]
    if re.fullmatch(opening, parts[0]):
        del parts[0]
    if len(parts) < 2:
        raise InputError("the gradient {value} needs at least two colours.", value=quote(inside))
    places = re.compile(rf"(?: {place}){{1,2}}$")
    return [places.sub("", part) for part in parts]
