"""Static analysis: finds code in an author's game that raises no error, but does nothing.

It reads the game's syntax tree, once, after the game's file has been run.
"""

import ast
from collections.abc import Iterator, Mapping
from inspect import isasyncgenfunction, iscoroutinefunction, isgeneratorfunction, signature

from pyengine.errors import Message, closest, quote

# What other engines call the function that runs every tick, and the ones that they call on input.
STEP_NAMES = ("step", "update", "on_update", "tick", "loop", "game_loop", "draw")
HANDLER_NAMES = ("input", "on_key_down", "on_key_up", "on_mouse_down", "on_mouse_up", "on_click")
MESH_MAKERS = ("ball", "box", "cone", "cylinder", "Mesh")

Slip = tuple[int | None, Message]  # the line, and what is wrong with it


def find_slips(tree: ast.Module, names: Mapping[str, object]) -> Iterator[Slip]:
    """`names` are the game's global variables."""
    yield from _check_step(tree, names.get("step"))
    yield from _never_called(tree, has_step=names.get("step") is not None)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and (problem := _unused_value(node.value, names)):
            yield node.lineno, problem
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            for code in _uncalled_in(node.test, names):
                problem = Message("without brackets, this is always true. Write: {code}", code=code)
                yield node.lineno, problem


def _check_step(tree: ast.Module, step: object) -> Iterator[Slip]:
    if step is None:
        return
    line = max(_lines_that_set("step", tree), default=None)
    if not callable(step):
        yield (
            line,
            Message(
                "step is {value}, but that name is for the function that runs every tick. "
                "Call your variable something else.",
                value=quote(step),
            ),
        )
        return
    if iscoroutinefunction(step) or isgeneratorfunction(step) or isasyncgenfunction(step):
        yield line, Message("step cannot use async or yield. To wait, use scene.after.")
    try:
        signature(step).bind(None)
    except TypeError:
        yield (
            line,
            Message(
                "step is given the controls, and nothing else: every tick lasts 0.01 seconds. "
                "Write: def step(controls):"
            ),
        )
    except ValueError:
        pass  # Python does not know the arguments of some built-in functions


def _lines_that_set(name: str, tree: ast.Module) -> Iterator[int]:
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield from [statement.lineno] if statement.name == name else []
        else:
            found = (n for n in ast.walk(statement) if isinstance(n, ast.Name) and n.id == name)
            yield from (node.lineno for node in found if isinstance(node.ctx, ast.Store))


def _never_called(tree: ast.Module, has_step: bool) -> Iterator[Slip]:
    """Functions that the author expects the engine to call."""
    nodes = list(ast.walk(tree))
    used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        name, line, is_global = function.name, function.lineno, function in tree.body
        if name in used or function.decorator_list or (has_step and name == "step"):
            continue
        if is_global and name in HANDLER_NAMES:
            yield (
                line,
                Message(
                    '{name} is never called. Name your buttons with scene.actions(fire="click"), '
                    'and ask controls.pressed("fire") in step.',
                    name=name,
                ),
            )
        elif is_global and has_step and _is_second_step(function):
            yield line, Message("{name} is never called. Call it from step.", name=name)
        elif is_global and not has_step and _looks_like_step(function):
            yield line, Message("{name} is never called: name it step.", name=name)
        elif not has_step and name.lower() in ("step", "update"):
            yield (
                line,
                Message(
                    "{name} is never called. Write def step(controls): at the start of a line, "
                    "outside every class and function.",
                    name=name,
                ),
            )


def _is_second_step(function: ast.FunctionDef) -> bool:
    return function.name.lower() == "step" or (
        function.name == "update" and _takes_controls(function)
    )


def _takes_controls(function: ast.FunctionDef) -> bool:
    return [argument.arg for argument in function.args.args] == ["controls"]


def _looks_like_step(function: ast.FunctionDef) -> bool:
    return _takes_controls(function) or closest(function.name, STEP_NAMES, 0.75) is not None


def _unused_value(value: ast.expr, names: Mapping[str, object]) -> Message | None:
    """For a line that only works out a value, and then drops it."""
    match value:
        case ast.Attribute() if _is_our_method(value, names):
            code = f"{ast.unparse(value)}()"
            return Message("this does nothing without brackets. Write: {code}", code=code)
        case ast.Compare(ast.Attribute() as left, [ast.Eq()], [right]):
            return _not_kept(left, "=", right)
        case ast.BinOp(ast.Attribute() as left, ast.Add() | ast.Sub() as operator, right):
            return _not_kept(left, "+=" if isinstance(operator, ast.Add) else "-=", right)
        case ast.Call(ast.Name(name)) if name in MESH_MAKERS and _is_ours(names.get(name)):
            return Message(
                "this makes a mesh, but does not show it. Write: scene.add({name}(...))", name=name
            )
    return None


def _not_kept(left: ast.expr, sign: str, right: ast.expr) -> Message:
    code = f"{ast.unparse(left)} {sign} {ast.unparse(right)}"
    return Message("this works out a value, but does not keep it. Write: {code}", code=code)


def _uncalled_in(condition: ast.expr, names: Mapping[str, object]) -> Iterator[str]:
    """For each method that a condition names but does not call, the code that calls it."""
    match condition:
        case ast.BoolOp(values=parts):
            for part in parts:
                yield from _uncalled_in(part, names)
        case ast.UnaryOp(ast.Not(), part):
            yield from _uncalled_in(part, names)
        case ast.Attribute(ast.Name("controls"), "held" | "pressed"):
            yield f'{ast.unparse(condition)}("fire")'
        case ast.Attribute() if _is_our_method(condition, names):
            yield f"{ast.unparse(condition)}(...)"


def _is_our_method(node: ast.Attribute, names: Mapping[str, object]) -> bool:
    owner = names.get(node.value.id) if isinstance(node.value, ast.Name) else None
    member = getattr(type(owner), node.attr, None)
    return callable(member) and _is_ours(member)


def _is_ours(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("pyengine.")
