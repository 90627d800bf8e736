"""CSS colours: telling a real one from a slip of the finger, and whether light gets through it."""

import re

from pyengine.errors import InputError, did_you_mean, quote

NAMES = frozenset(
    """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
    brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan
    darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta
    darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen darkslateblue
    darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey
    dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray
    green greenyellow grey honeydew hotpink indianred indigo ivory khaki lavender lavenderblush
    lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen
    lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray lightslategrey
    lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
    mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise
    mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive
    olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred
    papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red rosybrown royalblue
    saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue slategray
    slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
    whitesmoke yellow yellowgreen
    transparent
    """.split()  # noqa: SIM905 (a list would take 149 lines)
)

NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
_AMOUNT = rf"{NUMBER}%?"
_HUE = rf"{NUMBER}(?:deg|grad|rad|turn)?"
_COMMA_ALPHA = rf"(?: ?, ?(?P<alpha>{_AMOUNT}))?"
_SLASH_ALPHA = rf"(?: ?/ ?(?P<alpha>{_AMOUNT}))?"
_HEX = r"#(?:[0-9a-f]{3}(?P<one>[0-9a-f])?|[0-9a-f]{6}(?P<two>[0-9a-f]{2})?)"
_FUNCTIONS = (
    rf"rgba?\( ?{NUMBER}(%?) ?, ?{NUMBER}\1 ?, ?{NUMBER}\1{_COMMA_ALPHA} ?\)",
    rf"hsla?\( ?{_HUE} ?, ?{NUMBER}% ?, ?{NUMBER}%{_COMMA_ALPHA} ?\)",
    rf"(?:rgba?|lab|oklab)\( ?{_AMOUNT} {_AMOUNT} {_AMOUNT}{_SLASH_ALPHA} ?\)",
    rf"(?:hsla?|hwb)\( ?{_HUE} {_AMOUNT} {_AMOUNT}{_SLASH_ALPHA} ?\)",
    rf"(?:lch|oklch)\( ?{_AMOUNT} {_AMOUNT} {_HUE}{_SLASH_ALPHA} ?\)",
)


def is_opaque(colour: str) -> bool:
    """Whether a colour, in lower case with single spaces, hides what is behind it.

    Raises InputError if it is no colour at all.
    """
    if colour in NAMES:
        return colour != "transparent"
    if match := re.fullmatch(_HEX, colour):
        return (match["one"] or match["two"]) in (None, "f", "ff")
    for function in _FUNCTIONS:
        if match := re.fullmatch(function, colour):
            alpha = match["alpha"] or "1"
            return float(alpha.rstrip("%")) >= (100 if alpha.endswith("%") else 1)
    raise InputError(
        f"{quote(colour)} is not a colour.{did_you_mean(colour, NAMES)} "
        "Write one like #F0C0FF, teal or rgb(200, 120, 40)."
    )


def mix(colour: str, other: str, share: float) -> str:
    """A colour with a share of another stirred in. The browser does the arithmetic."""
    return f"color-mix(in srgb,{colour},{other} {share:.1%})" if share >= 0.001 else colour
