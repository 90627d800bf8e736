"""Nothing that was earned is lost: on leaving a run, in a second tab, or by one click."""

import pytest

from pyengine.bridge.input import ScriptedInput
from tests.bridge.fake_page import LONG_CAMPAIGN, FakePage, Gradebook, Storage

# The page sends "pause" before it closes or follows a link, and "retry" for its host's restart.
WAYS_OUT = [
    ["retry"],
    ["pause"],
    ["pause", "leave"],
    ["pause", "retry"],
    ["pause", "play", "retry"],
]


def play_until(page, reached):
    """With the autopilot's moves, but as a person's game."""
    flow = page.session.flow
    person, flow.loop.source = (
        flow.loop.source,
        ScriptedInput(flow.options.info.autopilot(page.game, 1)),
    )
    while not reached(page.game):
        page.frame(50)
    flow.loop.source = person


def best(storage, game):
    lines = FakePage(storage=storage, game=game).facts["menu"]["lines"]
    return [line["values"]["score"] for line in lines if line["key"] == "menu.best"]


@pytest.mark.parametrize("way", WAYS_OUT, ids=" ".join)
@pytest.mark.parametrize("crashed", [False, True], ids=["running", "crashed"])
@pytest.mark.parametrize("game", ["stack", "runner"])
def test_a_score_reaches_the_best_and_the_gradebook_on_every_way_out(game, crashed, way):
    book = Gradebook(f"game={game}&seed=1", target=50)
    page = FakePage(gradebook=book, game=game, seed="1", play="1")
    play_until(page, lambda game: game.score == 3)
    while crashed and not page.game.decided:
        page.frame(50)
    score = page.game.score
    assert (page.facts["state"], book.reports) == ("playing", [])
    assert best(page.storage, game) == [score], "even if the page is killed now"
    for command in way:
        page.command(command)
    assert book.reports == [(2 * score, "failed" if crashed else "incomplete")]
    assert [event["score"] for event in page.results] == [score] * crashed


def test_a_pause_after_the_miss_still_leads_to_one_result_and_a_new_best():
    page = FakePage(game="stack", play="1")
    for layers, line in [(2, "menu.best"), (3, "menu.new-best")]:
        play_until(page, lambda game, layers=layers: game.score == layers)
        while not page.game.decided:
            page.frame(50)
        page.command("pause")
        page.win(held=[])
        assert [each["key"] for each in page.facts["menu"]["lines"]] == [line]
        page.command("restart")
    assert [event["score"] for event in page.results] == [2, 3]


@pytest.mark.parametrize("way", WAYS_OUT, ids=" ".join)
def test_a_trail_is_won_at_the_flag_and_not_after_its_animation(way):
    page = FakePage(game="trail", play="1")
    play_until(page, lambda game: game.won)
    for command in way:
        page.command(command)
    assert (FakePage(storage=page.storage, game="trail").won, len(page.results)) == ([0], 1)


def test_restarting_the_last_level_at_its_flag_still_leads_to_the_results():
    page = FakePage(game="trail")
    page.win()
    page.win()
    page.command("play")
    play_until(page, lambda game: game.won)
    page.command("retry")
    page.win()
    assert (page.facts["state"], page.won) == ("over", [0, 1, 2])


def test_a_demo_that_is_left_stores_nothing():
    page = FakePage(game="runner", autoplay="1")
    while page.game.score < 3:
        page.frame(50)
    page.command("retry")
    assert page.storage == {}


@pytest.fixture(params=["browser", "gradebook"])
def new_tab(request):
    storage, book = Storage(), Gradebook() if request.param == "gradebook" else None
    return lambda: FakePage(LONG_CAMPAIGN, storage, book)


def test_two_tabs_join_their_wins_and_finish_the_campaign_together(new_tab):
    tabs = [new_tab() for _ in range(3)]
    for number, tab in enumerate(tabs):
        tab.command("round", number)
    tabs[1].win()
    tabs[0].win()
    assert tabs[0].won == new_tab().won == [0, 1]
    assert tabs[0].facts["menu"]["rows"][0][0] == "One", "the level that it has just won"
    tabs[2].win()
    assert (tabs[2].facts["state"], new_tab().won) == ("over", [])


def test_two_tabs_on_the_last_level_both_reach_the_results(new_tab):
    first = new_tab()
    first.win()
    first.win()
    second = new_tab()
    second.command("play")
    first.win()
    second.win()
    assert (first.facts["state"], second.facts["state"], new_tab().won) == ("over", "over", [])


def test_a_menu_follows_another_tab_without_a_sound(new_tab):
    waiting = new_tab()
    new_tab().win()
    assert "sounds" not in waiting.command("storage")
    assert (waiting.buttons[0], waiting.game.level.title) == ("continue", "Two")


def test_a_stale_tab_does_not_bring_back_what_was_reset(new_tab):
    stale = new_tab()
    stale.win()
    stale.command("play")
    new_tab().start_over()
    stale.win()
    assert stale.won == new_tab().won == [1]


@pytest.mark.parametrize("command", ["restart", "retry", "leave"])
def test_an_old_results_screen_does_not_erase_a_new_campaign(new_tab, command):
    stale = new_tab()
    for _ in range(3):
        stale.win()
    new_tab().win()
    stale.command(command)
    assert (new_tab().won, stale.game.level.title) == ([0], "Two")


def test_start_over_asks_first_and_enter_and_escape_keep_the_progress(new_tab):
    page = new_tab()
    page.win()
    for command in ("erase", "retry", "levels", "restart", "restart"):
        page.command(command)
    question = page.facts["menu"]
    assert question["lines"][0]["values"] == {"won": 1, "total": 3}
    assert question["buttons"][0][0] == question["escape"] == "levels"
    for command in ("levels", "erase", "restart", "play", "retry"):
        page.command(command)
    assert new_tab().won == [0]

    for command in ("pause", "leave", "restart", "erase"):
        page.command(command)
    assert (new_tab().won, page.facts["state"], page.game.level.title) == ([], "playing", "One")


def test_a_campaign_can_be_finished_beside_a_newer_releases_records():
    played = FakePage()
    played.win()
    newer = dict.fromkeys(played.storage, '{"format": 2}')
    page = FakePage(storage=Storage(newer))
    page.win()
    page.win()
    assert page.facts["state"] == "over" and newer.items() <= page.storage.items()
