"""Colours: the one parser of CSS colours, and ways to write and mix them."""

import re
from colorsys import hls_to_rgb
from functools import lru_cache
from math import cos, radians, sin, tau

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.geometry.vector import Vector, dot

Colour = tuple[float, float, float]  # red, green and blue, from 0 to 255
ColourLike = Colour | str  # a string is any CSS colour

_NAMED = """
    aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc
    bisque=ffe4c4 black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a
    burlywood=deb887 cadetblue=5f9ea0 chartreuse=7fff00 chocolate=d2691e coral=ff7f50
    cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff darkblue=00008b
    darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkgrey=a9a9a9
    darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00 darkorchid=9932cc
    darkred=8b0000 darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b darkslategray=2f4f4f
    darkslategrey=2f4f4f darkturquoise=00ced1 darkviolet=9400d3 deeppink=ff1493 deepskyblue=00bfff
    dimgray=696969 dimgrey=696969 dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0
    forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc ghostwhite=f8f8ff gold=ffd700
    goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f grey=808080 honeydew=f0fff0
    hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa
    lavenderblush=fff0f5 lawngreen=7cfc00 lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080
    lightcyan=e0ffff lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90
    lightgrey=d3d3d3 lightpink=ffb6c1 lightsalmon=ffa07a lightseagreen=20b2aa lightskyblue=87cefa
    lightslategray=778899 lightslategrey=778899 lightsteelblue=b0c4de lightyellow=ffffe0
    lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000 mediumaquamarine=66cdaa
    mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db mediumseagreen=3cb371
    mediumslateblue=7b68ee mediumspringgreen=00fa9a mediumturquoise=48d1cc mediumvioletred=c71585
    midnightblue=191970 mintcream=f5fffa mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead
    navy=000080 oldlace=fdf5e6 olive=808000 olivedrab=6b8e23 orange=ffa500 orangered=ff4500
    orchid=da70d6 palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee palevioletred=db7093
    papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd powderblue=b0e0e6
    purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1
    saddlebrown=8b4513 salmon=fa8072 sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee
    sienna=a0522d silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd slategray=708090 slategrey=708090
    snow=fffafa springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080 thistle=d8bfd8
    tomato=ff6347 turquoise=40e0d0 violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5
    yellow=ffff00 yellowgreen=9acd32
"""
NAMES = dict(pair.split("=") for pair in _NAMED.split()) | {"transparent": "00000000"}

NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_AMOUNT = rf"{NUMBER}%?"
_HUE = rf"{NUMBER}(?:deg|grad|rad|turn)?"
_COMMA_ALPHA = rf"(?: ?, ?{_AMOUNT})?"
_SLASH_ALPHA = rf"(?: ?/ ?{_AMOUNT})?"
_FUNCTIONS = (
    rf"rgba?\( ?{NUMBER}(%?) ?, ?{NUMBER}\1 ?, ?{NUMBER}\1{_COMMA_ALPHA} ?\)",
    rf"hsla?\( ?{_HUE} ?, ?{NUMBER}% ?, ?{NUMBER}%{_COMMA_ALPHA} ?\)",
    rf"(?:rgba?|lab|oklab)\( ?{_AMOUNT} {_AMOUNT} {_AMOUNT}{_SLASH_ALPHA} ?\)",
    rf"(?:hsla?|hwb)\( ?{_HUE} {_AMOUNT} {_AMOUNT}{_SLASH_ALPHA} ?\)",
    rf"(?:lch|oklch)\( ?{_AMOUNT} {_AMOUNT} {_HUE}{_SLASH_ALPHA} ?\)",
)
# What 100% stands for in the three values of each function. A hue cannot be a percentage.
_HUNDRED_PERCENT = {
    "rgb": (255, 255, 255),
    "hsl": (0, 100, 100),
    "hwb": (0, 100, 100),
    "lab": (100, 125, 125),
    "lch": (100, 150, 0),
    "oklab": (1, 0.4, 0.4),
    "oklch": (1, 0.4, 0),
}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 360 / tau, "turn": 360}
_LARGEST = 1e9  # a larger value is read as this, so that no arithmetic overflows


@lru_cache(256)
def parse_colour(text: str) -> tuple[Colour, float]:
    """Read a CSS colour. Gives the colour, and its alpha from 0 (clear) to 1 (opaque)."""
    text = " ".join(text.lower().split())
    code = "#" + NAMES[text] if text in NAMES else text
    if re.fullmatch("#[0-9a-f]+", code) and len(code) - 1 in (3, 4, 6, 8):
        digits = code[1:] if len(code) > 5 else "".join(2 * digit for digit in code[1:])
        red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
        return (red, green, blue), alpha / 255
    if any(re.fullmatch(function, text) for function in _FUNCTIONS):
        return _read_function(text)
    raise InputError(
        "{value} is not a colour.{hint} Write one like #F0C0FF, teal or rgb(200, 120, 40).",
        value=quote(text),
        hint=did_you_mean(text, NAMES),
    )


def rgb(colour: ColourLike) -> Colour:
    """Check an opaque colour, given as CSS or as three numbers."""
    if isinstance(colour, str):
        parsed, alpha = parse_colour(colour)
        if alpha < 1:
            raise InputError(
                "{value} is see-through. Write an opaque colour, like teal.", value=quote(colour)
            )
        return parsed
    is_triple = isinstance(colour, tuple | list) and len(colour) == 3
    if not (is_triple and all(isinstance(n, int | float) and 0 <= n <= 255 for n in colour)):
        raise InputError(
            "{value} is not a colour. Write 'teal', '#008080' or (0, 128, 128).",
            value=quote(colour),
        )
    if 0 < max(colour) <= 1 and any(isinstance(n, float) for n in colour):
        raise InputError(
            "colours run from 0 to 255, so {value} is black. Write {meant}.",
            value=quote(colour),
            meant=str(tuple(round(255 * n) for n in colour)),
        )
    return (colour[0], colour[1], colour[2])


def hsl(hue: float, saturation: float, lightness: float) -> Colour:
    """As in CSS: the hue in degrees, the others from 0 to 1."""
    red, green, blue = hls_to_rgb(hue / 360 % 1, lightness, saturation)
    return (255 * red, 255 * green, 255 * blue)


def packed(colour: Colour) -> int:
    """As one number, 0xRRGGBB."""
    return round(colour[0]) << 16 | round(colour[1]) << 8 | round(colour[2])


def css(colour: Colour) -> str:
    return f"#{packed(colour):06x}"


def mix(colour: str, other: str, fraction: float) -> str:
    """The CSS colour that is this fraction of the way to another. The browser works it out."""
    return f"color-mix(in srgb,{colour},{other} {fraction:.1%})" if fraction >= 0.001 else colour


def _read_function(text: str) -> tuple[Colour, float]:
    """For text that matches one of _FUNCTIONS, such as hsl(120deg 50% 50% / 0.5)."""
    name = text.partition("(")[0].removesuffix("a")
    written = re.findall(rf"({NUMBER})([a-z%]*)", text)
    x, y, z, *alpha = map(_read_value, written, (*_HUNDRED_PERCENT[name], 1))
    red, green, blue = (_clamp(value, 255) for value in _to_srgb(name, x, y, z))
    return (red, green, blue), _clamp(alpha[0], 1) if alpha else 1


def _read_value(written: tuple[str, str], hundred_percent: float) -> float:
    digits, unit = written
    number = max(-_LARGEST, min(float(digits), _LARGEST))
    return number * hundred_percent / 100 if unit == "%" else number * _DEGREES[unit]


def _to_srgb(function: str, x: float, y: float, z: float) -> Colour:
    """Colour space conversion, by the formulas of CSS Color Level 4."""
    if function == "rgb":
        return (x, y, z)
    if function == "hsl":
        return hsl(x, _clamp(y / 100, 1), _clamp(z / 100, 1))
    if function == "hwb":
        white, black = max(0, y / 100), max(0, z / 100)
        total = max(1, white + black)
        strength = 1 - (white + black) / total
        red, green, blue = (pure * strength + 255 * white / total for pure in hsl(x, 1, 0.5))
        return (red, green, blue)
    if function.endswith("lch"):  # lab, with its last two values as a length and an angle
        y, z = max(0, y) * cos(radians(z)), max(0, y) * sin(radians(z))
    linear = (
        _from_oklab(_clamp(x, 1), y, z) if "ok" in function else _from_lab(_clamp(x, 100), y, z)
    )
    # Gamma encoding: sRGB spends more of its numbers on dark colours.
    red, green, blue = (
        255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)
        for light in linear
    )
    return (red, green, blue)


def _from_lab(lightness: float, a: float, b: float) -> Vector:
    """CIELAB to linear sRGB, by way of XYZ with a D50 white."""
    middle = (lightness + 16) / 116
    x, y, z = (
        root**3 if root > 6 / 29 else (116 * root - 16) * 27 / 24389
        for root in (middle + a / 500, middle, middle - b / 200)
    )
    xyz = (0.96430 * x, y, 0.82510 * z)
    return (
        dot((3.13414, -1.61739, -0.49066), xyz),
        dot((-0.97880, 1.91625, 0.03344), xyz),
        dot((0.07196, -0.22898, 1.40539), xyz),
    )


def _from_oklab(lightness: float, a: float, b: float) -> Vector:
    """Oklab to linear sRGB, by way of the responses of the eye's three kinds of cone."""
    cones = (
        (lightness + 0.396338 * a + 0.215804 * b) ** 3,
        (lightness - 0.105561 * a - 0.063854 * b) ** 3,
        (lightness - 0.089484 * a - 1.291486 * b) ** 3,
    )
    return (
        dot((4.076742, -3.307712, 0.230970), cones),
        dot((-1.268438, 2.609757, -0.341319), cones),
        dot((-0.004196, -0.703419, 1.707615), cones),
    )


def _clamp(value: float, most: float) -> float:
    return max(0.0, min(value, most))
