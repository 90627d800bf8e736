"""The levels and pictures that travel with a game.

They are found by reading the game's source, not by running it. Only those that it names are taken,
so the other files in its folder stay private.
"""

import ast
import glob
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from pyengine.api.source import syntax_nodes
from pyengine.errors import InputError
from pyengine.level.document import read_file
from pyengine.level.level import Level
from pyengine.level.palette import PICTURE_ENDINGS
from pyengine.mistakes.lookalikes import runnable_source

BUILT_IN = "levels/"  # in front of the names of the built-in levels, among a game's files
_PACKAGE = Path(__file__).parents[1]
# A wheel carries them in its built site. A clone has them beside the package.
_LEVEL_FOLDERS = (_PACKAGE / "host/site/levels", _PACKAGE.parent / "levels")
_NOT_LEVELS = ("campaign.json", ".replay.json")


def game_files(script: Path) -> dict[str, Path]:
    """The files that a game on disk needs, by the names under which it finds them."""
    source, folder = runnable_source(read_file(script)), script.parent
    files = built_in_levels() if uses_levels(source) else {}
    for name in named_files(source, _files_under(folder, source)):
        files[name] = file = folder / name
        if file.suffix.lower() == ".json":
            with suppress(InputError):  # the game will say what is wrong with it, on its own line
                pictures = (path for path, data in Level.load(file).picture_files.items() if data)
                beside = PurePosixPath(name).parent
                files |= {str(beside / path): file.parent / path for path in pictures}
    return files


def read_files(files: Mapping[str, Path]) -> dict[str, bytes]:
    return {name: read_file(file) for name, file in files.items()}


def built_in_levels() -> dict[str, Path]:
    files = (file for folder in _LEVEL_FOLDERS for file in sorted(folder.glob("[!.]*.json")))
    return {BUILT_IN + file.name: file for file in files if not file.name.endswith(_NOT_LEVELS)}


def find_file(name: str, files: Iterable[str]) -> str | None:
    """A name as it is among the files. Letter case does not count, as on Windows and macOS."""
    matches = [each for each in files if _plain(each) == _plain(name)]
    return name if name in matches else next(iter(matches), None)


def uses_levels(source: bytes) -> bool:
    return any(isinstance(n, ast.Attribute) and n.attr == "level" for n in syntax_nodes(source))


def named_files(source: bytes, names: Iterable[str]) -> list[str]:
    """Those levels and pictures that the source names. f"room{n}.json" names all that fit it."""
    source = runnable_source(source)
    patterns = [_plain(pattern) for pattern in _patterns(source)]
    endings = (*PICTURE_ENDINGS, ".json") if uses_levels(source) else PICTURE_ENDINGS
    return [
        name
        for name in names
        if _plain(name).endswith(endings) and any(fnmatchcase(_plain(name), p) for p in patterns)
    ]


def _files_under(folder: Path, source: bytes) -> list[str]:
    """Those that are no deeper than the source's longest path. Hidden ones are left out."""
    depths = {pattern.count("/") for pattern in map(_plain, _patterns(source)) if "." in pattern}
    found = (
        name.replace("\\", "/")
        for depth in depths & {0, 1, 2, 3}
        for name in glob.glob("*/" * depth + "*.*", root_dir=folder)
    )
    return sorted(name for name in found if (folder / name).is_file())


def _patterns(source: bytes) -> Iterator[str]:
    """Each text in the source that could be a file's name, with * where a part is worked out."""
    for node in syntax_nodes(source):
        match node:
            case ast.Call(ast.Attribute(attr="level"), [name, *_]) if _pattern(name).strip("*"):
                yield _pattern(name) + ".json"  # a level's name may leave its ending out
            case ast.Constant(str()) | ast.JoinedStr() | ast.BinOp():
                pattern = _pattern(node)
                # "*.png" would publish every picture in the folder, so that does not count.
                if pattern.lower().endswith((*PICTURE_ENDINGS, ".json")):
                    yield from [pattern] if pattern.rpartition(".")[0].strip("*") else []


def _pattern(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)):
            return glob.escape(text)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern(left) + _pattern(right)
    return "*"


def _plain(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./").casefold()
