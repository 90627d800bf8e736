"""Hatch calls this when it builds a wheel, which must carry the site ready built."""

import shutil
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from pyengine.host.build import NODE_WHEEL, built_site


class SiteHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return [] if shutil.which("npm") else [NODE_WHEEL]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # a checkout builds its own site when its sources change
            build_data["force_include"][str(built_site())] = "pyengine/host/site"
