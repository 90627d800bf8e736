"""Explains an error that a running program raised."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from types import MethodType

from pyengine.errors import closest
from pyengine.mistakes.describe import describe
from pyengine.mistakes.mistake import Mistake, first_match, line_of

METHOD_SYNONYMS = {"push": "append", "add": "append", "append": "add"}  # of lists and sets
BY_TYPE: dict[type, str] = {
    RecursionError: "recursion",
    MemoryError: "memory",
    ZeroDivisionError: "zero",
    AssertionError: "assertion",
}

# Python's words, and our kind of mistake.
MESSAGES = (
    (r"TypeError: .*NoneType|AttributeError: 'NoneType'", "none"),
    (r"TypeError: .*?(\w+)\(\) (?:takes|missing|got)|TypeError: (\w+) expected", "arguments"),
    (r"TypeError: .*not callable", "not-callable"),
    (r"TypeError: .*cannot unpack|ValueError: .*values to unpack", "unpack"),
    (r"TypeError: .*(?:not iterable|not a container|has no len)", "not-iterable"),
    (r"TypeError: '(\w+)' object (?:is not subscriptable|does not support item)", "not-indexable"),
    (r"TypeError: .*(?:as an integer|indices must be integers|by non-int)", "whole-number"),
    (r"TypeError: .*unhashable type: '(\w+)'", "unhashable"),
    (r"TypeError: (?=.*\bstr\b).*\b(?:int|float)\b", "text-and-number"),
    (r"TypeError", "types"),
    (
        r"ValueError: (?:invalid literal for int|could not convert string)[^:]*: (.*)",
        "not-a-number",
    ),
    (r"(?:Index|Key|Value)Error: .*(?:from (?:an )?empty|is (?:an )?empty)", "empty"),
    (r"IndexError", "index"),
)

COMMON_NAMES = (
    "print", "range", "len", "int", "str", "float", "list", "set", "dict", "tuple", "abs", "min",
    "max", "sum", "round", "sorted", "reversed", "enumerate", "True", "False", "None", "break",
    "continue", "return", "pass",
)  # fmt: skip
IMPORTS = {
    "random": ("randint", "choice", "shuffle", "randrange"),
    "math": ("sqrt", "sin", "cos", "tan", "radians", "degrees", "pi", "floor", "ceil", "hypot"),
    "collections": ("deque", "Counter", "defaultdict", "namedtuple"),
    "time": ("sleep",),
    "itertools": (),
    "sys": (),
}
# Words that pupils know from other games and languages.
SYNONYMS = {
    "left": "turn_left", "right": "turn_right", "move": "forward", "go": "forward",
    "fd": "forward", "take": "pick_up", "pick": "pick_up", "null": "None",
}  # fmt: skip


def explain_error(
    error: BaseException, file: str, tree: ast.Module, names: Mapping[str, object]
) -> Mistake:
    """`file` is the program's name. It has `names` without defining them, such as a lesson's."""
    kind = type(error).__name__
    message, mistake = kind, Mistake("other", name=kind)
    with suppress(BaseException):  # the program's own classes can fail at anything, or loop
        message = f"{kind}: {error}"[:1000].removesuffix(": ")
        mistake = _cause(error, message, tree, names) or mistake
    # The lesson's functions are methods, so Python's count of arguments would mislead.
    shown = "" if mistake.kind == "no-arguments" else message
    return mistake._replace(line=line_of(error, file)).with_detail(shown)


def _cause(
    error: BaseException, message: str, tree: ast.Module, names: Mapping[str, object]
) -> Mistake | None:
    match error:
        case NameError():
            return _unknown_name(error, tree, names)
        case AttributeError(name=str(name)) if error.obj is not None:
            public = [each for each in dir(error.obj) if not each.startswith("_")]
            return _with_suggestion("attribute", name, METHOD_SYNONYMS.get(name, name), public)
        case ModuleNotFoundError(name=str(name)):
            return _with_suggestion("module", name, name, sys.stdlib_module_names - {name}, 0.8)
        case ImportError(name=str(module)) if wanted := re.search(r"name '(\w+)'", message):
            found = sys.modules.get(module)
            exported = getattr(found, "__all__", dir(found))
            return _with_suggestion("module", wanted[1], wanted[1], exported)
        case KeyError(args=[key]) if "empty" not in message:
            return Mistake("key", name=describe(key))
    if type(error) in BY_TYPE:
        return Mistake(BY_TYPE[type(error)])
    mistake = first_match(MESSAGES, message)
    if mistake and mistake.kind == "arguments" and _takes_nothing(names.get(mistake.name)):
        return mistake._replace(kind="no-arguments")
    return mistake


def _with_suggestion(
    kind: str, name: str, like: str, choices: Iterable[str], cutoff: float = 0.65
) -> Mistake:
    meant = closest(like, choices, cutoff)
    return Mistake(f"{kind}-meant", name=name, meant=meant) if meant else Mistake(kind, name=name)


def _takes_nothing(function: object) -> bool:
    return isinstance(function, MethodType) and function.__func__.__code__.co_argcount == 1


def _unknown_name(error: NameError, tree: ast.Module, provided: Iterable[str]) -> Mistake | None:
    if not (quoted := re.search(r"'(\w+)'", str(error))):
        return None
    name = quoted[1]
    owners = list(_definitions(tree, ""))
    if isinstance(error, UnboundLocalError):
        return Mistake("local" if (name, "") in owners else "name-early", name=name)
    if (name, "") in owners:
        return Mistake("name-early", name=name)
    for module, members in IMPORTS.items():
        if name == module or name in members:
            line = f"import {name}" if name == module else f"from {module} import {name}"
            return Mistake("name-import", name=name, meant=line)
    if owner := next((function for each, function in owners if each == name), None):
        return Mistake("name-inside", name=name, meant=owner)
    known = [*COMMON_NAMES, *provided, *(each for each, _ in owners)]
    meant = SYNONYMS[name] if SYNONYMS.get(name) in known else closest(name, known)
    return Mistake("name-meant", name=name, meant=meant) if meant else Mistake("name", name=name)


def _definitions(node: ast.AST, function: str) -> Iterator[tuple[str, str]]:
    """Each name that the program makes, and the function that it belongs to, if any."""
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ClassDef(name):
            yield name, function
        case ast.alias(name, alias):
            yield alias or name, function
        case ast.Global(names):
            yield from ((name, "") for name in names)
        case ast.FunctionDef(name):
            yield name, function
            function = name
    for child in ast.iter_child_nodes(node):
        yield from _definitions(child, function)
