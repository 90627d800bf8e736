"""A run that comes in a link: it is played to find its result, and then raced or watched."""

from collections.abc import Mapping, Sequence

from pyengine.bridge.player.options import Challenge, Options, read_flag
from pyengine.errors import InputError, for_page
from pyengine.games.catalogue import Round
from pyengine.games.packing import damaged, unpack
from pyengine.games.replay import Replay
from pyengine.games.run import RunCheck, clean_name, course_of
from pyengine.level.site import Site
from pyengine.words import Text, say

COURSE_LENGTH = 8


async def with_shared_run(
    query: Mapping[str, str], options: Options, rounds: list[Round], site: Site
) -> tuple[Options, list[Round]]:
    """With a good run, only its round is left. A bad one leaves the game as it is, with a note."""
    if "run" not in query or options.replay or options.export == "scorm":
        return options, rounds
    name = clean_name(query.get("name", ""))
    try:
        round_ = find_round(query, options, rounds)
        run = (await checked(query["run"], round_, options.seed or 0, site)).run
    except InputError as error:
        problem = say("run.unusable", cause=for_page(error.message))
        return options._replace(skip_menu=False), [_noted(each, problem) for each in rounds]

    if read_flag(query, "watch"):
        options = options._replace(
            replay=Replay(list(unpack(run.script)), run.seed), autoplay=False
        )
    else:
        seconds = run.result.seconds if run.result.won else None
        options = options._replace(challenge=Challenge(run.result.score, seconds))
    options = options._replace(seed=run.seed, run=run, friends_name=name)
    return options, [_noted(round_, run_by(name))]


def run_by(name: str) -> Text:
    return say("run.by", name=name) if name else say("run.by-a-friend")


def find_round(query: Mapping[str, str], options: Options, rounds: Sequence[Round]) -> Round:
    """The one that the link's run was made on."""
    if len(query.get("course", "")) < COURSE_LENGTH:  # it comes last, so the link has been cut
        raise damaged()
    for each in rounds:
        course = course_of(options.info.name, each, options.seed or 0)
        if each.new_racer and course == query["course"]:
            return each
    raise InputError("this run was made on another level or seed, or the level has changed since.")


async def checked(script: str, round_: Round, seed: int, site: Site) -> RunCheck:
    """Play the run to its end, a little at a time."""
    check = RunCheck(script, round_, seed)
    await site.run_in_slices(check.ticks())
    return check


def _noted(round_: Round, note: Text) -> Round:
    return round_._replace(notes=[note, *round_.notes])
