"""One function for a pupil to write: how it is checked, and where its scene is set."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple
from zlib import crc32

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, unit
from pyengine.lessons.engine.answers import Answer, AnswerType, Inputs, is_usable
from pyengine.lessons.engine.scripts import FLOOR, SCRIPTS, Function, ScenePose, UnusableAnswerError
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Divs
from pyengine.scene.paint import Paint, Surface

SURPRISES = 200  # inputs that a pupil cannot know in advance
GRASS = "#c4e6b0"


class Call(NamedTuple):
    inputs: Inputs
    answer: Answer


class Overview(NamedTuple):
    """The view from above. The eye backs away from the middle until this much fits the window."""

    middle: Camera
    width: float  # px
    height: float


class SceneSetup(NamedTuple):
    map: Sequence[Surface]
    overview: Overview
    watched: Sequence[int]  # the calls that are followed line by line
    coins: Sequence[int] = ()  # the ticks at which the engine's pawn finds one
    flag: Vector | None = None
    props: Callable[[Sequence[Call], Camera], Divs] | None = None  # to show the answers so far


class Exercise(NamedTuple):
    function: str
    parameters: Sequence[str]
    shape: AnswerType
    engine: Function  # hands the inputs to the engine's own code
    examples: Sequence[Inputs]  # the simplest first, and then the edge cases
    surprise: Callable[[Random], Inputs]
    slips: Mapping[str, Function]  # common ways to get it wrong; each has a sentence
    setting: SceneSetup

    def cases(self, code: str) -> list[Inputs]:
        """The code seeds the dice, so pasting in a table of the answers changes the questions."""
        dice = Random(crc32(code.encode(errors="replace")))
        return [*self.examples, *(self.surprise(dice) for _ in range(SURPRISES))]

    @property
    def heading(self) -> str:
        return f"def {self.function}({', '.join(self.parameters)}):"


def any_direction(dice: Random) -> Vector:
    return unit((dice.gauss(), dice.gauss(), dice.gauss()))


def painted(rectangle: Rectangle, colour: str) -> Surface:
    return Surface(rectangle, Paint.parse(colour))


def floor(size: float, y: float = FLOOR) -> Surface:
    return painted(Rectangle((0, y, 0), *turned_axes(90, 0, 0), size, size), GRASS)


def block(top: Vector, width: float, depth: float, height: float, colour: str) -> list[Surface]:
    """A box that hangs down from the middle of its top."""
    x, y, z = top
    surfaces = [painted(Rectangle(top, *turned_axes(90, 0, 0), width, depth), GRASS)]
    for ry in range(0, 360, 90):
        across, down, out = turned_axes(0, ry, 0)
        middle = (x + out[0] * width / 2, y + height / 2, z + out[2] * depth / 2)
        side = Rectangle(middle, across, down, out, depth if out[0] else width, height)
        surfaces.append(painted(side, colour))
    return [surface._replace(side=1) for surface in surfaces]


# In the page: a scene, played on the answers that came back or on the engine's own.


class Keyframe(NamedTuple):
    pose: ScenePose
    calls: int  # that have been answered by now


class SceneRun:
    def __init__(self, exercise: Exercise, answers: Sequence[Answer] | None) -> None:
        """With no answers to go by, it asks the engine."""
        self.frames: list[Keyframe] = []
        self.calls: list[Call] = []  # the last answer may be one that cut the scene short
        self.unanswered: Inputs | None = None
        self._exercise, self._answers = exercise, answers
        with suppress(UnusableAnswerError):
            for pose in SCRIPTS[exercise.function](self._cue):
                self.frames.append(Keyframe(pose, len(self.calls)))

    def _cue(self, *inputs: object) -> Answer:
        if self._answers is None:
            answer: Answer = self._exercise.engine(*inputs)
        elif len(self.calls) < len(self._answers):
            answer = self._answers[len(self.calls)]
        else:
            self.unanswered = inputs
            raise UnusableAnswerError
        self.calls.append(Call(inputs, answer))
        if self._answers is not None and not is_usable(answer, self._exercise.shape):
            raise UnusableAnswerError
        return answer
