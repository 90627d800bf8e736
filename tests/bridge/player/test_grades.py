"""What reaches a SCORM gradebook, and what comes back from it on another computer."""

import json
from itertools import permutations
from random import Random

import pytest

from pyengine.bridge.player.grades import Grades
from pyengine.games.catalogue import Round, find_game
from pyengine.games.game import Counter, Result
from pyengine.publish.bundle import MAX_LEVELS
from tests.bridge.fake_page import LONG_CAMPAIGN, SHORT_CAMPAIGN, FakePage, Gradebook
from tests.levels import DATA, replay

RELEASED = json.loads((DATA / "game-resume-1.json").read_text())


def rounds(count, seed=1):
    random = Random(seed)
    return [Round("", "", None, f"{random.getrandbits(32):08x}") for _ in range(count)]


def test_a_campaign_reports_the_mean_of_its_levels_and_resumes_on_another_computer():
    book = Gradebook()
    FakePage(gradebook=book).win()
    assert book.reports == [(100 // 2, "incomplete")]

    elsewhere = FakePage(gradebook=book)
    assert elsewhere.buttons[0] == "continue"
    elsewhere.win()
    assert elsewhere.results[0]["level"] == "two"
    assert book.reports[-1] == ((100 + 70) // 2, "passed")
    assert len(elsewhere.facts["menu"]["rows"]) == 3, "both levels, and their total"

    again = FakePage(gradebook=book)
    assert again.buttons[0] == "start"
    again.win()
    assert book.reports[-1] == (85, "passed"), "level two's mark is still there"


def test_progress_made_outside_the_activity_does_not_count_in_it():
    at_home = FakePage()
    at_home.win()
    assert FakePage(storage=at_home.storage, gradebook=Gradebook()).buttons[0] == "start"


@pytest.mark.parametrize(
    "query",
    [{"level": "one"}, {"game": "trail", "level": "trail-1"}, {"replay": "walk.json"}],
    ids=["another level", "another game", "a replay"],
)
def test_only_a_person_playing_the_assignment_is_graded(query):
    book = Gradebook()
    files = SHORT_CAMPAIGN | {"walk.json": replay([300, {"forward": 1}])}
    page = FakePage(files, gradebook=book, **query)
    page.win()
    assert page.results[0]["won"]
    assert (book.reports, book.resume) == ([], "")


@pytest.mark.parametrize(
    ("game", "target", "won", "score", "mark"),
    [
        ("stack", 20, False, 0, 0),
        ("stack", 20, False, 14, 70),
        ("runner", 60, False, 41, 68),
        ("runner", 60, False, 500, 100),
        ("maze", 0, True, 80, 80),
        ("trail", 0, True, 100, 100),
        ("own", 0, True, 3, 100),
        ("own", 0, False, 900, 0),
    ],
)
def test_marks(game, target, won, score, mark):
    book, (round_,) = Gradebook(target=target), rounds(1)
    grades = Grades(book, find_game(game), [round_])
    grades.add(0, Result(won, score, 1.0))
    grades.add(0, Result(False, 0, 1.0))
    assert book.reports == [(mark, "passed" if mark >= 70 else "failed")] * 2, (
        "a worse try changes nothing"
    )


@pytest.mark.parametrize(
    ("pass_mark", "statuses"),
    [
        (50, ["passed", "passed"]),
        (51, ["incomplete", "passed"]),
        (85, ["incomplete", "passed"]),
        (86, ["incomplete", "failed"]),
    ],
)
def test_the_pass_mark_itself_passes_and_only_a_finished_campaign_fails(pass_mark, statuses):
    book = Gradebook(pass_mark=pass_mark)
    page = FakePage(gradebook=book)
    page.win()
    page.win()
    assert book.reports == list(zip((50, 85), statuses, strict=True))


def test_the_menu_names_the_target():
    page = FakePage(gradebook=Gradebook("game=stack", target=12), game="stack")
    assert {"key": "gradebook.target", "values": {"target": 12}} in page.facts["menu"]["lines"]


def test_the_longest_campaign_fits_in_the_resume_text_even_after_another_package():
    book, random = Gradebook(), Random(2)
    for seed in (1, 2):
        levels = rounds(MAX_LEVELS, seed)
        grades, results = Grades(book, find_game("maze"), levels), {}
        for number in [*range(MAX_LEVELS), *random.choices(range(MAX_LEVELS), k=200)]:
            coins = Counter("coins", random.randrange(10_000), random.randrange(10_000, 20_000))
            seconds = random.randrange(10**6) / 100
            results[number] = Result(True, random.randint(70, 100), seconds, [coins])
            grades.add(number, results[number])
        assert Grades(book, find_game("maze"), levels).results() == results


def test_the_same_layout_twice_must_be_won_twice():
    again = SHORT_CAMPAIGN["levels/one.json"] | {"title": "Once more"}
    files, book = SHORT_CAMPAIGN | {"levels/two.json": again}, Gradebook()
    FakePage(files, gradebook=book).win()
    FakePage(files, gradebook=book).win()
    assert book.reports == [(50, "incomplete"), (50, "incomplete"), (100, "passed")]


@pytest.mark.parametrize("left", ["page=3", "[]", '{"format": 1, "levels": "AAAA"}'])
def test_what_another_package_left_is_replaced(left):
    book = Gradebook(resume=left)
    FakePage(gradebook=book).win()
    assert FakePage(gradebook=book).buttons[0] == "continue"


def test_a_newer_releases_resume_text_is_left_alone():
    newer = json.dumps({"format": 3})
    book = Gradebook(resume=newer)
    FakePage(gradebook=book).win()
    assert (book.reports, book.resume) == ([(50, "incomplete")], newer)


def marks(page):
    """What Levels shows under each title."""
    page.command("levels")
    tiles = page.facts["menu"]["tiles"]
    page.command("back")
    assert not any(tile["medals"] for tile in tiles)
    return [tile["note"]["values"]["mark"] if tile["note"] else None for tile in tiles]


def text_after_winning(*numbers):
    book = Gradebook()
    page = FakePage(LONG_CAMPAIGN, gradebook=book)
    for number in numbers:
        page.win_level(number)
    return book.resume


def test_in_a_fresh_browser_levels_shows_the_attempts_wins():
    book = Gradebook()
    FakePage(gradebook=book).win()
    assert marks(FakePage(gradebook=book)) == [100, None]
    FakePage(gradebook=book).start_over()
    page = FakePage(gradebook=book)
    assert (marks(page), page.won) == ([100, None], [])
    page.win()
    page.win()
    page = FakePage(gradebook=book)
    assert (marks(page), page.won) == ([100, 70], [])


@pytest.mark.parametrize(
    ("name", "shown", "won", "score"),
    [
        ("first level won", [100, None], [0], 50),
        ("started over", [100, None], [], 50),
        ("finished", [100, 70], [], 85),
    ],
)
def test_resume_texts_in_format_1_are_still_read(name, shown, won, score):
    book = Gradebook(resume=RELEASED[name])
    for _ in ("as it was written", "as it is written again"):
        page = FakePage(gradebook=book)
        assert (marks(page), page.won, book.reports[-1][0]) == (shown, won, score)


def test_levels_shows_no_win_from_outside_the_attempt():
    outside = FakePage()
    outside.win()
    FakePage(storage=outside.storage, gradebook=Gradebook()).win_level(1)
    book = Gradebook()
    assert marks(FakePage(storage=outside.storage, gradebook=book)) == [None, None]
    assert (book.reports, book.resume) == ([], "")


def test_a_text_that_arrives_late_joins_the_wins_and_leaves_the_round_alone():
    book = Gradebook()
    page = FakePage(LONG_CAMPAIGN, gradebook=book)
    page.win()
    page.command("play")
    game = page.game
    book.others.append(text_after_winning(2))
    assert "sounds" not in page.command("gradebook")
    assert (page.facts["state"], page.game, book.reports[-1]) == (
        "playing",
        game,
        (66, "incomplete"),
    )
    assert FakePage(LONG_CAMPAIGN, gradebook=Gradebook(resume=book.resume)).won == [0, 2]
    page.win()
    assert (page.facts["state"], book.reports[-1]) == ("over", (90, "passed"))


def test_a_text_that_arrives_late_moves_the_menu_on():
    book = Gradebook()
    page = FakePage(LONG_CAMPAIGN, gradebook=book)
    book.others.append(text_after_winning(0, 1))
    page.command("gradebook")
    assert (page.buttons[0], page.game.level.title) == ("continue", "Three")


def test_texts_merge_to_the_same_in_any_order_with_or_without_a_command():
    texts, kept = [text_after_winning(0), text_after_winning(1), "page=3"], set()
    for order in permutations(texts):
        book = Gradebook()
        page = FakePage(LONG_CAMPAIGN, gradebook=book)
        page.command("round", 2)
        book.others += order
        page.win()
        assert book.reports[-1] == (90, "passed")
        kept.add(book.resume)
    assert len(kept) == 1


@pytest.mark.parametrize("old", [text_after_winning(0), RELEASED["first level won"]])
def test_an_old_text_does_not_undo_starting_over(old):
    book = Gradebook(resume=old)
    FakePage(LONG_CAMPAIGN, gradebook=book).start_over()
    book.others.append(old)
    page = FakePage(LONG_CAMPAIGN, gradebook=book)
    assert (page.won, marks(page)) == ([], [100, None, None])


def test_a_traced_pictures_result_merges_with_its_own_text():
    book = Gradebook("game=trail")
    page = FakePage(gradebook=book, game="trail")
    page.win()
    book.others.append(book.resume)
    page.command("gradebook")
    assert (page.won, book.reports[-1]) == ([0], (33, "incomplete"))
