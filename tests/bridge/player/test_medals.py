"""The screen after a win, medals, par times, and the maze of the day."""

import json
from urllib.parse import parse_qsl

import pytest

from pyengine.editor.loading import open_drafts
from pyengine.errors import InputError
from pyengine.games import trail
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.host.contents import finish_at_once
from pyengine.level.site import LevelSummary
from tests.bridge.fake_page import SHORT_CAMPAIGN, FakePage, Gradebook, Storage, local_site
from tests.levels import DATA, LEVELS, built_in, document, item, parse, replay

RELEASED = json.loads((DATA / "records-1.json").read_text())  # written by release 0.1.0

# Walking straight on wins in 0.5 s. The coin is a little behind the start.
PAR = SHORT_CAMPAIGN | {
    "levels/one.json": document(title="One", par=0.6, coins=[item(0, 120)], finish=[item(0, -200)])
}


def win_with_the_coin(page):
    page.command("play")
    page.frame(250, held=["KeyS"])
    page.win()


def statuses(medals):
    return {medal["name"]: medal["status"] for medal in medals}


def shown(page):
    return statuses(page.facts["menu"]["medals"])


def in_levels(page, number=0):
    page.command("levels")
    tile = page.facts["menu"]["tiles"][number]
    page.command("back")
    return [name for name, status in statuses(tile["medals"]).items() if status == "earned"]


def released(name):
    return Storage({key: json.dumps(record) for key, record in RELEASED[name].items()})


def test_a_win_shows_its_points_and_medals_and_enter_leads_to_the_next_level():
    page = FakePage(PAR)
    page.win()
    menu = page.facts["menu"]
    assert (page.facts["state"], menu["celebrate"], menu["figure"]) == ("menu", True, "70")
    assert menu["caption"]["values"] == {"finish": 70, "coins": 0}
    assert shown(page) == {"finish": "new", "coins": "missing", "par": "new"}
    assert page.buttons[:2] == ["next-level", "try-again"]
    assert {"share", "levels"} < set(page.buttons)
    page.command(menu["buttons"][0][0])
    assert (page.facts["state"], page.game.level.title) == ("playing", "Two")


def test_giving_up_another_try_of_the_last_level_leads_back_to_the_first():
    page = FakePage()
    page.win()
    page.win()
    for command in ("try-again", "pause", "leave", "play"):
        page.command(command)
    assert page.game.level.title == "One"


def test_medals_are_earned_separately_and_never_lost():
    page = FakePage(PAR)
    win_with_the_coin(page)
    assert shown(page) == {"finish": "new", "coins": "new", "par": "missing"}
    page.command("try-again")
    page.win()
    assert shown(page) == {"finish": "earned", "coins": "earned", "par": "new"}
    assert page.facts["menu"]["lines"][0]["key"] == "menu.new-best"
    page.start_over()
    assert page.won == []
    assert in_levels(FakePage(PAR, page.storage)) == ["finish", "coins", "par"]


def test_two_tabs_add_their_medals_together():
    storage = Storage()
    one, other = FakePage(PAR, storage), FakePage(PAR, storage, level="one")
    one.command("play")
    win_with_the_coin(other)
    one.win()
    assert shown(one) == {"finish": "earned", "coins": "earned", "par": "new"}


def test_the_last_level_can_be_tried_again_and_a_level_offers_only_the_medals_it_has():
    page = FakePage(SHORT_CAMPAIGN | {"levels/two.json": document(finish=[item(0, -150)])})
    page.win()
    page.win()
    assert shown(page) == {"finish": "new"}
    page.command("try-again")
    page.win()
    assert (page.facts["state"], page.won, shown(page)) == ("over", [0, 1], {"finish": "earned"})


def test_a_graded_attempt_and_a_demo_show_only_what_the_run_earned():
    outside = FakePage(PAR)
    win_with_the_coin(outside)
    graded = FakePage(PAR, outside.storage, Gradebook())
    demo = FakePage(PAR | {"r": replay([99, {"forward": 1}])}, outside.storage, replay="r")
    for page in (graded, demo):
        page.win()
        assert shown(page) == {"finish": "earned", "coins": "missing", "par": "earned"}
    assert not demo.facts["menu"]["celebrate"]


@pytest.mark.parametrize("query", [{}, {"level": "maze-1", "home": "1"}], ids=["all", "alone"])
def test_released_records_count_and_outlast_starting_over(query):
    """The best time has no coins. Only the campaign's progress knows of the run that had them."""
    page = FakePage({}, released("a quick win, then a slow one with every coin"), **query)
    assert in_levels(page) == ["finish", "coins", "par"]
    page.storage.pop("maze/progress/05cbb8d3")
    assert in_levels(FakePage({}, page.storage, **query)) == ["finish", "coins", "par"]


@pytest.mark.parametrize("name", ["all eight won", "all eight won, then the first again"])
def test_someone_who_finished_the_released_eight_is_led_to_the_ninth(name):
    names = [f"maze-{n}" for n in range(1, 9)] + ["one", "two"]
    files = SHORT_CAMPAIGN | {"levels/campaign.json": {"format": 1, "levels": names}}
    page = FakePage(files, released(name))
    assert (page.buttons[0], page.game.level.title) == ("continue", "One")
    page.win()
    assert page.won == list(range(9))
    page.start_over()
    assert FakePage(files, page.storage).won == []


@pytest.mark.parametrize(
    "query", [{"size": "3"}, {"size": "6x4", "loops": "1"}, {"day": "2030-01-01"}]
)
def test_a_generated_mazes_par_can_be_met_but_not_at_a_stroll(query):
    page = FakePage({}, level="random", seed="5", **query)
    game = page.game
    for coin in game.items:
        coin.taken_at = 0 if coin.kind.name == "coin" else None  # so the autopilot leaves them
    for controls in autopilot(game, 0):
        game.step(controls)
    assert game.result.seconds <= page.session.flow.round.par <= 2 * game.result.seconds + 5


def test_each_trails_par_can_be_met_but_not_at_a_stroll():
    for round_ in finish_at_once(trail.rounds({}, local_site({}))):
        game = round_.new_game(0)
        moves = trail.autopilot(game, 0)
        while not game.won:
            game.step(next(moves))
        assert game.result_so_far.seconds < round_.par < 1.6 * game.result_so_far.seconds


def test_the_par_of_a_built_in_level_reaches_the_menus():
    campaign = json.loads((LEVELS / "campaign.json").read_text())["levels"]
    pars = [round_.par for round_ in FakePage({}).session.flow.rounds]
    assert pars == [built_in(name)["par"] for name in campaign]


def test_a_day_has_one_maze_with_its_own_theme_and_record_wherever_it_is_opened():
    today, tomorrow = FakePage({}, day="2030-12-31"), FakePage({}, day="2031-01-01")
    query = today.facts["offers"][0]["query"]
    assert FakePage({}, **query).game.level == today.game.level
    draft = finish_at_once(open_drafts(query, local_site({}))).drafts[0]
    assert parse(draft.document()).map == today.game.level.map

    assert today.game.level.map != tomorrow.game.level.map
    assert today.game.level.theme != tomorrow.game.level.theme
    assert today.session.flow.round.identity != tomorrow.session.flow.round.identity
    assert list(shown(today)) == ["finish", "coins", "par"]
    # Links hold only the date, so this checksum of the layout must never change.
    assert LevelSummary(draft.file(), "draft").identity == "3a7cdfae"


def test_a_day_that_is_no_date_is_refused():
    with pytest.raises(InputError, match="day: this is '2030-02-30'"):
        FakePage({}, day="2030-02-30")


def test_the_form_remembers_its_size_and_the_results_offer_a_new_maze_like_this_one():
    page = FakePage({}, level="random", size="2", seed="5", loops="1", play="1")
    moves = autopilot(page.game, 0)
    while not page.game.won:
        page.game.step(next(moves))
    page.frame(50)
    link = dict(parse_qsl(page.facts["menu"]["buttons"][0][0][1:]))
    assert (link["size"], link["loops"], link["seed"]) == ("2", "1", "6")

    later = FakePage(storage=page.storage)
    later.command("form")
    values = {name: value for name, value, _ in later.facts["menu"]["fields"]}
    assert (values["size"], values["loops"]) == (2, 1)
