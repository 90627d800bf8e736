"""One test case, and reading the cases of a lesson file."""

import keyword
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pyengine.errors import InputError, Message, quote
from pyengine.lessons.cases.printing import lines_of
from pyengine.lessons.cases.values import MAX_NESTING, MAX_SIZE, as_python, is_plain
from pyengine.lessons.lesson import read_items, read_lines, require, write_like
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.lessons.pawn.floor import Floor
from pyengine.lessons.pawn.mazes import read_floor
from pyengine.lessons.pawn.walk import floor_data
from pyengine.level.document import inside, refuse_misspellings
from pyengine.mistakes.lookalikes import normalise_source

MAX_CASES = 30
MAX_LINES = 200  # of input, and of output, in one case
MAX_CHARACTERS = 5000  # the same. A run may print four times as much, with its prompts
FIELDS = ("args", "call", "returns", "input", "prints", "maze", "floor")


class Case(NamedTuple):
    # What the sandbox is told:
    call: str  # Python; empty if the case is a run of the whole program
    input: list[str] | None  # the answers to input(); None if it may not be used
    maze: int
    # What only the page knows. None, or an empty tuple, if it is not checked:
    returns: tuple[Any] | tuple[()]
    prints: list[str] | None
    floor: Floor | None

    def for_sandbox(self) -> dict[str, object]:
        *statements, last = self.call.split("\n")
        call = ("\n".join(statements), last) if self.returns else (self.call, "")
        return {"call": self.call and call, "input": self.input, "maze": self.maze}

    def as_data(self) -> list[object]:
        return [*self[:-1], None if self.floor is None else floor_data(self.floor)]

    def maze_of(self, mazes: Sequence[LessonMaze]) -> LessonMaze:
        maze = mazes[self.maze]
        return replace(maze, wanted=self.floor) if self.floor else maze


def read_function_name(value: object) -> str:
    name = value.strip().removesuffix("()") if isinstance(value, str) else ""
    if not name.isidentifier() or keyword.iskeyword(name):
        raise InputError('"function" is {value}. Write its name, like "total".', value=quote(value))
    return normalise_source(name)


def read_cases(
    listed: object, are_calls: bool, function: str, mazes: Sequence[LessonMaze]
) -> list[Case]:
    entries = read_items(listed, "cases", MAX_CASES)
    cases = []
    for count, fields in enumerate(entries, start=1):
        with inside(Message("case {count}", count=count)):
            _check_fields(fields, are_calls)
            call = _read_call(fields, function) if are_calls else ""
            maze = _read_maze(fields, count if len(mazes) == len(entries) else 1, len(mazes))
            floor = read_floor(fields["floor"], mazes[maze].board) if "floor" in fields else None
            answers = _read_lines(fields, "input") if "input" in fields or not call else None
            returns = (_read_value(fields, "returns"),) if "returns" in fields else ()
            prints = lines_of("\n".join(_read_lines(fields, "prints")))
            cases.append(
                Case(call, answers, maze, returns, prints if "prints" in fields else None, floor)
            )
    return cases


def _check_fields(fields: object, are_calls: bool) -> None:
    if not isinstance(fields, dict):
        example = '{"args": [2], "returns": 4}' if are_calls else '{"prints": ["hello"]}'
        raise write_like(fields, example)
    refuse_misspellings(fields, FIELDS)
    if not are_calls and fields.keys() & {"args", "call", "returns"}:
        raise InputError('only a goal of the kind "function" has "args", "call" or "returns".')
    if not fields.keys() & {"returns", "prints", "floor"}:
        require(fields, "returns" if are_calls else "prints")


def _read_call(fields: dict[str, Any], function: str) -> str:
    if "call" not in fields:
        if not function:
            raise InputError('"{name}" is missing. Add it.', name="function")
        arguments = _read_value(fields, "args") if "args" in fields else []
        if not isinstance(arguments, list):
            raise InputError(
                '"args" is {value}. Write a list with one item for each parameter, like [2, 3].',
                value=quote(arguments),
            )
        return f"{function}({', '.join(map(as_python, arguments))})"

    if "args" in fields:
        raise InputError('it has both "args" and "call". Take one out.')
    call = normalise_source(read_lines(fields["call"], '"call"')).strip()
    if not (call and _compiles(call, "exec")):
        raise InputError(
            '"call" is {value}. Write it in Python, like "total([1, 2])".', value=quote(call)
        )
    statements, _, last = call.rpartition("\n")
    is_expression = last == last.lstrip() and _compiles(last, "eval")
    if "returns" in fields and not (is_expression and _compiles(statements, "exec")):
        raise InputError('the last line of "call" must give the value, like "total([1, 2])".')
    return call


def _compiles(source: str, mode: str) -> bool:
    try:
        compile(source, "call", mode, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _read_value(fields: dict[str, Any], name: str) -> Any:
    if not is_plain(fields[name]):
        raise InputError(
            '"{name}" is too large. Keep it within {most:,} items and characters, in lists at most '
            "{depth} deep.",
            name=name,
            most=MAX_SIZE,
            depth=MAX_NESTING,
        )
    return fields[name]


def _read_lines(fields: dict[str, Any], name: str) -> list[str]:
    """A number stands for its digits, and one line needs no list around it."""
    value = fields.get(name, [])
    items = value if isinstance(value, list) else [value]
    text = read_lines([str(n) if type(n) in (int, float) else n for n in items], f'"{name}"')
    lines = text.split("\n") if items else []
    if len(lines) > MAX_LINES or len(text) > MAX_CHARACTERS:
        raise InputError(
            '"{name}" is too long. Keep it within {lines} lines and {most:,} characters.',
            name=name,
            lines=MAX_LINES,
            most=MAX_CHARACTERS,
        )
    return lines


def _read_maze(fields: dict[str, Any], usual: int, mazes: int) -> int:
    if not mazes:
        if fields.keys() & {"maze", "floor"}:
            raise InputError('"maze" and "floor" need a maze. Add a "level" to the lesson.')
        return 0
    number = fields.get("maze", usual)
    if not (type(number) is int and 1 <= number <= mazes):
        raise InputError(
            '"maze" is {value}. Write a number from 1 to {most}.', value=quote(number), most=mazes
        )
    return number - 1
