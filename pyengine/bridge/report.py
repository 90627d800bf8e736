"""What the page tells Python each frame. web/js/types.js describes the same shape."""

from typing import Literal, TypedDict

Device = Literal["keys", "touch", "pad"]


class Report(TypedDict):
    time: float  # ms
    size: list[int]  # the window's width and height, px
    held: list[str]  # keys and buttons that are down
    pressed: list[str]  # those that went down since the last frame, even if already up again
    mouse: list[float]  # px that a locked mouse moved, right and down
    drag: list[float]  # px that a finger or an unlocked mouse was dragged
    stick: list[float]  # the walking stick, right and down, each from -1 to 1
    aim: list[float]  # a gamepad's looking stick
    commands: list[tuple[str, float]]  # from the menus: ("play", 0), ("volume", 0.5)
    device: Device  # what was used last
    chromium: bool  # whether that is the browser
    calm: bool  # the player has asked for less motion
