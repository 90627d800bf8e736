"""The camera, its view transform, and the window that it looks through.

CSS has no camera. The eye stays still, `perspective` px in front of the screen, and we move the
whole world the opposite way: when the player steps left, the world moves right.

View space is the camera's own space. The view transform takes the world into it.
"""

from math import atan2, cos, degrees, radians, sin, sqrt
from typing import NamedTuple

from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import Vector
from pyengine.scene.divs import Div, Divs, stage


class Window(NamedTuple):
    width: int = 1200  # px
    height: int = 800  # px
    chromium: bool = True  # whether the browser is Chrome, Edge or the like; some drawing differs
    zoom: int = 0  # a perspective to use in place of the usual one

    @property
    def perspective(self) -> int:
        """The px from the eye to the screen: 600 in a window of 1200 x 800.

        It grows with the window's area, so tall and wide windows both show enough.
        """
        return self.zoom or max(1, round(600 * sqrt(self.width * self.height / (1200 * 800))))


class Camera(NamedTuple):
    position: Vector
    rx: float  # degrees; positive looks down
    ry: float  # degrees; positive turns left

    def render(
        self, window: Window, background: str, backdrop: Divs, world: Divs, overlay: Divs
    ) -> Div:
        """The stage: the div that holds the whole picture, with the world as this camera sees it.

        The backdrop (a sky) is flat and behind the world. The overlay (a map) is flat and in front.
        """
        style = {"perspective": f"{window.perspective}px", "background": background}
        moved = Div("", {"transform": self.view_transform(window)}, world)
        return stage(style, backdrop, moved, overlay)

    def view_transform(self, window: Window) -> str:
        """From world space to view space, as CSS. Read it from the end: move, turn, then tilt."""
        x, y, z = self.position
        # Firefox does not draw a div with a corner at exactly the eye's depth, as at the start of
        # many levels. So there we move the world by a small, odd amount.
        depth = window.perspective if window.chromium else window.perspective - 0.37
        return (
            f"translateZ({depth}px) "
            f"rotateX({-self.rx:.3f}deg) rotateY({-self.ry % 360:.3f}deg) "
            f"translate3d({-x:.2f}px, {-y:.2f}px, {-z:.2f}px)"
        )

    def to_view(self, direction: Vector) -> Vector:
        """A direction of the world, in view space: x is right, y is down and -z is ahead."""
        x, y, z = direction
        turn, tilt = radians(self.ry), radians(self.rx)
        x, z = x * cos(turn) - z * sin(turn), x * sin(turn) + z * cos(turn)
        return (x, y * cos(tilt) + z * sin(tilt), z * cos(tilt) - y * sin(tilt))

    def ahead(self) -> Vector:
        """The direction in which it looks.

        A game's rules may use this. `sin_cos` gives the same on every machine; `math.sin` does not.
        """
        (sin_x, cos_x), (sin_y, cos_y) = sin_cos(self.rx), sin_cos(self.ry)
        return (-sin_y * cos_x, sin_x, -cos_y * cos_x)

    def half_field_of_view(self, window: Window) -> float:
        """Degrees in view on each side, seen from above. Looking straight down, it is 180."""
        tilt = radians(abs(self.rx))
        ahead = window.perspective * cos(tilt) - window.height / 2 * sin(tilt)
        return degrees(atan2(window.width / 2, ahead)) if ahead > 0 else 180.0
