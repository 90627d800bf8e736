"""What a scene knows about the game's file that made it."""

import sys
from collections.abc import Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from pyengine.api.files import built_in_levels, game_files, read_files
from pyengine.api.source import attributes_read
from pyengine.level.document import read_file

if TYPE_CHECKING:
    from pyengine.api.scene import Scene


class Launch:
    """One run of a game's file."""

    def __init__(self, source: bytes, files: Mapping[str, bytes]) -> None:
        self.files = files  # its levels and pictures, by name
        self.attributes_read = attributes_read(source)
        self.scene: Scene | None = None  # once the file has made it

    @staticmethod
    def of_main_script() -> "Launch":
        """For `python game.py`, where Python runs the file and the engine does not."""
        script, levels = Path(sys.argv[0]), built_in_levels()
        if not script.is_file():
            return Launch(b"", read_files(levels))
        return Launch(read_file(script), read_files(levels | game_files(script)))


LAUNCH: ContextVar[Launch | None] = ContextVar("launch", default=None)  # set by OwnGame
