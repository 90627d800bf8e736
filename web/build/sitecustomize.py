"""An import hook that takes the library's modules from one dictionary. Python runs it first.

That is quicker than from the zip around it, where Python would search for each module, and then
unpack it twice. library.py packs the dictionary. Nothing else can be imported yet.
"""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SPEC: "Any" = sys.modules[__name__].__spec__
ZIP = SPEC.loader
MODULES: dict[str, tuple[str, bytes]] = marshal.loads(ZIP.get_data("modules"))  # file and code


class LibraryImporter:
    def find_spec(self, name: str, *_: object) -> "Any":
        if name not in MODULES:
            return None
        file = f"{ZIP.archive}/{MODULES[name][0]}"
        spec = type(SPEC)(name, self, origin=file)  # a ModuleSpec, which we cannot import yet
        spec.has_location = True
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [file.removesuffix("/__init__.py")]
        return spec

    def create_module(self, _spec: object) -> None:
        """With None, Python makes an ordinary module."""

    def exec_module(self, module: "Any") -> None:
        exec(marshal.loads(MODULES[module.__spec__.name][1]), vars(module))


sys.meta_path.insert(-1, LibraryImporter())  # after the built-in modules, and before any file
