"""A class at a glance: one result for each pupil and lesson, and the commonest mistakes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyengine.lessons.classroom.namesakes import name_key
from pyengine.lessons.lesson import Course, Lesson

# Of a pupil's files for one lesson, the one whose result is latest here counts. A run that has not
# finished might still pass, but a file that cannot be read says nothing about a program that can.
RANKS = ("missing", "unreadable", "failed", "unfinished", "waiting", "passed")


class GradedFile(NamedTuple):
    file: str
    pupil: str  # empty if nothing tells
    lesson: str
    result: str  # one of RANKS
    mistake: str = ""  # its kind, if the program failed


class PupilResults:
    def __init__(self, name: str) -> None:
        self.name = name
        self.files: dict[str, list[int]] = defaultdict(list)  # by lesson, with the best one last


class ClassOverview:
    """It names a file by its index."""

    def __init__(self, files: Sequence[GradedFile]) -> None:
        self._files = files
        pupils: dict[tuple[bool, str], PupilResults] = {}
        for index, each in enumerate(files):
            # A file with no pupil's name is taken to be someone else's than every other.
            key = (False, name_key(each.pupil)) if each.pupil else (True, each.file)
            pupil = pupils.setdefault(key, PupilResults(each.pupil or each.file))
            pupil.files[each.lesson].append(index)
            pupil.files[each.lesson].sort(key=lambda n: RANKS.index(files[n].result))
        self._pupils = [
            pupils[key] for key in sorted(pupils, key=lambda k: (k[0], _in_order(k[1])))
        ]

    def tables(self, courses: Sequence[Course], language: str) -> list[dict[str, Any]]:
        """One for each course, with the lessons that some file is for. All have the same pupils."""
        left = {each.lesson for each in self._files}
        tables = []
        for course in courses:
            parts = {
                name: self._columns(shown, language)
                for name, lessons in (("lessons", course.scored), ("extras", course.unscored))
                if (shown := [lesson for lesson in lessons if lesson.id in left])
            }
            left -= {lesson.id for lesson in course.all_lessons}
            if parts:
                pupils = [pupil.name for pupil in self._pupils]
                tables.append({"title": course.title.pick(language), "pupils": pupils} | parts)
        return tables

    def mistakes(self) -> list[list[int]]:
        """For each lesson and kind of mistake, one file of each pupil who made it. Most first."""
        makers = defaultdict(list)
        for pupil in self._pupils:
            for lesson, indexes in pupil.files.items():
                if self._files[indexes[-1]].result == "failed":
                    failed = (n for n in indexes if self._files[n].result == "failed")
                    for kind, index in {self._files[n].mistake: n for n in failed}.items():
                        makers[lesson, kind].append(index)
        return sorted(makers.values(), key=len, reverse=True)

    def _columns(self, lessons: Sequence[Lesson], language: str) -> dict[str, Any]:
        """A cell lists the pupil's files for that lesson, with the one that counts last."""
        cells = [[self._handed_in(pupil, each.id) for each in lessons] for pupil in self._pupils]
        passes = [[bool(c) and self._files[c[-1]].result == "passed" for c in row] for row in cells]
        return {
            "titles": [lesson.title.pick(language) for lesson in lessons],
            "cells": cells,
            "byPupil": [sum(row) for row in passes],
            "byLesson": [sum(column) for column in zip(*passes, strict=True)],
        }

    def _handed_in(self, pupil: PupilResults, lesson: str) -> list[int]:
        return [n for n in pupil.files.get(lesson, ()) if self._files[n].result != "missing"]


def _in_order(name: str) -> str:
    """Pupil 2 comes before Pupil 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
