"""What the player asks for in one tick, whatever they are holding."""

from dataclasses import dataclass
from math import isfinite


@dataclass(frozen=True, slots=True)
class Controls:
    forward: float = 0.0  # from -1 (back) to 1
    strafe: float = 0.0  # from -1 (left) to 1
    jump: bool = False
    turn: float = 0.0  # degrees to the left, after the tick's move
    tilt: float = 0.0  # degrees down, after the tick's move
    map: bool = False  # pressing it shows or hides the map
    hint: bool = False  # pressing it shows the way

    def __post_init__(self) -> None:
        if not isfinite(self.forward + self.strafe + self.turn + self.tilt):
            raise ValueError(f"Controls must be ordinary numbers: {self}")
