"""Levels that come from a web site, where reading a file means waiting for it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import quote as escape
from urllib.parse import urljoin

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.level.document import inside, read_document
from pyengine.level.level import Level
from pyengine.level.pixels import Pixels

# Gives the bytes at an address of the site, or None if nothing is there.
Fetch = Callable[[str], Awaitable[bytes | None]]

CAMPAIGN = "levels/campaign.json"


@dataclass(frozen=True)
class Site:
    """A Fetch that can also decode the pictures that it brings."""

    fetch: Fetch
    decode: Callable[[bytes, str], Awaitable[Pixels]]  # from a file, and its name for messages

    def __call__(self, address: str) -> Awaitable[bytes | None]:
        return self.fetch(address)


async def fetch_file(address: str, fetch: Fetch) -> bytes:
    data = await fetch(address)
    if data is None:
        raise InputError(f"{address[:200]}: there is no such file. Check the address.")
    return data


async def fetch_campaign(fetch: Fetch) -> list[str]:
    """The site's levels, in the order they are played."""
    data = await fetch_file(CAMPAIGN, fetch)
    with inside(CAMPAIGN):
        names = read_document(data, ("levels",), required=("levels",))["levels"]
        if not (names and isinstance(names, list) and all(isinstance(n, str) for n in names)):
            raise InputError('"levels" must be a list of names, like ["maze-1", "maze-2"].')
    return names


async def fetch_level(name: str, fetch: Fetch) -> Level:
    """A level by its name in the site's levels/ folder, or by its address."""
    if re.fullmatch(r"[\w-]+", name):
        address = f"levels/{name}.json"
        data = await fetch(address)
        if data is None:
            hint = did_you_mean(name, await fetch_campaign(fetch))
            raise InputError(f"level: there is no level {quote(name)}.{hint} Check the name.")
    else:
        address, data = name, await fetch_file(name, fetch)

    # We learn which pictures a level wants by reading it, so one that has any is read twice.
    label = "level" if address.startswith("data:") else address
    level = Level.parse(data, label)
    if not level.missing_pictures:
        return level
    files = {path: await fetch(urljoin(address, escape(path))) for path in level.missing_pictures}
    return Level.parse(data, label, files.get)
