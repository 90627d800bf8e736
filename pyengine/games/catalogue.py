"""The games that the page can play, and what it needs to know about each before it is played.

A new game describes itself with a `GameInfo`, and adds one line to `GAMES`.
"""

from collections.abc import Awaitable, Callable, Container, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple, cast

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.controls import AXES, Action, Controls, InputMap, PointerMode
from pyengine.games.game import Game, Racer
from pyengine.games.music import Score
from pyengine.level.site import Site
from pyengine.words import Text, say


class Link(NamedTuple):
    """A button that opens something else."""

    label: Text
    query: Mapping[str, str]  # as in the page's address


class Field(NamedTuple):
    """A choice that goes into a link's query."""

    name: str
    value: float | None  # None for a random one
    range: tuple[float, float, float] | None = None  # least, most and step; None for a switch


class Form(NamedTuple):
    """A link with choices to make first."""

    link: Link
    fields: Sequence[Field]

    def chosen(self, query: Mapping[str, str]) -> dict[str, int]:
        """If this form leads to the query: its choices, except those that are new each time."""
        if not self.link.query.items() <= query.items():
            return {}
        texts = {f.name: query.get(f.name, "") for f in self.fields if f.value is not None}
        return {
            name: int(text) for name, text in texts.items() if text.isdecimal() and len(text) < 10
        }


class Project(NamedTuple):
    """An author's game that has not been run. The page hands it to the sandbox."""

    name: str  # of its script
    source: bytes
    files: Mapping[str, bytes] = {}  # its levels and pictures
    wheels: Mapping[str, bytes] = {}
    built_in: Sequence[str] = ()  # those of its files that come with pyengine


class Opening(NamedTuple):
    """The view while a game waits for the player's first move."""

    turn: float = 0.0  # degrees to the left of the level's own start
    rx: float = 0.0  # the level's own tilt


class Round(NamedTuple):
    """One level of a campaign."""

    name: str  # for the host page's events
    title: Text
    new_game: Callable[[int], Game] | Project  # makes the game from a seed, or is an author's
    identity: str  # what its records are stored under
    notes: Sequence[Text] = ()  # what the author should know, such as a picture that is missing
    about: Text | None = None  # with this, the round is a game in itself, under its own title
    links: Sequence[Link] = ()
    query: Mapping[str, str] = {}  # beside `game`, what opens just this round
    files: Sequence[str] | None = None  # the addresses that it fetched, if others fetched more
    opening: Opening | None = None  # with this, the clock starts at the first move
    coins: int = 0  # a medal is given for all of them,
    par: float | None = None  # and one for a win within this many seconds
    another: Link | None = None  # more of the same kind, to offer after a win
    new_racer: Callable[[int], Racer] | None = None  # a cheap game in which to play a run
    is_seeded: bool = False  # whether each seed gives it another course
    music: Score | None = None
    is_traced: bool = False  # from the player's own picture, whose crop and ends they may correct
    is_large: bool = False  # `new_game` may take seconds, so the page first says that it is loading


Rounds = Callable[[Mapping[str, str], Site], Awaitable[list[Round]]]  # from the page's query


class GameInfo(NamedTuple):
    """A game's levels, controls and instructions, and how its menus and grades work."""

    name: str  # also the prefix of its words in the translations
    rounds: Rounds
    actions: Sequence[Action]
    topics: Sequence[str]  # the lines of its instructions, by their names in the translations
    pointer: PointerMode
    autopilot: Callable[[Any, int], Iterator[Controls]] | None = None  # from a game and a seed
    # An arcade game is played for its score until it is lost, where others are won against the
    # clock. Its autopilot plays behind the menu, and a tap, or R, starts it again.
    arcade: bool = False
    opens: Callable[[bytes], bool] | None = None  # whether it takes a file that is dropped on it
    form: Form | None = None
    links: Sequence[Link] = ()  # more for its main menu
    editable: bool = False  # whether the level editor opens its levels
    target: int | None = None  # in an arcade game, the score that earns full marks unless set
    score_is_percent: bool = True  # of a win. If it is not, any win earns full marks.
    win_points: int | None = None  # for a win alone. A game that has them also gives medals.
    # From a game, and the topics that the player knows: the one that would help just now.
    needed_topic: Callable[[Any, Container[str]], str | None] | None = None
    # From a game: its author's own win, if it has one. It is played where the autopilot gives up.
    authors_run: Callable[[Any], Iterator[Controls] | None] = lambda _game: None

    def input_map(self, game: object) -> InputMap:
        """A game whose controls are known only once it runs has an `input_map` of its own."""
        if own := getattr(game, "input_map", None):
            return cast(InputMap, own)
        looks = self.pointer == "look"
        names = [action.name for action in self.actions if action.name not in AXES]
        return InputMap(self.actions, self.pointer, self.topics, looks, looks, names)


def with_unique_identities(rounds: Sequence[Round]) -> list[Round]:
    """A layout that comes twice in a campaign, in new paint perhaps, must be won twice."""
    seen: dict[str, int] = {}
    distinct = []
    for each in rounds:
        count = seen[each.identity] = seen.get(each.identity, 0) + 1
        distinct.append(each._replace(identity=f"{each.identity}-{count}") if count > 1 else each)
    return distinct


def one_round(name: str, new_game: Callable[[int], Game], **more: Any) -> Rounds:
    """For a game that has no levels. `more` are other fields of its Round."""

    async def rounds(_query: Mapping[str, str], _site: Site) -> list[Round]:
        return [Round(name, say(f"{name}.title"), new_game, identity="endless", **more)]

    return rounds


# The module that holds each GameInfo, under its name in capitals. It is imported when first played.
GAMES = {
    "maze": "pyengine.games.maze",
    "stack": "pyengine.games.stack",
    "runner": "pyengine.games.runner",
    "trail": "pyengine.games.trail",
    "own": "pyengine.api.project",
}


def find_game(typed: str) -> GameInfo:
    name = typed.strip().lower()
    if name not in GAMES:
        raise InputError(
            "game: there is no game {value}.{hint} Choose from: {choices}.",
            value=quote(typed),
            hint=did_you_mean(name, GAMES),
            choices=", ".join(GAMES),
        )
    info: GameInfo = getattr(import_module(GAMES[name]), name.upper())
    return info


def game_for_query(query: Mapping[str, str], dropped: bytes | None = None) -> GameInfo:
    """The game that a query names. A dropped file that it cannot open goes to the maze."""
    info = find_game(query.get("game") or "maze")
    return info if dropped is None or (info.opens and info.opens(dropped)) else find_game("maze")
