"""How an author's game ends: its message, and the best result that is kept."""

import json

from tests.bridge.fake_page import Gradebook, Storage, own_page
from tests.translations import in_english

# Each test says how this round of it ends.
GAME = """
ending = {}
def step(controls):
    if scene.seconds >= ending["seconds"]:
        scene.score = ending["score"]
        (scene.win if ending["won"] else scene.lose)(ending["message"])
"""


def ended(storage, won, score=0, seconds=0.1, message="", **more):
    """The title, the large figure and the lines of the results."""
    page = own_page(GAME, storage=storage, **more)
    page.game.names["ending"].update(won=won, score=score, seconds=seconds, message=message)
    page.win()
    menu = page.facts["menu"]
    return [in_english(text) for text in (menu["title"], menu.get("figure", ""), *menu["lines"])]


def test_a_game_that_is_only_lost_keeps_its_best_score():
    storage = Storage()
    assert ended(storage, False, 7, message="Time is up") == ["Time is up", "7", "Best: 7"]
    assert ended(storage, False, 0) == ["Game over", "0", "Best: 7"]
    assert ended(storage, False, 9) == ["Game over", "9", "A new best!"]
    assert in_english(own_page(GAME, storage=storage).facts["menu"]["lines"][-1]) == "Best: 9"


def test_the_fastest_win_is_the_best_and_the_score_decides_between_equal_times():
    storage = Storage()
    ended(storage, False, 99)
    assert ended(storage, True, 5, 0.3)[2:] == ["Time: 0:00.3", "A new best!"]
    assert ended(storage, True, 6, 0.3)[-1] == "A new best!"
    assert ended(storage, True, 50, 0.4)[-1] == "Best: 6 in 0:00.3"
    assert ended(storage, False, 500)[-1] == "Best: 6 in 0:00.3"
    assert ended(storage, True, 1, 0.2)[-1] == "A new best!"


def test_a_game_with_no_score_shows_none():
    assert ended(Storage(), False, message="Caught!") == ["Caught!", ""]
    challenge = {"beat": "0", "beat-seconds": "0.2"}
    assert ended(Storage(), True, 0, 0.3, "Left wins!", **challenge) == [
        *("Left wins!", "", "Time: 0:00.3"),
        *("The challenge still stands.", "Time to beat: 0:00.2", "Best time: 0:00.3"),
    ]


def test_records_and_the_gradebook_keep_their_formats_and_not_the_message():
    storage, book, silent = Storage(), Gradebook("game=own"), Gradebook("game=own")
    ended(storage, True, 3, message="Well done", gradebook=book)
    ended(Storage(), True, 3, gradebook=silent)
    [record] = map(json.loads, storage.values())
    assert set(record) == {"format", "won", "score", "seconds", "counters"}
    assert book.resume == silent.resume != ""
