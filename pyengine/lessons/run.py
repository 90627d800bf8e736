"""A pupil's program, and one run of it."""

import builtins
import random
import sys
import time
from collections.abc import Iterator, Mapping
from traceback import walk_stack
from types import ModuleType
from typing import Any, NoReturn

from pyengine.lessons.program import RETURNED, SETTLE, STEP, UNCALLED, Program
from pyengine.lessons.recorder import Recorder
from pyengine.mistakes.mistake import FILE, Mistake
from pyengine.mistakes.runtime import explain

BUDGET = 200_000  # steps


class Halt(BaseException):
    """Ends a run. Catching it is no use: the very next step raises it again."""


class ProgramRun:
    """Within `with run:`, steps are counted, printing is kept and errors are explained."""

    def __init__(
        self,
        program: Program,
        names: Mapping[str, object],
        seed: int = 0,
        watch: bool = True,
        budget: int = BUDGET,
    ) -> None:
        """`names` need no import. Without `watch`, only moves and printing are recorded."""
        self.program, self.names, self.seed, self.watch = program, names, seed, watch
        self.left = budget
        self.mistake: Mistake | None = None
        self._halted = False
        self._lines_run: set[int] = set()
        self._overflow: RecursionError | None = None  # the last one that the program caught
        self._recorder = Recorder()
        self._slate = Slate()

    def __enter__(self) -> None:
        self._slate.prepare(self.seed, self._recorder)

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        self._slate.wipe()
        if error is not None and not self._halted and not isinstance(error, SystemExit):
            self.mistake = explain(error, self.program.tree, self.names)
        self._halted = True
        self._recorder.finish()
        return True

    def start(self) -> dict[str, Any]:
        """Run the program from top to bottom, and give its variables."""
        ours = {
            STEP: self._step,
            SETTLE: self._recorder.end_step,
            RETURNED: self._returned,
            UNCALLED: self._uncalled,
        }
        usual = {
            "exit": sys.exit,
            "quit": sys.exit,
            "input": self._input,
            "__import__": self._slate.load,
        }
        sys.modules["__main__"] = main = ModuleType("__main__")
        main.__file__ = FILE
        vars(main)["__builtins__"] = {**vars(builtins), **usual, **self.names, **ours}
        exec(self.program.code, vars(main))
        return vars(main)

    def move(self, move: str) -> None:
        """Record something that the program did in the world."""
        if self._halted:
            raise Halt
        self._recorder.move(move, next(_lines(), None))

    def halt(self, mistake: str | None = None, name: str = "") -> NoReturn:
        if mistake and not self._halted:
            lines = list(_lines())
            loop = self.program.loop_round(lines) if mistake == "endless" else None
            self.mistake = Mistake(mistake, loop or next(iter(lines), None), name[:60])
        self._halted = True
        raise Halt

    @property
    def printed(self) -> str:
        return "".join(note.printed for note in self._recorder.notes)

    def trace(self) -> dict[str, object]:
        """JSON data, for `read_trace` in the page."""
        steps = [[n.line, n.move, n.variables, n.printed] for n in self._recorder.notes]
        return {"steps": steps, "mistake": self.mistake, "ran": sorted(self._lines_run)}

    def _step(self, line: int) -> None:
        self.left -= 1
        error = sys.exception()
        if isinstance(error, RecursionError) and error is not self._overflow:
            self._overflow = error
            self.left -= DEPTH  # Python takes about that long over an error so deep
        if self.left < 0 or self._halted:
            self.halt("recursion" if isinstance(error, RecursionError) else "endless")
        self._lines_run.add(line)
        if self.watch and not self._recorder.is_full:
            self._recorder.begin_step(line, sys._getframe(1))
        else:
            self._recorder.skip_step()

    def _returned(self, line: int) -> None:
        """After a function's own lines, the line that called it is shown once more."""
        if self.watch and not self._recorder.is_full and self._recorder.notes[-1].line != line:
            self._recorder.begin_step(line, sys._getframe(1))

    def _uncalled(self, name: str, value: object) -> object:
        if callable(value) and name in (*self.names, *self.program.functions, "exit", "quit"):
            self.halt("uncalled", name)
        return value

    def _input(self, _prompt: object = "") -> NoReturn:
        self.halt("input")


def _lines() -> Iterator[int]:
    """Where the program is just now, and then the lines that called that one."""
    stack = walk_stack(sys._getframe())
    return (line for frame, line in stack if frame.f_code.co_filename == FILE)


# Keeps a run in one maze from affecting the next.
#
# It undoes what a program does to modules, but not to the classes and objects within them. Between
# one program and another, only a new Python is clean enough.


DEPTH = 1000  # calls inside calls, as in Python at home


class Slate:
    def prepare(self, seed: int, output: object) -> None:
        self._modules = sys.modules
        self._kept: dict[str, ModuleType] = {}
        self._spaces: list[tuple[str, dict[str, Any], dict[str, Any]]] = []
        self._keep_new_modules()
        self._limit, self._dice = sys.getrecursionlimit(), random.getstate()
        vars(sys).update(stdout=output, stderr=output, path=sys.path[:])
        vars(time).update(sleep=lambda seconds: None)  # the playback has a pace of its own
        random.seed(seed)
        sys.setrecursionlimit(_depth() + DEPTH)

    def load(self, *arguments: Any, **options: Any) -> ModuleType:
        """The program's `import`. Compiling is slow, so a module stays, as it was when new."""
        module = __import__(*arguments, **options)
        self._keep_new_modules()
        return module

    def wipe(self) -> None:
        """This calls no built-in function until it has put them all back."""
        for module, space, before in self._spaces:
            space.update(before)
            for name in space.keys() - before.keys():
                if f"{module}.{name}" not in self._kept:
                    del space[name]
        self._modules.update(self._kept)
        for name in self._modules.keys() - self._kept.keys():
            del self._modules[name]
        sys.setrecursionlimit(self._limit)
        random.setstate(self._dice)

    def _keep_new_modules(self) -> None:
        for name in self._modules.keys() - self._kept.keys():
            self._kept[name] = module = self._modules[name]
            if type(module) is ModuleType:
                self._spaces.append((name, vars(module), dict(vars(module))))


def _depth() -> int:
    depth, frame = 0, sys._getframe()
    while frame.f_back:
        depth, frame = depth + 1, frame.f_back
    return depth
