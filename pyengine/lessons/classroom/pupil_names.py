"""Whose each handed-in file is. The first of these that is there gives the name:

Moodle            Pupil One_17_assignsubmission_file/hall.py      also "file_/", and "file_hall.py"
Canvas            onepupil_LATE_17_4031_hall-1.py
a folder          Pupil One/hall.py
the file itself   Pupil-One-hall.py, or the name that a course file holds

Google Classroom keeps all the files in one folder, so there only a file's own name can tell.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import permutations, takewhile
from typing import NamedTuple

from pyengine.lessons.classroom.files import EXTENSIONS, CourseWork, FileName, read_file_name
from pyengine.lessons.classroom.hand_ins import HandIn
from pyengine.lessons.classroom.namesakes import Folder, Lessons, NamedFile, tell_namesakes_apart

# As mod/assign/classes/downloader.php and lib/content_zipper.rb write them.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]")
CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<alias>anon_[A-Za-z0-9]+)|(?P<name>[^\sA-Z.]+?)(?:_LATE)?_(?P<number>\d+))"
    r"_(?:(?P<file_number>\d+)_(?P<file>.+\.\w+)|text\.html|link\.html)"
)
MOODLE_PREFIX = re.compile(r"(.+?_assignsubmission_[a-z]+)_?(.*)")
# What a game's file is called when it is not called after its title.
USUAL_WORDS = {"game", "main", "my", "new", "final", "project", "untitled"}
LONGEST_NAME = 255  # characters that are read of a name; no file system allows more
MAX_WORDS = 6  # of a name, that are compared
# Letters that Unicode does not split into a letter and an accent, and letters that are typed alike.
PLAIN_LETTERS = str.maketrans("øæœłđðıةى", "oaolddi\u0647ي", "'\u2019\u0640")
SPELLED_OUT_ACCENT = re.compile(r"(?<=[aou])e|(?<=a)a")  # ue for ü, aa for å


class Owner(NamedTuple):
    name: str  # empty if nothing tells
    other_name: str = ""  # the one inside a course file, if that is someone else's


class Sender(NamedTuple):
    """Who handed a file in, by the LMS or by the folder."""

    name: str
    number: str = ""  # the LMS's
    batch: Folder = ()  # the zip or folder in which that name and number mean one pupil
    is_joined: bool = False  # Canvas writes a name with no spaces
    is_anonymous: bool = False


def find_owners(hand_ins: Sequence[HandIn], ids: Collection[str]) -> list[Owner]:
    """One for each file. Which folders are pupils' can be told only by seeing all of them."""
    several_sources = len({each.zip for each in hand_ins}) > 1
    paths = [_parts(f"{h.zip}/{h.file}" if several_sources else h.file) for h in hand_ins]
    names = [read_file_name(path[-1], ids) for path in paths]
    names = [
        name._replace(pupil=_name_inside(each) or name.pupil)
        for name, each in zip(names, hand_ins, strict=True)
    ]
    senders = find_senders(paths, names, ids)
    owners, named = [], []
    for hand_in, path, name, found in zip(hand_ins, paths, names, senders, strict=True):
        sender = found or Sender(name.pupil, batch=path[:-1])
        inside = _name_inside(hand_in)
        fits = sender.is_anonymous or is_same_person(sender.name, inside, sender.is_joined)
        owners.append(Owner(f"{sender.name} {sender.number}".strip(), "" if fits else inside))
        # An LMS makes a zip for each assignment, so there a class may hand in one lesson twice.
        lessons = set() if _lms_sender(path, ids) else _lessons_in(hand_in, name)
        named.append(NamedFile(owners[-1].name, _folder((*sender.batch, ""), ids), lessons))
    full_names = tell_namesakes_apart(named)
    return [owner._replace(name=name) for owner, name in zip(owners, full_names, strict=True)]


def find_senders(
    paths: Sequence[Folder], names: Sequence[FileName], ids: Collection[str]
) -> list[Sender | None]:
    """One for each path, or None where neither an LMS nor a folder tells."""
    senders = _tell_apart([_lms_sender(path, ids) for path in paths])
    rest = [n for n, sender in enumerate(senders) if sender is None]
    in_folders = _pupils_folders([(_folder(paths[n], ids), names[n]) for n in rest])
    for n, folder in zip(rest, in_folders, strict=True):
        senders[n] = Sender(folder[-1], batch=folder[:-1]) if folder else None
    return senders


def name_beside_title(file: str, title: str) -> str:
    """The pupil in a game's file name: what is left without the game's own name.

    The studio writes First-Last-the-game.py. Google puts " - " between the pupil and the file.
    """
    stem = re.sub(r" ?\(\d+\)$", "", EXTENSIONS.sub("", file[-LONGEST_NAME:]))
    of_game = USUAL_WORDS | set(_plain_words(title))

    def without_game(text: str) -> list[str]:
        words = re.findall(r"[^\s_-]+", text)
        capitalised = list(takewhile(lambda word: not word.islower(), words))
        words = capitalised or words
        kept = [word for word in words if not of_game.issuperset(_plain_words(word))]
        return kept if any(char.isalpha() for char in "".join(kept)) else []

    def likeness(words: list[str]) -> tuple[int, bool]:
        return sum(not word.islower() for word in words[:2]), bool(words)

    name = max(map(without_game, reversed(stem.split(" - "))), key=likeness)
    return " ".join(name)


def is_same_person(name: str, other: str, is_joined: bool = False) -> bool:
    """True if one says nothing against the other, whatever the order, case and accents.

    `is_joined` is for a `name` like "lastfirst", where we cannot see where the words end.
    """
    words, others = _plain_words(name), _plain_words(other)
    if is_joined and _is_inside(others, words):
        return True
    return _is_within(others, words) or _is_within(words, others)


def _name_inside(hand_in: HandIn) -> str:
    return hand_in.work.pupil.strip() if isinstance(hand_in.work, CourseWork) else ""


def _lessons_in(hand_in: HandIn, name: FileName) -> Lessons:
    return {*hand_in.work.programs} if isinstance(hand_in.work, CourseWork) else {name.id}


def _parts(path: str) -> Folder:
    parts = tuple(part[-LONGEST_NAME:] for part in path.split("/") if part not in ("", ".", ".."))
    return parts or ("",)


# An LMS's names


def split_lms_name(name: str) -> list[str]:
    """The LMS's part of a file's name, if it has one, and then the name that the pupil gave it."""
    if found := MOODLE_PREFIX.fullmatch(name[-LONGEST_NAME:]):
        return [found[1], found[2]]
    found = CANVAS.fullmatch(name[-LONGEST_NAME:])
    if found and (not found["file"] or len(found["file_number"]) >= 3):
        return [found["alias"] or f"{found['name']}_{found['number']}", found["file"] or "text"]
    return [name]


def _lms_sender(path: Folder, ids: Collection[str]) -> Sender | None:
    for depth, part in enumerate(path):
        if found := MOODLE.match(part):
            return Sender(found["name"].strip(), found["number"] or "", path[:depth])
    for depth, part in enumerate(path):
        if (found := CANVAS.fullmatch(part)) and _is_from_canvas(found, len(path) > 1, ids):
            if found["alias"]:
                return Sender(found["alias"], is_anonymous=True)
            return Sender(found["name"], found["number"], path[:depth], is_joined=True)
    return None


def _is_from_canvas(found: re.Match[str], has_folders: bool, ids: Collection[str]) -> bool:
    """A lesson's id may look the same, and so may PUPIL/task_1_2_final.py."""
    if not found["file"]:
        return True
    if has_folders and len(found["file_number"]) < 3:
        return False
    return read_file_name(found[0], ids).id == read_file_name(found["file"], ids).id


def _tell_apart(senders: Sequence[Sender | None]) -> list[Sender | None]:
    """Only pupils with the same name keep their numbers.

    If everybody has the same name, it is Moodle's word for an anonymous participant.
    """
    numbers: dict[Folder, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for sender in filter(None, senders):
        numbers[sender.batch][sender.name].add(sender.number)

    def told_apart(sender: Sender) -> Sender:
        batch = numbers[sender.batch]
        if len(batch[sender.name]) == 1:
            return sender._replace(number="")
        return sender._replace(is_anonymous=len(batch) == 1)

    return [sender and told_apart(sender) for sender in senders]


# Plain folders


def _folder(path: Folder, ids: Collection[str]) -> Folder:
    """The folders and zips that a file is in, without the ids of lessons in their names."""
    names = []
    for part in path[:-1]:
        named = read_file_name(part, ids)
        names.append(named.pupil if named.id else re.sub(r"(?i)\.zip$", "", part))
    return tuple(filter(None, names))


def _pupils_folders(files: Sequence[tuple[Folder, FileName]]) -> list[Folder]:
    """The pupil's folder for each file, or ().

    Pupils are at the depth that has the most different names: in 7A/PUPIL/ as in PUPIL/week 1/.
    """
    names_at: dict[int, set[str]] = defaultdict(set)
    for folder, _ in files:
        for depth, name in enumerate(folder, start=1):
            names_at[depth].add(name)
    depth = max(names_at, key=lambda each: len(names_at[each]), default=0)
    if len(names_at[depth]) == 1:
        depth = max(names_at)  # class/PUPIL/, with one pupil so far

    contents: dict[Folder, list[FileName]] = defaultdict(list)
    for folder, file in files:
        contents[folder[:depth]].append(file)
    parents = {folder[:end] for folder in contents for end in range(len(folder))} | {()}
    folders = contents.keys() - parents
    shared = {each for each in folders if _is_shared(contents[each], len(folders) == 1)}
    # Among pupils' folders, one with my-hall.py, new-hall.py and old-hall.py is a pupil's too.
    pupils = folders if 2 * len(shared) < len(folders) else folders - shared
    return [folder[:depth] if folder[:depth] in pupils else () for folder, _ in files]


def _is_shared(files: Sequence[FileName], is_only_folder: bool) -> bool:
    """Whether a folder holds a class's files. A pupil's own may hold one friend's file too."""
    people = {file.pupil for file in files} - {""}
    if is_only_folder:
        return len(people) > 1 or len({file.id for file in files}) < len(files)
    return len(people) > 2


# Comparing names


def _plain_words(name: str) -> list[str]:
    split = unicodedata.normalize("NFKD", name[:LONGEST_NAME].casefold())
    plain = "".join(c for c in split if unicodedata.category(c) != "Mn").translate(PLAIN_LETTERS)
    return re.findall(r"\d+|[^\W\d_]+", plain)[:MAX_WORDS]


def _short(word: str) -> str:
    return SPELLED_OUT_ACCENT.sub("", word)


def _is_within(words: list[str], full_name: list[str]) -> bool:
    """Each word is one of the full name's, or its initial, or several of them joined."""
    letters = [word for word in full_name if not word.isdigit()]
    joined = ["".join(some) for n in (2, 3, 4) for some in permutations(letters, n)]
    allowed = {*map(_short, [*full_name, *joined]), *(word[0] for word in letters)}
    return all(_short(word) in allowed for word in words)


def _is_inside(words: list[str], joined_name: list[str]) -> bool:
    """Each word is found in a name that has no spaces."""
    joined = "".join(joined_name)
    if len(words) == 1 and len(words[0]) < 4:  # it could be inside any name by chance
        return joined.startswith(words[0]) or joined.endswith(words[0])
    return all(word in (joined_name if word.isdigit() else joined) for word in words)
