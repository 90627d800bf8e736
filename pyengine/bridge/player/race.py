"""Who the player races: the ghost of their own best run, and that of a friend's."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from pyengine.bridge.frame import GameLoop
from pyengine.bridge.player.best_runs import BestRuns
from pyengine.bridge.player.options import Options
from pyengine.bridge.player.records import Records
from pyengine.errors import InputError, for_page
from pyengine.games.catalogue import Round
from pyengine.games.game import Ghost, Racer, Result
from pyengine.games.packing import pack, unpack
from pyengine.games.replay import hash_state
from pyengine.games.run import Rival, Run
from pyengine.scene.colour import Colour
from pyengine.words import Text

OWN_COLOUR = (140, 230, 255)
FRIENDS_COLOUR = (255, 160, 215)


class LatestRun(NamedTuple):
    """The last round that the player finished on this page."""

    number: int
    run: Run
    problem: Text | None = None  # why it could not be packed, and has no script


class Race:
    def __init__(self, options: Options, records: Records) -> None:
        self._options, self._records = options, records
        self._best_runs = BestRuns(records.storage, options.info.name, records.beats)
        self.latest: LatestRun | None = None
        self.chosen_seed: int | None = None  # while the player asks for the course of their best
        self._start = 0  # a checksum of the round's first state
        self._rivals: list[tuple[Rival, int]] = []  # each with the score to beat
        self._marks: list[Ghost] = []  # scores that have no run

    def new_seed(self) -> int:
        return self._options.new_seed() if self.chosen_seed is None else self.chosen_seed

    def best_on_any_seed(self, round_: Round) -> Run | None:
        """Where each game has a new course, this one can be raced only by asking for its seed."""
        is_new_course = round_.is_seeded and self._options.seed is None and not self._options.demo
        wanted = is_new_course and self._records.settings.ghosts
        return self._best_runs.best(round_) if wanted else None

    def choose_course(self, round_: Round, of_best: bool) -> None:
        best = self.best_on_any_seed(round_) if of_best else None
        self.chosen_seed = best.seed if best else None

    def start(self, round_: Round, seed: int, loop: GameLoop) -> None:
        """Give ghosts to a game that is about to be played."""
        if not (new_racer := round_.new_racer):
            return
        self._start = hash_state(loop.game, 0)
        self._rivals, self._marks = [], []

        def add(run: Run | None, score: int, name: str, colour: Colour) -> None:
            if run:
                rival = Rival(new_racer(seed), unpack(run.script), name, colour)
                self._rivals.append((rival, score or run.result.score))
            elif score:
                self._marks.append(Ghost(None, score, name, colour))

        own, record = self._best_runs.ghost(round_, seed, self._start), self._records.best(round_)
        friends, challenge = self._options.run, self._options.challenge
        is_own_link = own and friends and own.script == friends.script
        if not is_own_link:
            add(own, record.score if record else 0, "", OWN_COLOUR)
        score = challenge.score if challenge else 0
        add(friends, score, self._options.friends_name, FRIENDS_COLOUR)
        loop.ghosts = self._ghosts

    def _ghosts(self, game: object) -> Sequence[Ghost]:
        if not self._records.settings.ghosts:
            return ()
        for rival, _ in self._rivals:
            rival.catch_up(cast(Racer, game).ticks)
        return [rival.ghost(score) for rival, score in self._rivals] + self._marks

    def keep(self, number: int, round_: Round, seed: int, loop: object) -> None:
        """Call it however a round is left. A run that is given up can still be the best one."""
        if self._options.demo or not (round_.new_racer and isinstance(loop, GameLoop)):
            return
        result = loop.game.result_so_far
        if not result or not (loop.game.decided or result.score):
            return
        try:
            run, problem = Run(pack(loop.recording.script), seed, result), None
        except InputError as error:
            run, problem = Run("", seed, result), for_page(error.message)
        if loop.game.decided:
            self.latest = LatestRun(number, run, problem)
        if run.script:
            self._best_runs.keep_if_best(round_, run, self._start, self._options.seed is not None)

    def stored_run(self, round_: Round, result: Result) -> Run | None:
        """The run of a result from an earlier visit, if it is the best."""
        best = self._best_runs.best(round_)
        return best if best and best.result == result else None
