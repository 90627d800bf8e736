"""An import hook for packs: zips of modules that a page fetches only when it needs them.

One package may be spread over several zips, which sys.path cannot express. So each zip gets a
finder of its own on sys.meta_path. web/build/library.py lists the packs.
"""

import sys
from importlib.machinery import ModuleSpec
from zipimport import zipimporter


class PackFinder:
    def __init__(self, file: str) -> None:
        self.file = file

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        folder = "/".join([self.file, *name.split(".")[:-1]])
        spec = zipimporter(folder).find_spec(name)
        return spec if spec and spec.loader else None


def install(file: str) -> None:
    sys.meta_path.append(PackFinder(file))
