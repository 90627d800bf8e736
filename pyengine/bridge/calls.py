"""Remote procedure calls: how JavaScript calls Python. web/js/runtime/calls.js is the other end.

A page opens one Python object, and then calls its methods by name. Arguments and replies are JSON
text, so neither language keeps objects of the other that would have to be freed. A reply is

    {"answer": what the method returned}   or   {"problem": a message for the user}

An InputError becomes a problem, with "needsGuide" if the page should ask about a picture. Any
other exception is a bug, and reaches JavaScript as it is.
"""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from operator import attrgetter
from types import CoroutineType
from typing import Any

from pyengine.bridge.frame import heap
from pyengine.errors import InputError, for_page
from pyengine.level.picture_guide import GuideNeededError

Reply = str | Awaitable[str]  # an async method's reply is a promise in JavaScript

_to_json = json.JSONEncoder(separators=(",", ":")).encode


async def connect(name: str, request: str, host: Any) -> Callable[..., Reply] | str:
    """Open an object with a function of this package, such as "player.page.start".

    Gives `call` for that object, or else a reply with the problem.
    """
    heap.start_loading()
    module, _, function = name.rpartition(".")
    start = getattr(import_module(f"pyengine.bridge.{module}"), function)
    try:
        return partial(call, await start(json.loads(request), host))
    except InputError as error:
        return _problem(error)


def call(target: object, path: str, *arguments: Any) -> Reply:
    """Call a method by its path from the target, such as "frame" or "pupils.rename"."""
    try:
        answer = attrgetter(path)(target)(*map(_read_argument, arguments))
        if isinstance(answer, CoroutineType):
            return _await_reply(answer)
        return _to_json({"answer": answer})
    except InputError as error:
        return _problem(error)


async def _await_reply(answer: Awaitable[object]) -> str:
    try:
        return _to_json({"answer": await answer})
    except InputError as error:
        return _problem(error)


def _read_argument(argument: Any) -> Any:
    """JSON cannot hold a file. So one comes as an ArrayBuffer, and goes back through a callback."""
    if isinstance(argument, str):
        return json.loads(argument)
    return argument if callable(argument) else argument.to_bytes()


def _problem(error: InputError) -> str:
    more = {"needsGuide": True} if isinstance(error, GuideNeededError) else {}
    return _to_json({"problem": for_page(error.message), **more})
