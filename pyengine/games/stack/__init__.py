"""Stack: drop each sliding layer on the tower. Whatever sticks out is cut off.

rules.py plays it and draw.py shows it. Here are the Game, its autopilot and its entry in the menus.
"""

from collections.abc import Iterator
from random import Random

from pyengine.games.catalogue import GameInfo, one_round
from pyengine.games.controls import Action, Controls
from pyengine.games.game import Frame, View
from pyengine.games.music import Score
from pyengine.games.stack import draw
from pyengine.games.stack.rules import SPEED, StackRules

AIM_ERROR = 0.5  # the autopilot's drops are off by up to this much, either way


class Stack(StackRules):
    def show(self, view: View) -> Frame:
        return draw.show(self, view)


def autopilot(game: Stack, seed: int) -> Iterator[Controls]:
    rng = Random(seed)
    while True:
        aim = rng.uniform(-1, 1) * (AIM_ERROR - SPEED / 2)
        yield Controls()
        while game.offset + SPEED / 2 < aim:
            yield Controls()
        yield Controls(jump=True)


STACK = GameInfo(
    "stack",
    one_round(
        "stack",
        lambda _seed: Stack(),
        new_racer=lambda _seed: Stack(offcuts=False),
        music=Score(20, 72),
    ),
    actions=[Action("jump", ("Space", "Enter", "ArrowDown", "Tap", "Pad0"), once=True)],
    topics=("drop", "restart", "pause"),
    pointer="tap",
    autopilot=autopilot,
    arcade=True,
    target=20,
)
