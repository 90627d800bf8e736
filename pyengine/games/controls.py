"""Input mapping: a game declares its actions, and is given the player's Controls on each tick.

A button of a game's own is one line among the actions of its `GameInfo`:

    Action("fire", ("KeyF", "Pad1"), button=True)

Its `step` then asks `controls.held("fire")` or `controls.pressed("fire")`.
"""

from dataclasses import dataclass, replace
from math import isfinite
from typing import NamedTuple

AXES = ("forward", "strafe", "turn", "tilt")  # every other action is a button


class Action(NamedTuple):
    """Something a player can do: hold a button, or add `amount` to one of the AXES.

    Its keys are `event.code`s, so places on the keyboard; Pad0, Pad1... and StickUp, StickLeft...
    on a gamepad; and Tap, or SwipeUp, SwipeLeft..., on the screen.
    """

    name: str
    keys: tuple[str, ...]
    amount: float = 1
    button: bool = False  # a touch screen gets a button, labelled by the translation "action.NAME"
    once: bool = False  # it lasts one tick for each press, however long it is held

    @property
    def codes(self) -> tuple[str, ...]:
        """Everything that starts it, its button on a touch screen included."""
        return (*self.keys, f"Touch:{self.name}")


@dataclass(frozen=True, slots=True)
class Controls:
    """What the player asks for in one tick, on any device."""

    forward: float = 0.0  # from -1 (back) to 1
    strafe: float = 0.0  # from -1 (left) to 1
    jump: bool = False
    turn: float = 0.0  # degrees to the left, after the tick's move
    tilt: float = 0.0  # degrees down, after the tick's move
    actions: frozenset[str] = frozenset()  # the game's own buttons that are held
    held_before: frozenset[str] = frozenset()  # on the tick before; `after` fills it in

    def __post_init__(self) -> None:
        if not isfinite(self.forward + self.strafe + self.turn + self.tilt):
            raise ValueError(f"Controls must be ordinary numbers: {self}")

    def held(self, name: str) -> bool:
        """Whether a button is down: "jump", or one of the game's own."""
        return self.jump if name == "jump" else name in self.actions

    def pressed(self, name: str) -> bool:
        """Whether it went down on this very tick."""
        return self.held(name) and name not in self.held_before

    def after(self, previous: "Controls") -> "Controls":
        """Edge detection: the same controls, knowing what was held on the tick before."""
        if not (self.jump or self.actions):
            return self
        held = previous.actions | {"jump"} if previous.jump else previous.actions
        return replace(self, held_before=held)
