"""Ghosts, stored runs, and the links that carry a run to a friend."""

import json
from types import SimpleNamespace

import pytest

from pyengine.bridge.player import best_runs
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.games.packing import pack, unpack
from pyengine.publish.offer import MAX_LINK
from tests.bridge.fake_page import FakePage, Storage
from tests.bridge.runs import busy_reports, opened, play_script, run_link, win_after
from tests.levels import FLOOR, LEVELS, document, item
from tests.translations import in_english


def said(page):
    return " ".join(map(in_english, page.facts["menu"]["lines"]))


def ghosts(page):
    loop = page.session.flow.loop
    return loop.ghosts(loop.game)


def commands(page):
    return [command for command, _ in page.facts["menu"]["buttons"]]


def crash(page, start="play", hops=()):
    """Play Runner or Stack, pressing a key in these frames."""
    page.command(start)
    for frame in range(1000):
        page.frame(100, pressed=["ArrowLeft", "ArrowDown"] * (frame in hops))
        if page.facts["state"] == "over":
            return page
    raise AssertionError("the game did not end")


@pytest.mark.parametrize(
    ("device", "rate"), [("mouse", 60), ("mouse", 144), ("touch", 60), ("pad", 60)]
)
def test_two_busy_minutes_fit_in_a_link(device, rate):
    page = FakePage({"open.json": document()}, level="open.json")
    page.command("play")
    loop, report = page.session.flow.loop, page.session._report
    loop.game = SimpleNamespace(step=lambda _: (), result=None, decided=False)  # to save time
    for ms, moves in busy_reports(device, rate):
        report = report | {"time": report["time"] + ms, "commands": []} | moves
        loop.advance(report, 1)
    script = pack(loop.recording.script)
    assert sum(count for count, _ in unpack(script)) >= 11_990
    assert len(script) < MAX_LINK - 1500  # the rest is for the address, a name and a small level


def test_the_ghost_is_where_the_best_run_was_and_changes_nothing():
    storage, places = Storage(), {}
    first = FakePage(storage=storage, level="two")
    first.command("play")
    assert not ghosts(first)
    while first.facts["state"] == "playing":
        first.frame(30, held=["KeyW"], mouse=[1, 0])
        places[first.game.ticks] = first.game.pawn.position

    page, alone = FakePage(storage=storage, level="two"), FakePage(level="two")
    for each in (page, alone):
        each.command("play")
    drawn = []
    for frame in range(20):
        batch, _ = (each.frame(30, held=["KeyS"]) for each in (page, alone))
        assert ghosts(page)[0].game.pawn.position == places[page.game.ticks]
        drawn += [frame] * ("ghost0" in str(batch["stage"]))
    assert page.game.state() == alone.game.state()
    assert drawn[0] >= 2 and drawn[-1] == 19  # it is hidden until it is away from the eye

    page.command("ghosts", 0)
    assert not ghosts(page) and not ghosts(FakePage(storage=storage, level="two"))


def test_only_a_better_run_replaces_the_ghost_even_from_a_second_tab():
    storage = Storage()
    one, other = (FakePage(storage=storage, level="two") for _ in range(2))
    quick = win_after(one, 2).facts["offers"][0]["run"]["run"]
    win_after(other, 9)
    assert [json.loads(storage[key])["script"] for key in storage.keys("runs/")] == [quick]


@pytest.mark.parametrize("damage", [{"script": "1.abc"}, {"script": 7}, {"start": 1}, {"seed": []}])
def test_a_stored_run_that_is_damaged_or_starts_elsewhere_is_no_ghost(damage):
    storage = win_after(FakePage(level="two"), 2).storage
    (key,) = storage.keys("runs/")
    storage[key] = json.dumps(json.loads(storage[key]) | damage)
    page = FakePage(storage=storage, level="two")
    assert [ghost.game for ghost in ghosts(page)] == [None]
    assert win_after(page, 5).results


def test_random_mazes_push_out_each_others_runs_and_no_record(monkeypatch):
    monkeypatch.setattr(best_runs, "MAX_RUNS", 4)
    storage = win_after(FakePage(level="one"), 0).storage
    for n in range(6):  # as random mazes do, they all have one name
        level = {"levels/two.json": document(finish=[item(n, -100)])}
        win_after(FakePage(level, storage=storage, level="two"), 0)
    kept = [json.loads(storage[key]) for key in storage.keys("runs/")]
    assert sorted((run["number"], run["level"]) for run in kept) == [
        (1, "one"),
        *((n, "two") for n in (5, 6, 7)),
    ]
    assert len(storage.keys("maze/best/")) == 7


def test_runner_has_a_ghost_only_on_the_course_of_its_run():
    page = crash(FakePage(game="runner"))
    seed, score = page.session.flow.seed, page.results[0]["score"]
    page.command("restart")
    assert page.session.flow.seed != seed and not any(ghost.game for ghost in ghosts(page))

    again = FakePage(game="runner", storage=page.storage)
    assert "race-best" in commands(again)
    crash(again, "race-best")
    assert (again.session.flow.seed, again.results[0]["score"]) == (seed, score)
    assert ghosts(again)[0].game.hit_at == again.game.hit_at
    again.command("new-course")
    assert again.session.flow.seed != seed


def test_stack_marks_a_released_record_and_a_released_challenge():
    record = {"won": False, "score": 3, "seconds": 5.0, "counters": [], "format": 1}
    storage = Storage({"stack/best/endless": json.dumps(record)})
    page = FakePage(game="stack", storage=storage, beat="2")
    backdrop = page.command("play")["stage"]["children"]["backdrop"]["children"]
    assert [texture[2] for texture in backdrop["name-tags"]["textures"]] == ["▲ 3", "★ 2"]
    crash(page, hops=[0])
    assert json.loads(storage["stack/best/endless"]) == record


def finished(kind):
    if kind in ("runner", "stack"):
        return crash(FakePage(game=kind), hops=[12, 25])
    if kind in ("random", "daily"):
        query = {"level": "random", "size": "2"} if kind == "random" else {"day": "2030-01-02"}
        page = FakePage(**query)
        page.command("play")
        return play_script(page, autopilot(page.game, 0))
    picture = {"dropped/mine.png": (LEVELS / "trail-1.png").read_bytes()}
    own = {"dropped/mine.json": document(finish=[item(0, -300)])}
    page = {
        "campaign": lambda: FakePage(),
        "own level": lambda: FakePage(own, level="dropped/mine.json"),
        "own picture": lambda: FakePage(picture, game="trail", level="dropped/mine.png"),
    }[kind]()
    page.win()
    return page


@pytest.mark.parametrize(
    "kind", ["campaign", "own level", "own picture", "random", "daily", "runner", "stack"]
)
def test_a_friend_races_or_watches_the_very_same_run(kind):
    page = finished(kind)
    link, (result,) = run_link(page, " <b>Åse\n"), page.results
    assert "beat" not in link and "Åse" not in json.dumps(page.storage, ensure_ascii=False)

    friend = opened(link, beat="1")
    challenge = friend.session.flow.options.challenge
    assert challenge[:2] == (result["score"], result["seconds"] if result["won"] else None)
    assert "A run by <b>Åse" in said(friend) and "watch-run" in commands(friend)
    assert friend.buttons[0] == "race-run"
    friend.command("play")
    assert [ghost.name for ghost in ghosts(friend)] == ["<b>Åse"]

    watcher = opened(link, watch="1")
    while watcher.facts["state"] == "playing":
        watcher.frame(250)
    assert watcher.results == [result | {"demo": True}] and not watcher.storage
    assert in_english(watcher.facts["menu"]["title"]) == "A run by <b>Åse"
    assert commands(watcher)[0] == "race-run" and "run" not in watcher.facts["offers"][0]


def test_a_run_with_a_retry_a_pause_a_hazard_a_lift_and_a_door_plays_again_to_the_same_bits():
    lava = [0, 99, -300, 90, 0, 0, 200, 80, "red", {"hazard": True}]
    lift = [300, 90, 0, 90, 0, 0, 300, 300, "blue", {"move": {"by": [0, -20, -300], "seconds": 1}}]
    door = [0, 0, -700, 0, 0, 0, 4000, 200, "green", {"opens": "gold"}]
    key, flag = [*item(300, -450), {"name": "gold"}], [300, 30, -900, 0, 0, 0, 150, 150, "red"]
    level = document([FLOOR, lava, lift, door], keys=[key], finish=[flag])
    page = FakePage({"dropped/mine.json": level}, level="dropped/mine.json")
    page.command("play")
    page.frame(100, held=["KeyS"])
    page.command("retry")
    page.frame(20, mouse=[3, 30])  # while the game waits for the first move
    for _ in range(28):
        page.frame(33, held=["KeyW"])
    page.command("pause")
    page.frame(999)
    page.command("play")
    for _ in range(58):
        page.frame(17, held=["KeyD"])
    page.win()
    assert page.game.respawned_at and page.game.opened

    watcher = opened(run_link(page), watch="1")
    while watcher.facts["state"] == "playing":
        watcher.frame(250)
    assert watcher.game.state() == page.game.state()
    assert watcher.results == [page.results[0] | {"demo": True}]


def test_a_result_from_an_earlier_visit_is_offered_with_its_run():
    page = finished("campaign")
    _, earlier, _ = FakePage(storage=page.storage).facts["offers"]
    assert earlier["run"] == page.facts["offers"][0]["run"]


def test_a_bad_run_is_explained_and_the_game_can_still_be_played():
    page = win_after(FakePage(level="two"), 2)
    link, script = run_link(page), page.facts["offers"][0]["run"]["run"]
    unfinished = pack(list(unpack(script))[:-1])
    for bad, cause in [
        (link[:-30], "damaged"),
        (link.replace(script, script[:20] + script[21:]), "damaged"),
        (link.replace(script, unfinished), "stops before the end"),
        (link.replace("level=two", "level=one"), "another level"),
    ]:
        friend = opened(bad, play="1", beat="5")
        assert cause in said(friend) and "beat" not in said(friend).lower()
        assert win_after(friend, 0).results[0]["won"]


def test_a_run_is_not_taken_for_one_on_another_seed():
    link = run_link(crash(FakePage(game="runner", seed="5")))
    assert "another level or seed" in said(opened(link.replace("seed=5", "seed=6")))


def test_a_days_run_is_not_taken_for_one_on_another_day():
    link = run_link(finished("daily"))
    assert "another level or seed" in said(opened(link.replace("2030-01-02", "2030-01-03")))


def test_a_run_that_is_too_long_is_shared_as_its_score(monkeypatch):
    monkeypatch.setattr("pyengine.games.packing.MAX_TICKS", 50)
    (offer,) = win_after(FakePage(level="two"), 0).facts["offers"]
    assert "run" not in offer and offer["beat"]["beat"] == "70"
    assert "longer than" in in_english(offer["problem"])


def test_the_page_gets_its_turns_while_a_run_is_checked(monkeypatch):
    link, rests = run_link(win_after(FakePage(level="two"), 40)), []

    async def rest(_site):
        rests.append(1)

    monkeypatch.setattr("pyengine.level.site.SLICE_SECONDS", 0)
    monkeypatch.setattr("pyengine.level.site.Site.rest", rest)
    opened(link)
    assert len(rests) >= 12  # of 25 ticks each


def test_a_ghost_is_hidden_from_the_other_side_of_a_wall():
    wall = [0, 0, -200, 0, 0, 0, 400, 200, "red"]
    page = FakePage({"wall.json": document([FLOOR, wall])}, level="wall.json")
    ghost = page.session.flow.round.new_racer(0)
    x, y, _ = ghost.eye
    assert [ghost.is_hidden_from((x, y, z)) for z in (-400, -100, 300)] == [True, False, False]
