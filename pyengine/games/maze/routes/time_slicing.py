"""Time slicing: long work, cut into steps so that a page can draw between them.

A job is a generator. It says `yield` after each small step, and `return` when it has the answer.
One job calls another with `answer = yield from other()`.
"""

from collections.abc import Generator
from itertools import islice
from typing import TypeVar

Answer = TypeVar("Answer")
Job = Generator[None, None, Answer]

# Steps a tick. They are counted, never timed, so that a game is the same on every machine.
SMALL_SLICE = 12  # while walking
LARGE_SLICE = 50  # while somebody waits for the answer


def run_slice(job: Job[None], steps: int = SMALL_SLICE) -> bool:
    """One tick's worth of steps. False once there is nothing left to do."""
    return len(list(islice(job, steps))) == steps


def run_to_end(job: Job[Answer]) -> Answer:
    """All the steps at once."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
