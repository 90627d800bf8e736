"""Finds the games among a class's hand-ins, with the files that each needs and its pupil's name.

A game is a script, or a pupil's zip with one. A hand-in that cannot be played is listed too, with
the cause, so that no pupil goes missing. Nothing here runs a game.
"""

import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pyengine.api.files import find_file, named_files
from pyengine.api.project import written_title
from pyengine.errors import InputError, for_page
from pyengine.lessons.classroom.files import FileName
from pyengine.lessons.classroom.hand_ins import MAX_FILES, MAX_ZIP_BYTES, HandIn, unpack
from pyengine.lessons.classroom.pupil_names import (
    Sender,
    find_senders,
    is_same_person,
    name_beside_title,
    split_lms_name,
)
from pyengine.level.document import MAX_BYTES
from pyengine.level.level import Level
from pyengine.publish.arcade import SCRIPT, ArcadeGame, PupilName, check_size, one_line
from pyengine.publish.project import find_project, is_game, is_level, is_picture, is_script, is_zip
from pyengine.publish.zips import is_clutter
from pyengine.words import say

NO_PROGRAM = say("arcade.no-program")
# What Canvas adds to the name of a file that is handed in again.
VERSION_NUMBER = re.compile(r"-\d+(?=\.\w+$)")


class HandedInGame(NamedTuple):
    file: str  # as the teacher knows it
    game: ArcadeGame


class ClassFiles:
    """All the files of one drop or one folder, with the zips among them unpacked."""

    def __init__(self, files: Sequence[tuple[str, bytes]], language: str = "en") -> None:
        self._files: dict[str, HandIn] = {}  # by path, where a zip or an LMS's prefix is a folder
        size = 0
        for name, data in files:
            for each in unpack(name, data, language, _most_bytes):
                if each.file == name and _is_too_much(each):
                    raise _too_much()
                each = each._replace(file=f"{name}/{each.file}") if each.zip else each
                self._files[self._free_path(each.file)] = each
                size += len(each.data)
            if size > MAX_ZIP_BYTES:
                raise _too_much()
        self._scripts = [path for path in self._files if is_script(path)]
        self.game_scripts = [path for path in self._scripts if _is_game(self._files[path].data)]

    def _free_path(self, file: str) -> str:
        """Files from several folders may have been picked, so two may have the same name."""
        path = "/".join(new for part in file.split("/") for new in split_lms_name(part))
        folder, name = posixpath.split(posixpath.normpath(path))
        while (path := posixpath.join(folder, name)) in self._files:
            name = f" {name}"
        return path

    @property
    def is_class(self) -> bool:
        """False if it is one game, perhaps with other files."""
        broken_zips = [path for path in self._files if is_zip(path)]
        has_lms_name = any(_has_lms_name(each.file) for each in self._files.values())
        count = len(self.game_scripts)
        return count > 0 and (has_lms_name or count + len(broken_zips) > 1)

    def games(self) -> list[HandedInGame]:
        """In the order of their pupils' names."""
        programs = [*self._scripts, *filter(is_zip, self._files)]
        check_size(len(self.game_scripts), 0)
        paths = programs + self._paths_with_no_program(programs)
        titles = [one_line(written_title(self._files[path].data)) for path in paths]
        sent = [self._sent_as(path) for path in paths]
        names = [
            name_beside_title(split_lms_name(posixpath.basename(file))[-1], title)
            for file, title in zip(sent, titles, strict=True)
        ]
        senders = find_senders(
            [tuple(file.split("/")) for file in sent], [FileName(name, None) for name in names], ()
        )

        found = []
        size = 0
        listed: set[Sender | str | None] = set()  # the senders and zips that have a card
        rows = zip(paths, sent, titles, names, senders, strict=True)
        for path, file, title, name, sender in sorted(rows, key=lambda row: self._rank(row[0])):
            is_extra = path not in self.game_scripts and (sender or file) in listed
            if is_extra or not (sender or path in programs or is_zip(file)):
                continue  # a helper script, a report, or the teacher's own notes
            listed.add(sender or file)
            game = self._read_game(path, ArcadeGame(title, _pupil(sender, name), {}))
            found.append(HandedInGame(file, game))
            size += sum(map(len, game.files.values()))
            check_size(len(found), size)
        return sorted(found, key=lambda each: _in_counting_order(each.game.pupil.text, each.file))

    def _rank(self, path: str) -> int:
        """Which of a pupil's files is most likely their game."""
        kinds = [path in self.game_scripts, is_script(path), is_zip(path), True]
        return kinds.index(True)

    def _paths_with_no_program(self, programs: Sequence[str]) -> list[str]:
        """One file from each folder that has no program in it, or above it."""
        taken = {posixpath.dirname(path) for path in programs}
        others = {posixpath.dirname(path): path for path in self._files}
        return [
            path
            for path in others.values()
            if taken.isdisjoint(_folders_of(path)) or _is_alone_in_zip(path, programs)
        ]

    def _own_zip(self, path: str) -> str:
        """The zip that a file is in, if that is one pupil's and not the class's."""
        folder = next(filter(is_zip, _folders_of(path)), "")
        inside = [each for each in self.game_scripts if each.startswith(f"{folder}/")]
        is_from_lms = _has_lms_name(re.split(r"(?i)\.zip/", self._files[path].file)[-1])
        return folder if len(inside) <= 1 and not is_from_lms else ""

    def _sent_as(self, path: str) -> str:
        """The file that the pupil handed in: their zip, or else the file itself."""
        parts = self._files[path].file.split("/")
        zips = [n for n, part in enumerate(parts) if is_zip(part)]
        is_in_own_zip = not is_zip(path) and self._own_zip(path)
        return "/".join(parts[: zips[-1] + 1] if is_in_own_zip else parts)

    def _read_game(self, path: str, game: ArcadeGame) -> ArcadeGame:
        hand_in = self._files[path]
        if hand_in.problem or not is_script(path):
            return game._replace(problem=hand_in.problem or NO_PROGRAM)
        beside = self._files_beside(path)
        try:
            source = find_project({SCRIPT: hand_in.data}).code.encode()
            # A folder may hold other pupils' files, or private ones. A pupil's zip is one project.
            needed = beside if self._own_zip(path) else _files_named_in(source, beside)
            files = find_project({**needed, SCRIPT: source}).files
        except InputError as error:
            return game._replace(problem=for_page(error.message))
        wheels = {n: beside[n] for n in beside if _is_wheel(n) and n.encode() in source}
        return game._replace(files={SCRIPT: source, **files, **wheels})

    def _files_beside(self, script: str) -> dict[str, bytes]:
        """The levels, pictures and wheels in a script's folder, by their paths from it."""
        prefix = script.removesuffix(posixpath.basename(script))
        files: dict[str, bytes] = {}
        for path, each in self._files.items():
            if path.startswith(prefix) and _most_bytes(path) and not is_script(path):
                name = path.removeprefix(prefix)
                files[name] = each.data
                if posixpath.basename(each.file) != posixpath.basename(path):  # an LMS renamed it
                    files.setdefault(VERSION_NUMBER.sub("", name), each.data)
        return files


def files_to_read(sizes: Sequence[tuple[str, int]]) -> list[str]:
    """The paths whose bytes ClassFiles needs. Raises InputError if that is too much to read."""
    wanted = [(p, n) for p, n in sizes if (is_zip(p) or _most_bytes(p)) and not is_clutter(p)]
    if len(wanted) > MAX_FILES or sum(size for _, size in wanted) > MAX_ZIP_BYTES:
        raise _too_much()
    return [path for path, _ in wanted]


def _too_much() -> InputError:
    return InputError(
        "a class may hand in {most:,} files, of {megabytes} MB in all. Take fewer at a time.",
        most=MAX_FILES,
        megabytes=MAX_ZIP_BYTES // 10**6,
    )


def _is_too_much(hand_in: HandIn) -> bool:
    return isinstance(hand_in.problem, dict) and hand_in.problem.get("key") == "file.too-much"


def _most_bytes(path: str) -> int:
    """A file that no game could use is not unpacked."""
    is_used = is_script(path) or is_level(path) or is_picture(path) or _is_wheel(path)
    return MAX_BYTES + 1 if is_used else 0


def _is_wheel(path: str) -> bool:
    return path.endswith(".whl")


def _is_game(source: bytes) -> bool:
    return is_game(source.decode("utf-8-sig", "replace"))


def _has_lms_name(path: str) -> bool:
    return any(len(split_lms_name(part)) > 1 for part in path.split("/"))


def _folders_of(path: str) -> list[str]:
    """The folders that a file is in, the nearest first."""
    parts = path.split("/")
    return ["/".join(parts[:end]) for end in reversed(range(len(parts)))]


def _is_alone_in_zip(path: str, programs: Sequence[str]) -> bool:
    folder = next(filter(is_zip, _folders_of(path)), "")
    return bool(folder) and not any(each.startswith(f"{folder}/") for each in programs)


def _files_named_in(source: bytes, beside: Mapping[str, bytes]) -> dict[str, bytes]:
    """With the pictures of the levels among them."""
    names = named_files(source, beside) if beside else []
    for name in [name for name in names if is_level(name)]:
        with suppress(InputError):  # the game will say what is wrong with it, on its own line
            pictures = Level.parse(beside[name], name).picture_files
            paths = (posixpath.join(posixpath.dirname(name), each) for each in pictures)
            names += filter(None, (find_file(path, beside) for path in paths))
    return {name: beside[name] for name in names}


def _pupil(sender: Sender | None, name_in_file: str) -> PupilName:
    if sender is None:
        return PupilName(one_line(name_in_file))
    if sender.is_joined and " " in name_in_file and is_same_person(sender.name, name_in_file, True):
        return PupilName(one_line(name_in_file))
    return PupilName(one_line(f"{sender.name} {sender.number}"), sender.is_joined)


def _in_counting_order(*texts: str) -> list[str]:
    """A key that sorts 2 before 10."""
    return [re.sub(r"\d+", lambda n: n[0].zfill(12), text.casefold()) for text in texts]
