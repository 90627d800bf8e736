"""What a pupil has done in one lesson, and its stored form."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pyengine.lessons.lesson import Checksums

MAX_EARLIER = 200  # versions kept for each lesson


class Earlier(NamedTuple):
    time: float
    code: str
    passed: bool = False


@dataclass(frozen=True)
class Work:
    code: str | None = None  # None until the starter code is changed
    time: float = 0  # of the last change, in seconds since 1970
    writer: str = ""  # the visit to the page that made it
    # The last code that passed, by the checksum of the rules that it passed. None if not known.
    passes: dict[str, str | None] = field(default_factory=dict)
    seen: str = ""  # `task_version` of the lesson when the code was begun, or last passed
    hints: int = 0  # how many are showing
    earlier: list[Earlier] = field(default_factory=list)  # newest first

    def with_earlier(self, time: float, code: str | None, passed: bool = False) -> "Work":
        if not code or not code.strip():
            return self
        passed = passed or any(each.passed for each in self.earlier if each.code == code)
        others = [each for each in self.earlier if each.code != code]
        if len(others) >= MAX_EARLIER:  # the oldest goes, but one that passed goes last
            others.remove(min(others, key=lambda each: (each.passed, each.time)))
        earlier = sorted([Earlier(time, code, passed), *others], key=lambda each: -each.time)
        return replace(self, earlier=earlier)

    def with_pass(self, rules: str, code: str | None, now: float) -> "Work":
        before = self.passes.get(rules)
        work = self.with_earlier(now, before, passed=True) if code and code != before else self
        return replace(work, passes=work.passes | {rules: code or before})

    def merged(self, code: str, time: float) -> "Work":
        """With code from elsewhere. The newer of the two is shown, and the other is kept."""
        if code == self.code:
            return self
        if time <= self.time and self.code is not None:
            return self.with_earlier(time, code)
        return replace(self.with_earlier(self.time, self.code), code=code, time=time, writer="")


def task_version(checksums: Checksums) -> str:
    return checksums.rules + checksums.starter


def read_record(record: dict[str, Any]) -> Work | None:
    """Format 2. None if the record is missing or damaged."""
    match record:
        case {
            "code": str() | None as code,
            "time": int() | float() as time,
            "writer": str(writer),
            "passes": dict(passes),
            "seen": str(seen),
            "hints": int(hints),
            "earlier": list(earlier),
        }:
            versions = [Earlier(*v) for v in earlier if isinstance(v, list) and len(v) in (2, 3)]
            return Work(code, time, writer, passes, seen, hints, versions)
    return None


def read_format_1(record: dict[str, Any], checksums: Checksums) -> Work | None:
    """Format 1 does not say which version of the lesson it is for. We take it to be this one."""
    passes = {checksums.rules: record.get("passing")} if record.get("passed") else {}
    return read_record(record | {"passes": passes, "seen": task_version(checksums)})
