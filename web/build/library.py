"""Runs inside Pyodide during the build, and packs all the Python that a game needs into one zip.

Stock Pyodide compiles its standard library at every start. We compile once, here, and keep only
the modules that starting a game really imports.
"""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Imported only on first use, so importing the engine does not reveal them.
LATECOMERS = ("encodings.utf_8_sig", "encodings.ascii", "encodings.latin_1")
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc header that asks for no source file


def pack(project: str, target: str) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, project)
    for name in ("pyengine.bridge.page", *LATECOMERS):
        importlib.import_module(name)

    stock = next(path for path in sys.path if path.endswith(".zip"))
    sources = {}
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        if file.startswith(f"{project}/"):
            sources[file.removeprefix(f"{project}/")] = Path(file).read_bytes()
        elif file.startswith(f"{stock}/"):
            path = file.removeprefix(f"{stock}/")
            sources[path] = zipfile.Path(stock, path).read_bytes()

    with zipfile.ZipFile(target, "w") as library:
        for path, source in sorted(sources.items()):
            code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
            entry = zipfile.ZipInfo(f"{path}c")  # undated, so the same sources give the same bytes
            library.writestr(entry, MAGIC_NUMBER + UNCHECKED + code, zipfile.ZIP_DEFLATED, 9)
