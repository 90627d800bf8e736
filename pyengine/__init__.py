"""3D browser games in real Python."""

from pyengine.games.controls import Controls
from pyengine.level import Level

__all__ = ["Controls", "Level"]
