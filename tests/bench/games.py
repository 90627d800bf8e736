"""Each game's frames in Chromium: the maze at any size and with any paint, Stack and Runner."""

from itertools import dropwhile
from statistics import median

from pyengine import Controls
from pyengine.games.maze import Maze
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.games.replay import ReplayRecorder
from tests.bench.bench import SCORE
from tests.bridge.fake_page import FakePage
from tests.bridge.runs import play_script, run_link
from tests.levels import built_in, parse, picture_of, stack_replay, tiled

CIRCLE = "replay=/levels/circle.replay.json"
MAZE_2 = f"?game=maze&level=maze-2&{CIRCLE}"
MAZE_4 = "?game=maze&level=maze-4&autoplay=1"
TUTORIAL = f"baseline/maze/index.html?level=/levels/maze-2.json&{CIRCLE}"


def measure_sizes(bench):
    # CIRCLE begins by standing still. No frame is drawn then, which would look like one long frame.
    at_once = {"format": 1, "script": [[6000, {"forward": 1, "turn": 0.9}]]}
    bench.add({"levels/tiled.json": tiled(built_in("maze-2"), 10), "at-once.json": at_once})
    bench.frames("maze 2", MAZE_2, at_least=0.95)
    bench.frames("maze 2, detail=full", f"{MAZE_2}&detail=full")
    bench.frames("maze 2, classic look", f"{MAZE_2}&look=classic")
    if bench.has_tutorial:
        bench.frames("maze 2, the tutorial's page", TUTORIAL)
    for label, address in (
        ("maze 2 tiled 10 x 10", "?game=maze&level=tiled&replay=at-once.json"),
        ("100 x 100 on autoplay", "?game=maze&level=random&size=100&seed=1&autoplay=1"),
    ):
        bench.frames(label, address, at_least=0.95, longest=3)
        bench.frames(f"{label}, detail=full", f"{address}&detail=full")


def routes(bench):
    """For each of our levels: its name, an address that plays it to the end, and the seconds.

    It replays the autopilot's run. A live autopilot would search for its way, as no player does.
    """
    for name in built_in("campaign")["levels"]:
        game, recorder = Maze(parse(built_in(name))), ReplayRecorder()
        for controls in autopilot(game, 0):
            game.step(controls)
            recorder.add(controls)
        bench.add({"route.json": recorder.replay().document()})
        address = f"?game=maze&level={name}&replay=route.json"
        yield name.replace("-", " "), address, game.result.seconds


def measure_levels(bench):
    for name, address, _ in routes(bench):
        bench.frames(f"{name}, detail=full", f"{address}&detail=full", at_least=0.95)
    bench.frames("maze 4 on autoplay, detail=full", f"{MAZE_4}&detail=full", at_least=0.95)


def measure_whole_routes(bench):
    """From start to finish, with every coin. At three times the speed, to save time."""
    for name, address, seconds in routes(bench):
        drawn = bench.drawn(f"{address}&speed=3", seconds=seconds / 3 - 1)
        label = f"{name}, the whole route: drawn frames / display"
        bench.report(label, drawn.rate / bench.display_rate, at_least=0.9)


def measure_paints(bench):
    level, picture = built_in("maze-2"), picture_of("#c06040", "#905030")
    for name, paint in (("gradients", "linear-gradient({}, gray)"), ("pictures", picture)):
        rows = [[*row[:8], paint.format(row[8])] for row in level["map"]]
        bench.add({f"levels/{name}.json": level | {"map": rows}})
        address = f"?game=maze&level={name}&{CIRCLE}"
        bench.frames(f"maze 2, {name} everywhere", address, at_least=0.8)


def measure_trail(bench):
    bench.frames("Trail on autoplay", "?game=trail&level=trail-3&autoplay=1")


STACK_LAYERS = 215


def measure_stack(bench):
    bench.frames("Stack on autoplay", "?game=stack&autoplay=1&seed=1", at_least=0.95)

    # Run a precise replay at top speed up to the height wanted, then measure at the true speed.
    bench.add({"precise.json": stack_replay([0] * STACK_LAYERS)})
    costs = {}
    with bench.playing("?game=stack&replay=precise.json&detail=full", script=bench.CLOCK) as player:
        for layers in (10, 200):
            player.page.evaluate("clock.speed = 15")
            player.wait_until(f"{SCORE} >= {layers - 2}")
            player.page.evaluate("clock.speed = 1")
            player.wait_until(f"{SCORE} >= {layers}")
            costs[layers] = bench.frame_cost(player, seconds=5)
            elements = player.page.locator("*").count()
            print(f"  {layers} layers: {costs[layers]:.1f} ms a frame, {elements} elements")
    bench.report("Stack, a frame: 200 layers / 10", costs[200] / costs[10], at_most=1.2)


FACES = (
    "[...document.querySelectorAll('.face')].filter((f) => f.style.transform !== 'scale(0)').length"
)
# Python lives in the WebAssembly memory, which can only grow.
KEEP_MEMORY = """
  const start = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...parts) => {
    const started = await start(...parts);
    window.memory ??= started.exports?.memory;
    return started;
  };"""


def measure_runner(bench):
    address = "?game=runner&autoplay=1&seed=2"
    bench.frames("Runner on autoplay", address, at_least=0.9)
    bench.frames("Runner on autoplay, detail=full", f"{address}&detail=full")

    # Ten minutes of the game's own time, four times as fast.
    with bench.playing(f"{address}&speed=4&detail=full", script=KEEP_MEMORY) as player:
        page, faces, samples = player.page, [], []
        tools = page.context.new_cdp_session(page)
        for minutes in (1, 10):
            while page.evaluate(SCORE) < minutes * 120:
                faces.append(page.evaluate(FACES))
                page.wait_for_timeout(250)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"]
            elements = tools.send("Memory.getDOMCounters")["nodes"]
            samples.append((elements, heap, page.evaluate("memory.buffer.byteLength")))
    bench.report("Runner: faces in view, median / 500", median(faces) / 500, at_least=1)
    for name, early, late in zip(
        ("elements", "JavaScript heap", "Python memory"), *samples, strict=True
    ):
        bench.report(f"Runner, {name}: ten minutes / one", late / early, at_most=1.2)


NO_GHOSTS = """localStorage["pyengine/settings"] = '{"format": 1, "ghosts": false}';"""


def measure_ghosts(bench):
    """The autopilot races a link's run: its own. In the maze that starts sooner, to be in view."""
    for query in (
        {"game": "maze", "level": "maze-2"},
        {"game": "trail", "level": "trail-3"},
        {"game": "runner", "seed": "2"},
    ):
        page, other = FakePage({}, **query), FakePage({}, autoplay="1", **query)
        loop = other.session.flow.loop
        for _ in range(3000 if query["game"] == "runner" else 60_000):
            loop.tick(1)
        ticks = loop.recording.ticks()
        play_script(page, dropwhile(Controls().__eq__, ticks) if query["game"] == "maze" else ticks)
        address = run_link(page, "Ann").partition("index.html")[2]
        address = address.replace("#", "&autoplay=1&detail=full#")
        for slowed in (1, 4):  # a frame rate that is at the display's would hide the cost
            ghost, none = (
                bench.drawn(address, None, slowed, each).rate for each in ("", NO_GHOSTS)
            )
            label = f"{query['game']}, slowed {slowed} x: frames with a ghost / without"
            bench.report(label, ghost / none, at_least=0.95)
