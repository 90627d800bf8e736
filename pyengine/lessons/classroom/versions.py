"""Code with its earlier versions, for the lessons and the studio.

Only a small edit in the same tab simply replaces code. Anything else first puts it among the
earlier versions.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeVar

# An edit is large if it deletes half of the program, within these numbers of characters.
LARGE_EDIT = (5, 40)

MAX_EARLIER = 200  # versions kept for each program


class EarlierVersion(NamedTuple):
    time: float
    code: str
    passed: bool = False


@dataclass(frozen=True)
class VersionedCode:
    code: str | None = None  # None until the starter code is changed
    time: float = 0  # of the last change, in seconds since 1970
    writer: str = ""  # the visit to the page that made it
    earlier: list[EarlierVersion] = field(default_factory=list)  # newest first

    def with_earlier(self, time: float, code: str | None, passed: bool = False) -> Self:
        if not code or not code.strip():
            return self
        passed = passed or any(each.passed for each in self.earlier if each.code == code)
        others = [each for each in self.earlier if each.code != code]
        if len(others) >= MAX_EARLIER:  # the oldest goes, but one that passed goes last
            others.remove(min(others, key=lambda each: (each.passed, each.time)))
        earlier = sorted([EarlierVersion(time, code, passed), *others], key=lambda each: -each.time)
        return replace(self, earlier=earlier)

    def merged(self, code: str, time: float) -> Self:
        """With code from elsewhere. The newer of the two is shown, and the other is kept."""
        if code == self.code:
            return self
        if time <= self.time and self.code is not None:
            return self.with_earlier(time, code)
        return replace(self.with_earlier(self.time, self.code), code=code, time=time, writer="")


Code = TypeVar("Code", bound=VersionedCode)


class EditTracker:
    """Decides which of one tab's edits make a version. `key` says which program is edited."""

    def __init__(self, visit: str) -> None:
        """`visit` tells this tab from any other."""
        self.visit = visit
        self._before_deleting: dict[str, str] = {}  # the code as it was when it last grew, by key

    def before_typing(self, key: str, work: Code, code: str) -> Code:
        """The work, with the versions that it must keep before typing changes it to `code`."""
        old = work.code or ""
        if work.writer != self.visit:
            work = work.with_earlier(work.time, old)
        # Holding Backspace makes many small edits. Together they count as one.
        whole = self._before_deleting.pop(key, old)
        least, most = LARGE_EDIT
        if _deleted(whole, code) >= min(max(least, len(whole) // 2), most):
            work = work.with_earlier(work.time, whole)
        if _deleted(old, code) == len(old) - len(code):  # nothing was added
            self._before_deleting[key] = whole
        return work

    def before_replacing(self, key: str, work: Code, code: str) -> Code:
        """The same for other code altogether, such as a file's."""
        self._before_deleting.pop(key, None)
        return work if code == work.code else work.with_earlier(work.time, work.code)


def _deleted(before: str, after: str) -> int:
    """How many characters of `before` are gone, between the start and the end that both share."""
    start = _common_start(before, after)
    return len(before) - start - _common_start(before[start:][::-1], after[start:][::-1])


def _common_start(one: str, other: str) -> int:
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
