from pyengine.games.maze.routes.check import check
from pyengine.level.generator import generate
from tests.bench.bench import fastest
from tests.levels import parse


def measure(bench):
    def seconds_a_room(side, times):
        level = parse(generate(side, side, 1))

        def work():
            assert check(level)[:2] == (True, [])

        return fastest(work, times) / (side * side)

    ratio = seconds_a_room(100, times=1) / seconds_a_room(10, times=5)
    bench.report("check, time for each room: 100 x 100 / 10 x 10", ratio, at_most=1.5)
