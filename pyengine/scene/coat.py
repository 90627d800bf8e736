"""The style of a div that wears part of a surface's gradient or picture."""

import re

from pyengine.scene.colour import NUMBER
from pyengine.scene.divs import Style, lay_on
from pyengine.scene.panel import Area, Surface

LARGEST_BOX = 4096  # px


def coat(surface: Surface, area: Area) -> Style:
    """A box over an area of the surface, showing the part of the paint that belongs there."""
    rectangle, paint, opacity, _ = surface
    zoom = min(1.0, LARGEST_BOX / max(area.width, area.height))  # px of box to a px of the world
    width, height = max(1, round(area.width * zoom)), max(1, round(area.height * zoom))
    style = lay_on(area.on(rectangle), width, height)
    if opacity < 1:
        style["opacity"] = f"{opacity:g}"
    if paint.opaque:
        style["background-color"] = paint.colour

    whole = Area.of(rectangle)
    zoom_x, zoom_y = width / area.width, height / area.height
    if paint.picture:
        name = paint.picture.name
        image = f"var({name},linear-gradient({paint.colour},{paint.colour}))"
        size = f"calc(var({name}-width,1px)*{zoom_x:.6f}) calc(var({name}-height,1px)*{zoom_y:.6f})"
    else:
        image = re.sub(rf"({NUMBER})px", lambda px: f"{float(px[1]) * zoom:g}px", paint.gradient)
        size = f"{max(whole.width * zoom_x, 1):.2f}px {max(whole.height * zoom_y, 1):.2f}px"
    corner = f"{(whole.left - area.left) * zoom_x:.2f}px {(whole.top - area.top) * zoom_y:.2f}px"
    return style | {
        "background-image": image,
        "background-size": size,
        "background-position": corner,
    }
