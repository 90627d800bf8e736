"""The player's page in Python. Each frame a report comes in, and a batch of changes goes out."""

from collections.abc import Mapping
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.diff import FrameDiff
from pyengine.bridge.frame import GameLoop, counter_text, heap
from pyengine.bridge.gradebook import Gradebook
from pyengine.bridge.input import Report
from pyengine.bridge.player.adaptive_quality import AdaptiveQuality
from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.grades import Grades, is_assigned
from pyengine.bridge.player.medals import Medals
from pyengine.bridge.player.menus import menu, title
from pyengine.bridge.player.offers import offers
from pyengine.bridge.player.options import Options
from pyengine.bridge.player.records import Records
from pyengine.bridge.player.settings_menu import music
from pyengine.bridge.player.shared_run import with_shared_run
from pyengine.bridge.player.wanted import hint, wanted
from pyengine.bridge.sandbox.remote import RemoteLoop
from pyengine.bridge.storage import Storage
from pyengine.games.catalogue import with_unique_identities
from pyengine.games.game import Frame
from pyengine.level.site import Site
from pyengine.words import Text, clock

LOADING_FRAMES = 2  # a browser paints the loading screen only after the second


class Session:
    """A game with its menus. The editor uses it too, to try a level."""

    def __init__(self, flow: Flow, site: Site, quality: AdaptiveQuality | None = None) -> None:
        self.flow = flow
        self.quality = quality or AdaptiveQuality()
        self._site = site
        self._level_names = [each.name for each in flow.rounds]
        self._diff = FrameDiff()
        self._report: Report  # the latest
        self._loading_frames = 0  # for which a large round has waited

    @staticmethod
    async def open(
        query: Mapping[str, str],
        site: Site,
        storage: Storage,
        gradebook: Gradebook | None = None,
        pressed_run: bool = False,
    ) -> "Session":
        """With `pressed_run`, someone has just asked for this code to run. No link can say so."""
        query = {name: value for name, value in query.items() if value.strip()}
        options = await Options.read(query, site)
        if pressed_run:
            options = options._replace(waits_for_start=False)
        rounds = await options.info.rounds(query | {"seed": str(options.new_seed())}, site)
        rounds = with_unique_identities(rounds)
        options, rounds = await with_shared_run(query, options, rounds, site)
        grades = None
        if gradebook and is_assigned(query, gradebook) and not options.demo:
            grades = Grades(gradebook, options.info, rounds)
        records, medals = Records(storage, options.info, rounds), Medals(storage, options.info)
        if options.info.win_points and not options.demo:
            medals.award_stored_results(records, rounds)
        if options.info.form and not options.demo and (values := options.info.form.chosen(query)):
            records.keep_form_values(values)
        flow = Flow(options, rounds, records, medals, grades)
        flow.load()
        return Session(flow, site, AdaptiveQuality.from_query(query))

    def frame(self, report: Report) -> dict[str, Any]:
        """web/js/runtime/types.js describes the batch."""
        flow = self.flow
        for name, value in report["commands"]:
            flow.command(name, value)
            if name == "language":  # the page must translate everything again
                self._diff.forget_values()
        if flow.is_loaded:
            flow.advance(report)
        self._report = report
        if not flow.is_loaded and self._loading_frames < LOADING_FRAMES:
            self._loading_frames += 1
            return self._diff.values({"state": "loading", "moving": True})
        self._loading_frames = 0
        if isinstance(flow.loop, RemoteLoop):
            # In play, only a command or the game's answer can change what the page shows.
            is_unchanged = flow.state == "playing" and not report["commands"]
            return self._remote_batch(flow.loop, is_unchanged)
        self._update_quality()
        return self._batch()

    def receive(self, outcome: str) -> dict[str, Any]:
        """The batch that follows from an answer of the sandbox."""
        loop = self.flow.loop
        assert isinstance(loop, RemoteLoop)
        self.flow.receive(outcome)
        printed = {"printed": loop.printed} if loop.printed else {}
        return printed | ({"error": loop.error} if loop.error else self._remote_batch(loop))

    def heading(self) -> dict[str, Text | None]:
        return {"title": title(self.flow), "about": self.flow.round.about}

    def _remote_batch(self, loop: RemoteLoop, is_unchanged: bool = False) -> dict[str, Any]:
        """With the sandbox's next job. While a game is starting, the page stays as it is."""
        flow = self.flow
        if not flow.may_run:
            return self._batch()
        if not loop.is_busy:  # so that a frame which the game was too slow for counts as late
            self._update_quality()
        else:
            self.quality.wait_for_game()
        job = loop.next_job(self._report, flow.state == "menu", self.quality.detail)
        if not loop.has_started:
            batch = self._diff.values({"moving": False})
        else:
            batch = {} if is_unchanged else self._batch()
        return batch | ({"sandbox": job} if job else {})

    def _update_quality(self) -> None:
        report = self._report
        self.quality.update(report["time"], self.flow.is_moving(report["reduced_motion"]))

    def _batch(self) -> dict[str, Any]:
        flow, report = self.flow, self._report
        frame = flow.loop.show(report, flow.state == "menu", self.quality.detail)

        batch = self._diff.values(self._values(frame, report))
        one_time = {
            "pictures": self._diff.pictures(frame.pictures),
            "stage": self._diff.stage(frame.stage),
            "sounds": list(dict.fromkeys(flow.sounds)),  # ten coins in one frame make one sound
            "music_sample": flow.music_sample,
            "events": flow.events,
        }
        flow.sounds, flow.music_sample, flow.events = [], None, []
        return batch | {key: items for key, items in one_time.items() if items}

    def _values(self, frame: Frame, report: Report) -> dict[str, Any]:
        """What the page keeps showing until it changes."""
        flow, info = self.flow, self.flow.options.info
        input_map = flow.input_map
        return {
            "game": info.name,
            "title": flow.round.title if len(flow.rounds) == 1 else title(flow),
            "input": wanted(None if flow.options.demo else input_map, info.arcade),
            "crosshair": flow.loop.crosshair if input_map.crosshair else None,
            "hint": [] if flow.options.demo else hint(input_map, report["device"]),
            "tip": flow.tip,
            "levels": self._level_names,
            "volume": flow.records.settings.volume,
            "music": music(flow),
            "counters": [(counter.name, counter_text(counter)) for counter in frame.counters]
            + [(None, f"{label}: {value}") for label, value in frame.labels.items()],
            "clock": None if frame.seconds is None else clock(frame.seconds)[:-2],
            "notice": frame.notice,
            "menu": menu(flow, report["device"]),
            "offers": None if flow.state == "playing" else offers(flow, self._site.used),
            "state": "menu" if flow.state == "won" else flow.state,
            "moving": flow.is_moving(report["reduced_motion"]),
        }


class PlayerPage:
    """What web/js/player/player.js calls."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.receive, self.heading = session.receive, session.heading

    def frame(self, report: Report) -> dict[str, Any]:
        batch = self._session.frame(report)
        flow = self._session.flow
        if not flow.is_loaded:
            heap.start_loading()
        elif isinstance(flow.loop, GameLoop):
            heap.freeze_if_new(flow.loop)
            heap.stop_loading()  # in each frame, since a dialog such as Share may have loaded more
        return batch


async def start(query: Mapping[str, str], host: Any) -> PlayerPage:
    return PlayerPage(await Session.open(query, BrowserSite(host), host, host.gradebook))


async def start_run(query: Mapping[str, str], host: Any) -> PlayerPage:
    """For a page on which someone has pressed Run."""
    return PlayerPage(await Session.open(query, BrowserSite(host), host, pressed_run=True))
