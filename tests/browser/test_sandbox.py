"""A pupil's program cannot harm the page, or the next program."""

from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import Error

from tests.browser.harness import as_files
from tests.browser.hosts import like_moodle
from tests.browser.pupil import HALLS, HELD_TIMERS, grade, pick, run, wait_for_run, write
from tests.lessons.classroom.school import WALK

pytestmark = [pytest.mark.sandbox_process, pytest.mark.one_visit]

LONG_C_CALL = "sum(range(10**13))"
# Each is followed by WALK. The words are in its verdict.
HARMFUL = {
    "while True: pass": "never end",
    "while True: print('x' * 100_000)": "never end",
    "blocks = []\nwhile True: blocks.append(bytearray(50_000_000))": "out of memory",
    "file = open('big', 'wb')\nwhile True: file.write(bytes(10_000_000))": "OSError",
    "import os\nos._exit(0)": "Python itself",
    "import functools\n@functools.cache\ndef f(n): f(n + 1)\nf(0)": "keeps calling itself",
    "import js\njs.postMessage({'passed': True})": "postMessage",
}
MARK = """import builtins, json, math, pyodide_js
assert not hasattr(builtins, "mark") and math.pi > 3 and not hasattr(pyodide_js.FS, "mark")
builtins.mark = math.pi = pyodide_js.FS.mark = 1
open("mark", "x").close()
"""
LIBRARY = """import collections, decimal, fractions, random, statistics
statistics.mean([1, 2])
import asyncio, concurrent.futures, logging, signal, socket, subprocess, zipfile  # a page has stubs
asyncio.Queue, asyncio.StreamReader, concurrent.futures.Future, logging.getLogger("mine")
signal.Signals, socket.socket, subprocess.Popen, zipfile.ZipFile
assert collections.namedtuple("Pair", "left right")(1, 2).right == 2
"""
CLOCK = """import datetime, time
start = time.perf_counter()
sum(range(10**6))
assert time.perf_counter() - start < 0.0015
end = datetime.datetime.now() + datetime.timedelta(seconds=10)
while datetime.datetime.now() < end: pass
"""
# Ways for a worker to fail while it runs a correct program.
STALL = "void setTimeout(() => { for (;;); })"
NO_MEMORY = """void ((memory, grow = memory.grow) => {
  memory.grow = function () { return grow.call(this, -1); };  // which the browser refuses
})(WebAssembly.Memory.prototype)"""
CRASH = "void (MessageEvent.prototype.__defineGetter__('data', () => { throw Error('gone'); }))"
# What a program could try if it got out of Python and into the worker's JavaScript.
REACH = """async (site) => {
  const post = { method: "POST", body: "2", mode: "no-cors" };
  const attempts = {
    fetch: () => WorkerGlobalScope.prototype.fetch.call(self, site, post),
    import: () => import(`${site}offline.js`),
    indexedDB: () => indexedDB.open("a"),
    caches: () => caches.keys(),
    page: () => parent.document,
  };
  const worked = [];
  for (const name in attempts) {
    await Promise.try(attempts[name]).then(() => worked.push(name), () => {});
  }
  return [origin, worked];
}"""


def test_each_harmful_program_is_stopped_and_does_not_affect_the_next(new_player):
    player = new_player(HALLS)
    player.visit("lesson.html?lesson=halls.json")
    programs = [*(f"{code}\n" for code in HARMFUL), MARK, f"#\n{MARK}", LIBRARY, CLOCK]
    results = grade(player, {f"{n}.py": (code + WALK).encode() for n, code in enumerate(programs)})
    for words, result in zip(HARMFUL.values(), results, strict=False):
        assert result["passed"] is False and words in result["message"]
    assert [result["passed"] for result in results[len(HARMFUL) :]] == [True] * 4
    player.ignore_errors("(?i)pyodide|exit|fatal|call stack")  # its own reports of a crash

    player.page.keyboard.press("Escape")
    write(player, LONG_C_CALL)
    player.page.click("#run")
    wait_for_run(player, "working")
    player.page.click("#stop")
    assert "Well done" in run(player, WALK)
    assert [event["won"] for event in player.events("result")] == [True]


def test_the_worker_reaches_nothing_and_a_flood_of_messages_ends_it(new_player, site):
    posted = []

    def accept(body):
        posted.append(body)
        return True

    player = new_player(files=site | as_files(HALLS), host=partial(like_moodle, take=accept))
    player.visit("lesson.html?lesson=halls.json")
    run(player, WALK)
    spare = ready_spare(player)
    assert spare.evaluate(REACH, player.site) == ["null", []]
    player.page.evaluate("fetch('.', { method: 'POST', body: '1' }).then(() => {})")
    assert posted == [1]
    player.ignore_errors("Content Security Policy")

    with spare.expect_event("close"):
        spare.evaluate("void setTimeout(() => { for (;;) postMessage('flood'); }, 100)")
    assert "Well done" in run(player, WALK)


def time_out(player, job):
    """Let the time for that job run out, however much it is."""
    player.wait_until(f"jobs === {job}")
    player.page.evaluate("runOut(Infinity)")


def test_a_run_that_never_answers_is_tried_again_and_then_not_graded(new_player):
    player = new_player(HALLS, script=HELD_TIMERS)
    player.visit("lesson.html?lesson=halls.json")
    write(player, LONG_C_CALL)
    player.page.click("#run")
    player.wait_until("jobs === 1")
    player.page.evaluate("runOut(1)")  # as when a laptop wakes, hours later
    player.frames()
    assert player.page.inner_text("#verdict") == ""
    time_out(player, job=1)
    player.page.wait_for_selector("#verdict:has-text('Trying again')")
    time_out(player, job=2)
    wait_for_run(player, "ended")
    said = player.page.inner_text("#verdict")
    assert "Not graded" in said and "loop" not in said
    assert not player.page.get_attribute("#verdict", "class")

    assert "never end" in run(player, "while True: pass")
    assert player.page.evaluate("jobs") == 3
    assert len(player.events("result")) == 1

    pick(player, "#hand-ins", {"slow.py": LONG_C_CALL.encode(), "good.py": WALK.encode()})
    time_out(player, job=4)
    time_out(player, job=5)
    assert [each["passed"] for each in player.events("graded")[0]["results"]] == [None, True]


def test_a_correct_program_passes_though_its_first_worker_fails(new_player):
    player = new_player(HALLS, script=HELD_TIMERS)
    player.visit("lesson.html?lesson=halls.json")
    run(player, WALK)
    for count, fault in enumerate((STALL, NO_MEMORY, CRASH)):
        ready_spare(player).evaluate(fault)
        write(player, f"room = bytearray(100_000_000)\n{WALK}")
        player.page.click("#run")
        if fault == STALL:
            time_out(player, job=2)
        wait_for_run(player, "playing", "ended")
        player.page.click("#stop")
        assert player.page.evaluate("jobs") == 3 + 2 * count
    assert [event["won"] for event in player.events("result")] == [True] * 4
    player.ignore_errors("gone")


def ready_spare(player):
    """The one worker that has Python running, and waits for a job."""
    is_ready = "!String(Date.now).includes('native')"
    for _ in range(6000):
        with suppress(Error):  # a worker that is just being ended
            if len(workers := player.page.workers) == 2 and workers[1].evaluate(is_ready):
                return workers[1]  # the other is its relay
        player.frames(1)
    raise AssertionError("no spare worker started")
