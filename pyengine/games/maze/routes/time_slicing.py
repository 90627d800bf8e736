"""Long work, cut into steps so that a page can draw between them.

A function that thinks is a generator. It says `yield` after each small step, and `return` when
it has the answer. One calls another with `answer = yield from other()`.
"""

from collections.abc import Generator
from itertools import islice
from typing import TypeVar

Answer = TypeVar("Answer")
Thinking = Generator[None, None, Answer]

# Steps a tick. They are counted, never timed, so that a game is the same on every machine.
EASY = 12  # while walking
HARD = 50  # while somebody waits for the answer


def think_a_little(thinking: Thinking[None], steps: int = EASY) -> bool:
    """One tick's worth of steps. False once there is nothing left to think about."""
    return len(list(islice(thinking, steps))) == steps


def think_through(thinking: Thinking[Answer]) -> Answer:
    """All the steps at once."""
    try:
        while True:
            next(thinking)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
