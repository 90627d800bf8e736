"""What the page tells Python each frame. web/js/runtime/types.js describes the same shape."""

from collections import deque
from collections.abc import Iterator
from typing import Literal, Protocol, TypedDict

from pyengine.bridge.player.records import Settings
from pyengine.games.catalogue import Action, GameInfo
from pyengine.games.controls import Controls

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


# Who works the controls: a person, or a script. Both give one Controls for each tick.


MOUSE_SPEED = 0.11  # degrees a px
DRAG_SPEED = 170.0  # degrees for a drag as long as the window's shorter side
AIM_SPEED = 2.0  # degrees a tick, with the stick right over


class Driver(Protocol):
    def listen(self, report: Report, ticks: float) -> None:
        """Hear the input of a frame that lasted this many ticks."""

    def controls(self, ticks_left: int) -> Controls:
        """The controls for the next of the frame's remaining ticks."""

    def look_ahead(self, blend: float) -> tuple[float, float]:
        """Degrees of turn and tilt between the latest tick and the moment being drawn."""


class Person:
    def __init__(self, kind: GameInfo, settings: Settings) -> None:
        self._actions = kind.actions
        self._looks = kind.pointer == "look"
        self._settings = settings
        self._held: set[str] = set()
        self._tapped: set[str] = set()  # kept until a tick has seen them, however brief they were
        self._presses: deque[Action] = deque(maxlen=3)  # of actions that happen once
        self._resting = False  # whether the last tick had one of those
        self._stick = (0.0, 0.0)
        self._turn = self._tilt = 0.0  # degrees that no tick has had yet

    def listen(self, report: Report, ticks: float) -> None:
        self._held = set(report["held"])
        self._tapped.update(report["pressed"])
        for code in report["pressed"]:
            self._presses += [a for a in self._actions if a.once and code in codes(a)]
        if self._looks:
            self._stick = (report["stick"][0], report["stick"][1])
            self._look(report, ticks)

    def _look(self, report: Report, ticks: float) -> None:
        drag_speed = DRAG_SPEED / max(320, min(report["size"]))
        right, down = (
            self._settings.sensitivity
            * (mouse * MOUSE_SPEED + drag * drag_speed + aim * abs(aim) * AIM_SPEED * ticks)
            for mouse, drag, aim in zip(report["mouse"], report["drag"], report["aim"], strict=True)
        )
        # Keys turn by the frame too, not by the tick, so that turning is as smooth as the screen.
        keys = self._sum(self._held.union(report["pressed"]))
        self._turn += keys.get("turn", 0) * ticks - right
        self._tilt += keys.get("tilt", 0) * ticks + (-down if self._settings.invert else down)

    def controls(self, ticks_left: int) -> Controls:
        keys = self._sum(self._held | self._tapped)
        self._tapped.clear()
        # Leave a tick between two presses, or the game would take them for one long one.
        self._resting = bool(self._presses) and not self._resting
        if self._resting:
            press = self._presses.popleft()
            keys[press.field] = press.amount
        turn, tilt = self._turn / ticks_left, self._tilt / ticks_left
        self._turn, self._tilt = self._turn - turn, self._tilt - tilt
        return Controls(
            forward=max(-1, min(1, keys.get("forward", 0) - self._stick[1])),
            strafe=max(-1, min(1, keys.get("strafe", 0) + self._stick[0])),
            jump="jump" in keys,
            turn=turn,
            tilt=tilt,
            map="map" in keys,
            hint="hint" in keys,
        )

    def look_ahead(self, blend: float) -> tuple[float, float]:
        return self._turn, self._tilt

    def _sum(self, down: set[str]) -> dict[str, float]:
        totals: dict[str, float] = {}
        for action in self._actions:
            if not action.once and not down.isdisjoint(codes(action)):
                totals[action.field] = totals.get(action.field, 0) + action.amount
        return totals


class Script:
    """Follows a replay or an autopilot, and lets go of the controls if that runs out."""

    def __init__(self, script: Iterator[Controls]) -> None:
        self._script = script
        self._last = Controls()

    def listen(self, report: Report, ticks: float) -> None:
        """A script does not hear the player."""

    def controls(self, ticks_left: int) -> Controls:
        self._last = next(self._script, None) or Controls()
        return self._last

    def look_ahead(self, blend: float) -> tuple[float, float]:
        return self._last.turn * (blend - 1), self._last.tilt * (blend - 1)


def codes(action: Action) -> tuple[str, ...]:
    """Everything that sets off an action, its button on a touch screen included."""
    return (*action.keys, f"Touch:{action.field}")
