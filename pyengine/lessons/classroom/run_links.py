"""Finds the links to runs in what a class hands in, and whose each one is.

A run's file holds just its link. So every kind of file is read in the same way, as text with links
among other words: a list, a CSV, an LMS's HTML, or a shortcut (.url or .webloc).
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl

from pyengine.games.run import clean_name
from pyengine.languages import LANGUAGES
from pyengine.lessons.classroom.hand_ins import HandIn
from pyengine.lessons.classroom.pupil_names import find_owners, is_same_person
from pyengine.words import Text, say

MAX_FILE_BYTES = 20_000_000  # room for a level of 10 MB in the link
MAX_BESIDE = 1000  # characters on each side of a link, in which a name is looked for

LINK = re.compile(r"(?:https?|file)://[^\s?\"<>]{0,500}\?([\w=&%.+~/:-]+)(?:#([\w=&%.+~-]*))?")
CELL_BREAK = re.compile(r"<[^<>]*>|[,;:|\t\"()\u2013\u2014]| - ")
NAME = re.compile(r"(?:[^\W\d_]++[ .'\u2019-]*+){1,5}")  # up to five words of letters
FILE_ENDINGS = re.compile(r"(\.run)?( ?\(\d+\))?\.\w+$")


class RunLink(NamedTuple):
    file: str
    sender: str  # the pupil, by the LMS, the folder or the words beside the link
    query: dict[str, str] = {}  # with what its fragment holds  # noqa: RUF012
    problem: Text = ""  # why there is no link

    @property
    def is_run_file(self) -> bool:
        return bool(re.search(r"(?i)\.run\W[^/]*$", self.file))

    @property
    def name(self) -> str:
        """With the name that was typed for the run, if that is someone else's."""
        typed, sender = clean_name(self.query.get("name", "")), clean_name(self.sender)
        if typed and sender:
            is_same = is_same_person(sender, typed, is_joined=" " not in sender)
            return max(typed, sender, key=len) if is_same else f"{sender} ({typed})"
        return typed or sender or clean_name(FILE_ENDINGS.sub("", self.file.rpartition("/")[2]))


def find_links(hand_ins: Sequence[HandIn], language: str) -> list[RunLink]:
    """Every file gets an entry, even one with no link, so that no pupil goes missing."""
    links = []
    for hand_in, owner in zip(hand_ins, find_owners(hand_ins, ()), strict=True):
        if problem := hand_in.problem or _size_problem(hand_in.data):
            links.append(RunLink(hand_in.file, owner.name, problem=problem))
            continue
        found = list(_links_in(_text(hand_in.data, language), hand_in.file))
        is_one_pupils = len({query.get("run") for _, query in found}) == 1
        for beside, query in found:
            sender = (owner.name or beside) if is_one_pupils else (beside or owner.name)
            links.append(RunLink(hand_in.file, sender, query))
        if not found:
            links.append(RunLink(hand_in.file, owner.name, problem=say("race.no-link")))
    return links


def _size_problem(data: bytes) -> Text:
    is_too_large = len(data) > MAX_FILE_BYTES
    return say("race.too-large", megabytes=MAX_FILE_BYTES // 10**6) if is_too_large else ""


def _text(data: bytes, language: str) -> str:
    """Notepad and Excel may also save as UTF-16, or in the code page of their language."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(LANGUAGES[language].windows_code_page, "replace")


def _links_in(text: str, file: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each link to a game, after the name on its line."""
    is_table = file.lower().endswith((".csv", ".tsv"))
    for line in text.replace("&amp;", "&").splitlines():
        start = 0
        for link in LINK.finditer(line):
            before, start = line[start : link.start()][-MAX_BESIDE:], link.end()
            after = LINK.split(line[start : start + MAX_BESIDE])[0]
            query = dict(parse_qsl("&".join(filter(None, link.groups())).rstrip(".:")))
            if "game" in query:
                yield _name_in(before, is_table) or _name_in(after, is_table), query


def _name_in(words: str, is_table: bool) -> str:
    """Outside a table, only words with capitals count: "Ann Lee", and not "my run"."""
    cells = [cell.strip(" -") for cell in CELL_BREAK.split(words)]
    names = [
        cell
        for cell in cells
        if NAME.fullmatch(cell) and (is_table or not any(w.islower() for w in cell.split()))
    ]
    return " ".join(names[:2])
