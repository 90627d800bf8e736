"""What a pupil's function returns, as plain data. It may be anything at all."""

from collections.abc import Sequence
from math import inf
from numbers import Real
from typing import Any, Literal, TypeAlias

from pyengine.mistakes.describe import describe
from pyengine.untrusted import read_list, read_string

# A string describes something that is none of the others.
Answer: TypeAlias = bool | float | str | tuple["Answer", ...] | None
AnswerType = Literal["truth", "number", "pair", "triple"]
Inputs = Sequence[Any]

SIZES = {"pair": 2, "triple": 3}
MAX_ITEMS = 8
LARGEST = 1e9  # px; no scene could do anything with more


def to_answer(value: object, inside: bool = False) -> Answer:
    """In the sandbox. A list is as good as a tuple, and any kind of number as good as a float."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Real):
        try:
            return float(value)
        except OverflowError:
            return inf
    if isinstance(value, tuple | list) and len(value) <= MAX_ITEMS and not inside:
        return tuple(to_answer(item, inside=True) for item in value)
    return describe(value)


def read_answer(value: object, inside: bool = False) -> Answer:
    """In the page: the other end of `to_answer`."""
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, list) and not inside:
        return tuple(read_answer(item, inside=True) for item in read_list(value, MAX_ITEMS))
    return read_string(value)


def parts(answer: Answer) -> tuple[Any, ...]:
    return answer if isinstance(answer, tuple) else (answer,)


def has_type(answer: Answer, answer_type: AnswerType) -> bool:
    if answer_type not in SIZES:
        return type(answer) is (bool if answer_type == "truth" else float)
    return isinstance(answer, tuple) and list(map(type, answer)) == [float] * SIZES[answer_type]


def is_usable(answer: Answer, answer_type: AnswerType) -> bool:
    """Of the right type, and not too large. NaN fails too: any comparison with it is false."""
    return has_type(answer, answer_type) and all(abs(number) < LARGEST for number in parts(answer))


def format_value(value: object) -> str:
    """As one would type it: 3 for 3.0, and 0 for -1.8e-16."""
    if isinstance(value, tuple | list):
        return f"({', '.join(map(format_value, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return f"{round(value, 4) + 0.0:.10g}"
    return str(value)
