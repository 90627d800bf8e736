"""Long replays whose every bit is pinned. CPython and the browser must both reach these hashes.

If a deliberate change to the rules moves one, stored replays have changed meaning too.
"""

import json
from itertools import islice
from typing import NamedTuple

from pyengine.games.controls import AXES
from pyengine.games.replay import Replay, hash_state
from pyengine.games.runner import Runner, autopilot
from pyengine.games.trail import TRAIL
from tests.bridge.fake_page import FakePage
from tests.levels import built_in, item, platform, replay, stack_replay


class Golden(NamedTuple):
    game: str
    files: dict  # by the page's parameter that names each
    ticks: int
    hash: str


def random_numbers(seed):
    """Numbers from -1 to 1 that no version of Python will change."""
    while True:
        seed = (seed * 1103515245 + 12345) % 2**31
        yield (seed >> 8) % 2001 / 1000 - 1


def _maze():
    """Five minutes of wandering through maze 2, with added ramps, leaning walls and ledges."""
    random = random_numbers(7).__next__
    level = built_in(
        "maze-2", finish=[], coins=[item(random() * 1100, random() * 1100) for _ in range(80)]
    )
    for _ in range(25):
        angles = [60 + random() * 50, random() * 25, random() * 180]
        level["map"].append([random() * 1000, 85, random() * 1000, *angles, 150, 200, "tan"])
        level["map"].append(platform(random() * 1000, 75 + random() * 20, random() * 1000, 90, 70))
    level["map"].append(platform(0, -100, 0, 2400, 2400))
    script = [
        [
            50,
            {
                "forward": 1,
                "strafe": random(),
                "jump": random() > 0.5,
                "turn": random() * 2,
                "tilt": random(),
            },
        ]
        for _ in range(600)
    ]
    return Golden("maze", {"level": level, "replay": replay(*script)}, 30_000, "f8b3c8fb")


def _stack():
    """Sixty layers, many a little off: offcuts tumble down ledges and into each other."""
    errors = [0.3, 0, -0.16, 0, 0, 0.17, -0.2] * 3 + [0] * 38 + [0.25]
    return Golden("stack", {"replay": stack_replay(errors)}, 7912, "e7c2de9d")


def autopilot_replay(seed, ticks):
    """What the autopilot of Runner does, as a replay."""
    return record_replay(Runner(seed), autopilot, seed, ticks)


def trail_replay(name, ticks):
    return record_replay(FakePage(game="trail", level=name).game, TRAIL.autopilot, 0, ticks)


def record_replay(game, autopilot, seed, ticks):
    script = []
    for controls in islice(autopilot(game, seed), ticks):
        game.step(controls)
        pressed = {name: value for name in (*AXES, "jump") if (value := getattr(controls, name))}
        if script and script[-1][1] == pressed:
            script[-1][0] += 1
        else:
            script.append([1, pressed])
    return replay(*script, seed=seed)


def _runner():
    """Up to the top speed, and then no controls until it crashes."""
    run = autopilot_replay(seed=11, ticks=12_500)
    run["script"].append([1000, {}])
    return Golden("runner", {"replay": run}, 12757, "c36b7077")


def _trail():
    """The browser and Pillow must also decode the picture to the same walls."""
    return Golden("trail", {"replay": trail_replay("trail-1", 1500)}, 745, "8366a065")


GOLDEN = {"maze": _maze(), "stack": _stack(), "runner": _runner(), "trail": _trail()}


def play(game, fields):
    """The ticks played, and their hash."""
    ticks = so_far = 0
    for controls in Replay.parse(json.dumps(fields).encode(), "replay").ticks():
        if game.result:
            break
        game.step(controls)
        ticks, so_far = ticks + 1, hash_state(game, so_far)
    return ticks, f"{so_far:08x}"
