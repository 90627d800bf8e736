"""Turns what went wrong in an author's game into advice."""

import sys
from collections.abc import Iterable

from pyengine.errors import InputError, did_you_mean
from pyengine.mistakes.mistake import line_of
from pyengine.scene.meshes.mesh import Mesh

ENDLESS = (
    "this was still running after several seconds, so it was stopped. Is there a loop that never "
    "ends, or a sleep? step() must return: it is called again every tick, and scene.seconds "
    "tells the time."
)


def explain(error: BaseException, name: str, source: bytes, names: Iterable[str]) -> InputError:
    """The message names the author's own line, and quotes it on a line of its own."""
    if not (line := line_of(error, name)):
        return InputError(f"{name}: {_cause(error, names)}")
    code = b"".join(source.splitlines()[line - 1 : line])
    text = code.decode("utf-8-sig", "replace").strip()
    return InputError(f"{name}, line {line}: {_cause(error, names)}\n{text}")


def _cause(error: BaseException, names: Iterable[str]) -> str:
    if isinstance(error, KeyboardInterrupt):
        return ENDLESS
    if isinstance(error, InputError):
        return str(error)
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    advice = _advice(error, names)
    return f"{type(error).__name__}: {said}{'.' if advice else ''}{advice}"


def _advice(error: BaseException, names: Iterable[str]) -> str:
    match error:
        case UnboundLocalError():
            return " To change a variable from outside, start the function with: global its_name"
        case NameError(name=str(name)) if name in sys.modules["pyengine"].__all__:
            return f" Add this at the top: from pyengine import {name}"
        case NameError(name=str(name)):
            return did_you_mean(name, names)
        case AttributeError(obj=Mesh()):
            return " A mesh is only a shape. Keep what scene.add(mesh) gives you, and use that."
        case AttributeError(name=str(name)):
            return did_you_mean(name, dir(error.obj))
        case ModuleNotFoundError():
            return " A game is one file. To use a package, name it in WHEELS."
    return ""
