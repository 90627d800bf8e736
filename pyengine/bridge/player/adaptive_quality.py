"""Adaptive quality: lowers the level of detail while frames are late, and raises it again later.

A leaky bucket counts dropped frames: each late frame adds to it, and each one on time takes a
little away. When it is full, the detail goes down a step. A step that was too slow is tried again
with exponential backoff. Only the picture changes: the game gets the same ticks at any detail.
"""

from collections.abc import Mapping

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.scene.detail import BARE, FULL, HIGH, LOW, MEDIUM, STEP

DETAILS = {"full": FULL, "high": HIGH, "medium": MEDIUM, "low": LOW, "bare": BARE}

AT_60_HZ, AT_30_HZ = 1000 / 60, 1000 / 30  # ms from frame to frame: the two possible targets
LATE = 1.3  # a frame is late if it takes this many times the target
MAX_DROPPED_AT_ONCE = 2.5  # frames, so that one long stall does not fill the bucket
FEW_FRAMES = 5  # if these fill the bucket, the detail goes down two steps
FEWEST_FRAMES = 3  # if these fill it, the lowest detail comes at once: a fade would take too long
LEAK = 0.04  # frames that leave the bucket for each frame that is on time
BUCKET_SIZE = 6  # frames
WARM_UP = 400  # ms at the start in which every machine is slow
FADE_TIME = 300  # ms from one step to the next
FIRST_BACKOFF = 4000  # ms of smooth play before a step that was too slow is tried again
BACKOFF_FACTOR = 3  # multiplies that wait each further time that the step is too slow
PROOF_OF_60_HZ = 10  # fast frames in a row that show that the display can do 60 a second
PROOF_OF_30_HZ = 20  # frames in a row, each of 1/30 s, that show that it can do only 30
JITTER = 5  # ms by which such a frame may differ


class AdaptiveQuality:
    def __init__(self, fixed: float | None = None) -> None:
        """With a `fixed` detail it never changes."""
        self._fixed = fixed is not None
        self.detail = self._step = FULL if fixed is None else fixed  # `detail` fades to `_step`
        self._fade = STEP  # how far it is fading
        self._target = AT_60_HZ
        self._last_time: float | None = None  # ms
        self._play_time = 0.0  # ms
        self._smooth_time = 0.0  # ms since the bucket was last half full
        self._dropped = 0.0  # frames in the bucket
        self._backoff: dict[float, float] = {}  # ms, for each step that has been too slow
        self._frames = 0  # that were measured at this step
        self._fast_in_a_row = 0  # frames that were on time for 60 Hz
        self._at_30_in_a_row = 0  # frames that took 1/30 s

    @staticmethod
    def from_query(query: Mapping[str, str]) -> "AdaptiveQuality":
        name = query.get("detail", "auto").strip().lower()
        if name != "auto" and name not in DETAILS:
            raise InputError(
                "detail: this is {value}.{hint} Write one of {choices}, or leave it out.",
                value=quote(name),
                hint=did_you_mean(name, DETAILS),
                choices=", ".join(DETAILS),
            )
        return AdaptiveQuality(DETAILS.get(name))

    def update(self, time: float, moving: bool) -> None:
        """Call it every frame. `moving` says whether the next one should follow at once."""
        last, self._last_time = self._last_time, time if moving else None
        if self._fixed or last is None or time <= last:
            return
        elapsed = min(time - last, FADE_TIME)
        self._play_time += elapsed
        if self.detail != self._step:
            most = self._fade * elapsed / FADE_TIME
            self.detail = max(self.detail - most, min(self._step, self.detail + most))
        elif self._play_time > WARM_UP:
            self._measure(elapsed)

    def wait_for_game(self) -> None:
        """The display is ready for a frame, and the game is not. So less detail would help."""
        self._at_30_in_a_row = 0

    def _measure(self, elapsed: float) -> None:
        self._fast_in_a_row = self._fast_in_a_row + 1 if elapsed < LATE * AT_60_HZ else 0
        self._frames += 1
        self._at_30_in_a_row = self._at_30_in_a_row + 1 if abs(elapsed - AT_30_HZ) < JITTER else 0
        if self._fast_in_a_row == PROOF_OF_60_HZ:
            self._target = AT_60_HZ

        if elapsed > LATE * self._target:
            self._dropped += min(elapsed / self._target - 1, MAX_DROPPED_AT_ONCE)
        else:
            self._dropped = max(0.0, self._dropped - LEAK)
        self._smooth_time = self._smooth_time + elapsed if self._dropped < BUCKET_SIZE / 2 else 0.0

        higher = self._step + STEP
        if self._dropped >= BUCKET_SIZE:
            self._lower()
        elif self._step < FULL and self._smooth_time > self._backoff.get(higher, FADE_TIME):
            self._go_to(higher)

    def _lower(self) -> None:
        if self._step > BARE:
            earlier = self._backoff.get(self._step)
            self._backoff[self._step] = earlier * BACKOFF_FACTOR if earlier else FIRST_BACKOFF
            if self._frames <= FEWEST_FRAMES:
                self.detail = BARE
                self._go_to(BARE)
            else:
                self._go_to(max(BARE, self._step - STEP * (2 if self._frames <= FEW_FRAMES else 1)))
        elif self._at_30_in_a_row >= PROOF_OF_30_HZ and self._target == AT_60_HZ:
            # Less detail has not helped. Many displays run at 30 Hz to save their battery.
            self._target, self._backoff = AT_30_HZ, {}
            self._go_to(LOW)
        else:
            self._dropped = BUCKET_SIZE

    def _go_to(self, step: float) -> None:
        self._fade = abs(step - self._step)
        self._step, self._dropped, self._smooth_time = step, 0.0, 0.0
        self._frames = self._at_30_in_a_row = 0
