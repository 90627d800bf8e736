"""What the menus need to know about a kind of game before one is being played."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from pyengine.games.game import Game
from pyengine.level.site import Fetch
from pyengine.words import Text


class Action(NamedTuple):
    """Something a player can hold down. It adds `amount` to one field of the Controls."""

    field: str
    amount: float
    keys: tuple[str, ...]  # `event.code`s, so places on the keyboard; or Pad0, Pad1... on a gamepad
    button: bool = False  # whether a touch screen gets a button for it


class Round(NamedTuple):
    """One level of a campaign."""

    name: str  # for the host page's events
    title: Text
    new_game: Callable[[int], Game]  # from a seed
    identity: str  # what its records are stored under
    notes: Sequence[Text] = ()  # what the author should know, such as a picture that is missing


class Kind(NamedTuple):
    name: str  # also the prefix of its words in the translations
    rounds: Callable[[Mapping[str, str], Fetch], Awaitable[list[Round]]]  # from the page's query
    actions: Sequence[Action]
    topics: Sequence[str]  # the lines of its instructions
    pointer: Literal["look"]  # what the mouse and fingers do
