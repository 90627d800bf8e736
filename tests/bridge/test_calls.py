"""Calls from JavaScript: each gets an answer or a problem, and a bug is neither."""

import json
from types import SimpleNamespace

import pytest

from pyengine.bridge.calls import call, connect
from pyengine.errors import InputError, Message
from pyengine.host.contents import finish_at_once

PROBLEM = {
    "template": "{file}: {cause}",
    "values": {"file": "a.json", "cause": {"template": "It has {n} rows.", "values": {"n": 7}}},
}


def refuse():
    raise InputError("{file}: {cause}", file="a.json", cause=Message("It has {n} rows.", n=7))


def reply_to(function, *arguments, is_async):
    async def later(*values):
        return function(*values)

    target = SimpleNamespace(part=SimpleNamespace(method=later if is_async else function))
    reply = call(target, "part.method", *arguments)
    return json.loads(finish_at_once(reply) if is_async else reply)


@pytest.mark.parametrize("is_async", [False, True])
def test_json_a_file_and_a_callback_reach_the_method_and_its_answer_comes_back(is_async):
    def method(text, data, receive):
        receive(data)
        return [text, None]

    received, buffer = [], SimpleNamespace(to_bytes=lambda: b"\0\xff")
    reply = reply_to(method, '"\u0436"', buffer, received.append, is_async=is_async)
    assert (reply, received) == ({"answer": ["\u0436", None]}, [b"\0\xff"])


@pytest.mark.parametrize("is_async", [False, True])
def test_a_problem_keeps_its_template_and_values_for_the_page_to_translate(is_async):
    assert reply_to(refuse, is_async=is_async) == {"problem": PROBLEM}


@pytest.mark.parametrize("is_async", [False, True])
def test_a_bug_is_not_turned_into_a_problem(is_async):
    with pytest.raises(ValueError, match="invalid literal"):
        reply_to(int, '"x"', is_async=is_async)


def test_a_page_that_cannot_open_gives_a_problem_in_place_of_its_methods():
    host = SimpleNamespace(gradebook=None)
    reply = finish_at_once(connect("player.page.start", '{"game": "chess"}', host))
    assert "chess" in str(json.loads(reply)["problem"])
