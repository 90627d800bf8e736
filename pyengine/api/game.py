"""Runs an author's file as a Game. The file makes one Scene, and may define step(controls)."""

import random
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType
from typing import Any, NoReturn, TypeGuard

from pyengine.api import public
from pyengine.api.drawing.draw import SceneDrawing
from pyengine.api.input.actions import CheckedControls, InputNeeds
from pyengine.api.input.input_map import input_map
from pyengine.api.launch import LAUNCH, Launch
from pyengine.errors import InputError, Message
from pyengine.games import sound
from pyengine.games.controls import Controls, InputMap
from pyengine.games.game import Counter, Frame, Result, View
from pyengine.mistakes.author import GameExplainer
from pyengine.mistakes.lookalikes import runnable_source


class OwnGame:
    def __init__(
        self, source: bytes, name: str, seed: int = 0, files: Mapping[str, bytes] | None = None
    ) -> None:
        """`files` are the levels and pictures that it may use, by name."""
        source = runnable_source(source)
        self._explainer = GameExplainer(name, source, public.__all__)
        self.names: dict[str, Any] = {"__name__": "__main__", "__file__": name, "input": no_input}
        random.seed(seed)  # so that `import random` gives the same game for the same seed
        try:
            code = compile(source, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._explainer.syntax_error(error) from error
        self._launch, self._needs = Launch(source, files or {}), InputNeeds.from_source(source)
        with self._running():
            self._execute(code)
        if self._launch.scene is None:
            raise InputError("{name}: there is no scene. Start with: scene = Scene()", name=name)
        self.scene = self._launch.scene
        self._drawing = SceneDrawing(self.scene)
        self._explainer.check_for_slips(self.names)
        if self.names.get("step") is None and self.scene.walker:
            raise self._explainer.error_at_call(
                "pawn",
                Message("nothing moves the pawn. Add: def step(controls): pawn.move(controls)"),
            )

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        scene = self.scene
        if scene.outcome is not None and scene.ticks:
            return ()
        if not scene.ticks:
            scene.solids.world.allows_crowds = controls.crowds
        controls = CheckedControls.of(controls, scene.action_keys, self._needs, bool(scene.walker))
        with self._running():
            scene.tick(controls, self.names.get("step"))
        if scene.outcome is not None:
            scene.play(sound.WIN if scene.outcome else sound.MISS)
        sounds, scene.sounds = scene.sounds, []
        return sounds

    def show(self, view: View) -> Frame:
        with self._running():
            return self._drawing.show(view)

    def heading(self) -> tuple[str, str]:
        """Its title, and what it is about."""
        with self._running():  # str() may run the author's code
            return str(self.scene.title or ""), str(self.scene.about or "")

    def hud_values(self) -> dict[str, float | str]:
        """For JSON. A finite number stays a number. All else is the text that the page shows."""
        with self._running():  # str() may run the author's code
            return {
                str(label): value if _is_finite(value) else str(value)
                for label, value in self.scene.hud.items()
            }

    @property
    def input_needs(self) -> InputNeeds:
        scene = self.scene
        self._needs = self._needs.in_play(scene.action_keys, bool(scene.walker), scene.uses_pointer)
        return self._needs

    @property
    def input_map(self) -> InputMap:
        return input_map(self.input_needs)

    @property
    def result(self) -> Result | None:
        scene = self.scene
        if scene.outcome is None:
            return None
        score = int(scene.score)
        counters = [Counter("score", score)] if score else []
        return Result(scene.outcome, score, scene.seconds, counters, scene.message)

    @property
    def decided(self) -> bool:
        return self.scene.outcome is not None

    @property
    def result_so_far(self) -> Result | None:
        return self.result  # an author's score can still fall

    def state(self) -> Sequence[float]:
        scene = self.scene
        numbers = [number for thing in scene.things for number in thing.pose.position]
        return [*numbers, *scene.walker.position] if scene.walker else numbers

    def _execute(self, code: CodeType) -> None:
        exec(code, self.names)

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Around the author's code. Whatever goes wrong becomes a message about their own line."""
        launch, sleep = LAUNCH.set(self._launch), time.sleep
        time.sleep = _no_sleep
        try:
            yield
        except BaseException as error:
            raise self._explainer.runtime_error(error) from error
        finally:
            time.sleep = sleep
            LAUNCH.reset(launch)


def _is_finite(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and abs(value) <= sys.float_info.max


def no_input(*_: object) -> NoReturn:
    raise InputError("input() would freeze the game. Use the controls that step() is given.")


def _no_sleep(_seconds: object, /) -> NoReturn:
    raise InputError(
        "sleep() would freeze the game. To do something later, write: scene.after(2, function)"
    )
