"""When there is music, and what the Settings menu offers."""

import json

import pytest

from tests.bridge.fake_page import FakePage, Storage, own_page


def volume(page):
    """Of the music during play."""
    page.command("play")
    return page.facts["music"][1] if page.facts["music"] else 0


def fields(page):
    page.command("settings")
    return [name for name, _, _ in page.facts["menu"]["fields"]]


@pytest.mark.parametrize("game", ["maze", "stack", "runner", "trail"])
def test_music_plays_only_during_play_and_is_sent_once(game):
    page = FakePage(game=game, page="top")
    assert page.facts["music"] is None
    assert volume(page) == 0.5
    assert "music" not in page.frame(50)
    assert page.command("pause")["music"] is None


def test_demos_authors_games_and_the_editors_play_have_no_music():
    for page in (FakePage(page="top", autoplay="1"), own_page("", page="top"), FakePage()):
        assert volume(page) == 0
        page.command("pause")
        assert "music" not in fields(page)


def test_a_frame_has_a_volume_of_its_own_that_starts_at_nothing():
    storage = Storage()
    site = FakePage(storage=storage, page="top")
    assert site.command("music", 0.9)["music_sample"][1] == 0.9
    framed = FakePage(storage=storage, page="frame")
    assert fields(framed)[:2] == ["volume", "frame_music"]
    assert volume(framed) == 0
    framed.command("frame_music", 0.2)
    assert volume(FakePage(storage=storage, page="frame")) == 0.2
    assert volume(FakePage(storage=storage, page="top")) == 0.9


@pytest.mark.parametrize(("sound", "music"), [(0, 0), (0.3, 0.3), (1, 0.5)])
def test_settings_from_before_music_make_it_no_louder_than_the_sounds(sound, music):
    record = {"format": 1, "volume": sound, "sensitivity": 1.0, "invert": False}
    storage = Storage(settings=json.dumps(record))
    page = FakePage(storage=storage, page="top")
    assert volume(page) == music
    page.command("volume", 0.1)
    assert volume(FakePage(storage=storage, page="top")) == music


def test_only_a_page_of_its_own_offers_the_language():
    assert "language" in fields(FakePage(page="frame"))
    assert "language" not in fields(FakePage())
