"""A scene, to be watched at any speed. It runs in real time, and holds still for a watched call."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from typing import NamedTuple

from pyengine.games import sound
from pyengine.games.game import Counter, Frame, View
from pyengine.geometry.vector import lerp
from pyengine.lessons.engine.answers import written
from pyengine.lessons.engine.exercise import SceneRun
from pyengine.lessons.engine.sandbox import CALL, CHECK
from pyengine.lessons.engine.view import SceneMoment, SceneView
from pyengine.lessons.outcome import Step, Trace
from pyengine.words import say

READING = 0.22  # seconds for a line of a watched call
STRIDE = 0.15  # seconds of the scene that make one step
REACH = 40  # px; a coin that is nearer is taken


class Beat(NamedTuple):
    """A step, and the frames that it runs between."""

    step: Step
    first: int
    last: int

    @property
    def has_room(self) -> bool:
        return self.first < self.last and self.step.seconds < STRIDE


class ScenePlayback:
    def __init__(self, theatre: SceneView, scene: SceneRun, trace: Trace) -> None:
        self._theatre, self._scene, self._trace = theatre, scene, trace

    @cached_property
    def steps(self) -> list[Step]:
        return [
            step._replace(sounds=[sound.COIN for at in self._taken.values() if first < at <= last])
            for step, first, last in self._beats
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
        coins = len(self._theatre.coins)
        was_cut = len(self._scene.calls) > frames[-1].calls and position >= len(self._beats) - 1
        return Frame(
            self._theatre.film(moment, view, from_above),
            [Counter("coins", len(moment.taken), coins)] if coins else [],
            notice=say("engine.cut") if was_cut else None,
        )

    def _frame_at(self, position: float) -> float:
        if not self._beats:
            return 0
        number = max(0, min(int(position), len(self._beats) - 1))
        _, first, last = self._beats[number]
        return first + (last - first) * max(0, min(position - number, 1))

    @cached_property
    def _taken(self) -> dict[int, int]:
        """The frame at which each coin is taken, if it is."""
        taken: dict[int, int] = {}
        for at, frame in enumerate(self._scene.frames):
            for coin, place in enumerate(self._theatre.coins):
                if dist(place, frame.pose.position) < REACH:
                    taken.setdefault(coin, at)
        return taken

    @cached_property
    def _beats(self) -> list[Beat]:
        """A tick is too short for a step, so neighbouring ones are joined."""
        beats: list[Beat] = []
        for step, first, last in self._each_beat():
            if first < last and beats and beats[-1].has_room:
                earlier, first, _ = beats.pop()
                printed, seconds = earlier.printed + step.printed, earlier.seconds + step.seconds
                step = step._replace(printed=printed, seconds=seconds)
            beats.append(Beat(step, first, last))
        return beats

    def _each_beat(self) -> Iterator[Beat]:
        """The program's top level. Then, for each frame, the lines of its call and its move."""
        frames, calls = self._scene.frames, self._scene.calls
        opening, *bodies = _by_call(self._trace)
        yield from (Beat(step, 0, 0) for step in opening)
        line = None
        for at, frame in enumerate(frames):
            asks = at + 1 == len(frames) or frames[at + 1].calls > frame.calls
            step = Step(None)
            if asks and frame.calls < len(bodies):
                body = bodies[frame.calls]
                if frame.calls in self._theatre.exercise.setting.watched:
                    yield from (Beat(s._replace(seconds=READING), at, at) for s in body[1:])
                    line, body = body[-1].line, body[:1]
                step = Step(line, printed="".join(step.printed for step in body))
                if frame.calls < len(calls):
                    step = step._replace(variables=self._summary(frame.calls))
            if at + 1 < len(frames):
                yield Beat(step._replace(seconds=frames[at + 1].pose.seconds), at, at + 1)
            elif step.variables or step.printed:
                yield Beat(step, at, at)

    def _summary(self, number: int) -> dict[str, str]:
        inputs, answer = self._scene.calls[number]
        names = ("return", *self._theatre.exercise.parameters)
        return dict(zip(names, map(written, (answer, *inputs)), strict=True))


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
