"""Input mapping: turns keys, mouse, touch and gamepad into one Controls for each tick.

The page reports its input once a frame, and a frame may hold several ticks, or none. So a press is
kept until a tick has seen it, and a turn is spread over the ticks.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NotRequired, Protocol, TypedDict

from pyengine.bridge.pointer import Point, Pointer
from pyengine.bridge.rounding import Rounding
from pyengine.games.controls import AXES, POINTER_X, POINTER_Y, Action, Controls, Device, InputMap

MOUSE_SPEED = 0.11  # degrees a px
DRAG_SPEED = 170.0  # degrees for a drag as long as the window's shorter side
AIM_SPEED = 2.0  # degrees a tick, with the stick pushed all the way
MAX_WAITING = 3  # presses of one button that no tick has had yet
NOT_OWN_BUTTONS = frozenset({*AXES, POINTER_X, POINTER_Y, "jump"})


class Report(TypedDict):
    """What the page tells Python each frame. web/js/runtime/types.js has the same shape."""

    time: float  # ms
    size: list[int]  # the window's width and height, px
    held: list[str]  # keys and buttons that are down
    pressed: list[str]  # those that went down since the last frame, even if already up again
    mouse: list[float]  # px that a locked mouse moved, right and down
    drag: list[float]  # px that a finger or an unlocked mouse was dragged
    stick: list[float]  # the walking stick, right and down, each from -1 to 1
    aim: list[float]  # a gamepad's looking stick
    pointer: NotRequired[list[float]]  # px from the middle, if a free mouse or a finger has moved
    clicks: NotRequired[list[tuple[str, float, float]]]  # Tap and RightClick, with their places
    commands: list[tuple[str, float]]  # from the menus: ("play", 0), ("volume", 0.5)
    device: Device  # what was used last
    chromium: bool  # whether that is the browser
    reduced_motion: bool  # the player has asked for less motion


class LookSettings(Protocol):
    sensitivity: float  # multiplies every turn but that of the keys
    invert: bool  # whether moving the mouse up looks down


class InputSource(Protocol):
    """What controls a game: a person, a replay or an autopilot."""

    is_waiting: bool  # for the player's first move; no ticks are played until then

    @property
    def crosshair(self) -> tuple[int, int] | None:
        """Where it points, in px from the middle. None if a mouse or a finger shows that."""

    def update(self, report: Report, ticks: float) -> None:
        """Take in the input of a frame that lasted this many ticks."""

    def controls(self, ticks_left: int) -> Controls:
        """The controls for the next of the frame's remaining ticks."""

    def pending_look(self, blend: float) -> tuple[float, float]:
        """Degrees of turn and tilt between the latest tick and the moment being drawn."""


class HumanInput:
    """Maps what a person presses to the game's actions."""

    is_waiting = False

    def __init__(
        self, input_map: Callable[[], InputMap], settings: LookSettings, rounded: bool = True
    ) -> None:
        """The map is asked for again in each frame, since a game can change it.

        Input is `rounded` so that its recording is small. An author's game is not recorded.
        """
        self._rounding = Rounding() if rounded else None
        self._input_map = input_map
        self._actions: Sequence[Action] = ()
        self._codes: list[tuple[Action, tuple[str, ...]]] = []  # of each, not made anew every tick
        self._last = Controls()
        self._settings = settings
        self._held: set[str] = set()
        self._tapped: set[str] = set()  # kept until a tick has seen them, however brief they were
        self._presses: deque[Action] = deque(maxlen=MAX_WAITING)  # of actions that happen once
        self._sent_press = False  # whether the last tick had one of those presses
        self._waiting: dict[str, list[Point | None]] = {}  # other presses, and where clicks were
        self._stick = (0.0, 0.0)
        self._turn = self._tilt = 0.0  # degrees that no tick has had yet
        self._pointer = Pointer()

    @property
    def crosshair(self) -> tuple[int, int] | None:
        return self._pointer.crosshair

    def update(self, report: Report, ticks: float) -> None:
        input_map = self._input_map()
        if input_map.actions is not self._actions:
            self._actions = input_map.actions
            self._codes = [(action, action.codes) for action in self._actions]
        self._held = set(report["held"])
        self._stick = (report["stick"][0], report["stick"][1]) if input_map.walks else (0.0, 0.0)
        if input_map.looks:
            self._look(report, ticks)
        if input_map.moves_crosshair:
            self._point(report, ticks, input_map)
        else:
            self._pointer.centre()
        for code in report["pressed"]:
            self._press(code, None)
        for code, x, y in report.get("clicks", ()):
            self._press(code, self._pointer.to_view(x, y) if input_map.moves_crosshair else None)

    def _press(self, code: str, place: Point | None) -> None:
        self._tapped.add(code)
        actions = [action for action, codes in self._codes if code in codes]
        self._presses += [action for action in actions if action.once]
        for name in {action.name for action in actions if not action.once} - NOT_OWN_BUTTONS:
            self._waiting[name] = [*self._waiting.get(name, ()), place][-MAX_WAITING:]

    def _point(self, report: Report, ticks: float, input_map: InputMap) -> None:
        self._pointer.resize(*report["size"])
        if "pointer" in report:
            self._pointer.put(*report["pointer"])
        keys = self._totals(self._held.union(report["pressed"]))
        sticks = [] if input_map.walks else [report["stick"]]
        if input_map.walks or not input_map.looks:
            sticks.append(report["aim"])
        right, down = (
            keys.get(axis, 0) + sum(stick[n] * abs(stick[n]) for stick in sticks)
            for n, axis in enumerate((POINTER_X, POINTER_Y))
        )
        self._pointer.steer(right, down, ticks)

    def _look(self, report: Report, ticks: float) -> None:
        drag_speed = DRAG_SPEED / max(320, min(report["size"]))
        right, down = (
            self._settings.sensitivity
            * (mouse * MOUSE_SPEED + drag * drag_speed + aim * abs(aim) * AIM_SPEED * ticks)
            for mouse, drag, aim in zip(report["mouse"], report["drag"], report["aim"], strict=True)
        )
        # Keys turn by the frame too, not by the tick, so that turning is as smooth as the screen.
        keys = self._totals(self._held.union(report["pressed"]))
        self._turn += keys.get("turn", 0) * ticks - right
        self._tilt += keys.get("tilt", 0) * ticks + (-down if self._settings.invert else down)

    def controls(self, ticks_left: int) -> Controls:
        keys = self._totals(self._held | self._tapped)
        self._tapped.clear()
        # Leave a tick between two presses, or the game would take them for one long one.
        self._sent_press = bool(self._presses) and not self._sent_press
        if self._sent_press:
            press = self._presses.popleft()
            keys[press.name] = press.amount
        buttons = keys.keys() - NOT_OWN_BUTTONS
        click = self._take_presses(buttons) if self._waiting else None
        stick, turn, tilt = self._stick, self._turn / ticks_left, self._tilt / ticks_left
        if self._rounding:
            stick, (turn, tilt) = self._rounding.tick(stick, (self._turn, self._tilt))
        self._turn, self._tilt = self._turn - turn, self._tilt - tilt
        controls = Controls(
            forward=max(-1, min(1, keys.get("forward", 0) - stick[1])),
            strafe=max(-1, min(1, keys.get("strafe", 0) + stick[0])),
            jump="jump" in keys,
            turn=turn,
            tilt=tilt,
            actions=frozenset(buttons),
            pointer=click or self._pointer.place,
        )
        self._last = controls.after(self._last)
        return self._last

    def _take_presses(self, buttons: set[str]) -> Point | None:
        """Put the next press of each button among `buttons`. If one is a click, give its place."""
        click = None
        for name, places in list(self._waiting.items()):
            if name in self._last.actions:
                buttons.discard(name)  # it must go up before it can go down again
                continue
            buttons.add(name)
            click = places.pop(0) or click
            if not places:
                del self._waiting[name]
        return click

    def pending_look(self, blend: float) -> tuple[float, float]:
        return self._turn, self._tilt

    def _totals(self, down: set[str]) -> dict[str, float]:
        """What the keys that are down add to each axis and button."""
        totals: dict[str, float] = {}
        for action, codes in self._codes:
            if not action.once and not down.isdisjoint(codes):
                totals[action.name] = totals.get(action.name, 0) + action.amount
        return totals


class ScriptedInput:
    """Follows a replay or an autopilot, and presses nothing once that has ended."""

    is_waiting = False

    def __init__(self, script: Iterator[Controls]) -> None:
        self._script = script
        self.has_ended = False
        self._last = Controls()
        self._pointer = Pointer()

    @property
    def crosshair(self) -> tuple[int, int] | None:
        self._pointer.place = self._last.pointer
        return self._pointer.crosshair

    def update(self, report: Report, ticks: float) -> None:
        """A script ignores the player."""
        self._pointer.resize(*report["size"])

    def controls(self, ticks_left: int) -> Controls:
        controls = next(self._script, None)
        self._last, self.has_ended = (controls or Controls()).after(self._last), controls is None
        return self._last

    def pending_look(self, blend: float) -> tuple[float, float]:
        return self._last.turn * (blend - 1), self._last.tilt * (blend - 1)
