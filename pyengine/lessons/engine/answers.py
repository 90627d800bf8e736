"""What a pupil's function returns, as plain data. It may be anything at all."""

from collections.abc import Sequence
from math import inf
from numbers import Real
from typing import Any, Literal, TypeAlias

from pyengine.lessons.outcome import read_list, read_words
from pyengine.mistakes.describe import describe

# A string describes something that is none of the others.
Answer: TypeAlias = bool | float | str | tuple["Answer", ...] | None
AnswerType = Literal["truth", "number", "pair", "triple"]
Inputs = Sequence[Any]

SIZES = {"pair": 2, "triple": 3}
MOST_ITEMS = 8
LARGEST = 1e9  # px; no scene could do anything with more


def plain(value: object, inside: bool = False) -> Answer:
    """In the worker. A list is as good as a tuple, and any kind of number as good as a float."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Real):
        try:
            return float(value)
        except OverflowError:
            return inf
    if isinstance(value, tuple | list) and len(value) <= MOST_ITEMS and not inside:
        return tuple(plain(item, inside=True) for item in value)
    return describe(value)


def read_answer(value: object, inside: bool = False) -> Answer:
    """In the page: the other end of `plain`."""
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, list) and not inside:
        return tuple(read_answer(item, inside=True) for item in read_list(value, MOST_ITEMS))
    return read_words(value)


def parts(answer: Answer) -> tuple[Any, ...]:
    return answer if isinstance(answer, tuple) else (answer,)


def has_shape(answer: Answer, shape: AnswerType) -> bool:
    if shape not in SIZES:
        return type(answer) is (bool if shape == "truth" else float)
    return isinstance(answer, tuple) and list(map(type, answer)) == [float] * SIZES[shape]


def is_usable(answer: Answer, shape: AnswerType) -> bool:
    """NaN is not, since it is smaller than nothing."""
    return has_shape(answer, shape) and all(abs(number) < LARGEST for number in parts(answer))


def written(value: object) -> str:
    """As one would type it: 3 for 3.0, and 0 for -1.8e-16."""
    if isinstance(value, tuple | list):
        return f"({', '.join(map(written, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return f"{round(value, 4) + 0.0:.10g}"
    return str(value)
