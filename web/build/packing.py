"""Runs inside Pyodide during the build, and compiles the library and the packs of library.py.

Stock Pyodide compiles its standard library at every start. We compile once, here, and keep only
the modules that are really imported. sitecustomize.py imports from what this writes.
"""

import ast
import collections
import dataclasses
import importlib
import json
import marshal
import sys
import zipfile
from collections.abc import Iterable
from functools import partial
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

from library import BUILT_ON, DOCUMENTED, EXPORTED_PARTS, LIBRARY, PACKS, START_PACKS
from stubs import STUBS, UNUSED

PROJECT = Path(__file__).parents[2]
PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # needs no source file
NOT_FIELDS = ("ClassVar", "InitVar", "KW_ONLY")  # @dataclass reads these annotations, so they stay

Sources = dict[str, bytes]  # by path


def pack_all(folder: str) -> None:
    """Write the library and each pack into the folder. A pack leaves out what the library has."""
    sys.path.insert(0, str(PROJECT))
    stock = sources_after_importing([])
    unimport([*map(module_name, STUBS), *UNUSED])

    generated = record_generated_code()
    games = importlib.import_module("pyengine.games.catalogue").GAMES.values()
    library = sources_after_importing([*LIBRARY, *games])
    refuse_stubs("the library", library)
    stubs = {path: source.encode() for path, source in STUBS.items()}
    write_library(Path(folder, "library"), library | stubs, generated)

    packs = {"pyodide": without(stock, library)}
    started = set(sys.modules)
    for name, modules in PACKS.items():
        earlier = [packs[each] for each in BUILT_ON.get(name, ())]
        packs[name] = without(sources_after_importing(modules), library, *earlier)
        refuse_stubs(f"the pack {name}", packs[name])
        unimport(sys.modules.keys() - started)
    for name, sources in packs.items():
        Path(folder, name).write_bytes(as_pack(sources))


def pack_lists() -> str:
    """As JSON. pages.js puts it in each page, for the scripts and for publish/bundle.py."""
    return json.dumps({"startPacks": START_PACKS, "exportedParts": EXPORTED_PARTS})


def sources_after_importing(names: Iterable[str]) -> Sources:
    """The source of every module that is loaded once these are, unless the wasm has it."""
    for name in names:
        importlib.import_module(name)
    stock = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    sources = {}
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        if file.startswith(f"{PROJECT}/pyengine/"):
            sources[file.removeprefix(f"{PROJECT}/")] = Path(file).read_bytes()
        elif file.startswith(f"{stock.filename}/") and module.__spec__.origin != "frozen":  # type: ignore[union-attr]
            path = file.removeprefix(f"{stock.filename}/")
            sources[path] = stock.read(path)
    return sources


def record_generated_code() -> dict[str, CodeType]:
    """It fills with the code that namedtuple and @dataclass compile from now on, by its text."""
    generated = {}

    def run(mode: str, text: str, *scopes: Any) -> Any:
        generated[text] = compile(text, "<string>", mode, dont_inherit=True)
        return eval(generated[text], *scopes)

    vars(collections)["eval"] = partial(run, "eval")
    vars(dataclasses)["exec"] = partial(run, "exec")
    return generated


def without(sources: Sources, *others: Sources) -> Sources:
    return {path: sources[path] for path in set(sources).difference(*others)}


def refuse_stubs(part: str, sources: Sources) -> None:
    if found := sources.keys() & STUBS:
        raise ImportError(f"{part} imports {found}, of which a page has only stubs. See stubs.py")


def unimport(names: Iterable[str]) -> None:
    """So that the next pack imports them again, and does not rely on this one being there."""
    for name in names:
        module = sys.modules.pop(name)
        package, _, child = name.rpartition(".")
        if getattr(sys.modules.get(package), child, None) is module:
            delattr(sys.modules[package], child)


def write_library(target: Path, sources: Sources, generated: dict[str, CodeType]) -> None:
    """A zip. Only what Python needs before it has run sitecustomize.py is a file of its own."""
    first = {path: source for path, source in sources.items() if path.startswith("encodings/")}
    first["sitecustomize.py"] = (PROJECT / "web/build/sitecustomize.py").read_bytes()
    files = {f"{path}c": PYC_HEADER + compiled(path, source) for path, source in first.items()}
    files["modules"] = as_pack(without(sources, first))
    files["compiled"] = marshal.dumps(generated)
    with zipfile.ZipFile(target, "w") as archive:  # not compressed: python.js gzips it as a whole
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data)  # undated, so a build can be repeated


def as_pack(sources: Sources) -> bytes:
    """A dictionary, with each module's file and code under its name."""
    return marshal.dumps(
        {module_name(path): (path, compiled(path, sources[path])) for path in sorted(sources)}
    )


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compiled(path: str, source: bytes) -> bytes:
    if path.startswith(DOCUMENTED):
        return marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    tree = ast.parse(source, path)
    if path.startswith("pyengine/"):
        for node in ast.walk(tree):
            simplify(node)
    # At 2, `optimize` leaves out docstrings and asserts.
    return marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=2))


def simplify(node: ast.AST) -> None:
    """Remove an annotation. A field of a class must have one, so that becomes None."""
    if isinstance(node, ast.arg):
        node.annotation = None
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        node.returns = None
    elif isinstance(node, ast.AnnAssign):
        if not any(word in ast.unparse(node.annotation) for word in NOT_FIELDS):
            node.annotation = ast.copy_location(ast.Constant(None), node)
    elif isinstance(node, ast.ClassDef) and node.decorator_list:
        # Or @dataclass would write a docstring, which takes longer than all its other work.
        node.body += ast.parse(f"__doc__ = {node.name!r}").body
