"""The summaries that the build saves in each page, in place of reading a whole campaign."""

import json

from pyengine.games.maze import rounds
from pyengine.host.build import level_summaries
from pyengine.host.contents import LocalSite, finish_at_once
from pyengine.level import site
from tests.levels import LEVELS

FILES = {f"levels/{file.name}": file.read_bytes() for file in LEVELS.glob("*.json")}


class BuiltSite(LocalSite):
    saved = json.loads(json.dumps(level_summaries()))

    def saved_summary(self, data):
        return self.saved.get(site.file_checksum(data))


def campaign(source):
    found = finish_at_once(rounds({}, source))
    return [each._replace(new_game=None, new_racer=None) for each in found]


def test_they_give_the_same_campaign_with_no_level_read(monkeypatch):
    expected = campaign(LocalSite(FILES))
    monkeypatch.delattr(site, "read_fields")
    assert campaign(BuiltSite(FILES)) == expected


def test_a_level_that_a_school_has_changed_is_read_again():
    changed = FILES["levels/maze-2.json"].replace(b"Maze 2", b"Year 8")
    assert campaign(BuiltSite(FILES | {"levels/maze-2.json": changed}))[1].title == "Year 8"
