"""Nothing that a pupil's program does can hurt."""

from functools import partial

from tests.browser.harness import as_files
from tests.browser.hosts import like_moodle
from tests.browser.pupil import HALLS, grade, run, wait_for_run, write
from tests.lessons.classroom.school import WALK

LONG_C_CALL = "sum(range(10**13))"
# Each is followed by WALK. The words are in its verdict.
HURTS = {
    "while True: pass": "never end",
    "while True: print('x' * 100_000)": "never end",
    "hoard = []\nwhile True: hoard.append(bytearray(50_000_000))": "out of memory",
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
LIBRARY = "import collections, decimal, fractions, random, statistics\nstatistics.mean([1, 2])\n"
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


def test_each_hurt_is_stopped_and_leaves_no_mark_on_the_next_program(new_player):
    player = new_player(HALLS)
    player.visit("lesson.html?lesson=halls.json")
    programs = [*(f"{hurt}\n" for hurt in HURTS), f"{LONG_C_CALL}\n", MARK, MARK, LIBRARY]
    results = grade(player, {f"{n}.py": (code + WALK).encode() for n, code in enumerate(programs)})
    for words, result in zip(HURTS.values(), results, strict=False):
        assert result["passed"] is False and words in result["message"]
    assert [result["passed"] for result in results[len(HURTS) :]] == [None, True, True, True]
    player.forgive("(?i)pyodide|exit|fatal|call stack")  # its own reports of being brought down

    player.page.keyboard.press("Escape")
    write(player, LONG_C_CALL)
    player.page.click("#run")
    wait_for_run(player, "working")
    player.page.click("#stop")
    assert "Well done" in run(player, WALK)
    assert [event["won"] for event in player.events("result")] == [True]


def test_the_worker_reaches_nothing_and_a_flood_of_messages_ends_it(new_player, site):
    posted = []
    player = new_player(files=site | as_files(HALLS), host=partial(like_moodle, take=posted.append))
    workers = []
    player.page.on("worker", lambda worker: workers.append(worker))
    player.visit("lesson.html?lesson=halls.json")
    run(player, WALK)
    while len(workers) < 3:  # the mould, the one that ran, and the spare
        player.frames(1)
    spare = workers[2]
    assert spare.evaluate(REACH, player.site) == ["null", []]
    player.page.evaluate("fetch('.', { method: 'POST', body: '1' }).then(() => {})")
    assert posted == [1]
    player.forgive("Content Security Policy")

    with spare.expect_event("close"):
        spare.evaluate("void setTimeout(() => { for (;;) postMessage('flood'); }, 100)")
    assert "Well done" in run(player, WALK)
