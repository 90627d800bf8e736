"""What the Share and Edit buttons would pass on, as plain data for web/js/ui/share.js."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.menus import title
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.words import Text, say


class ShareChoice(TypedDict):
    """One thing that the Share dialog can offer. It becomes an Offer of pyengine/publish/."""

    page: str
    title: Text
    query: Mapping[str, str]
    files: Sequence[str]
    levels: int
    target: int | None
    beat: NotRequired[Mapping[str, str]]  # more for the query, to challenge a friend


def offers(flow: Flow, used: Sequence[str]) -> list[ShareChoice]:
    """The round being played, the one just won, and the whole campaign, which fetched `used`."""
    numbers = dict.fromkeys([flow.number, *list(flow.results)[-1:]])
    found = [_round_offer(flow, number, used) for number in numbers]
    if len({round_.name for round_ in flow.rounds}) > 1:
        whole = _round_offer(flow, flow.number, used)
        whole.pop("beat", None)
        whole["query"] = {name: value for name, value in whole["query"].items() if name != "level"}
        heading = say("share.all", title=title(flow))
        found.append(whole | {"title": heading, "files": used, "levels": len(flow.rounds)})
    return found


def _round_offer(flow: Flow, number: int, used: Sequence[str]) -> ShareChoice:
    info, round_ = flow.options.info, flow.rounds[number]
    offer: ShareChoice = {
        "page": "index.html",
        "title": round_.title,
        "query": {"game": info.name, "seed": str(flow.seed), **round_.query},
        "files": used if round_.files is None else round_.files,
        "levels": sum(each.name == round_.name for each in flow.rounds),  # a script has several
        "target": info.target,
    }
    result = flow.results.get(number)
    if result and not flow.options.demo:
        beat = {"beat": str(result.score)}
        if result.won:
            beat["beat-seconds"] = f"{max(result.seconds, 1 / TICKS_PER_SECOND):.2f}"
        elif not info.arcade:
            beat["beat-lost"] = "1"
        offer["beat"] = beat
    return offer
