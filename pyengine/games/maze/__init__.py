"""The maze: collect the coins, find the keys, reach the finish.

rules.py plays it, draw.py shows it, and routes/ finds the way through. Here they are joined into a
Game, followed by what the menus need: its levels and its keys.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from pyengine.errors import InputError, did_you_mean, for_page, quote
from pyengine.games.catalogue import Field, Form, GameInfo, Link, Opening, Round
from pyengine.games.controls import Action, Controls
from pyengine.games.game import Frame, View
from pyengine.games.maze.draw import MazeDrawing
from pyengine.games.maze.hint import Hint
from pyengine.games.maze.needs import needed_topic
from pyengine.games.maze.racer import Spectator
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.games.maze.routes.proof import authors_run
from pyengine.games.maze.rules import WIN_POINTS, MazeRules
from pyengine.games.music import theme_score
from pyengine.games.pictures import built_in_title, link_to_flat, picture_name
from pyengine.games.sound import Sound
from pyengine.level import Level
from pyengine.level.daily import daily_maze, read_day
from pyengine.level.document import MAX_NUMBER, level_bytes
from pyengine.level.file_kinds import may_be_level
from pyengine.level.generator import (
    MAX_SIDE,
    MIN_SIDE,
    generate_plan,
    generated_title,
    par_seconds,
    read_size,
)
from pyengine.level.picture_guide import guide_options
from pyengine.level.plan import level_from_plan
from pyengine.level.site import (
    LevelSummary,
    Site,
    fetch_campaign,
    fetch_summary,
    is_level,
    is_plain_name,
    level_address,
)
from pyengine.scene.camera import Camera
from pyengine.scene.themes import THEMES
from pyengine.words import Text, say

LOOKS = ("default", "classic")
MAX_NOTES = 5  # of one kind, in the menu
TURN_SPEED = 1.4  # degrees a tick, on the keys
TILT_SPEED = 0.8  # degrees a tick

# By title and not by file name, so that a level which a school has renamed keeps its new title.
BUILT_IN_TITLES = {
    "Maze 1": say("maze.maze-1"),
    "Maze 2": say("maze.maze-2"),
    "The Sun Pyramid": say("maze.maze-3"),
    "Castle Stairs": say("maze.maze-4"),
    "Stepping Stones": say("maze.maze-5"),
    "Canyon Bridges": say("maze.maze-6"),
    "The Dolls' House": say("maze.maze-7"),
    "Four Keys in the Sky": say("maze.maze-8"),
    "The Palace of Doors": say("maze.maze-9"),
    "Sunset Harbour": say("maze.maze-10"),
    "Fire Mountain": say("maze.maze-11"),
    "Springs in the Snow": say("maze.maze-12"),
    "The Museum at Night": say("maze.maze-13"),
    "The Dragon's Tower": say("maze.maze-14"),
}

# Our levels whose `start` faces a near wall, and the degrees by which a person's view is turned
# away from it. Replays depend on `start`, so that cannot change.
FIRST_TURNS = {("maze-1", Camera((-900, 0, -900), 0, 0)): -90}


class Maze(MazeRules):
    def __init__(self, level: Level, classic: bool = False) -> None:
        """With `classic`, it is drawn as the tutorial draws it."""
        super().__init__(level)
        self._classic = classic
        self.hint = Hint(self)

    def step(self, controls: Controls) -> Sequence[Sound]:
        sounds = super().step(controls)
        self.hint.step(controls.pressed("hint"))
        return sounds

    def ready_to_show(self) -> "Maze":
        """Prepare the drawing now, before the clock starts. A large level takes a moment."""
        _ = self._drawing
        return self

    def show(self, view: View) -> Frame:
        self.hint.set_detail(view.detail)
        return self._drawing.show(view)

    @cached_property
    def _drawing(self) -> MazeDrawing:
        """Made when first shown, so that a game with no screen never makes it."""
        return MazeDrawing(self, self.hint, self._classic)


async def rounds(query: Mapping[str, str], site: Site) -> list[Round]:
    look = query.get("look", "default").strip().lower()
    if look not in LOOKS:
        raise InputError(
            "look: there is no look {value}.{hint} Write look=classic, or leave it out.",
            value=quote(look),
            hint=did_you_mean(look, LOOKS),
        )
    classic = look == "classic"
    if "day" in query and query.get("level", "random") == "random":
        return [_daily_round(query["day"], classic)]
    if "level" not in query:
        names = await fetch_campaign(site)
        site.prefetch(map(level_address, names))
        return [await _fetched(name, classic, site) for name in names]
    if query["level"] == "random":
        return [_random_round(query, classic)]
    name = query["level"]
    if is_level(name):
        try:
            return [await _fetched(name, classic, site)]
        except InputError:  # a .json file may also hold a grid, or bare rows
            is_file = not (is_plain_name(name) or name.startswith("data:"))
            if not is_file or may_be_level(await site.fetch(name)):
                raise
    return await _imported(query, classic, site)


async def _fetched(name: str, classic: bool, site: Site) -> Round:
    before = len(site.used)
    summary = await fetch_summary(name, site)
    return _round(name, summary, classic, {})._replace(files=site.used[before:])


async def _imported(query: Mapping[str, str], classic: bool, site: Site) -> list[Round]:
    await site.load_pack("importers")
    from pyengine.level.importers.conversion import import_file, summaries_of

    address, swapped = query["level"], query.get("height-first") == "1"
    imported = await import_file(address, site, query)
    summaries = summaries_of(imported, address)
    links = []
    if imported.source == "script":  # nothing in a script says which comes first
        other_way = {"game": "maze", "level": address, "height-first": "0" if swapped else "1"}
        links.append(Link(say("maze.swap"), other_way))
    options = {"height-first": "1"} if swapped else guide_options(query)
    rounds = [
        _round(address, summary, classic, options | ({"part": str(part)} if part > 1 else {}))
        for part, summary in enumerate(summaries, start=1)  # the editor opens one part
    ]
    if imported.source == "picture":
        name = picture_name(address)
        links.append(link_to_flat(name, guide_options(query)))
        title = built_in_title(name)
        rounds = [each._replace(title=title or each.title, is_traced=not title) for each in rounds]
    shown = [for_page(note) for note in imported.conversion.notes[:MAX_NOTES]]
    return [each._replace(notes=[*each.notes, *shown], links=links) for each in rounds]


def _random_round(query: Mapping[str, str], classic: bool) -> Round:
    (columns, rows), seed = read_size(query.get("size", "10")), int(query["seed"])
    loops = query.get("loops", "0").lower() in ("1", "true")
    plan = generate_plan(columns, rows, seed, loops)
    document = level_from_plan(plan, generated_title(columns, rows, seed, loops))
    key = "maze.with-loops" if loops else "maze.without-loops"
    heading = say(key, size=f"{columns}x{rows}", seed=seed)
    options = {name: query[name] for name in ("size", "seed", "loops") if name in query}
    round_ = _round("random", LevelSummary(level_bytes(document), "random"), classic, options)
    next_maze = {"game": "maze", **round_.query, "seed": str((seed + 1) % int(MAX_NUMBER))}
    another = Link(say("maze.another"), next_maze | {"play": "1"})
    return round_._replace(title=heading, par=par_seconds(plan), another=another)


def _daily_round(text: str, classic: bool) -> Round:
    day = read_day(text)
    summary = LevelSummary(level_bytes(daily_maze(day)), "random")
    round_ = _round("random", summary, classic, {"day": str(day)})
    return round_._replace(title=say("maze.of-day", day=str(day)))


def _round(name: str, summary: LevelSummary, classic: bool, options: Mapping[str, str]) -> Round:
    missing = [path for path in summary.wanted_pictures if summary.pictures.get(path) is None]
    turn = 0 if classic else FIRST_TURNS.get((name, summary.start), 0)
    notes = [say("maze.missing-picture", name=path) for path in missing[:MAX_NOTES]]
    if summary.theme and summary.theme not in THEMES:
        notes.append(say("maze.unknown-theme", name=summary.theme[:40], themes=", ".join(THEMES)))
    return Round(
        name,
        _title(summary.title),
        lambda _seed: Maze(summary.level, classic).ready_to_show(),
        summary.identity,
        notes,
        query={"level": name, **options, **({"look": "classic"} if classic else {})},
        opening=Opening(turn, summary.start.rx),
        coins=summary.coins,
        par=summary.par,
        new_racer=Spectator(lambda: summary.level, classic).new_racer,
        music=theme_score(summary.theme),
        is_large=summary.is_large,
    )


def _title(written: str) -> Text:
    """Our own levels' titles are translated. An author's is shown as it was written."""
    return BUILT_IN_TITLES.get(written, written) if written else say("maze.untitled")


MAZE = GameInfo(
    "maze",
    rounds,
    actions=(
        Action("forward", ("KeyW", "ArrowUp", "Pad12"), 1),
        Action("forward", ("KeyS", "ArrowDown", "Pad13"), -1),
        Action("strafe", ("KeyA",), -1),
        Action("strafe", ("KeyD",), 1),
        Action("turn", ("ArrowLeft", "Pad14"), TURN_SPEED),
        Action("turn", ("ArrowRight", "Pad15"), -TURN_SPEED),
        Action("tilt", ("PageUp",), -TILT_SPEED),
        Action("tilt", ("PageDown",), TILT_SPEED),
        Action("jump", ("Space", "Pad0"), button=True),
        Action("map", ("KeyM", "Pad3", "Pad8"), button=True, once=True),
        Action("hint", ("KeyH", "Pad2"), button=True, once=True),
    ),
    topics=("walk", "look", "jump", "map", "hint", "pause"),
    pointer="look",
    autopilot=autopilot,
    authors_run=authors_run,
    opens=lambda _data: True,
    editable=True,
    win_points=WIN_POINTS,
    needed_topic=needed_topic,
    links=[Link(say("maze.today"), {"game": "maze", "day": "today"})],
    form=Form(
        Link(say("maze.random"), {"game": "maze", "level": "random"}),
        [
            Field("size", 8, (MIN_SIDE, MAX_SIDE, 1)),
            Field("seed", None, (0, MAX_NUMBER, 1)),
            Field("loops", False),
        ],
    ),
)
