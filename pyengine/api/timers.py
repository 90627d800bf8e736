"""Timers: functions that are called later, in game time. A pause stops them."""

from collections.abc import Callable
from heapq import heappop, heappush
from inspect import iscoroutinefunction, isgeneratorfunction, signature
from itertools import count

from pyengine.errors import InputError, quote
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.level.document import number

MAX_TIMERS = 10_000


class Timer:
    """Scene.after and Scene.every make one."""

    def __init__(self, function: Callable[[], object], interval: float | None) -> None:
        self.function = function
        self.interval = interval  # ticks; None if it does not repeat
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


class Timers:
    def __init__(self) -> None:
        self._queue: list[tuple[float, int, Timer]] = []  # a priority queue, by the tick it is due
        self._order = count()  # decides between those that are due together

    def add(self, now: int, seconds: float, function: Callable[[], object], repeat: bool) -> Timer:
        """The shortest time is one tick."""
        _check_function(function)
        if number(seconds, "seconds") < 0:
            raise InputError("seconds is {value}. Write 0 or more.", value=quote(seconds))
        if len(self._queue) >= MAX_TIMERS:
            self._queue = sorted(entry for entry in self._queue if not entry[2].cancelled)
        if len(self._queue) >= MAX_TIMERS:
            raise InputError(
                "a scene holds up to {most:,} timers. Is one started again on every tick?",
                most=MAX_TIMERS,
            )
        ticks = max(1.0, seconds * TICKS_PER_SECOND)
        timer = Timer(function, ticks if repeat else None)
        heappush(self._queue, (now + ticks, next(self._order), timer))
        return timer

    def run_due(self, now: int) -> None:
        """Each is called on the tick that is nearest to its time."""
        while self._queue and self._queue[0][0] < now + 0.5:
            due, order, timer = heappop(self._queue)
            if not timer.cancelled:
                if timer.interval:
                    heappush(self._queue, (due + timer.interval, order, timer))
                timer.function()


def _check_function(function: Callable[[], object]) -> None:
    if not callable(function):
        raise InputError(
            "{value} is not a function. Give its name with no brackets, like: "
            "scene.after(2, explode)",
            value=quote(function),
        )
    if iscoroutinefunction(function) or isgeneratorfunction(function):
        raise InputError(
            "a timer's function cannot use async or yield. To wait, use scene.after again."
        )
    try:
        signature(function).bind()
    except TypeError:
        raise InputError(
            "a timer gives its function no values. To give some, write: lambda: {name}(...)",
            name=getattr(function, "__name__", "function"),
        ) from None
    except ValueError:
        pass  # Python does not know the arguments of some built-in functions
