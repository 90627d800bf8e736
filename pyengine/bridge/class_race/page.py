"""A class's runs in Python: what web/js/player/class-race.js calls."""

from collections.abc import Mapping
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.class_race.results import CheckedRun, ClassResults, Heat
from pyengine.bridge.class_race.watch import RaceScreen
from pyengine.errors import InputError
from pyengine.lessons.classroom.hand_ins import HandIn, unpack
from pyengine.lessons.classroom.run_links import MAX_FILE_BYTES, RunLink, find_links
from pyengine.lessons.classroom.spreadsheet import as_csv
from pyengine.level.site import Site
from pyengine.words import Text, clock, say

MAX_LINKS = 1000


class ClassRace:
    """It keeps all that has been dropped since the page opened."""

    def __init__(self, site: Site, language: str) -> None:
        self._site, self._language = site, language
        self.clear()
        self.screen: RaceScreen  # of the race being watched

    def clear(self) -> None:
        self._results = ClassResults(self._site)
        self._links: list[RunLink] = []
        self._checked = 0  # how many of them, from the first

    def add(self, names: list[str], *contents: bytes) -> int:
        """Gives how many runs these files hold. With none, they are meant for something else."""
        hand_ins: list[HandIn] = []
        for name, data in zip(names, contents, strict=True):
            hand_ins += unpack(name, data, self._language, lambda _: MAX_FILE_BYTES + 1)
        found = find_links(hand_ins, self._language)
        runs = sum("run" in link.query or link.is_run_file for link in found)
        if not runs:
            return 0
        links: dict[object, RunLink] = {}
        for link in (*self._links, *found):
            links.setdefault((link.name, *link.query.items()), link)
        if len(links) > MAX_LINKS:
            raise InputError("there are more than {most:,} runs. Open fewer.", most=MAX_LINKS)
        self._links = list(links.values())
        return runs

    def only_link(self) -> Mapping[str, str] | None:
        """One run alone is a friend's challenge, and needs no table."""
        (first, *others) = self._links
        return first.query if "run" in first.query and not others else None

    async def check_next(self) -> tuple[int, int]:
        """Gives how many have been checked, and how many there are."""
        if self._checked < len(self._links):
            self._checked += 1
            await self._results.add(self._links[self._checked - 1])
            await self._site.rest()
        return self._checked, len(self._links)

    def table(self) -> dict[str, Any]:
        return {
            "heats": [
                {"title": heat.title, "rows": [_row(heat, each) for each in heat.runs]}
                for heat in self._results.heats
            ],
            "unranked": [
                {"name": link.name, "file": link.file, "note": why}
                for link, why in self._results.unranked
            ],
        }

    def csv(self, rows: list[list[str | float]]) -> str:
        return as_csv(rows, self._language)

    def link(self, heat: int, row: int) -> Mapping[str, str]:
        return self._results.heats[heat].runs[row].link.query

    def watch(self, heat: int) -> None:
        self.screen = RaceScreen(self._results.heats[heat])


def _row(heat: Heat, each: CheckedRun) -> dict[str, Text | float]:
    result, others = each.run.result, [copy.link.name or "?" for copy in heat.copies(each)]
    return {
        "rank": heat.rank(each),
        "name": each.link.name,
        "score": result.score,
        "seconds": result.seconds,
        "time": clock(result.seconds) + str(round(result.seconds * 100) % 10),
        "note": say("race.copy", names=", ".join(others[:5])) if others else "",
        "file": each.link.file,
    }


async def start(request: Mapping[str, str], host: Any) -> ClassRace:
    return ClassRace(BrowserSite(host), request["language"])
