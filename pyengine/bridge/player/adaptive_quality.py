"""Sheds decoration while frames run late, and wins it back when they do not.

Only the picture changes. The game gets the same ticks at any detail.
"""

from collections.abc import Mapping

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.scene.detail import BARE, FULL, HIGH, LOW, MEDIUM, STEP

DETAILS = {"full": FULL, "high": HIGH, "medium": MEDIUM, "low": LOW, "bare": BARE}

BRISK, SEDATE = 1000 / 60, 1000 / 30  # ms from frame to frame that we may aim for
LATE = 1.3  # times that
WORST = 2.5  # frames that one late frame may count as having lost: a single stall sheds nothing
FORGIVEN = 0.04  # of a lost frame, for each frame that is on time
TOO_MANY = 6  # frames lost and not forgiven
WARM_UP = 400  # ms at the start in which every machine is slow
GLIDE = 300  # ms from one step to the next
PATIENCE = 4000  # ms of smooth play before we try a step again...
WARINESS = 3  # ...times this for each further time that it has proved too slow
SURE = 10  # brisk frames in a row that show that the display can do them


class Pace:
    def __init__(self, fixed: float | None = None) -> None:
        """With a `fixed` detail it never changes."""
        self._fixed = fixed is not None
        self.detail = self._step = FULL if fixed is None else fixed
        self._interval = BRISK
        self._last_time: float | None = None
        self._age = self._smooth = 0.0  # ms of play; and of that, since frames were last lost
        self._lost = 0.0  # frames
        self._patience: dict[float, float] = {}  # ms, for each step that has proved too slow
        self._streak = 0  # of brisk frames
        self._was_brisk = False  # whether any frame was, at this step

    @staticmethod
    def asked_for(query: Mapping[str, str]) -> "Pace":
        name = query.get("detail", "auto").strip().lower()
        if name != "auto" and name not in DETAILS:
            raise InputError(
                f"detail: this is {quote(name)}.{did_you_mean(name, DETAILS)} "
                f"Write one of {', '.join(DETAILS)}, or leave it out."
            )
        return Pace(DETAILS.get(name))

    def follow(self, time: float, moving: bool) -> None:
        """Hear of a frame. `moving` says whether the next one should follow at once."""
        last, self._last_time = self._last_time, time if moving else None
        if self._fixed or last is None or time <= last:
            return
        elapsed = min(time - last, GLIDE)
        self._age += elapsed
        if self.detail != self._step:
            most = STEP * elapsed / GLIDE
            self.detail = max(self.detail - most, min(self._step, self.detail + most))
        elif self._age > WARM_UP:
            self._judge(elapsed)

    def _judge(self, elapsed: float) -> None:
        self._streak = self._streak + 1 if elapsed < LATE * BRISK else 0
        self._was_brisk |= self._streak > 0
        if self._streak == SURE:
            self._interval = BRISK

        if elapsed > LATE * self._interval:
            self._lost += min(elapsed / self._interval - 1, WORST)
        else:
            self._lost = max(0.0, self._lost - FORGIVEN)
        self._smooth = self._smooth + elapsed if self._lost < TOO_MANY / 2 else 0.0

        if self._lost >= TOO_MANY:
            self._shed()
        elif self._step < FULL and self._smooth > self._patience.get(self._step + STEP, GLIDE):
            self._go_to(self._step + STEP)

    def _shed(self) -> None:
        if self._step > BARE:
            earlier = self._patience.get(self._step)
            self._patience[self._step] = earlier * WARINESS if earlier else PATIENCE
            self._go_to(self._step - STEP)
        elif not self._was_brisk and self._interval == BRISK:
            # Shedding has not helped. Many displays show 30 frames a second to save their battery.
            self._interval, self._patience = SEDATE, {}
            self._go_to(LOW)
        else:
            self._lost = TOO_MANY

    def _go_to(self, step: float) -> None:
        self._step, self._lost, self._smooth, self._was_brisk = step, 0.0, 0.0, False
