"""Reads a game's source without running it."""

import ast
import warnings
from functools import lru_cache


@lru_cache(1)  # several parts of the engine ask about the same game
def syntax_nodes(source: bytes) -> tuple[ast.AST, ...]:
    """Every node of its syntax tree."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()  # the game will say what is wrong when it is run


def attributes_read(source: bytes) -> set[str]:
    """The names that it reads after a dot, or with getattr. `a.b += 1` does not count."""
    names = set()
    for node in syntax_nodes(source):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Load()):
                names.add(name)
            case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
                names.add(name)
    return names
