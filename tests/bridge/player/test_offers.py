"""What the menus would share, and links that carry a challenge."""

import pytest

from pyengine.errors import InputError
from tests.bridge.fake_page import FakePage, own_page


def lines(page):
    return [line["key"] for line in page.facts["menu"]["lines"] if isinstance(line, dict)]


def test_a_campaign_offers_the_level_just_won_the_next_one_and_all_of_them():
    page = FakePage(seed="5")
    page.win()
    page.command("leave")
    won, following, whole = page.facts["offers"]
    assert following["query"] == {"game": "maze", "seed": "5", "level": "two"}
    assert following["files"] == ["levels/two.json"] and "beat" not in following
    assert won["beat"] == {"beat": "100", "beat-seconds": f"{page.results[0]['seconds']:.2f}"}
    assert whole["query"] == {"game": "maze", "seed": "5"} and "beat" not in whole
    assert whole["files"] == ["levels/campaign.json", "levels/one.json", "levels/two.json"]


def test_a_random_maze_is_offered_with_the_seed_that_made_it():
    page = FakePage(level="random", size="3", loops="1")
    (offer,) = page.facts["offers"]
    assert FakePage(**offer["query"]).game.level == page.game.level


def test_a_run_is_offered_with_its_own_seed_and_score():
    page = FakePage(game="runner")
    page.win(held=[])
    (offer,) = page.facts["offers"]
    friend = FakePage(**offer["query"], **offer["beat"])
    assert "menu.to-beat" in lines(friend)
    friend.win(held=[])
    assert friend.results == page.results
    assert "menu.not-beaten" in lines(friend)  # a draw is not enough


@pytest.mark.parametrize(
    ("score", "seconds", "beaten"),
    [("99", "0.1", True), ("100", "60", True), ("100", "0.1", False)],
)
def test_a_maze_challenge_goes_by_score_and_then_by_time(score, seconds, beaten):
    page = FakePage(level="one", beat=score, **{"beat-seconds": seconds})
    page.win()
    assert ("menu.beaten" in lines(page)) == beaten


def own_game(ending, score, **query):
    """An author's game that ends at once."""
    page = own_page(f"def step(controls): scene.score = {score}; scene.{ending}()", **query)
    page.win()
    return page


def test_in_an_authors_game_a_win_beats_a_loss_and_then_the_higher_score():
    scores = (-5, 0, 7, 10**12)
    worst_first = [(ending, score) for ending in ("lose", "win") for score in scores]
    for rank, theirs in enumerate(worst_first):
        (offer,) = own_game(*theirs).facts["offers"]
        beaten = ["menu.beaten" in lines(own_game(*mine, **offer["beat"])) for mine in worst_first]
        assert beaten == [each > rank for each in range(len(worst_first))], theirs


def test_a_loss_with_more_points_is_told_why_it_is_not_enough():
    page = own_game("lose", 9, beat="3", **{"beat-seconds": "5"})
    assert lines(page) == ["menu.must-win", "menu.time-to-beat", "menu.best"]


@pytest.mark.parametrize(("beat", "beaten"), [("69", True), ("70", False), ("-3", True)])
def test_a_link_with_a_score_alone_asks_for_a_higher_score(beat, beaten):
    page = FakePage(level="two", beat=beat)
    page.win()
    assert ("menu.beaten" in lines(page)) == beaten


def test_a_score_that_is_no_number_is_refused():
    with pytest.raises(InputError, match="beat: this is 'lots'"):
        FakePage(beat="lots")


def test_exports_have_no_share_and_a_graded_one_no_other_levels():
    assert FakePage(export="html").buttons == [
        "start",
        "levels",
        "maze.today",
        "maze.random",
        "instructions",
        "settings",
    ]
    graded = FakePage(export="scorm")
    assert graded.buttons == ["start", "levels", "instructions", "settings"]
    graded.command("levels")
    assert [name for name, _ in graded.facts["menu"]["buttons"]] == ["back"]
