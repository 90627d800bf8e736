"""The gradebook of a learning management system (LMS), for games and lessons exported as SCORM.

Python works out the score, and whether it is a pass. JavaScript only sends them, and keeps a copy
that it can send again with no Python running.
"""

from collections.abc import Iterable
from typing import Literal, Protocol

Status = Literal["incomplete", "failed", "passed"]  # as SCORM 1.2 spells them


class Gradebook(Protocol):
    """web/js/runtime/scorm/gradebook.js is the other end."""

    assignment: str  # the query of what the teacher has set; empty outside a SCORM export
    target: int  # the game's own score that earns full marks, or 0
    pass_mark: int  # of 100

    def resumes(self) -> Iterable[str]:
        """The resume texts of this attempt that are known now."""

    def report(self, score: int, status: Status) -> None:
        """The score is from 0 to 100. A worse score or status never replaces a better one."""

    def keep(self, text: str) -> bool:
        """Store a resume text. False if it is too long."""


def status_of(score: float, pass_mark: int, finished: bool) -> Status:
    """A low score is a fail only once the pupil has finished a whole try."""
    if score >= pass_mark:
        return "passed"
    return "failed" if finished else "incomplete"
