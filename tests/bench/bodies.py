"""Games that are short of time for their ticks: piles of boxes, and a slow `step`."""

import json
from pathlib import Path

from pyengine.host.build import PROJECT
from pyengine.host.own_work import own_files
from tests.bench.examples import drawn_rate, rate_and_speed
from tests.bench.growth import in_stock_pyodide

HERE = Path(__file__).parent
PILES = ("wall", "heap", "rain")


def measure(bench):
    replay = {"format": 1, "seed": 1, "script": [[10_000, {"crowds": True}]]}
    bench.add({"r.json": json.dumps(replay).encode()})
    bench.files |= own_files(HERE / "crates.py")[0]
    rate, speed = rate_and_speed(bench, "?game=own&replay=r.json")
    bench.report("60 crates settling: drawn frames / display", rate / bench.display_rate, 0.5)
    bench.report("60 crates settling: the game's time / the clock's", speed)
    bench.files |= own_files(HERE / "slow_step.py")[0]
    rate = drawn_rate(bench, "?game=own&replay=r.json")
    bench.report("a step of 50 ms: time for a frame / for a step", 1 / rate / 0.05, at_most=1.5)

    if released := bench.files.get("baseline/pyengine/__init__.py"):
        ours, theirs = time_piles(bench, PROJECT), time_piles(bench, released.parent.parent)
        for name, now, then in zip(PILES, ours, theirs, strict=True):
            label = f"a tick of 50 boxes, {name} / the baseline's {1000 * then:.0f} ms"
            bench.report(label, now / then, at_most=0.33)


def time_piles(bench, project):
    with in_stock_pyodide(bench, project, (HERE / "piles.py").read_text()) as page:
        script = "(name) => pyodide.globals.get('seconds_a_tick')(name)"
        page.evaluate(script, "wall")  # while the browser compiles Pyodide for speed
        return [page.evaluate(script, name) for name in PILES]
