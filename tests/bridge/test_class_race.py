"""A class's links and files: the ranked table, its CSV, and the race."""

import csv
import io
import plistlib
import zipfile

import pytest

from pyengine.bridge.class_race.page import ClassRace
from pyengine.games.maze.routes.autopilot import autopilot
from pyengine.host.contents import finish_at_once
from tests.bridge.fake_page import SHORT_CAMPAIGN, FakePage, answer_to, local_site
from tests.bridge.runs import play_script, run_link, win_after
from tests.levels import document, item
from tests.translations import in_english


@pytest.fixture(scope="module")
def pages():
    """Each has won the second level, a little later than the one before."""
    return [win_after(FakePage(level="two"), wait) for wait in (1, 10, 20)]


def checked(files, language="en"):
    race = ClassRace(local_site(SHORT_CAMPAIGN), language)
    contents = [data if isinstance(data, bytes) else data.encode() for data in files.values()]
    assert race.add(list(files), *contents)
    while len(set(finish_at_once(race.check_next()))) > 1:
        pass
    return race


def rows(race, heat=0, columns=("rank", "name")):
    return [tuple(row[name] for name in columns) for row in race.table()["heats"][heat]["rows"]]


def test_runs_are_ranked_by_what_they_score_when_played(pages):
    links = [run_link(page, name) for page, name in zip(pages, ["Cy", "Bo", "Al"], strict=True)]
    race = checked({"mail.txt": f"here they are: {links[2]}, and ({links[0]}).\r\n{links[1]}."})
    assert rows(race) == [(1, "Cy"), (2, "Bo"), (3, "Al")]
    assert rows(race, columns=["seconds"]) == [(page.results[0]["seconds"],) for page in pages]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        lambda link: {"Åse Lie.run (1).txt": link},
        lambda link: {"Åse Lie.url": f"[InternetShortcut]\r\nURL={link}\r\n"},
        lambda link: {"Åse Lie.webloc": plistlib.dumps({"URL": link})},
        lambda link: {"Åse Lie.webloc": plistlib.dumps({"URL": link}, fmt=plistlib.FMT_BINARY)},
        lambda link: {"list.txt": f"Åse Lie: {link}".encode("utf-16")},
        lambda link: {"a.csv": f'Time;Name\n1/2 10:30;Åse;Lie;"{link}"'.encode("cp1252")},
        lambda link: {"7A/Åse Lie/Maze.run.txt": link},
        lambda link: {
            "lms.zip": zipped(
                {
                    "Åse Lie_17_assignsubmission_onlinetext/onlinetext.html": (
                        '<p><a href="{0}">{0}</a></p>'.format(link.replace("&", "&amp;"))
                    )
                }
            )
        },
    ],
)
def test_the_link_and_the_pupil_are_found_however_they_were_saved(pages, save):
    race = checked(save(run_link(pages[0])))
    assert rows(race) == [(1, "Åse Lie")] and not race.table()["unranked"]


def test_copies_other_levels_and_damaged_runs_are_shown_as_such(pages):
    own = {"dropped/mine.json": document(title="Mine", finish=[item(0, -90)])}
    other = run_link(win_after(FakePage(own, level="dropped/mine.json"), 0), "Di")
    lines = [
        *(run_link(pages[0], "Al"), run_link(pages[0], "Al"), f"Bo: {run_link(pages[0], 'Al')}"),
        *(run_link(pages[1], "Cy"), other, run_link(pages[2], "Ed")[:-25]),
        "Flo: https://school.example/?game=maze&beat=100",
    ]
    race = checked({"links.txt": "\n".join(lines), "Gus.txt": "I forgot"})
    assert [
        (rank, name, in_english(note))
        for rank, name, note in rows(race, 0, ("rank", "name", "note"))
    ] == [
        (1, "Al", "A copy: the same run as Bo (Al)"),
        (1, "Bo (Al)", "A copy: the same run as Al"),
        (3, "Cy", ""),
    ]
    assert (race.table()["heats"][1]["title"], rows(race, 1)) == ("Mine", [(1, "Di")])
    reasons = {row["name"]: in_english(row["note"]) for row in race.table()["unranked"]}
    assert list(reasons) == ["Ed", "Flo", "Gus"]
    assert "damaged" in reasons["Ed"] and "no run" in reasons["Flo"] and "no link" in reasons["Gus"]


def test_each_days_maze_has_a_table_of_its_own():
    pages = [FakePage(day=day) for day in ("2030-01-02", "2030-01-03")]
    for page in pages:
        page.command("play")
        play_script(page, autopilot(page.game, 0))
    race = checked({"links.txt": "\n".join(run_link(page, "Al") for page in pages)})
    assert [rows(race, heat, ["seconds"]) for heat in (0, 1)] == [
        [(page.results[0]["seconds"],)] for page in pages
    ]


def test_files_with_no_run_are_left_for_something_else():
    race = ClassRace(local_site({}), "en")
    assert not race.add(["game.zip"], zipped({"game.py": "url = 'https://a.example/?a=1&run=2'"}))


def test_in_the_csv_a_name_stays_text_and_a_time_is_a_number():
    text = ClassRace(local_site({}), "nb").csv([[1, "=1+1", 12.34]])
    assert list(csv.reader([text[1:]], delimiter=";")) == [["1", "'=1+1", "12,34"]]


def test_the_camera_follows_the_leader_or_the_one_chosen_until_all_have_finished(pages):
    race = checked({f"{name}.txt": run_link(p) for p, name in zip(pages, "ABC", strict=True)})
    race.watch(0)
    report, facts, followed = FakePage().session._report, {}, []
    for frame in range(100):
        if frame in (2, 4):
            race.screen.follow(2 if frame == 2 else None)
        facts |= answer_to(race, "screen.frame", report | {"time": 100 * frame})
        followed += [name for name, _, _, is_followed in facts["racers"] if is_followed]
    assert followed[:6] == list("AACCAA") and facts["state"] == "over"
    assert all(has_ended for _, _, has_ended, _ in facts["racers"])
