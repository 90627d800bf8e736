"""Each page is given the largest file that the docs allow, and must get to the end of its job.

The figure is the longest task on the page's main thread: the time for which it could not answer.
"""

from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import parse_qsl, urlencode, urlsplit

from PIL import Image

from pyengine.bridge.class_race.page import MAX_LINKS
from pyengine.games.controls import Controls
from pyengine.games.packing import MAX_TICKS, pack
from pyengine.host.cli import main
from pyengine.host.contents import read, site_files
from pyengine.level.document import level_bytes
from pyengine.level.level import MAX_RECTANGLES
from pyengine.publish import arcade, project
from pyengine.publish.offer import Offer, link
from tests.bridge.fake_page import FakePage
from tests.bridge.runs import run_link, win_after
from tests.browser import pupil
from tests.browser.arcade import download_arcade, open_arcade_file, play_card
from tests.browser.author import Author
from tests.browser.pupil import HALLS, downloaded, graded
from tests.browser.studio import run
from tests.browser.test_own_game import WHEEL, wheel
from tests.browser.test_runs import HALL, drag
from tests.crowded_levels import scattered
from tests.drawings import as_file, dotted, square_maze
from tests.large_files import long_replay, long_script
from tests.lessons.classroom.school import COURSE, WALK, lesson, zipped
from tests.lessons.classroom.test_class_games import game
from tests.levels import FLOOR, document, wall

RECORD_TASKS = """window.longest = 0;
  new PerformanceObserver((tasks) => {
    longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ entryTypes: ["longtask"] });"""


def measure(bench):
    for trial in TRIALS:
        with TemporaryDirectory() as folder:
            trial(Trials(bench, Path(folder)))


class Trials:
    def __init__(self, bench, folder):
        self.bench, self.folder = bench, folder

    @contextmanager
    def timed(self, label, served={}):  # noqa: B006
        """Gives a new visitor."""
        self.bench.add(served)
        with self.bench.visitor(RECORD_TASKS) as player:
            player.page.set_default_timeout(60_000)
            start = perf_counter()
            yield player
            player.frames(2)
            label = f"{label}, in {perf_counter() - start:.0f} s: longest task / one second"
            self.bench.report(label, player.page.evaluate("longest") / 1000)

    def saved(self, files):
        """Their paths on the disk. Playwright passes on no more than 50 MB by itself."""
        for name, data in files.items():
            (self.folder / name).write_bytes(data)
        return [self.folder / name for name in files]

    def pick(self, player, files):
        player.page.locator("input[type=file]").first.set_input_files(self.saved(files))


def noise(size, seed):
    """A PNG of just under this many bytes, which no zip can shrink."""
    side = int((0.99 * size / 3) ** 0.5)
    return as_file(Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side**2)), "PNG")


def painted(names):
    places = scattered(len(names), reach=15_000)
    walls = (wall(x, z, paint=name) for (x, z), name in zip(places, names, strict=True))
    return document([FLOOR, *walls], title="Painted")


def play(player, address):
    player.visit(address)
    assert player.state != "error", player.page.inner_text("#message")
    player.page.keyboard.press("Enter")
    player.wait_for("playing")


def link_with(files, **query):
    dropped = {f"dropped/{name}": data for name, data in files.items()}
    return link(
        Offer("", "", query or {"game": "maze", "level": "dropped/level.json"}, dropped), ""
    )


def play_own(player, files, **query):
    play(player, link_with(files, game="own", script="dropped/game.py", **query))
    player.frames(30)
    assert player.state == "playing"


def replays(trials):
    files = {"long.json": long_replay(1)}
    with trials.timed("a replay of 10 MB", files) as player:
        play(player, "?game=maze&level=maze-1&replay=long.json")
    with trials.timed("the same, for an author's game") as player:
        play_own(player, {"game.py": game("Replayed")}, replay="long.json")


def script(trials):
    with trials.timed("a script of 2 MB", {"long.js": long_script(1)}) as player:
        play(player, "?game=maze&level=long.js")


def picture(trials):
    image = dotted(square_maze(200)).resize((8000, 8000), Image.Resampling.NEAREST)
    files = {"large.png": as_file(image, "PNG")}
    with trials.timed("200 corridors in 64 million pixels", files) as player:
        play(player, "?game=trail&level=large.png")


def links(trials):
    pictures = {f"{n}.bmp": as_file(Image.new("RGB", (1824, 1824), n), "BMP") for n in range(4)}
    address = link_with({"level.json": level_bytes(painted(pictures)), **pictures})
    with trials.timed("a link of 40 MB") as player:
        play(player, address)


def many_pictures(trials):
    names = [f"{n}.svg" for n in range(MAX_RECTANGLES - 1)]
    level = {"level.json": level_bytes(painted(names))}
    pictures = dict.fromkeys(names, b"<svg xmlns='http://www.w3.org/2000/svg'></svg>")
    with trials.timed("a link with 20,000 pictures") as player:
        play(player, link_with(level | pictures))
    with trials.timed("20,000 missing pictures, in the editor") as player:
        author = Author(player, link_with(level))
        assert len(author.saved()["map"]) == MAX_RECTANGLES


def studio(trials):
    pictures = {f"{n}.png": noise(project.MAX_BYTES / 100, n) for n in range(project.MAX_FILES)}
    boxes = [f'scene.box((1, 1, 1), at=({n}, 0, -9), picture="{n}.png")' for n in range(100)]
    code = game("Full", *boxes, *["x = 1 + 2  # and more"] * 22_000)
    with trials.timed("the studio: 100 files of 20 MB, and 500,000 characters") as player:
        player.visit("studio.html")
        trials.pick(player, {"full.zip": zipped({"full.py": code, **pictures})})
        player.page.wait_for_selector("[data-view=project] .cm-content")
        run(player)
        assert player.page.get_attribute("html", "data-run") == "running"
        _, data = downloaded(player, lambda: player.page.click("#download"))
        assert project.read_project("full.zip", data).files == pictures


def class_arcade(trials):
    hand_ins = {}
    for n in range(arcade.MAX_GAMES):
        code = game(f"Game {n}", *(f'scene.box((1, 1, 1), picture="{name}.png")' for name in "ab"))
        pictures = {f"{name}.png": noise(249_000, f"{name}{n}") for name in "ab"}
        hand_ins[f"Pupil {n}/game.zip"] = zipped({"game.py": code, **pictures})
    others = {f"Pupil {n % 200}/{n}.txt": Random(n).randbytes(70_000) for n in range(1200)}
    files = {"class.zip": zipped(hand_ins | others)}
    with trials.timed("an arcade of 200 games and 100 MB, published") as player:
        player.visit("arcade.html")
        trials.pick(player, files)
        player.page.wait_for_selector("#make-pictures")
        data = download_arcade(player)
    with trials.timed("its file, opened") as player:
        open_arcade_file(player, data, trials.folder)
        play_card(player, "Game 199")


def grading(trials):
    programs = {f"Pupil {n}/hall.py": WALK for n in range(3)}
    others = {f"Pupil {n % 3}/{n}.jpg": Random(n).randbytes(99_000) for n in range(1997)}
    paths = trials.saved({"class.zip": zipped(programs | others)})
    with trials.timed("grading a zip of 2,000 files and 200 MB", HALLS) as player:
        player.visit("lesson.html?lesson=halls.json")
        results = graded(player, lambda: player.page.set_input_files("input[multiple]", paths))
        assert sum(bool(each["passed"]) for each in results) == len(programs)


def runs(trials):
    parts = urlsplit(run_link(win_after(FakePage(HALL, level="hall"), 0)))
    query = dict(parse_qsl(parts.fragment))

    def after_waiting(rows, name):
        script = pack([*rows, (300, Controls(forward=1))])
        return f"index.html?{parts.query}#{urlencode(query | {'run': script, 'name': name})}"

    nodding = [(20, Controls(tilt=n % 2 - 0.5)) for n in range(MAX_TICKS // 20 - 20)]
    with trials.timed("a run of 60 minutes", HALL) as player:
        player.visit(after_waiting(nodding, "Slow"))
        assert "A run by Slow" in player.page.inner_text("#menu")
    with trials.timed("a class of 1,000 runs") as player:
        player.visit("?game=maze&level=hall")
        texts = (player.site + after_waiting([(n, Controls())], n) for n in range(MAX_LINKS))
        drag(player, files=trials.saved({"links.txt": "\n".join(texts).encode()}))
        player.page.wait_for_selector("#class-race table")
        assert player.page.locator("#class-race td.name").count() == MAX_LINKS


def editor(trials):
    pictures = {f"{n}.png": noise(9_500_000, n) for n in range(7)}
    level = painted([*pictures, *["red"] * (MAX_RECTANGLES - 8)])
    path, *_ = trials.saved({"level.json": level_bytes(level), **pictures})
    exported = trials.folder / "level.html"
    assert main(["export", str(path), "--format", "html", "-o", str(exported)]) == 0
    with trials.timed("the editor: an export of 100 MB, with 20,000 rows") as player:
        author = Author(player)
        player.page.locator("input[type=file]").first.set_input_files(exported)
        author.wait_for_title(level["title"])
        assert author.saved()["map"] == level["map"]
        author.click("play")
        player.wait_for("playing")


def paste(trials):
    picture = "data:image/png;base64," + b64encode(noise(6_000_000, 0)).decode()
    level = level_bytes(painted([picture, *["red"] * (MAX_RECTANGLES - 200)]))
    with trials.timed("the editor: 19,800 rows and a picture, pasted as 10 MB of text") as player:
        author = Author(player)
        rows = len(author.saved()["map"])
        player.page.context.grant_permissions(["clipboard-write"])
        player.page.evaluate("(text) => navigator.clipboard.writeText(text)", level.decode())
        author.press("Control+v")
        assert len(author.saved()["map"]) == rows + MAX_RECTANGLES - 198


def large_wheel(trials):
    modules = {
        f"greeter/m{n}.py": f"WORD = '{Random(n).randbytes(4000).hex()}'" for n in range(2000)
    }
    code = game("Wheel", f"WHEELS = [{WHEEL!r}]", "from greeter.m1999 import WORD")
    path, _ = trials.saved({"game.py": code, WHEEL: wheel(modules)})
    assert main(["export", str(path), "--format", "site", "-o", str(trials.folder / "out")]) == 0
    site = {f"out/{name}": read(data) for name, data in site_files(trials.folder / "out").items()}
    with trials.timed("a game with a wheel of 10 MB, in 2,000 files", site) as player:
        play(player, "out/index.html")


def game_pictures(trials):
    pictures = {f"{n}.bmp": as_file(Image.new("RGB", (208, 208), n), "BMP") for n in range(300)}
    boxes = (
        f'scene.box((1, 1, 1), at=({n % 20 - 10}, {-(n // 20)}, -20), picture="{n}.bmp")'
        for n in range(300)
    )
    with trials.timed("an author's game with 300 pictures, of 39 MB") as player:
        play_own(player, {"game.py": game("Pictures", *boxes), **pictures})


def course(trials):
    inside = ["#S" + "." * 26 + "G#", *["#" + "." * 28 + "#"] * 27]
    maze = {"drawing": ["#" * 30, *inside, "#" * 30]}
    lessons = [lesson(f"part-{n}") | {"level": [maze] * 20} for n in range(100)]
    files = {"course.json": COURSE | {"lessons": lessons}}
    with trials.timed("a course of 100 lessons, each with 20 mazes of 30 by 30", files) as player:
        player.visit("lesson.html?lesson=course.json")
        assert player.state == "editing", player.page.inner_text("#message")
        assert "Well done" in pupil.run(player, "for step in range(27):\n    forward()")


TRIALS = (
    *(replays, script, picture, links, many_pictures, runs),
    *(editor, paste, studio, large_wheel, game_pictures, class_arcade, course, grading),
)
