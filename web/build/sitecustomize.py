"""The import hooks for the library and the packs. Python runs this first, so it can import little.

The modules are kept in one dictionary. That is quicker than a zip, where Python would search for
each module, and then unpack it twice. packing.py makes the dictionaries.
"""

import gc
import marshal
import os
import sys
from zipimport import zipimporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKS = "/lib/packs"  # the folder in which js/runtime/boot.js puts them
SPEC: "Any" = sys.modules[__name__].__spec__
ZIP = SPEC.loader
MODULES: dict[str, tuple[str, bytes]] = marshal.loads(ZIP.get_data("modules"))  # file and code

# For each class, namedtuple and @dataclass write some methods as text, and compile them. That was
# done in the build for the library's classes, and these modules look the text up first.
COMPILED = marshal.loads(ZIP.get_data("compiled"))
SHORT_CUTS: "dict[str, dict[str, Any]]" = {
    "collections": {"eval": lambda text, *scopes: eval(COMPILED.get(text, text), *scopes)},
    "dataclasses": {"exec": lambda text, *scopes: exec(COMPILED.get(text, text), *scopes)},
}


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
        name = module.__spec__.name
        vars(module).update(SHORT_CUTS.get(name, {}))
        exec(marshal.loads(MODULES[name][1]), vars(module))


class StdlibFinder:
    """Finds the rest of the standard library, in Pyodide's own zip of its source.

    A package may be partly in the library and partly there, which sys.path cannot express.
    """

    def find_spec(self, name: str, *_: object) -> "Any":
        folder = "/".join([PACKS, "stdlib", *name.split(".")[:-1]])
        spec = zipimporter(folder).find_spec(name)
        return spec if spec and spec.loader else None


def install(pack: str) -> None:
    if pack == "stdlib":
        sys.meta_path.append(StdlibFinder())
        return
    with open(f"{PACKS}/{pack}", "rb") as file:
        MODULES.update(marshal.loads(file.read()))


def finish_start(*modules: str) -> None:
    """Import these. What the start has made stays in use, so the garbage collector may skip it."""
    for name in modules:
        __import__(name)
    gc.freeze()
    gc.enable()


gc.disable()
sys.meta_path.insert(-1, LibraryImporter())  # after the built-in modules, and before any file
for pack in sorted(os.listdir(PACKS)):
    install(pack)
