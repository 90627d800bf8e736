"""Playback of a scene, at any speed. It runs in real time, and pauses for a watched call."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from typing import NamedTuple

from pyengine.games import sound
from pyengine.games.game import Counter, Frame, View
from pyengine.geometry.vector import lerp
from pyengine.lessons.engine.answers import format_value
from pyengine.lessons.engine.exercise import SceneRun
from pyengine.lessons.engine.sandbox import CALL, CHECK
from pyengine.lessons.engine.view import SceneMoment, SceneView
from pyengine.lessons.outcome import Step, Trace
from pyengine.words import say

LINE_SECONDS = 0.22  # seconds for a line of a watched call
STEP_SECONDS = 0.15  # seconds of the scene that make one step
REACH = 40  # px; a coin that is nearer is taken


class Clip(NamedTuple):
    """A step, and the frames that it runs between."""

    step: Step
    first: int
    last: int

    @property
    def can_grow(self) -> bool:
        return self.first < self.last and self.step.seconds < STEP_SECONDS


class ScenePlayback:
    def __init__(self, scene_view: SceneView, scene: SceneRun, trace: Trace) -> None:
        self._view, self._scene, self._trace = scene_view, scene, trace

    @cached_property
    def steps(self) -> list[Step]:
        return [
            step._replace(sounds=[sound.COIN for at in self._taken.values() if first < at <= last])
            for step, first, last in self._clips
        ]

    def show(self, position: float, view: View, from_above: bool) -> Frame:
        frames, at = self._scene.frames, self._frame_at(position)
        before, after = frames[int(at)], frames[min(int(at) + 1, len(frames) - 1)]
        place = lerp(before.pose.position, after.pose.position, at % 1)
        moment = SceneMoment(
            int(at),
            before.pose._replace(position=place),
            frames,
            self._scene.calls[: before.calls],
            {coin for coin, frame in self._taken.items() if frame <= at},
        )
        coins = len(self._view.coins)
        stopped_early = (
            len(self._scene.calls) > frames[-1].calls and position >= len(self._clips) - 1
        )
        return Frame(
            self._view.render(moment, view, from_above),
            [Counter("coins", len(moment.taken), coins)] if coins else [],
            notice=say("engine.stopped") if stopped_early else None,
        )

    def _frame_at(self, position: float) -> float:
        if not self._clips:
            return 0
        number = max(0, min(int(position), len(self._clips) - 1))
        _, first, last = self._clips[number]
        return first + (last - first) * max(0, min(position - number, 1))

    @cached_property
    def _taken(self) -> dict[int, int]:
        """The frame at which each coin is taken, if it is."""
        taken: dict[int, int] = {}
        for at, frame in enumerate(self._scene.frames):
            for coin, place in enumerate(self._view.coins):
                if dist(place, frame.pose.position) < REACH:
                    taken.setdefault(coin, at)
        return taken

    @cached_property
    def _clips(self) -> list[Clip]:
        """A tick is too short for a step, so neighbouring ones are joined."""
        clips: list[Clip] = []
        for step, first, last in self._each_clip():
            if first < last and clips and clips[-1].can_grow:
                earlier, first, _ = clips.pop()
                printed, seconds = earlier.printed + step.printed, earlier.seconds + step.seconds
                step = step._replace(printed=printed, seconds=seconds)
            clips.append(Clip(step, first, last))
        return clips

    def _each_clip(self) -> Iterator[Clip]:
        """The program's top level. Then, for each frame, the lines of its call and its move."""
        frames, calls = self._scene.frames, self._scene.calls
        opening, *bodies = _by_call(self._trace)
        yield from (Clip(step, 0, 0) for step in opening)
        line = None
        for at, frame in enumerate(frames):
            asks = at + 1 == len(frames) or frames[at + 1].calls > frame.calls
            step = Step(None)
            if asks and frame.calls < len(bodies):
                body = bodies[frame.calls]
                if frame.calls in self._view.exercise.setup.watched:
                    yield from (Clip(s._replace(seconds=LINE_SECONDS), at, at) for s in body[1:])
                    line, body = body[-1].line, body[:1]
                step = Step(line, printed="".join(step.printed for step in body))
                if frame.calls < len(calls):
                    step = step._replace(variables=self._summary(frame.calls))
            if at + 1 < len(frames):
                yield Clip(step._replace(seconds=frames[at + 1].pose.seconds), at, at + 1)
            elif step.variables or step.printed:
                yield Clip(step, at, at)

    def _summary(self, number: int) -> dict[str, str]:
        inputs, answer = self._scene.calls[number]
        names = ("return", *self._view.exercise.parameters)
        return dict(zip(names, map(format_value, (answer, *inputs)), strict=True))


def _by_call(trace: Trace) -> list[list[Step]]:
    """The steps before the first call, and then those of each call, beginning with its mark."""
    groups: list[list[Step]] = [[]]
    for step, move in zip(trace.steps, trace.moves, strict=True):
        if move == CHECK:
            break
        if move == CALL:
            groups.append([])
        groups[-1].append(step)
    return groups
