"""Time slicing: long work, cut into steps so that a page can draw between them.

A job is a generator. It says `yield` after each small step, and `return` when it has the answer.
One job calls another with `answer = yield from other()`.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

Answer = TypeVar("Answer")
Job = Generator[None, None, Answer]

# Steps a tick. They are counted, never timed, so that a game is the same on every machine.
SMALL_SLICE = 12  # while walking
LARGE_SLICE = 50  # while somebody waits for the answer
MAX_WORK = 15_000  # rectangles looked at in a tick; among very many, a few steps are enough


def run_slice(job: Job[None], work_so_far: Callable[[], int], steps: int = SMALL_SLICE) -> bool:
    """One tick's worth of steps. False once there is nothing left to do."""
    enough = work_so_far() + MAX_WORK
    return any(n == steps or work_so_far() > enough for n, _ in enumerate(job, start=1))


def run_to_end(job: Job[Answer]) -> Answer:
    """All the steps at once."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        answer: Answer = end.value
        return answer
