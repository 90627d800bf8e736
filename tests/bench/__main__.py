"""Speed, each figure beside its baseline from the same run. Run it on an otherwise idle machine."""

import argparse
import sys
from pathlib import Path

from pyengine.host.build import built_site
from pyengine.host.contents import site_files
from tests.bench import (
    bodies,
    crowds,
    editor,
    examples,
    games,
    growth,
    hint,
    layers,
    limits,
    slow,
    start,
)
from tests.bench.bench import Bench
from tests.browser.harness import chromium, serving

SUITES = {
    "start": start.measure,
    "sizes": games.measure_sizes,
    "levels": games.measure_levels,
    "paints": games.measure_paints,
    "routes": games.measure_whole_routes,
    "growth": growth.measure,
    "slowed": slow.measure_slowed,
    "slowed-levels": slow.measure_slowed_levels,
    "slowed-games": slow.measure_slowed_games,
    "firefox": slow.measure_firefox,
    "stack": games.measure_stack,
    "runner": games.measure_runner,
    "trail": games.measure_trail,
    "ghosts": games.measure_ghosts,
    "examples": examples.measure,
    "bodies": bodies.measure,
    "crowds": crowds.measure,
    "things": crowds.measure_first_frames,
    "pause": crowds.measure_pause,
    "check": growth.measure_check,
    "hint": hint.measure,
    "editor": editor.measure,
    "layers": layers.measure,
    "limits": limits.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python3 tests/run.py --bench", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of: {', '.join(SUITES)}")
    parser.add_argument(
        "--baseline",
        type=Path,
        help="a folder with the tutorials' own pages, or an older pyengine/",
    )
    parser.add_argument("--seconds", type=float, default=15, help="for each frame count")
    parser.add_argument("--runs", type=int, default=3, help="of which the median is taken")
    options = parser.parse_args()

    files = site_files(built_site())
    if options.baseline:
        files |= {f"baseline/{name}": file for name, file in site_files(options.baseline).items()}
    with chromium() as browser, serving(files) as url:
        bench = Bench(browser, url, files, options.seconds, options.runs)
        for name in options.suites or SUITES:
            SUITES[name](bench)
    return 1 if bench.missed else 0


sys.exit(main())
