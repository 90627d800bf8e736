"""Plays each of a class's runs, and ranks those that were made on the same course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote, unquote

from pyengine.bridge.player.options import Options
from pyengine.bridge.player.shared_run import checked, find_round
from pyengine.errors import InputError, for_page
from pyengine.games.catalogue import GameInfo, Round
from pyengine.games.run import Run, course_of
from pyengine.lessons.classroom.run_links import RunLink
from pyengine.level.pixels import Pixels
from pyengine.level.site import DROPPED, Site
from pyengine.publish.offer import files_in
from pyengine.words import Text, say

NOT_OF_THE_COURSE = ("replay", "autoplay", "beat", "script")


class CheckedRun(NamedTuple):
    link: RunLink
    run: Run
    fingerprint: int

    @property
    def order(self) -> tuple[int, float]:
        """As in a challenge: the higher score comes first, and between wins the shorter time."""
        result = self.run.result
        return -result.score, result.seconds if result.won else 0


@dataclass
class Heat:
    """The runs of one course, best first. Only these can be compared, or race together."""

    info: GameInfo
    round: Round
    seed: int
    runs: list[CheckedRun] = field(default_factory=list)

    @property
    def title(self) -> Text:
        title = self.round.title
        return say("race.with-seed", title=title, seed=self.seed) if self.round.is_seeded else title

    def add(self, new: CheckedRun) -> None:
        """The same run from the same pupil counts once."""
        if not any(each.link.name == new.link.name for each in self.copies(new)):
            self.runs.append(new)
            self.runs.sort(key=lambda each: each.order)

    def rank(self, run: CheckedRun) -> int:
        """Equal results share one: 1, 2, 2, 4."""
        return 1 + sum(each.order < run.order for each in self.runs)

    def copies(self, run: CheckedRun) -> list[CheckedRun]:
        return [
            each for each in self.runs if each.fingerprint == run.fingerprint and each is not run
        ]


class ClassResults:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._heats: dict[str, Heat] = {}  # by course
        self.unranked: list[tuple[RunLink, Text]] = []  # each with the reason

    @property
    def heats(self) -> list[Heat]:
        """The largest first."""
        return sorted((h for h in self._heats.values() if h.runs), key=lambda h: -len(h.runs))

    async def add(self, link: RunLink) -> None:
        if "run" not in link.query:
            self.unranked.append((link, link.problem or say("race.no-run")))
            return
        try:
            heat = await self._heat(link.query)
            check = await checked(link.query["run"], heat.round, heat.seed, self._site)
        except InputError as error:
            self.unranked.append((link, say("race.unusable", cause=for_page(error.message))))
        else:
            heat.add(CheckedRun(link, check.run, check.fingerprint))

    async def _heat(self, link: Mapping[str, str]) -> Heat:
        """A level is loaded only for the first run that was made on it."""
        if heat := self._heats.get(link.get("course", "")):
            return heat
        query = {"seed": "0"} | {k: v for k, v in link.items() if k not in NOT_OF_THE_COURSE}
        site = LinkSite(self._site, files_in(query["files"]) if "files" in query else {})
        options = await Options.read(query, site)
        round_ = find_round(query, options, await options.info.rounds(query, site))
        heat = Heat(options.info, round_, options.seed or 0)
        self._heats[course_of(heat.info.name, round_, heat.seed)] = heat
        return heat


class LinkSite(Site):
    """A site as one link sees it: its dropped files are those that the link carries."""

    def __init__(self, site: Site, files: Mapping[str, bytes]) -> None:
        super().__init__()
        self._site = site
        self._files = {name.lower(): data for name, data in files.items()}

    async def read(self, address: str) -> bytes | None:
        if address.startswith(DROPPED):
            return self._files.get(unquote(address.rpartition("/")[2]).lower())
        return await self._site.read(address)

    async def decode(self, data: bytes, name: str) -> Pixels:
        return await self._site.decode(data, name)

    async def load_pack(self, pack: str) -> None:
        await self._site.load_pack(pack)

    def dropped(self) -> list[str]:
        return [DROPPED + quote(name) for name in self._files]
