"""Reads a game's Python as the browser's Python will. The game is compiled, and never run."""

import ast
import sys
import warnings
from importlib.util import decode_source
from pathlib import Path

from pyengine.errors import InputError
from pyengine.host.newer_syntax import for_python_3_11
from pyengine.level.document import MAX_BYTES, read_file

BROWSER_PYTHON = (3, 14)  # that of our Pyodide


def parse_game(script: Path) -> ast.Module:
    """The game's syntax tree. Raises InputError if the browser could not compile the game."""
    source = read_file(script)
    if len(source) > MAX_BYTES:
        raise InputError(f"{script}: the file is larger than 10 MB. Make it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _compile(_decode(source, script))
    except SyntaxError as error:
        raise InputError(
            f"{script}, line {error.lineno or 1}: {type(error).__name__}: "
            f"{error.msg.rstrip('.')}{'' if error.msg.endswith('?') else '.'} Mend that line."
        ) from None
    except (RecursionError, MemoryError):
        raise InputError(f"{script}: the code is nested too deeply. Make it simpler.") from None


def _decode(source: bytes, script: Path) -> str:
    try:
        if "\0" not in (text := decode_source(source)):  # UTF-16 is full of zeros
            return text
    except (SyntaxError, LookupError, UnicodeError):
        pass
    raise InputError(f"{script}: the file is not UTF-8 text. Save it as UTF-8.")


def _compile(text: str) -> ast.Module:
    try:
        tree = ast.parse(text, feature_version=min(sys.version_info[:2], BROWSER_PYTHON))
    except SyntaxError:
        if sys.version_info >= BROWSER_PYTHON:
            raise
        tree = ast.parse(text := for_python_3_11(text))
    compile(text, "<game>", "exec", dont_inherit=True)  # finds more, such as a stray `return`
    return tree
