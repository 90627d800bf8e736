"""A finite state machine for the player's screens. It also starts rounds and records results.

menu --play--> playing --round won--> won --play--> ... --last round--> over
                |    ^
          pause v    | play             A submenu, such as the settings, opens on top of
                paused                  any screen but play, and `back` closes it.
"""

from collections.abc import Sequence
from typing import Any, Literal

from pyengine.bridge.frame import GameLoop, ReplayLoop
from pyengine.bridge.input import HumanInput, InputSource, Report, ScriptedInput
from pyengine.bridge.player.campaign import Campaign
from pyengine.bridge.player.first_move import FirstMoveInput
from pyengine.bridge.player.grades import Grades
from pyengine.bridge.player.medals import Medals
from pyengine.bridge.player.options import Options
from pyengine.bridge.player.race import Race
from pyengine.bridge.player.records import Records, UnsavedProgress
from pyengine.bridge.player.tutor import Tip, Tutor
from pyengine.bridge.sandbox.remote import RemoteLoop
from pyengine.games.catalogue import Project, Round
from pyengine.games.controls import InputMap
from pyengine.games.game import Game, Result
from pyengine.games.music import SAMPLE
from pyengine.games.sound import CLICK, Sound

State = Literal["menu", "playing", "paused", "won", "over"]

SUBMENUS = ("instructions", "settings", "levels", "form")
TICKS_AFTER_END = 300  # ticks for which an arcade game goes on moving behind its result


class Flow(Campaign):
    def __init__(
        self,
        options: Options,
        rounds: Sequence[Round],
        records: Records,
        medals: Medals,
        grades: Grades | None = None,
    ) -> None:
        self.options = options
        self.records = records
        self.medals = medals
        self.race = Race(options, records)
        self.grades = grades
        if grades:
            rounds = [each._replace(notes=[*grades.notes, *each.notes]) for each in rounds]
        rounds = rounds[:1] if options.replay else rounds
        stored = len(rounds) > 1 and not options.demo
        super().__init__(rounds, grades or (records if stored else UnsavedProgress()))
        self.state: State = "menu"
        self.submenu: str | None = None  # one of SUBMENUS or "restart", when it is open
        self.new_best = False  # whether the latest result beat a record
        self.new_medals: set[str] = set()  # those that it was the first to earn
        self._tutor = Tutor(options.info)
        self.sounds: list[Sound] = []  # waiting for the page to play them
        self.music_sample: tuple[Sound, float] | None = None  # likewise, with its volume
        self.events: list[dict[str, Any]] = [{"type": "ready"}]  # waiting to go to the host page
        self._autopilot: ScriptedInput | None = None  # while it plays
        self._replay_reported = False
        self._best_at_start: Result | None = None
        self._score_kept = 0  # the highest of this round that has been offered as a best
        self._recorded = False  # whether the round being played has had its result recorded
        self.may_run = not options.waits_for_start  # whether an author's code may run yet
        self._enter("playing" if self.may_run and (options.demo or options.skip_menu) else "menu")

    @property
    def loop(self) -> GameLoop | RemoteLoop:
        return self._loop or self.load()

    @property
    def is_loaded(self) -> bool:
        """False while a large round waits for `load`."""
        return self._loop is not None

    @property
    def input_map(self) -> InputMap:
        return self.options.info.input_map(self.loop.game)

    @property
    def tip(self) -> Tip | None:
        """The control to teach just now."""
        loop = self.loop
        if self.state != "playing" or self.options.demo or not self.round.opening:
            return None
        assert isinstance(loop, GameLoop)
        return self._tutor.tip(loop.game, loop.source.is_waiting)

    def command(self, name: str, value: float) -> None:
        """Do what a button, a key or the page asks, if it makes sense on this screen."""
        if name == "gradebook" and self.grades:
            self.grades.sync()
        if self.state == "menu":
            self._refresh_menu()  # this is all that the command "storage" asks for
        match name, self.state:
            case "pause", "playing":  # the page also sends this as it closes
                self._record()
                self.state = "paused"
                self.loop.stop_clock()
                return
            case "play", "menu" if self.options.info.arcade:
                self._enter("playing")
            case "play", "menu":
                self._reset_if_finished()
                self._start_round()
            case "play", "paused":
                self.state, self.submenu = "playing", None
            case ("retry", "playing" | "paused") | ("try-again", "won" | "over"):
                self._record()
                self.results = self._unfinished_campaign()
                self._set_up_round()
                self._start_round()
            case ("restart" | "retry", "over") | ("play", "won"):
                self._go_to_next_round()
                self._enter("playing")
            case "restart", "menu" | "won" if self.results:
                self.submenu = "restart"
            case "erase", "menu" | "won" if self.submenu == "restart":
                self._progress.reset()
                self._go_to_next_round()
                self._enter("playing")
            case "leave", "paused" | "won" | "over":
                if self._recorded or self._is_stored_as_finished:
                    self._go_to_next_round()
                self._enter("menu")
                self._refresh_menu()
            case "race-best" | "new-course", "menu" | "over":
                self.race.choose_course(self.round, of_best=name == "race-best")
                self._go_to_next_round()
                self._enter("playing")
            case "round", "menu" | "won" | "over":
                self.number = int(value)
                self._enter("playing")
            case _, "menu" | "paused" | "won" | "over" if name in SUBMENUS:
                self.submenu = name
            case "back", _ if self.submenu:
                self.submenu = None
            case "volume" | "sensitivity" | "invert" | "ghosts", _:
                self.records.change_setting(name, value)
            case "music" | "frame_music", _:
                self.records.change_setting(name, value)
                self.music_sample = (SAMPLE, value) if value else None
                return
            case _:
                return
        self.sounds.append(CLICK)

    def is_moving(self, reduced_motion: bool) -> bool:
        """Whether time passes. An arcade game plays behind its menu, and on after its end."""
        if self.state == "playing" or not self.options.info.arcade:
            return self.state == "playing"
        if self.state == "over":
            return self.loop.ticks_after_end < TICKS_AFTER_END
        return self.state == "menu" and not reduced_motion

    def advance(self, report: Report) -> None:
        """Play the ticks of one frame, and go on to the next screen if the round ends."""
        if not self.is_moving(report["reduced_motion"]):
            return
        self._tutor.update(report)
        self._after_ticks(self.loop.advance(report, self.options.speed))
        if (
            self.state == "over"
            and self.options.autoplay
            and not self.is_moving(report["reduced_motion"])
        ):
            self._go_to_next_round()
            self._enter("playing")
        elif self._autopilot and self._autopilot.has_ended and not self.loop.game.result:
            self._play_authors_run()

    def _play_authors_run(self) -> None:
        """The autopilot has found no route. The run works only from the first tick."""
        self._autopilot = None
        if self.options.info.authors_run(self.loop.game):
            self._set_up_round(by_authors_run=True)

    def receive(self, outcome: str) -> None:
        """Take the sandbox's answer. An author's game plays its ticks there, a moment later."""
        assert isinstance(self.loop, RemoteLoop)
        sounds, game = self.loop.receive(outcome), self.loop.game
        title, about = game.title or self.round.title, game.about or self.round.about
        self.rounds = [self.round._replace(title=title, about=about)]
        self._after_ticks(sounds)

    def _after_ticks(self, sounds: Sequence[Sound]) -> None:
        loop = self.loop
        if self.state != "menu":
            self.sounds += sounds
        if loop.replay_end and not self._replay_reported:
            self._replay_reported = True
            ticks, state = loop.replay_end
            self.events.append({"type": "replayed", "ticks": ticks, "hash": f"{state:08x}"})

        # The sandbox may tell of the end just after a pause.
        if self.state in ("playing", "paused") and loop.game.result:
            self._end_round()
        elif self.state == "playing":
            self._keep_best()
        elif loop.ticks_after_end >= TICKS_AFTER_END and self.state == "menu":
            self._set_up_round()

    def _refresh_menu(self) -> None:
        """Show what another tab, or the gradebook, has changed."""
        if self._unfinished_campaign() == self.results:
            return
        before = self.number
        self._go_to_next_round()
        if self.number != before:
            self._set_up_round()
        if self.submenu == "restart" and not self.results:
            self.submenu = "levels"

    # Starting a round

    def _enter(self, state: State) -> None:
        self.state, self.submenu = state, None
        self._set_up_round()
        if state == "playing":
            self._reset_if_finished()
            self._start_round()

    def _start_round(self) -> None:
        self.state, self.submenu, self.may_run = "playing", None, True
        self._best_at_start = self.records.best(self.round)
        self._tutor.start_round()

    def _set_up_round(self, by_authors_run: bool = False) -> None:
        self.seed = self.race.new_seed()
        self._replay_reported = self._recorded = False
        self._score_kept = 0
        self._autopilot = None
        self._by_authors_run = by_authors_run
        self._loop: GameLoop | RemoteLoop | None = None
        if not self.round.is_large:
            self.load()

    def load(self) -> GameLoop | RemoteLoop:
        """Make the round's game, unless that has been done."""
        self._loop = self._loop or self._new_loop()
        return self._loop

    def _new_loop(self) -> GameLoop | RemoteLoop:
        options, info, seed = self.options, self.options.info, self.seed
        new_game = self.round.new_game
        if isinstance(new_game, Project):
            return RemoteLoop(new_game, seed, self.records.settings, options.replay_file)
        game = new_game(seed)
        if self._by_authors_run and (run := info.authors_run(game)):
            loop = GameLoop(game, ScriptedInput(run))
        elif info.autopilot and (options.autoplay or (info.arcade and self.state == "menu")):
            self._autopilot = ScriptedInput(info.autopilot(game, seed))
            loop = GameLoop(game, self._autopilot)
        elif options.replay:
            loop = ReplayLoop(game, options.replay.for_actions(info.input_map(game).names))
        else:
            loop = GameLoop(game, self._person(game))
        if not options.demo or (options.autoplay and options.run):  # it can race a link's run too
            self.race.start(self.round, seed, loop)
        return loop

    def _person(self, game: Game) -> InputSource:
        person = HumanInput(lambda: self.options.info.input_map(game), self.records.settings)
        opening = self.round.opening
        return FirstMoveInput(person, opening, self._tutor.watch) if opening else person

    # Recording its result

    def _keep_best(self) -> None:
        """Store a best score as soon as it is reached: a page can be killed without warning."""
        so_far = self.loop.game.result_so_far
        if so_far and so_far.score > self._score_kept and not self.options.demo:
            self._score_kept = so_far.score
            self.records.keep_if_best(self.round, so_far)

    def _record(self) -> None:
        """Keep what the round has earned. It is called however the round is left."""
        game, demo = self.loop.game, self.options.demo
        result = game.result or game.result_so_far
        if not result or self._recorded:
            return
        self.race.keep(self.number, self.round, self.seed, self.loop)
        if not (game.result or game.decided):
            if self.grades:
                self.grades.add_unfinished(self.number, result)
            return
        self._recorded = True
        self.events.append(
            {
                "type": "result",
                "game": self.options.info.name,
                "level": self.round.name,
                "won": result.won,
                "score": result.score,
                "seconds": result.seconds,
                "demo": demo,
            }
        )
        if not demo:
            self.records.keep_if_best(self.round, result)
            self.new_best = self._is_new_best(result)
            if self.options.info.win_points:
                self.new_medals = self.medals.award(self.round, result)
        self._add_result(result)

    def _is_new_best(self, result: Result) -> bool:
        """It beat the old best, and no other tab has done better since."""
        old, now, beats = self._best_at_start, self.records.best(self.round), self.records.beats
        return bool(old and now and beats(result, old) and not beats(now, result))

    def _end_round(self) -> None:
        self._record()
        if self._finished:
            self.state, self.submenu = "over", None
        elif self.options.demo:
            self._go_to_next_round()
            self._enter("playing")
        else:
            self.state, self.submenu = "won", None
