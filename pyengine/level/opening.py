"""Opens whatever an address in the page holds as levels: a level, a picture, a script or text."""

from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote as escape
from urllib.parse import unquote, urljoin

from pyengine.level.importers import convert, convert_picture, is_picture
from pyengine.level.level import Level
from pyengine.level.site import Site, fetch_file, fetch_level, is_plain_name
from pyengine.level.writing import level_bytes


class Opened(NamedTuple):
    levels: list[Level]
    notes: list[str]  # what an importer guessed or left out


async def open_levels(address: str, site: Site, height_first: bool = False) -> Opened:
    name = PurePosixPath(unquote(address.partition("?")[0])).name
    if is_plain_name(address) or address.startswith("data:") or name.lower().endswith(".json"):
        return Opened([await fetch_level(address, site)], [])

    data = await fetch_file(address, site)
    pictures: dict[str, bytes | None] = {}
    if is_picture(data):
        conversion = convert_picture(await site.decode(data, name), name)
    else:
        # As with a level, we learn which pictures a script wants by reading it.
        conversion = convert(data, name, lambda path: pictures.setdefault(path), height_first)
        if pictures:
            pictures = {path: await site(urljoin(address, escape(path))) for path in pictures}
            conversion = convert(data, name, pictures.get, height_first)
    levels = [Level.parse(level_bytes(level), name, pictures.get) for level in conversion.levels]
    return Opened(levels, conversion.notes)
