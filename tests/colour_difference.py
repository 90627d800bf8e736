"""How different two colours look, by the CIE's formulas and not by the engine's own measure."""

import re
from math import dist

from pyengine.scene.colour import rgb


def lab(colour):
    r, g, b = (c / 3294.6 if c <= 10.31 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    xyz = (
        (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089,
    )
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return (116 * y - 16, 500 * (x - y), 200 * (y - z))


def delta_e(first, second):
    """CIE76: about 2 can just be seen, and 10 is plainly another colour."""
    return dist(lab(first), lab(second))


def mixed(css):
    """The RGB that a browser makes of nested color-mix(), with opaque colours."""
    if match := re.fullmatch(r"color-mix\(in srgb,(.*),(#\w+) ([\d.]+)%\)", css):
        part = float(match[3]) / 100
        return [a + (b - a) * part for a, b in zip(mixed(match[1]), rgb(match[2]), strict=True)]
    return rgb(css)
