"""An edit in a large level, against the same edit in a small one."""

import json

from pyengine.bridge.editor.screen import Screen
from pyengine.editor.draft import Draft
from pyengine.level.generator import generate
from tests.bench.bench import fastest
from tests.browser.author import Author
from tests.browser.harness import Player

SIDES = {100: 8, 2000: 37}  # of a maze with a few more than so many rectangles
EDITS = 40


def level(count):
    document = generate(SIDES[count], SIDES[count], 1)
    assert len(document["map"]) >= count
    return document | {"map": document["map"][:count]}


def in_python(count):
    """Seconds to draw a wall and undo it, with the answers for the page, under CPython."""
    screen = Screen(Draft.of(level(count), {}))

    def act(*commands):
        return screen.act({"commands": commands, "size": [400, 470], "chromium": True})

    def work():
        for _ in range(EDITS):
            assert "entry" in act(["press", 0, 0, 20], ["move", 300, 0], ["release"])
            assert "entry" in act(["undo"])

    act(["look_at", 0, 0, 1250])
    return fastest(work)


def in_the_page(bench, count):
    """CPU on all the browser's threads: Python, the plan, the 3D view, and storing the draft."""
    bench.add({f"edit-{count}.json": level(count)})
    with bench.browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        player = Player(context, bench.url)
        author = Author(player, f"?level=edit-{count}.json")

        def edit(times):
            for _ in range(times):
                author.drag((-100, 0), (100, 0))
                player.frames(2)
                author.press("Control+z")
                player.frames(2)

        edit(5)
        bench.browser.start_tracing(page=player.page, categories=["toplevel"])
        edit(EDITS // 2)
        events = json.loads(bench.browser.stop_tracing())["traceEvents"]
        author.press("Control+y")
        assert len(author.saved()["map"]) == count + 1
    tasks = ("ThreadControllerImpl::RunTask", "ThreadPool_RunTask")
    return sum(event.get("tdur", 0) for event in events if event["name"] in tasks) / 1000 / EDITS


def measure(bench):
    ratio = in_python(2000) / in_python(100)
    bench.report("editor, an edit in Python: 2,000 / 100 rectangles", ratio, at_most=2)
    small, large = in_the_page(bench, 100), in_the_page(bench, 2000)
    label = f"editor, an edit in the page: 2,000 / 100 rectangles ({large:.0f} / {small:.0f} ms)"
    bench.report(label, large / small, at_most=2)
