"""What "See the code" and "Remix" get of a game, and which menus offer them."""

import pytest

from pyengine.api.project import LEVEL_LIST
from pyengine.bridge.source import GameSource
from pyengine.errors import InputError
from pyengine.host.contents import LocalSite, finish_at_once, read
from pyengine.host.own_work import own_files, with_front_page
from pyengine.publish.project import read_project
from tests.bridge.fake_page import local_site, own_page
from tests.levels import LEVELS

GAME = 'from pyengine import Scene\nscene = Scene("My: game")\nscene.level("maze-1")\n'


def linked(files):
    site = local_site(
        {f"dropped/{name}": data for name, data in files.items()}
        | {LEVEL_LIST: ["levels/maze-1.json"]}
    )
    site.dropped = lambda: [f"dropped/{name}" for name in files]
    return finish_at_once(GameSource.open({"script": "dropped/game.py"}, site))


def as_project(source):
    files = {}
    source.download(files.__setitem__)
    [(name, data)] = files.items()
    return name, read_project(name, data)


def test_a_linked_game_has_its_own_files_and_needs_the_built_in_levels():
    code = ("\ufeff" + GAME).replace("\n", "\r\n").encode()
    files = {"game.py": code, "levels%2Fmine.json": b"{}", "..%2Fout.png": b"1", "other.py": code}
    source = linked(files)
    name, project = as_project(source)
    assert (name, project.code, project.files) == ("my-game.zip", GAME, {"levels/mine.json": b"{}"})
    assert source.view()["title"] == "My: game"
    assert {LEVEL_LIST, "levels/maze-1.json"} < set(source.view()["addresses"])


def test_a_served_game_has_the_files_that_it_names(tmp_path):
    (tmp_path / "Ann-Lee.py").write_text(code := GAME + 'scene.level("room")\n')
    for name in ("room.json", "private.json"):
        (tmp_path / name).write_bytes((LEVELS / "maze-1.json").read_bytes())
    files, query = own_files(tmp_path / "Ann-Lee.py")
    site = local_site({name: read(f) for name, f in files.items()})
    name, project = as_project(finish_at_once(GameSource.open(query, site)))
    assert (name, project.code, list(project.files)) == ("my-game.zip", code, ["room.json"])


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ('\ufeffWHEELS = ["a"]', 1),
        ("#\r\nWHEELS: list[str] = [  # Ann's\r\n  'a',\r\n]", 2),
        ("\n\nWHEELS=('a',)", 3),
    ],
)
def test_wheels_that_did_not_come_along_are_refused_with_the_mend(start, line):
    with pytest.raises(InputError, match=f"game.py, line {line}: .*WHEELS.*pyengine serve"):
        linked({"game.py": f"{start}\n{GAME}".encode()})


@pytest.mark.parametrize("start", ["WHEELS = 4", "WHEELS = []  # 'a'", "# WHEELS = ['a']"])
def test_a_game_that_names_no_wheel_is_not_refused(start):
    assert linked({"game.py": f"{start}\n{GAME}".encode()}).view()["code"].startswith(start)


@pytest.mark.parametrize(
    ("export", "offered"), [("", {"code", "remix"}), ("html", {"code"}), ("scorm", set())]
)
def test_every_menu_offers_what_can_work_there(export, offered):
    page = own_page("def step(controls):\n    if controls.forward: scene.win()", export=export)
    menus = [page.buttons]
    page.command("play")
    page.command("pause")
    menus.append(page.buttons)
    page.win()
    assert [{"code", "remix"} & set(each) for each in (*menus, page.buttons)] == [offered] * 3


def test_a_site_that_opens_on_a_lesson_keeps_a_player_for_share():
    site = {f"{n}.html": f"<html>{n}".encode() for n in ("index", "lesson", "editor", "studio")}
    moved = LocalSite(with_front_page("lesson.html", {"lesson": "a"}, site))
    assert finish_at_once(moved.fetch("player.html")).endswith(b">index")
    assert b'data-player="player.html"' in finish_at_once(moved.fetch("studio.html"))
