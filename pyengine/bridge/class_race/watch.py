"""A class's runs, played side by side. Each has a game of its own, and one of those is shown."""

from collections.abc import Sequence
from typing import Any

from pyengine.bridge.class_race.results import Heat
from pyengine.bridge.diff import FrameDiff
from pyengine.bridge.frame import GameLoop, counter_text
from pyengine.bridge.input import Report, ScriptedInput
from pyengine.bridge.player.adaptive_quality import AdaptiveQuality
from pyengine.bridge.player.wanted import wanted
from pyengine.games.controls import Controls
from pyengine.games.game import Frame, View
from pyengine.games.packing import unpack
from pyengine.games.run import Rival
from pyengine.games.sound import Sound
from pyengine.scene.colour import css, hsl
from pyengine.words import clock

MAX_RACERS = 40  # the best so many; each costs a game's step on every tick
LINGER_TICKS = 120  # for which the camera stays with someone whose run has ended
GOLDEN_ANGLE = 137.5  # degrees of hue between racers, so that no two are alike


class GroupRace:
    """A Game that takes no controls, and never has a result."""

    decided = False
    result = result_so_far = None

    def __init__(self, heat: Heat) -> None:
        assert heat.round.new_racer
        self.rivals = [
            Rival(
                heat.round.new_racer(heat.seed),
                unpack(each.run.script),
                each.link.name,
                hsl(190 + number * GOLDEN_ANGLE, 0.95, 0.8),
            )
            for number, each in enumerate(heat.runs[:MAX_RACERS])
        ]
        self.chosen: Rival | None = None  # None follows the leader
        self.leader = self.rivals[0]  # the best placed of those who are still running
        self.ticks = 0
        self._ticks_since_end = 0  # of the leader's run

    @property
    def followed(self) -> Rival:
        return self.chosen or self.leader

    @property
    def is_over(self) -> bool:
        return self._ticks_since_end > LINGER_TICKS

    def step(self, controls: Controls) -> Sequence[Sound]:
        self.ticks += 1
        for rival in self.rivals:
            rival.catch_up(self.ticks)
        if self.followed.has_ended and self._ticks_since_end < LINGER_TICKS:
            self.followed.game.step(Controls())  # its crash, or its celebration
        self._ticks_since_end += self.leader.has_ended
        if self.is_over and (running := [each for each in self.rivals if not each.has_ended]):
            self.leader, self._ticks_since_end = running[0], 0
        return ()

    def show(self, view: View) -> Frame:
        followed = self.followed
        ghosts = [
            rival.ghost(result.score if (result := rival.game.result_so_far) else 0)
            for rival in (followed, *(each for each in self.rivals if each is not followed))
        ]
        blend = 1.0 if followed.has_ended else view.blend
        return followed.game.show(view._replace(blend=blend, ghosts=ghosts))

    def state(self) -> Sequence[float]:
        return self.followed.game.state()


class RaceScreen:
    """What web/js/player/player.js calls, in place of a game with menus."""

    def __init__(self, heat: Heat) -> None:
        self._heat, self._race = heat, GroupRace(heat)
        self._loop = GameLoop(self._race, ScriptedInput(iter(())), recorded=False)
        self._diff, self._quality = FrameDiff(), AdaptiveQuality()
        self._is_paused = False

    def follow(self, number: int | None) -> None:
        self._race.chosen = None if number is None else self._race.rivals[number]

    def frame(self, report: Report) -> dict[str, Any]:
        race = self._race
        for name, _ in report["commands"]:
            if name in ("pause", "play"):
                self._is_paused = name == "pause"
                self._loop.stop_clock()
        state = "over" if race.is_over else "paused" if self._is_paused else "playing"
        if state == "playing":
            self._loop.advance(report, 1)
        self._quality.update(report["time"], state == "playing")
        frame = self._loop.show(report, False, self._quality.detail)
        batch = self._diff.values(
            {
                "game": self._heat.info.name,
                "title": self._heat.title,
                "input": wanted(None, restart=False),
                "counters": [(each.name, counter_text(each)) for each in frame.counters],
                "clock": None if frame.seconds is None else clock(frame.seconds)[:-2],
                "notice": None,
                "racers": [
                    (each.name, css(each.colour), each.has_ended, each is race.followed)
                    for each in race.rivals
                ],
                "state": state,
                "moving": state == "playing",
            }
        )
        drawing = {
            "pictures": self._diff.pictures(frame.pictures),
            "stage": self._diff.stage(frame.stage),
        }
        return batch | {key: items for key, items in drawing.items() if items}
