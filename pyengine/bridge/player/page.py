"""One frame: a report from the page comes in, and a batch of changes goes out."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.diff import NOTHING, difference
from pyengine.bridge.frame import heap
from pyengine.bridge.input import Report, codes
from pyengine.bridge.player.adaptive_quality import Pace
from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.grades import Gradebook, Grades, is_assigned
from pyengine.bridge.player.menus import figure, menu, title
from pyengine.bridge.player.offers import offers
from pyengine.bridge.player.options import Options
from pyengine.bridge.player.records import Records, Storage
from pyengine.errors import InputError
from pyengine.games.catalogue import game_for_query, with_unique_identities
from pyengine.games.game import Frame
from pyengine.level.site import Site
from pyengine.mistakes.author import ENDLESS
from pyengine.words import clock


class Session:
    def __init__(self, flow: Flow, site: Site, pace: Pace | None = None) -> None:
        self.flow = flow
        self.pace = pace or Pace()
        self._site = site
        self._stage = NOTHING
        self._sent: dict[str, Any] = {}
        self._pictures: set[str] = set()

    @staticmethod
    async def open(
        query: Mapping[str, str], site: Site, storage: Storage, gradebook: Gradebook | None = None
    ) -> "Session":
        query = {name: value for name, value in query.items() if value.strip()}
        options = await Options.read(query, site)
        rounds = await options.kind.rounds(query | {"seed": str(options.new_seed())}, site)
        rounds = with_unique_identities(rounds)
        grades = None
        if gradebook and is_assigned(query, gradebook) and not options.demo:
            grades = Grades(gradebook, options.kind, rounds)
        return Session(
            Flow(options, rounds, Records(storage, options.kind, rounds), grades),
            site,
            Pace.asked_for(query),
        )

    def frame(self, report: Report) -> dict[str, Any]:
        """web/js/runtime/types.js describes the batch."""
        flow = self.flow
        for name, value in report["commands"]:
            flow.command(name, value)
        flow.advance(report)
        self.pace.follow(report["time"], flow.is_moving(report["calm"]))
        shown = flow.play.show(report, flow.state == "menu", self.pace.detail)

        facts = self._facts(shown, report)
        batch = {key: fact for key, fact in facts.items() if self._sent.get(key, ...) != fact}
        self._sent = facts
        news = {
            "pictures": self._new_pictures(shown),
            "stage": difference(self._stage, shown.stage),
            "sounds": list(dict.fromkeys(flow.sounds)),  # ten coins at once ring once
            "events": flow.events,
        }
        self._stage, flow.sounds, flow.events = shown.stage, [], []
        return batch | {key: items for key, items in news.items() if items}

    def _facts(self, shown: Frame, report: Report) -> dict[str, Any]:
        """Things that stay so until they change."""
        flow, kind = self.flow, self.flow.options.kind
        actions = () if flow.options.demo else kind.actions
        return {
            "game": kind.name,
            "title": title(flow),
            "input": {
                "pointer": None if flow.options.demo else kind.pointer,
                "restart": kind.arcade,
                "keys": [code for action in actions for code in codes(action)],
                "buttons": [action.field for action in actions if action.button],
            },
            "volume": flow.records.settings.volume,
            "counters": [(counter.name, figure(counter)) for counter in shown.counters]
            + [(None, f"{label}: {value}") for label, value in shown.labels.items()],
            "clock": None if shown.seconds is None else clock(shown.seconds)[:-2],
            "notice": shown.notice,
            "menu": menu(flow, report["device"]),
            "offers": None if flow.state == "playing" else offers(flow, self._site.used),
            "state": flow.state,
            "moving": flow.is_moving(report["calm"]),
        }

    def _new_pictures(self, shown: Frame) -> dict[str, str]:
        new = {p.name: p.url() for p in shown.pictures if p.name not in self._pictures}
        self._pictures.update(new)
        return new


# Where the page's JavaScript calls in. Only text crosses over, so nothing needs freeing.


def warm_up() -> None:
    """Import the default game, so that it is in the snapshot from which later visits start."""
    game_for_query({})


async def start(query: str, host: Any) -> Callable[[str], str] | str:
    """Give the function to call each frame, or the message that says why there is none."""
    try:
        session = await Session.open(json.loads(query), BrowserSite(host), host, host.gradebook)
    except InputError as error:
        return str(error)

    def frame(report: str) -> str:
        try:
            batch = session.frame(json.loads(report))
            heap.freeze_if_new(session.flow.play)
            return json.dumps(batch, separators=(",", ":"))
        except InputError as error:
            return json.dumps({"problem": str(error)})
        except KeyboardInterrupt:  # an author's step() was slow, though it did return
            return json.dumps({"problem": f"step(): {ENDLESS}"})

    return frame
