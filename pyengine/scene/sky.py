"""The skybox: a gradient and sprites, such as a sun and clouds, that only turning moves."""

from collections.abc import Sequence
from math import radians, tan
from typing import NamedTuple

from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector, lerp
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import Colour, css, rgb
from pyengine.scene.detail import FULL, HIGH, LOW, detail_fade
from pyengine.scene.divs import Div, Divs, Style

GRADIENT_HEIGHTS = (0.03, 0.22, 0.55, 1)  # above the horizon, as fractions of the perspective
MARGIN = 300  # px at a perspective of 600; how far outside the window a sprite may still show

Place = tuple[float, float, float]  # bearing and height above the horizon in degrees, and size


class SkySprite(NamedTuple):
    classes: str  # sky.css has their pictures
    direction: Vector
    size: float = 1.0


class Sky:
    def __init__(self, colours: Sequence[str], void: str, sprites: Sequence[SkySprite]) -> None:
        """`colours` are the gradient's four, from the horizon up. The first is the fog's.

        Below the horizon there is only fog. But at low detail floors have no pattern to show where
        they end, so the fog there gives way to `void`, a colour that few floors have.
        """
        self.fog, self._plain_colour, self.void = rgb(colours[0]), rgb(colours[1]), rgb(void)
        self._css, self._svg = _css_gradient(colours), _svg_gradient(colours)
        self.plain = colours[1]
        self._sprites = {f"sprite{n:02}": sprite for n, sprite in enumerate(sprites)}

    def horizon(self, detail: float) -> Colour:
        """The colour of the sky just above the horizon. Far walls must fade into it."""
        return self.fog if detail else self._plain_colour

    def divs(self, camera: Camera, window: Window, detail: float = FULL) -> Divs:
        perspective = window.perspective
        # The gradient starts at the horizon, and stops when its plain top fills the window.
        horizon = -perspective * tan(radians(camera.rx))
        drop = round(max(-window.height / 2, min(horizon, window.height / 2 + perspective)))
        style = {"--depth": f"{perspective}px", "transform": f"translateY({drop}px)"}
        gradient = self._css if window.chromium else self._svg
        style["background"] = gradient if detail else self.plain
        divs = {"sky": Div("sky", style)}
        if (patterned := detail_fade(detail, HIGH)) < 1:
            divs["below"] = Div("void", {"background": css(lerp(self.void, self.fog, patterned))})

        opacity = detail_fade(detail, LOW)
        for name, (classes, direction, size) in self._sprites.items() if opacity else ():
            x, y, z = camera.to_view(direction)
            if z < -0.2:
                x, y, zoom = x * perspective / -z, y * perspective / -z, size * perspective / 600
                if abs(x) - window.width / 2 < MARGIN * zoom > abs(y) - window.height / 2:
                    divs[name] = Div(
                        classes, sky_sprite_style(x, y, zoom) | {"opacity": f"{opacity:.1f}"}
                    )
        return divs


def _css_gradient(colours: Sequence[str]) -> str:
    """Chromium draws this one more quickly."""
    stops = zip(colours, GRADIENT_HEIGHTS, strict=True)
    written = ",".join(f"{colour} calc(var(--depth)*{height})" for colour, height in stops)
    return f"linear-gradient(to top,{written})"


def _svg_gradient(colours: Sequence[str]) -> str:
    """Firefox keeps a picture, but works out a CSS gradient in every frame."""
    stops = "".join(
        f"<stop offset='{height}' stop-color='{colour}'/>"
        for colour, height in zip(colours, GRADIENT_HEIGHTS, strict=True)
    )
    svg = (
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1' preserveAspectRatio='none'>"
        f"<linearGradient id='up' y1='1' x2='0'>{stops}</linearGradient>"
        "<rect width='1' height='1' fill='url(#up)'/></svg>"
    )
    picture = f'url("data:image/svg+xml,{svg.replace("#", "%23")}")'
    return f"{picture} bottom/100% var(--depth) no-repeat {colours[-1]}"


def sky_sprite_style(x: float, y: float, zoom: float) -> Style:
    """The style of a cloud or the sun. On whole pixels, the browser need only copy it."""
    return {"--zoom": f"{zoom:.2f}", "transform": f"translate({x:.0f}px,{y:.0f}px)"}


def sky_direction(bearing: float, height: float) -> Vector:
    """Both are in degrees. A camera whose ry is the bearing faces it."""
    (sin_b, cos_b), (sin_h, cos_h) = sin_cos(bearing), sin_cos(height)
    return (-sin_b * cos_h, -sin_h, -cos_b * cos_h)


def sky_sprites(classes: str, places: Sequence[Place]) -> list[SkySprite]:
    """One at each place. Their picture has two shapes, which take turns."""
    return [
        SkySprite(f"{classes} shape{n % 2}", sky_direction(bearing, height), size)
        for n, (bearing, height, size) in enumerate(places)
    ]
