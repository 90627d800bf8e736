"""Runner: roll a snowball down a wooded mountain, and keep away from the trees.

rules.py plays it and draw.py shows it. Here are the Game, its autopilot and its entry in the menus.
"""

from collections.abc import Iterator

from pyengine.games.catalogue import GameInfo, one_round
from pyengine.games.controls import Action, Controls
from pyengine.games.game import Frame, View
from pyengine.games.music import Score
from pyengine.games.runner import draw
from pyengine.games.runner.rules import LANES, TREE_REACH, RunnerRules

JUMP_AHEAD = 22  # ticks before a barrier


class Runner(RunnerRules):
    def show(self, view: View) -> Frame:
        return draw.show(self, view)


def autopilot(game: Runner, _seed: int) -> Iterator[Controls]:
    """Once past one row, it steers to the nearest gap in the next."""
    while True:
        yield Controls()
        coming = [o for o in game.obstacles if o.along > game.along - TREE_REACH]
        if not coming or game.height:
            continue
        blocked = [o.lane for o in coming if o.along == coming[0].along]
        gaps = [lane for lane in LANES if lane not in blocked]
        if not gaps:
            if coming[0].along - game.along < JUMP_AHEAD * game.speed:
                yield Controls(jump=True)
        elif game.lane not in gaps:
            nearest = min(gaps, key=lambda gap: abs(gap - game.lane))
            yield Controls(strafe=1 if nearest > game.lane else -1)


RUNNER = GameInfo(
    "runner",
    one_round("runner", Runner, new_racer=Runner, is_seeded=True, music=Score(21, 108)),
    actions=[
        Action("strafe", ("ArrowLeft", "KeyA", "SwipeLeft", "StickLeft", "Pad14"), -1, once=True),
        Action("strafe", ("ArrowRight", "KeyD", "SwipeRight", "StickRight", "Pad15"), 1, once=True),
        Action("jump", ("ArrowUp", "KeyW", "Space", "SwipeUp", "Pad0", "Pad12"), once=True),
    ],
    topics=("lanes", "leap", "restart", "pause"),
    pointer="swipe",
    autopilot=autopilot,
    arcade=True,
    target=60,
)
