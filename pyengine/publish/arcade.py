"""A class's games as one gallery, with one copy of Python. web/js/arcade/published.js reads it.

    arcade/games.json   {"format": 1, "title": ..., "games": [a card, ...]}
    arcade/KEY.bin      a game's file or its picture, compressed with zlib

KEY is made from the bytes, so a file that many games have is there only once. The names of the
files that were handed in are not published, since they often hold a pupil's name.
"""

import json
import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

from pyengine.api.project import LEVEL_LIST
from pyengine.errors import InputError
from pyengine.level.site import Site
from pyengine.publish.offer import Offer, gather
from pyengine.words import Text

FORMAT = 1
PAGE = "arcade.html"
GAME_LIST = "arcade/games.json"
SCRIPT = "game.py"  # every game's script gets this name

MAX_GAMES = 200
MAX_BYTES = 100_000_000  # of all their scripts, levels and pictures
MAX_NAME = 100  # characters in a title or a name
# How much of a pupil's name is published. The first is the default: a page may end up on the web.
NAME_STYLES = ("first", "initials", "hidden", "full")


class PupilName(NamedTuple):
    text: str = ""
    is_joined: bool = False  # Canvas writes "lastfirst", and we cannot see where the words end


class ArcadeGame(NamedTuple):
    title: str
    pupil: PupilName
    files: Mapping[str, bytes]  # SCRIPT, with its levels, pictures and wheels
    problem: Text = ""  # why it cannot be played
    picture: bytes = b""  # from web/js/player/stills.js. Without one, the page makes it.


async def arcade_offer(
    title: str, games: Sequence[ArcadeGame], style: str, language: str | None, site: Site
) -> Offer:
    """`style` is one of NAME_STYLES. With no `language`, the page speaks the browser's."""
    files: dict[str, bytes] = {}

    def add(data: bytes) -> str:
        address = f"arcade/{sha256(data).hexdigest()[:16]}.bin"
        if address not in files:
            files[address] = zlib.compress(data)
        return address

    names = published_names([game.pupil for game in games], style)
    copies: Counter[str] = Counter()
    cards = []
    for game, name in zip(games, names, strict=True):
        addresses = {path: add(data) for path, data in sorted(game.files.items())}
        checksum = sha256(json.dumps(addresses).encode()).hexdigest()[:12]
        copies[checksum] += 1
        card: dict[str, Any] = {
            "id": f"{checksum}-{copies[checksum]}",  # its best score is stored under this
            "title": game.title,
            "pupil": name,
            "files": addresses,
            "problem": game.problem,
            "picture": add(game.picture) if game.picture else "",
        }
        cards.append(card)
        await site.rest()
    files[GAME_LIST] = json.dumps({"format": FORMAT, "title": title, "games": cards}).encode()
    if any(b"level" in game.files.get(SCRIPT, b"") for game in games):  # as api/project.py asks
        files |= await gather([LEVEL_LIST, *json.loads(await site.fetch(LEVEL_LIST))], site)
    query = {"games": GAME_LIST} | ({"lang": language} if language else {})
    return Offer(PAGE, title or "pyengine", query, files)


def check_size(games: int, size: int) -> None:
    """Raises InputError if one arcade cannot hold so many games, or so many bytes."""
    if games > MAX_GAMES or size > MAX_BYTES:
        raise InputError(
            "an arcade may have {most} games, of {megabytes} MB in all. Split them into several.",
            most=MAX_GAMES,
            megabytes=MAX_BYTES // 10**6,
        )


def one_line(text: str) -> str:
    """A title or a name as it is shown."""
    return " ".join(text.encode(errors="replace").decode().split())[:MAX_NAME]


def published_names(pupils: Sequence[PupilName], style: str) -> list[str]:
    """Two pupils with the same first name are told apart by the initial of their last."""
    if style in ("full", "hidden"):
        return [pupil.text if style == "full" else "" for pupil in pupils]
    people = {tuple(_words(pupil)) for pupil in pupils}
    first_names = Counter(words[0].casefold() for words in people if words)

    def shortened(pupil: PupilName) -> str:
        words = _words(pupil)
        if not words:
            return ""
        if style == "initials" or pupil.is_joined:
            return " ".join(map(_initial, words))
        if len(words) == 1:
            return pupil.text  # such as Moodle's "Participant 17"
        is_shared = first_names[words[0].casefold()] > 1
        return f"{words[0]} {_initial(words[-1])}" if is_shared else words[0]

    return [shortened(pupil) for pupil in pupils]


def has_last_name(pupil: PupilName, source: bytes) -> bool:
    """Whether a pupil has written their last name in their own code, which is published too."""
    last_names = {word.casefold() for word in _words(pupil)[1:] if len(word) > 2}
    return not last_names.isdisjoint(re.findall(r"[\w-]+", source.decode().casefold()))


def _words(pupil: PupilName) -> list[str]:
    """The first name comes first, also from "Last, First". Numbers are left out."""
    last, _, first = pupil.text.partition(",")
    words = re.split(r"[\s_.,()@]+", f"{first} {last}")
    words = [word for word in words if word[:1].isalpha()]
    if len(words) == 1:  # First-Last or FirstLast, as files and folders are named
        word = words[0]
        breaks = (a.islower() and b.isupper() for a, b in pairwise(f" {word}"))
        spaced = "".join(" " * is_new + char for is_new, char in zip(breaks, word, strict=True))
        words = [part for part in re.split(r"[ -]", spaced) if part[:1].isalpha()]
    return words


def _initial(word: str) -> str:
    return f"{word[0].upper()}."
