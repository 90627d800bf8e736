"""What an author's own game may need beyond the engine: all the standard library, and wheels.

The page starts on a small cut of the library, so the rest is fetched only for such a game.
"""

import importlib
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyengine.errors import InputError
from pyengine.level.site import Site

FOLDER = Path("/toolbox")  # in Pyodide's own file system


async def equip(site: Site, manifest: Mapping[str, Any]) -> None:
    await site.load_pack("stdlib")
    if manifest["wheels"]:
        sys.path.append(await _download(manifest["installer"], site))
        wheels = [f"emfs:{await _download(address, site)}" for address in manifest["wheels"]]
        try:
            await importlib.import_module("micropip").install(wheels, deps=False)
        except ValueError as error:
            raise InputError(f"WHEELS: {error}") from error


async def _download(address: str, site: Site) -> str:
    FOLDER.mkdir(exist_ok=True)
    file = FOLDER / unquote(address.rpartition("/")[2])
    file.write_bytes(await site.fetch(address))
    return str(file)
