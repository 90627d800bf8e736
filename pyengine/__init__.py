"""3D browser games in real Python. docs/api.md describes every name that can be imported from here.

They are in api/public.py, which is imported on first use. A page that plays the maze needs none of
them, and so starts sooner.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyengine.api.public import *  # noqa: F403
    from pyengine.api.public import __all__ as __all__
else:

    def __dir__() -> list[str]:
        return import_module("pyengine.api.public").__all__

    def __getattr__(name: str) -> object:
        if name == "__all__" or (not name.startswith("_") and name in __dir__()):
            return getattr(import_module("pyengine.api.public"), name)
        raise AttributeError(f"module 'pyengine' has no attribute '{name}'")
