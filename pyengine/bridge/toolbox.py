"""What an author's own game may need beyond the engine: all the standard library, and wheels.

The page starts on a small cut of the library, so the rest is fetched only for such a game.
"""

import importlib
import json
import sys
from pathlib import Path
from urllib.parse import unquote

from pyengine.errors import InputError
from pyengine.games.own.game import MANIFEST
from pyengine.level.site import Fetch, fetch_file

FOLDER = Path("/toolbox")  # in Pyodide's own file system


async def equip(fetch: Fetch) -> None:
    manifest = json.loads(await fetch_file(MANIFEST, fetch))
    library = await _download(manifest["library"], fetch)
    cut = next(path for path in sys.path if path.endswith(".zip"))
    sys.path.append(library)
    # A package that has been imported from the cut must look in the whole library too.
    for module in list(sys.modules.values()):
        places = getattr(module, "__path__", None)
        if isinstance(places, list) and places and places[0].startswith(cut):
            places.append(places[0].replace(cut, library))

    if manifest["wheels"]:
        sys.path.append(await _download(manifest["installer"], fetch))
        wheels = [f"emfs:{await _download(address, fetch)}" for address in manifest["wheels"]]
        try:
            await importlib.import_module("micropip").install(wheels, deps=False)
        except ValueError as error:
            raise InputError(f"WHEELS: {error}") from error


async def _download(address: str, fetch: Fetch) -> str:
    FOLDER.mkdir(exist_ok=True)
    file = FOLDER / unquote(address.rpartition("/")[2])
    file.write_bytes(await fetch_file(address, fetch))
    return str(file)
