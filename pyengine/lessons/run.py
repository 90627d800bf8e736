"""One run of a pupil's program: it counts the steps, records them, and explains any error."""

import builtins
import io
import random
import sys
import time
from collections.abc import Iterator, Mapping
from traceback import walk_stack
from types import BuiltinMethodType, MethodType, ModuleType
from typing import Any, NoReturn

from pyengine.lessons.program import (
    END_STEP,
    FILE,
    LOOP,
    RETURNED,
    STEP,
    UNCALLED,
    Program,
    always_ends,
)
from pyengine.lessons.recorder import Recorder
from pyengine.mistakes.mistake import Mistake
from pyengine.mistakes.names import NOT_IN_A_BROWSER
from pyengine.mistakes.runtime import explain_error
from pyengine.mistakes.spelling import accepts

BUDGET = 200_000  # steps

MAX_CALL_DEPTH = 1000  # calls inside calls, as in ordinary Python


class HaltProgram(BaseException):
    """Ends a run. Catching it does not help: the next step raises it again."""


class ProgramRun:
    """Within `with run:`, steps are counted, printing is kept and errors are explained."""

    def __init__(
        self,
        program: Program,
        names: Mapping[str, object],
        seed: int = 0,
        watch: bool = True,
        budget: int = BUDGET,
        runs: int = 1,
    ) -> None:
        """`names` need no import. Without `watch`, only moves and printing are recorded.

        `runs` is how many watched runs go to the page together. They share its limits.
        """
        self.program, self.names, self.seed, self.watch = program, names, seed, watch
        self.steps_left = budget
        self.mistake: Mistake | None = None
        self.variables: dict[str, Any] = {}
        self.is_defining = False  # it is run for its functions, which are called afterwards
        self._answers: io.StringIO | None = None  # to input()
        self._halted = False
        self._lines_run: set[int] = set()
        self._loop_starts: dict[tuple[int, int], int] = {}  # steps left, by frame and line
        self._overflow: RecursionError | None = None  # the last one that the program caught
        self._recorder = Recorder(runs)
        self._interpreter = SavedInterpreter()

    def __enter__(self) -> None:
        self._interpreter.save(self.seed, self._recorder)

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        self._interpreter.restore()
        if error is not None and not self._halted and not isinstance(error, SystemExit):
            self.mistake = explain_error(error, FILE, self.program.tree, self.names)
        self._halted = True
        self._recorder.finish()
        return True

    def start(self) -> dict[str, Any]:
        """Run the program from top to bottom, and give its variables."""
        hooks = {
            STEP: self._step,
            END_STEP: self._recorder.end_step,
            LOOP: self._begin_loop,
            RETURNED: self._returned,
            UNCALLED: self._uncalled,
        }
        replacements = {
            "exit": sys.exit,
            "quit": sys.exit,
            "input": self._input,
            "__import__": self._interpreter.import_module,
        }
        sys.modules["__main__"] = main = ModuleType("__main__")
        main.__file__ = FILE
        self.variables = vars(main)
        self.variables["__builtins__"] = {**vars(builtins), **replacements, **self.names, **hooks}
        exec(self.program.code, self.variables)
        return self.variables

    def begin_case(self, answers: list[str] | None) -> None:
        """Record from here on, and forget what came before. input() gives these answers."""
        self.watch, self.is_defining = True, False
        self._recorder.clear()
        if answers is not None:
            sys.stdin = self._answers = io.StringIO("".join(f"{each}\n" for each in answers))

    def move(self, move: str) -> None:
        """Record something that the program did in the world."""
        if self._halted:
            raise HaltProgram
        self._recorder.move(move, next(_call_lines(), None))

    def halt(self, mistake: str | None = None, name: str = "") -> NoReturn:
        if mistake and not self._halted:
            loop = self._endless_loop() if mistake == "endless" else None
            self.mistake = Mistake(mistake, loop or next(_call_lines(), None), name[:60])
        self._halted = True
        raise HaltProgram

    @property
    def printed(self) -> str:
        return "".join(step.printed for step in self._recorder.steps)

    def trace(self) -> dict[str, object]:
        """JSON data, for `read_trace` in the page."""
        steps = [[s.line, s.move, s.variables, s.printed] for s in self._recorder.steps]
        return {"steps": steps, "mistake": self.mistake, "ran": sorted(self._lines_run)}

    def _step(self, line: int) -> None:
        self.steps_left -= 1
        error = sys.exception()
        if isinstance(error, RecursionError) and error is not self._overflow:
            self._overflow = error
            self.steps_left -= MAX_CALL_DEPTH  # Python takes about that long over an error so deep
        if self.steps_left < 0 or self._halted:
            self.halt("recursion" if isinstance(error, RecursionError) else "endless")
        self._lines_run.add(line)
        if self.watch and not self._recorder.is_full:
            self._recorder.begin_step(line, sys._getframe(1))
        else:
            self._recorder.skip_step()

    def _begin_loop(self, line: int) -> None:
        self._loop_starts[id(sys._getframe(1)), line] = self.steps_left

    def _endless_loop(self) -> int | None:
        """Of the loops that are running, the innermost that has been running for most of the time.

        Those inside it began only lately, so they do end. Those outside it are waiting for it.
        """
        running = [
            (loop, self._loop_starts[id(frame), loop.lineno] - self.steps_left)
            for frame, line in walk_stack(sys._getframe())
            if frame.f_code.co_filename == FILE
            for loop in self.program.loops_around(line)
            if (id(frame), loop.lineno) in self._loop_starts
        ]
        suspects = [each for each in running if not always_ends(each[0])] or running
        return next((loop.lineno for loop, steps in suspects if 2 * steps > suspects[-1][1]), None)

    def _returned(self, line: int) -> None:
        """After a function's own lines, the line that called it is shown once more."""
        if self.watch and not self._recorder.is_full and self._recorder.steps[-1].line != line:
            self._recorder.begin_step(line, sys._getframe(1))

    def _uncalled(self, name: str, value: object) -> object:
        if not callable(value):
            return value
        _, dot, method = name.partition(".")
        if dot:  # a function that is only kept in an object may well be asked about
            is_slip = isinstance(value, MethodType | BuiltinMethodType) and value.__name__ == method
        else:
            is_slip = name in (*self.names, *self.program.functions, "exit", "quit")
        if is_slip:
            self.halt("uncalled" if accepts(value, 0) else "uncalled-values", name)
        return value

    def _input(self, prompt: object = "", /) -> str:
        if self._answers is None:
            if self.is_defining and 0 < self.program.last_definition < [0, *_call_lines()][-1]:
                sys.exit()  # the rest is the pupil's own way to try those functions
            self.halt("input")
        answer = self._answers.readline()
        self._recorder.echo(f"{prompt}{answer}", next(_call_lines(), None))
        if not answer:
            raise EOFError("EOF when reading a line")
        return answer.removesuffix("\n")

    _input.__qualname__ = "input"  # for Python's words about wrong arguments


class SavedInterpreter:
    """Saves Python's global state before a run and restores it, so one maze cannot affect the next.

    It undoes what a program does to modules, but not to the classes and objects within them. That
    is why each program gets a new Python.
    """

    def save(self, seed: int, output: object) -> None:
        self._modules = sys.modules
        self._saved_modules: dict[str, ModuleType] = {}
        self._namespaces: list[tuple[str, dict[str, Any], dict[str, Any]]] = []
        self._save_new_modules()
        self._limit, self._random_state = sys.getrecursionlimit(), random.getstate()
        vars(sys).update(stdout=output, stderr=output, path=sys.path[:])
        vars(time).update(sleep=lambda seconds: None)  # the playback has its own timing
        random.seed(seed)
        sys.setrecursionlimit(_depth() + MAX_CALL_DEPTH)

    def import_module(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        """The program's `import`. Compiling is slow, so a module stays, as it was when new."""
        if name.partition(".")[0] in NOT_IN_A_BROWSER:  # even if this Python has it
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = __import__(name, *arguments, **options)
        self._save_new_modules()
        return module

    def restore(self) -> None:
        """This calls no built-in function until it has put them all back."""
        for module, namespace, before in self._namespaces:
            namespace.update(before)
            if namespace.keys() > before.keys():  # seldom so, and quick to see
                for name in namespace.keys() - before.keys():
                    if f"{module}.{name}" not in self._saved_modules:
                        del namespace[name]
        self._modules.update(self._saved_modules)
        for name in self._modules.keys() - self._saved_modules.keys():
            del self._modules[name]
        sys.setrecursionlimit(self._limit)
        random.setstate(self._random_state)

    def _save_new_modules(self) -> None:
        for name in self._modules.keys() - self._saved_modules.keys():
            self._saved_modules[name] = module = self._modules[name]
            if type(module) is ModuleType:
                self._namespaces.append((name, vars(module), dict(vars(module))))


def _call_lines() -> Iterator[int]:
    """Where the program is just now, and then the lines that called that one."""
    stack = walk_stack(sys._getframe())
    return (line for frame, line in stack if frame.f_code.co_filename == FILE)


def _depth() -> int:
    depth, frame = 0, sys._getframe()
    while frame.f_back:
        depth, frame = depth + 1, frame.f_back
    return depth
