import json
import zlib

import pytest

from pyengine.host.contents import LocalSite, finish_at_once
from pyengine.publish.arcade import ArcadeGame, PupilName, arcade_offer, published_names

PUPILS = [
    "Pupil One",
    "Pupil Two",
    "Last, Other",
    "Школьник Двадцать",
    "Participant 17",
    "Solo",
    "",
]


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (
            "first",
            ["Pupil O.", "Pupil T.", "Other", "Школьник", "Participant 17", "Solo", "", "L."],
        ),
        ("initials", ["P. O.", "P. T.", "O. L.", "Ш. Д.", "P.", "S.", "", "L."]),
        ("hidden", [""] * 8),
        ("full", [*PUPILS, "lastfirst"]),
    ],
)
def test_names_are_shortened(style, expected):
    pupils = [*map(PupilName, PUPILS), PupilName("lastfirst", is_joined=True)]
    assert published_names(pupils, style) == expected


@pytest.mark.parametrize("name", ["Anne-Last", "AnneLast", "Anne_Last 7", "Anne.Last@school"])
def test_a_folders_name_is_shortened_too(name):
    assert published_names([PupilName(name)], "first") == ["Anne"]


def test_two_games_of_one_pupil_need_no_initial():
    assert published_names([PupilName("Pupil One")] * 2, "first") == ["Pupil"] * 2


def test_a_file_is_published_once_and_each_game_has_an_id_of_its_own():
    versions = [{"game.py": b"code", "a.json": level} for level in (b"one", b"one", b"two")]
    games = [ArcadeGame("", PupilName(), files) for files in versions]
    offer = finish_at_once(arcade_offer("7A", games, "first", None, LocalSite({})))
    files = dict(offer.files)
    listed = json.loads(files.pop("arcade/games.json"))
    assert listed["format"] == 1 and len({card["id"] for card in listed["games"]}) == 3
    assert sorted(map(zlib.decompress, files.values())) == [b"code", b"one", b"two"]
