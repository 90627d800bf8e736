"""The skybox: a gradient, a sun and clouds, so far away that only turning moves them."""

from math import radians, tan

from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, scale
from pyengine.scene.camera import Camera, Window
from pyengine.scene.detail import FULL, LOW, detail_fade
from pyengine.scene.divs import Div, Divs, Style
from pyengine.scene.light import SUN

# Each cloud's bearing and height above the horizon in degrees, and its size.
CLOUDS = (
    (8, 27, 1.0), (47, 15, 0.6), (88, 31, 1.15), (128, 18, 0.7), (166, 29, 0.95),
    (205, 14, 0.55), (243, 26, 1.1), (281, 17, 0.75), (318, 34, 0.9), (345, 13, 0.5),
)  # fmt: skip
MARGIN = 300  # px at a perspective of 600; how far outside the window a cloud may still show


def sky(camera: Camera, window: Window, detail: float = FULL) -> Divs:
    perspective = window.perspective
    # The gradient starts at the horizon, and stops when its plain top fills the window.
    horizon = -perspective * tan(radians(camera.rx))
    drop = round(max(-window.height / 2, min(horizon, window.height / 2 + perspective)))
    style = {"--depth": f"{perspective}px", "transform": f"translateY({drop}px)"}
    divs = {"sky": Div("sky" if detail else "sky plain", style)}

    opacity = detail_fade(detail, LOW)
    for name, classes, direction, size in _SPRITES if opacity else ():
        x, y, z = camera.to_view(direction)
        if z < -0.2:
            x, y, zoom = x * perspective / -z, y * perspective / -z, size * perspective / 600
            if abs(x) - window.width / 2 < MARGIN * zoom > abs(y) - window.height / 2:
                divs[name] = Div(
                    classes, sky_sprite_style(x, y, zoom) | {"opacity": f"{opacity:.1f}"}
                )
    return divs


def sky_sprite_style(x: float, y: float, zoom: float) -> Style:
    """The style of a cloud or the sun. On whole pixels, the browser need only copy it."""
    return {"--zoom": f"{zoom:.2f}", "transform": f"translate({x:.0f}px,{y:.0f}px)"}


def _direction(bearing: float, height: float) -> Vector:
    (sin_b, cos_b), (sin_h, cos_h) = sin_cos(bearing), sin_cos(height)
    return (-sin_b * cos_h, -sin_h, -cos_b * cos_h)


_SPRITES = [("sun", "sun", scale(SUN, -1), 1.0)] + [
    (f"cloud{n}", f"cloud shape{n % 2}", _direction(bearing, height), size)
    for n, (bearing, height, size) in enumerate(CLOUDS)
]
