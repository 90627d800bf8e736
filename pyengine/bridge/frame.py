"""The game loop, with a fixed timestep: turns the time between two frames into whole ticks.

A frame is one picture. Frames come at the display's rate, often every 16 ms, and ticks every 10 ms.
After 16 ms we play one tick, and 0.6 of a tick is left over. The accumulator keeps that for the
next frame. The game is drawn by interpolation, 0.6 of the way between its last two ticks.

    frames    |               |               |
    ticks     |         |         |         |
                        <----->             <->   the accumulator at each frame

If ticks take too long to work out, a frame gets fewer of them, and the game runs in slow motion.
Catching up would make the next frame later still. The ticks are the same, so the result is too.
"""

import gc
from collections.abc import Callable, Sequence
from time import perf_counter

from pyengine.bridge.input import InputSource, Report, ScriptedInput
from pyengine.games.game import TICKS_PER_SECOND, Counter, Frame, Game, Ghost, View
from pyengine.games.replay import Replay, ReplayRecorder, hash_state
from pyengine.games.sound import Sound
from pyengine.scene.camera import Window
from pyengine.scene.detail import FULL
from pyengine.words import Text, say

LONGEST_FRAME = 250.0  # ms; after a longer one the game skips the rest, and does not catch up
TICK_BUDGET = 20.0  # ms that the ticks of one frame may take, which leaves time to draw 30 a second
HIGH_GC_THRESHOLD = 100_000  # new objects between collections, in place of the usual 2,000


class GameLoop:
    """One game being played. Its controls come from `source`: a person, or a recording."""

    def __init__(self, game: Game, source: InputSource, recorded: bool = True) -> None:
        self.game = game
        self.source = source
        self.ghosts: Callable[[Game], Sequence[Ghost]] = lambda _game: ()  # to draw beside it
        self._recorder = ReplayRecorder() if recorded else None
        self.ticks_after_end = 0  # since the game gave its result
        self._accumulator = 0.0  # ticks, less than 1, that have gone by but not been played
        self._last_time: float | None = None  # ms
        self._budget = TickBudget()

    @property
    def crosshair(self) -> tuple[int, int] | None:
        return self.source.crosshair

    @property
    def replay_end(self) -> tuple[int, int] | None:
        """Once a replay has ended: how many ticks it played, and the hash of their states."""
        return None

    @property
    def recording(self) -> Replay:
        """The controls of every tick so far, until the game is decided."""
        return self._recorder.replay() if self._recorder else Replay([])

    def advance(self, report: Report, speed: float) -> list[Sound]:
        """Play the ticks that fit into the time since the last frame.

        The page's report gives the time and the keys. `speed` is 1 for normal play.
        """
        before = report["time"] if self._last_time is None else self._last_time
        self._last_time = max(before, report["time"])  # time must never go backwards
        elapsed = min(self._last_time - before, LONGEST_FRAME)
        ticks = self._budget.start_frame(elapsed, speed)
        self.source.update(report, ticks)
        if self.source.is_waiting:
            return []
        whole, self._accumulator = divmod(self._accumulator + ticks, 1)

        sounds: list[Sound] = []
        for ticks_left in range(int(whole), 0, -1):
            sounds += self.tick(ticks_left)
            if self.game.result:
                self.ticks_after_end += 1
                if self.ticks_after_end == 1:
                    break  # the result is recorded before any more ticks are played
            if not self._budget.has_time_after_tick():
                break
        return sounds

    def tick(self, ticks_left: int) -> Sequence[Sound]:
        """`ticks_left` counts this tick and the others of this frame."""
        controls = self.source.controls(ticks_left)
        if self._recorder and not self.game.decided:
            self._recorder.add(controls)
        return self.game.step(controls)

    def stop_clock(self) -> None:
        """The time until the next `advance` does not count, since it is spent in a menu."""
        self._last_time = None

    def show(self, report: Report, cover: bool, detail: float = FULL) -> Frame:
        """`cover` is true when the game is behind the main menu. Slow machines get less detail."""
        window = Window(report["size"][0], report["size"][1], report["chromium"])
        blend = self._accumulator
        turn, tilt = self.source.pending_look(blend)
        ghosts = () if cover else self.ghosts(self.game)
        reduced_motion, device = report["reduced_motion"], report["device"]
        return self.game.show(
            View(window, blend, turn, tilt, cover, reduced_motion, detail, ghosts, device)
        )


class TickBudget:
    """Limits the time that a frame spends on ticks. There is always time for one."""

    def __init__(self) -> None:
        self._start = self._allowed = self._spent = 0.0  # ms
        self._ticks = 0  # that were played in that time

    def start_frame(self, elapsed: float, speed: float) -> float:
        """The ticks to play for `elapsed` ms, if each takes as long as in the frame before."""
        # Where drawing is what is slow, fewer ticks would hardly bring the next frame sooner.
        allowed = max(TICK_BUDGET, (elapsed - self._spent) / 2)
        self._allowed = min(allowed * max(1, speed), LONGEST_FRAME)
        ticks = elapsed / 1000 * TICKS_PER_SECOND * speed
        if self._spent:
            ticks = min(ticks, max(1, self._allowed * self._ticks // self._spent))
        self._start, self._spent, self._ticks = 1000 * perf_counter(), 0.0, 0
        return ticks

    def has_time_after_tick(self) -> bool:
        self._spent, self._ticks = 1000 * perf_counter() - self._start, self._ticks + 1
        return self._spent < self._allowed


class ReplayLoop(GameLoop):
    """Plays a replay: the recorded controls of a game.

    The state after every tick goes into one number, a hash. It must be the same on every machine.
    """

    def __init__(self, game: Game, replay: Replay) -> None:
        super().__init__(game, ScriptedInput(replay.ticks()), recorded=False)
        self._length = replay.length
        self.ticks = 0
        self.hash = 0

    @property
    def ended(self) -> bool:
        return self.ticks == self._length or self.game.result is not None

    @property
    def replay_end(self) -> tuple[int, int] | None:
        return (self.ticks, self.hash) if self.ended else None

    def tick(self, ticks_left: int) -> Sequence[Sound]:
        ended = self.ended
        sounds = super().tick(ticks_left)
        if not ended:
            self.ticks += 1
            self.hash = hash_state(self.game, self.hash)
        return sounds


def counter_text(counter: Counter) -> Text:
    """How a frame's counter is written on the page: "3", or "3 of 10"."""
    if counter.total is None:
        return str(counter.value)
    return say("counter.share", value=counter.value, total=counter.total) if counter.total else "-"


class Heap:
    """Prevents garbage collection pauses during a game.

    A large level is a million objects, and the collector would stop the game for a tenth of a
    second to look through them. It skips the objects that `gc.freeze` has frozen.
    """

    def __init__(self) -> None:
        self._loop: object = None
        self._usual_threshold = gc.get_threshold()[0]

    def start_loading(self) -> None:
        """Collect less often. At its usual rate, the collector of Python 3.14.2 needs time that
        grows with the square of a file's size. An editor, which may open a file at any time,
        stays like this."""
        gc.set_threshold(HIGH_GC_THRESHOLD)

    def stop_loading(self) -> None:
        """In play, many short pauses are better than a few long ones."""
        gc.set_threshold(self._usual_threshold)

    def freeze_if_new(self, loop: object) -> None:
        """Call it after each frame. It acts only after a game's first."""
        if loop is self._loop:
            return
        first, self._loop = self._loop is None, loop
        if not first:  # frozen objects are never freed, so unfreeze those of the game before
            gc.unfreeze()
            gc.collect()
        gc.freeze()


heap = Heap()
