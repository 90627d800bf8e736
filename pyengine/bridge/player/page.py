"""The player's page in Python. Each frame a report comes in, and a batch of changes goes out."""

from collections.abc import Mapping
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.diff import FrameDiff
from pyengine.bridge.frame import counter_text, heap
from pyengine.bridge.gradebook import Gradebook
from pyengine.bridge.input import Report
from pyengine.bridge.player.adaptive_quality import AdaptiveQuality
from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.grades import Grades, is_assigned
from pyengine.bridge.player.menus import menu, offers, title
from pyengine.bridge.player.options import Options
from pyengine.bridge.player.records import Records
from pyengine.bridge.player.wanted import hint, wanted
from pyengine.bridge.storage import Storage
from pyengine.games.catalogue import game_for_query, with_unique_identities
from pyengine.games.game import Frame
from pyengine.level.site import Site
from pyengine.words import clock


class Session:
    """A game with its menus. The editor uses it too, to try a level."""

    def __init__(self, flow: Flow, site: Site, quality: AdaptiveQuality | None = None) -> None:
        self.flow = flow
        self.quality = quality or AdaptiveQuality()
        self._site = site
        self._diff = FrameDiff()

    @staticmethod
    async def open(
        query: Mapping[str, str], site: Site, storage: Storage, gradebook: Gradebook | None = None
    ) -> "Session":
        query = {name: value for name, value in query.items() if value.strip()}
        options = await Options.read(query, site)
        rounds = await options.info.rounds(query | {"seed": str(options.new_seed())}, site)
        rounds = with_unique_identities(rounds)
        grades = None
        if gradebook and is_assigned(query, gradebook) and not options.demo:
            grades = Grades(gradebook, options.info, rounds)
        return Session(
            Flow(options, rounds, Records(storage, options.info, rounds), grades),
            site,
            AdaptiveQuality.from_query(query),
        )

    def frame(self, report: Report) -> dict[str, Any]:
        """web/js/runtime/types.js describes the batch."""
        flow = self.flow
        for name, value in report["commands"]:
            flow.command(name, value)
        flow.advance(report)
        self.quality.update(report["time"], flow.is_moving(report["reduced_motion"]))
        frame = flow.loop.show(report, flow.state == "menu", self.quality.detail)

        batch = self._diff.values(self._values(frame, report))
        one_time = {
            "pictures": self._diff.pictures(frame.pictures),
            "stage": self._diff.stage(frame.stage),
            "sounds": list(dict.fromkeys(flow.sounds)),  # ten coins in one frame make one sound
            "events": flow.events,
        }
        flow.sounds, flow.events = [], []
        return batch | {key: items for key, items in one_time.items() if items}

    def _values(self, frame: Frame, report: Report) -> dict[str, Any]:
        """What the page keeps showing until it changes."""
        flow, info = self.flow, self.flow.options.info
        input_map = flow.input_map
        return {
            "game": info.name,
            "title": title(flow),
            "input": wanted(None if flow.options.demo else input_map, info.arcade),
            "crosshair": flow.loop.source.crosshair if input_map.crosshair else None,
            "hint": [] if flow.options.demo else hint(input_map, report["device"]),
            "volume": flow.records.settings.volume,
            "counters": [(counter.name, counter_text(counter)) for counter in frame.counters]
            + [(None, f"{label}: {value}") for label, value in frame.labels.items()],
            "clock": None if frame.seconds is None else clock(frame.seconds)[:-2],
            "notice": frame.notice,
            "menu": menu(flow, report["device"]),
            "offers": None if flow.state == "playing" else offers(flow, self._site.used),
            "state": flow.state,
            "moving": flow.is_moving(report["reduced_motion"]),
        }


class PlayerPage:
    """What web/js/player/player.js calls."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def frame(self, report: Report) -> dict[str, Any]:
        batch = self._session.frame(report)
        heap.freeze_if_new(self._session.flow.loop)
        return batch


async def start(query: Mapping[str, str], host: Any) -> PlayerPage:
    return PlayerPage(await Session.open(query, BrowserSite(host), host, host.gradebook))


def warm_up() -> None:
    """Import the default game, so that it is in the snapshot from which later visits start."""
    game_for_query({})
