"""The protocol between a game and whatever runs it: the page, a replay or a test."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from pyengine.games.controls import Controls, Device
from pyengine.games.sound import Sound
from pyengine.scene.camera import Window
from pyengine.scene.colour import Colour
from pyengine.scene.detail import FULL
from pyengine.scene.divs import Div
from pyengine.scene.paint import Picture
from pyengine.words import Text

TICKS_PER_SECOND = 100


class Ghost(NamedTuple):
    """Another run of the same round, to be drawn beside the player."""

    game: Any  # a game of the same kind, at the same time. None if only the score is known.
    score: int  # for a game that marks the score to beat
    name: str
    colour: Colour
    has_ended: bool = False  # it stands still, and is not between two ticks


class View(NamedTuple):
    """How the game is to be drawn. None of this may change what happens in it."""

    window: Window = Window()
    blend: float = 1.0  # the moment to draw, from the tick before (0) to the latest one (1)
    turn: float = 0.0  # degrees of looking around that no tick has had yet
    tilt: float = 0.0
    cover: bool = False  # the game is the picture behind the main menu
    reduced_motion: bool = False  # the player has asked for less motion
    detail: float = FULL  # less on a machine that is too slow for all the decoration
    ghosts: Sequence[Ghost] = ()  # while a group is watched, the game being shown is one of them
    device: Device = "keys"  # what the player is using


class Counter(NamedTuple):
    """A figure in the HUD or on the results screen."""

    name: str  # picks its icon, and its label in the translations
    value: int
    total: int | None = None


class Frame(NamedTuple):
    """Everything there is to show at one moment."""

    stage: Div
    counters: Sequence[Counter] = ()
    seconds: float | None = None  # for a clock in the HUD
    notice: Text | None = None
    labels: Mapping[str, str] = {}  # more for the HUD, in an author's own words
    pictures: Sequence[Picture] = ()  # those that the divs' styles name


class Result(NamedTuple):
    won: bool
    score: int
    seconds: float
    counters: Sequence[Counter] = ()
    message: str = ""  # an author's own words, to head the results. It is never stored.


class Game(Protocol):
    """A game depends only on its level, its seed and its controls: no clock, no global `random`."""

    def step(self, controls: Controls) -> Sequence[Sound]:
        """Play one tick, and give the sounds that it made."""

    def show(self, view: View) -> Frame: ...

    @property
    def result(self) -> Result | None:
        """How it ended, or None while it goes on."""

    @property
    def decided(self) -> bool:
        """Nothing can change the result any more, though an animation may still come before it."""

    @property
    def result_so_far(self) -> Result | None:
        """What the player has earned, and keeps on leaving now. Once decided, it is the result."""

    def state(self) -> Sequence[float]:
        """The numbers that must come out the same on every machine."""


class Racer(Game, Protocol):
    """A game whose runs can be shared and raced. A ghost is kept level with it by its clock."""

    ticks: int  # on its clock
