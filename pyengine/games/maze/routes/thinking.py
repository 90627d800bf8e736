"""Long work, cut into steps so that a page can draw between them.

A function that thinks is a generator. It says `yield` after each small step, and `return` when
it has the answer. One calls another with `answer = yield from other()`.
"""

from collections.abc import Generator
from itertools import islice
from typing import TypeVar

Answer = TypeVar("Answer")
Thinking = Generator[None, None, Answer]

STEPS_A_TICK = 30  # counted, never timed, so that a route is the same on every machine


def think_a_little(thinking: Thinking[None]) -> bool:
    """One tick's worth of steps. False once there is nothing left to think about."""
    return len(list(islice(thinking, STEPS_A_TICK))) == STEPS_A_TICK


def think_through(thinking: Thinking[Answer]) -> Answer:
    """All the steps at once."""
    try:
        while True:
            next(thinking)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
