from tests.bench.bench import fastest
from tests.levels import built_in, hold, maze, tiled

CIRCLE = "replay=/levels/circle.replay.json"


def measure(bench):
    level = built_in("maze-2")
    papered = [[*row[:8], f"linear-gradient({row[8]}, gray)"] for row in level["map"]]
    bench.add(
        {"levels/tiled.json": tiled(level, 10), "levels/papered.json": level | {"map": papered}}
    )

    bench.frames("maze 2", f"?game=maze&level=maze-2&{CIRCLE}", at_least=0.95)
    bench.frames("maze 2, classic look", f"?game=maze&level=maze-2&look=classic&{CIRCLE}")
    bench.frames("maze 2 tiled 10 x 10", f"?game=maze&level=tiled&{CIRCLE}")
    bench.frames("maze 2, gradients everywhere", f"?game=maze&level=papered&{CIRCLE}")
    for number in range(3, 9):
        bench.frames(f"maze {number} on autoplay", f"?game=maze&level=maze-{number}&autoplay=1")
    bench.frames("100 x 100 on autoplay", "?game=maze&level=random&size=100&seed=1&autoplay=1")
    bench.frames("Trail on autoplay", "?game=trail&level=trail-3&autoplay=1")
    if "baseline/maze/index.html" in bench.files:
        theirs = f"baseline/maze/index.html?level=/levels/maze-2.json&{CIRCLE}"
        bench.frames("maze 2, the tutorial's page", theirs)

    def ticks(times):
        game = maze(tiled(level, times)["map"], level["start"])
        return fastest(lambda: hold(game, 6000, forward=1, turn=0.9))

    bench.report("a tick in CPython: 9,600 rectangles / 96", ticks(10) / ticks(1), at_most=1.3)
