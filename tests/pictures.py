"""Takes the screenshots for the README and the pages' cards: python3 tests/run.py --pictures

With names, it takes only those pictures for the Levels menu: `--pictures maze-3 trail-1`, or
`--pictures levels` for all of them.
"""

import io
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from pyengine.games.pictures import PICTURES
from pyengine.host.build import PROJECT, built_site
from pyengine.host.contents import site_files
from tests.browser.arcade import download_arcade, drop_class, make_pictures, open_arcade_file
from tests.browser.harness import Player, as_files, chromium, serving
from tests.browser.pupil import wait_for_run, write
from tests.browser.studio import open_studio
from tests.golden import autopilot_replay, trail_replay
from tests.levels import LEVELS, built_in, item, replay, stack_replay

HALF_AN_ANSWER = """while not at_finish():
    if wall_ahead():
        turn_left()
    else:
        forward()
"""
EXAMPLE_WAITS = {"dodge": 3000, "shooter": 4000, "pong": 1500}  # ms until there is more to see
GAME_ALONE = """#game { position: fixed; inset: 0; margin: 0; border: 0; border-radius: 0 }
#game-bar { display: none }"""
PAUSE_AT_THE_END = """addEventListener("message", ({ data }) =>
  data.type === "replayed" && dispatchEvent(new KeyboardEvent("keydown", { code: "KeyP" })))"""
LEVEL_PICTURES = PROJECT / "web/art/levels"
ABOVE_THE_FLOOR = (176, 40, 944, 472)  # the part of a 3D view that shows the level
# x, y, z, rx and ry, for a level whose start does not show it well.
LEVEL_VIEWS = {"maze-1": [-900, 0, -900, 0, -90]}


def replays():
    """For each game, the files of a replay that stops at a good moment."""
    plaza = built_in("maze-2", start=[30, 50, 60, 0, 52], coins=[item(-60, -70), item(-480, -130)])
    tower = stack_replay([0.5, -0.5, 0, 0.3, 0, 0, -0.3, 0, 0.4, 0.5])
    tower["script"][-1][0] = 74
    return {
        "maze": {"level": plaza, "replay": replay([50, {}])},
        "stack": {"replay": tower},
        "runner": {"replay": autopilot_replay(seed=2, ticks=405)},
        "trail": {"replay": trail_replay("trail-1", ticks=700)},
    }


def level_names():
    return [*json.loads((LEVELS / "campaign.json").read_text())["levels"], *PICTURES]


def level_pictures(player, files, names):
    """For the Levels menu. The game waits for the first move, so the camera may be in the air."""
    for name in names:
        if name in PICTURES:
            player.visit(f"?game=trail&level={name}&play=1")
        else:
            view = {"start": LEVEL_VIEWS[name]} if name in LEVEL_VIEWS else {}
            files |= as_files({"level.json": built_in(name, **view)})
            player.visit("?game=maze&level=level.json&detail=full&play=1")
        player.wait_for("playing")
        player.page.wait_for_timeout(1500)  # the textures come a few in each frame
        part = None if name in PICTURES else ABOVE_THE_FLOOR
        small = player.picture().resize((320, 180), Image.Resampling.LANCZOS, part)
        small.save(LEVEL_PICTURES / f"{name}.webp", quality=55, method=6)


def teaching(player):
    """The editor and a lesson, side by side."""
    canvas = Image.new("RGB", (2420, 760), "white")
    player.visit("editor.html?level=maze-4")
    player.page.wait_for_timeout(2000)
    canvas.paste(Image.open(io.BytesIO(player.page.screenshot())))
    player.visit("lesson.html?lesson=any-maze")
    write(player, HALF_AN_ANSWER)
    player.page.click("#run")
    wait_for_run(player, "playing")
    player.wait_until("position.value > 14")
    canvas.paste(Image.open(io.BytesIO(player.page.screenshot())), (1220, 0))
    canvas.resize((1815, 570), Image.Resampling.LANCZOS).save(
        PROJECT / "docs/pictures/teach.webp", quality=85
    )


def examples(player):
    """The cards of the studio's gallery. Each game is played for a moment, with nothing pressed."""
    page = open_studio(player).page
    page.add_style_tag(content=GAME_ALONE)
    for n, script in enumerate(sorted(PROJECT.glob("examples/[0-9]*.py"))):
        name = script.stem.partition("_")[2]
        page.locator("#examples button").nth(n).click()
        page.click("#poster")
        player.wait_for("playing")
        page.wait_for_timeout(EXAMPLE_WAITS.get(name, 700))
        card = player.picture().resize((640, 400), Image.Resampling.LANCZOS)
        card.save(PROJECT / f"web/art/examples/{name}.webp", quality=80)
        page.dispatch_event("#show-gallery", "click")


def studio(player):
    open_studio(player, "?example=platformer")
    player.page.click("#run")
    player.wait_for("playing")
    player.page.wait_for_timeout(1000)
    picture = Image.open(io.BytesIO(player.page.screenshot()))
    picture.save(PROJECT / "docs/pictures/studio.webp", quality=90)


def arcade(player):
    scripts = sorted(PROJECT.glob("examples/[0-9]*.py"))[2:]
    drop_class(player, {f"Pupil-{n + 1}.py": each.read_bytes() for n, each in enumerate(scripts)})
    player.page.fill("#name", "Our games")
    make_pictures(player)
    with TemporaryDirectory() as folder:
        open_arcade_file(player, download_arcade(player), Path(folder))
    for n in range(len(scripts)):
        player.page.frame_locator(f"#cards > :nth-child({n + 1}) iframe").locator(
            "#container div"
        ).first.wait_for(state="attached")
    player.page.wait_for_timeout(3000)
    picture = Image.open(io.BytesIO(player.page.screenshot()))
    picture.save(PROJECT / "docs/pictures/arcade.webp", quality=85)


def main(only):
    if unknown := set(only) - {"levels", *level_names()}:
        sys.exit(f"There is no level {min(unknown)}. Choose from: {', '.join(level_names())}.")
    files = site_files(built_site())
    with chromium() as browser, serving(files) as url:
        context = browser.new_context(viewport={"width": 1120, "height": 630})
        context.add_init_script(PAUSE_AT_THE_END)
        player = Player(context, url)
        level_pictures(player, files, only if only and "levels" not in only else level_names())
        if only:
            return
        for game, documents in replays().items():
            files |= as_files({f"{name}.json": fields for name, fields in documents.items()})
            player.visit(
                f"?game={game}&detail=full" + "".join(f"&{name}={name}.json" for name in documents)
            )
            player.wait_for("paused")
            card = player.picture().resize((640, 360), Image.Resampling.LANCZOS)
            card.save(PROJECT / f"web/art/{game}.webp", quality=85)

        files |= site_files(built_site())  # now with the new cards
        player.visit("")
        home = Image.open(io.BytesIO(player.page.screenshot()))
        home.save(PROJECT / "docs/pictures/home.webp", quality=90)
        teaching(Player(browser.new_context(viewport={"width": 1200, "height": 760}), url))
        examples(Player(browser.new_context(viewport={"width": 960, "height": 600}), url))
        studio(Player(browser.new_context(viewport={"width": 1280, "height": 720}), url))
        arcade(Player(browser.new_context(viewport={"width": 1200, "height": 720}), url))


if __name__ == "__main__":
    main(sys.argv[1:])
