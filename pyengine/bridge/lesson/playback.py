"""Plays back what a program did: the stage, the line being carried out, variables and output."""

from itertools import accumulate
from math import ceil, floor
from typing import Any, TypedDict

from pyengine.bridge.diff import EMPTY_DIV, difference
from pyengine.bridge.frame import LONGEST_FRAME, counter_text
from pyengine.games.game import Frame, View
from pyengine.games.sound import Sound
from pyengine.lessons.goal import Playback
from pyengine.scene.camera import Window
from pyengine.words import Text


class Report(TypedDict):
    time: float  # ms
    size: list[int]
    chromium: bool
    calm: bool
    speed: float
    above: bool


class Projector:
    def __init__(self) -> None:
        self._stage = EMPTY_DIV
        self._sent: dict[str, Any] = {}
        self._pictures: set[str] = set()

    def load(self, playback: Playback) -> None:
        self._playback = playback
        self._steps = playback.steps
        self._output = "".join(step.printed for step in self._steps)
        self._output_ends = [0, *accumulate(len(step.printed) for step in self._steps)]
        self._position = self._goal = 0.0  # in steps: where we are, and where to stop
        self._last_time: float | None = None

    def play(self) -> None:
        self._goal = len(self._steps)

    def pause(self) -> None:
        """The step under way is finished first."""
        self._goal = ceil(self._position)

    def step(self) -> None:
        """One more than we were going to, or than we have done if we were playing."""
        if self._goal == len(self._steps):
            self._goal = floor(self._position)
        self._goal = min(self._goal + 1, len(self._steps))

    def seek(self, position: int) -> None:
        self._position = self._goal = max(0, min(position, len(self._steps)))

    def frame(self, report: Report) -> dict[str, Any]:
        """What has changed since the last one. web/js/lesson/view.js carries it out."""
        sounds = self._advance(report["time"], report["speed"])
        window = Window(report["size"][0], report["size"][1], report["chromium"])
        shown = self._playback.show(
            self._position, View(window, reduced_motion=report["calm"]), report["above"]
        )
        done, begun = floor(self._position), ceil(self._position)
        facts = {
            "chips": _chips(shown),
            "line": self._steps[begun - 1].line if begun else None,
            "variables": list(self._steps[done - 1].variables.items()) if done else [],
            "output": self._output[: self._output_ends[done]],
        }
        batch = {key: fact for key, fact in facts.items() if self._sent.get(key, ...) != fact}
        pictures = {p.name: p.url() for p in shown.pictures if p.name not in self._pictures}
        stage = difference(self._stage, shown.stage)
        self._sent, self._stage = facts, shown.stage
        self._pictures.update(pictures)
        return batch | {
            "done": done,
            "steps": len(self._steps),
            "moving": self._position < self._goal,
            "pictures": pictures,
            "stage": stage,
            "sounds": list(dict.fromkeys(sounds)),
        }

    def _advance(self, now: float, speed: float) -> list[Sound]:
        elapsed = 0.0 if self._last_time is None else max(0.0, now - self._last_time)
        seconds = min(elapsed, LONGEST_FRAME) / 1000 * speed
        sounds: list[Sound] = []
        while self._position < self._goal:
            index = floor(self._position)
            step = self._steps[index]
            left = (index + 1 - self._position) * step.seconds
            if seconds < left:
                self._position += seconds / step.seconds
                break
            seconds -= left
            self._position = index + 1
            sounds += step.sounds
        self._last_time = now if self._position < self._goal else None
        return sounds


def _chips(shown: Frame) -> list[tuple[str, Text]]:
    """What is written over the view, each with the name of its icon, if it has one."""
    notice = [("", shown.notice)] if shown.notice else []
    counters = [(counter.name, counter_text(counter)) for counter in shown.counters]
    return [*notice, *counters, *(("", f"{name}: {text}") for name, text in shown.labels.items())]
