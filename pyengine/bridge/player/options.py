"""Reads the query of the player's address. docs/running.md lists the parameters."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from pyengine.errors import InputError, quote
from pyengine.games.catalogue import GameInfo, game_for_query
from pyengine.games.game import Result
from pyengine.games.replay import Replay, ReplayReader
from pyengine.games.run import Run
from pyengine.level.document import MAX_NUMBER
from pyengine.level.generator import random_seed
from pyengine.level.site import DROPPED, Site

MAX_SPEED = 100


class Challenge(NamedTuple):
    """A friend's result, from a link."""

    score: int
    seconds: float | None  # if they won
    lost: bool = False  # in a game that can be won. With neither of these, only the score counts.

    def is_beaten_by(self, result: Result) -> bool:
        """A win beats a loss. Next comes the higher score, and between wins the shorter time."""
        if self.seconds is not None:
            return result.won and (result.score, -result.seconds) > (self.score, -self.seconds)
        return (self.lost and result.won) or result.score > self.score


class Options(NamedTuple):
    info: GameInfo
    seed: int | None = None  # None takes a new one for every game
    replay: Replay | None = None  # its actions are checked once the game has named its own
    autoplay: bool = False
    speed: float = 1.0  # how many times faster than real time a demo runs
    skip_menu: bool = False  # the player has just chosen this game on the home page
    offer_home: bool = False
    export: str = ""  # "html" or "scorm", if the page is an export
    challenge: Challenge | None = None
    offer_back: bool = False  # a link in a menu has led away from what the page opened on
    replay_file: tuple[str, bytes] | None = None  # its name and contents, for the sandbox
    waits_for_start: bool = False  # code from a link runs only once someone has pressed Start
    offer_edit: bool = True
    # "top" or "frame" if the player is a page of its own. Empty inside the editor or the studio.
    page: str = ""
    run: Run | None = None  # a friend's, to race or to watch. shared_run.py fills it in.
    friends_name: str = ""

    @staticmethod
    async def read(query: Mapping[str, str], site: Site) -> "Options":
        level = query.get("level", "")
        info = game_for_query(query, await site.fetch(level) if level.startswith(DROPPED) else None)
        seed, replay = _whole(query, "seed") if "seed" in query else None, None
        replay_file = None
        if address := query.get("replay"):
            label = "replay" if address.startswith("data:") else address
            replay_file = (label, await site.fetch(address))
            reader = ReplayReader.of_file(replay_file[1], label)
            await site.run_in_slices(reader.steps)
            replay = reader.replay()
            seed = (seed or 0) if replay.seed is None else replay.seed
        autoplay = read_flag(query, "autoplay") and not replay
        if autoplay and not info.autopilot:
            raise InputError("autoplay: {name} has no autopilot. Leave it out.", name=info.name)
        speed = _positive(query, "speed", MAX_SPEED) if replay or autoplay else None
        return Options(
            info,
            seed,
            replay,
            autoplay,
            speed or 1,
            read_flag(query, "play"),
            read_flag(query, "home"),
            query.get("export", ""),
            _challenge(query, info),
            read_flag(query, "back"),
            replay_file,
            waits_for_start="script" in query,
            offer_edit="edit" not in query or read_flag(query, "edit"),
            page=query.get("page", ""),
        )

    def new_seed(self) -> int:
        return random_seed() if self.seed is None else self.seed

    @property
    def demo(self) -> bool:
        """Nobody is playing, so nothing counts as a record."""
        return self.autoplay or self.replay is not None

    @property
    def watches_run(self) -> bool:
        return bool(self.run and self.replay)


def read_flag(query: Mapping[str, str], name: str) -> bool:
    text = query.get(name, "0").strip().lower()
    if text not in ("1", "true", "0", "false"):
        raise InputError(
            "{name}: this is {value}. Write {name}=1, or leave it out.",
            name=name,
            value=quote(text),
        )
    return text in ("1", "true")


def _challenge(query: Mapping[str, str], info: GameInfo) -> Challenge | None:
    if "beat" not in query or "run" in query:
        return None
    try:
        score = int(query["beat"])  # an author's score can be negative, and of any size
    except ValueError:
        raise InputError(
            "beat: this is {value}. Write a whole number.", value=quote(query["beat"])
        ) from None
    seconds = _positive(query, "beat-seconds", MAX_NUMBER)
    return Challenge(score, None if info.arcade else seconds, read_flag(query, "beat-lost"))


def _whole(query: Mapping[str, str], name: str) -> int:
    text = query[name]
    if not (text.strip().isdecimal() and len(text) < 20 and int(text) <= MAX_NUMBER):
        raise InputError(
            "{name}: this is {value}. Write a whole number up to {most:,}.",
            name=name,
            value=quote(text),
            most=MAX_NUMBER,
        )
    return int(text)


def _positive(query: Mapping[str, str], name: str, most: float) -> float | None:
    if name not in query:
        return None
    with suppress(ValueError):
        if 0 < float(query[name]) <= most:
            return float(query[name])
    raise InputError(
        "{name}: this is {value}. Write a number above 0, up to {most:,}.",
        name=name,
        value=quote(query[name]),
        most=most,
    )
