"""Replaces look-alike characters (homoglyphs) that keyboards and pasting put into code.

A pupil could never see that these are wrong. Every line stays where it was, and what is inside
strings and comments stays as it was typed.
"""

import ast
import re
import unicodedata
import warnings
from contextlib import suppress

DOUBLE = '"\u201c\u201d\u201e\u00ab\u00bb'  # straight first; tablets curl them
SINGLE = "'\u2018\u2019\u201a"

CYRILLIC = "асеорхуіјѕАВСЕНКМОРТХУ"
LATIN = "aceopxyijsABCEHKMOPTXY"  # the letters that those look like
SIGNS = {
    "\u060c": ",", "\u061b": ";", "\u066b": ".", "\u066a": "%", "\u066d": "*",  # Arabic
    "\u2010": "-", "\u2011": "-", "\u2013": "-", "\u2014": "-", "\u2212": "-",  # dashes
    "\u00d7": "*", "\u00f7": "/", "\u2264": "<=", "\u2265": ">=", "\u2260": "!=",
}  # fmt: skip


def _string(quotes: str) -> str:
    """Straight quotes are tried first, since curly ones may be part of a proper string."""
    straight, curly = quotes[0], f"[{quotes}]"
    field = r"\{\{|\{[^{}\n]*+\}"
    return rf"""
        {straight}{{3}} (?s:\\.|.)*? (?:{straight}{{3}}|\Z)
      | (?:(?<=[fF])|(?<=[fF][rR])) {straight} (?:{field}|[^{straight}\\\n]|(?s:\\.))*+ {straight}
      | {straight} (?:[^{straight}\\\n]|(?s:\\.))*+ {straight}
      | {curly}{{3}} (?s:.)*? (?:{curly}{{3}}|\Z)
      | {curly} (?:[^{quotes}\\\n]|\\.|(?<=\w)\u2019(?=\w))*+ {curly}
    """


_COMMENT_OR_STRING = re.compile(
    rf"(\#[^\n]*) | ({_string(DOUBLE)}|{_string(SINGLE)}) | ([{DOUBLE}{SINGLE}][^\n]*)", re.VERBOSE
)
_FIELD = re.compile(r"\{\{|\{(?:[^{}:\[]|\[[^\[\]{}]*+\])++")
_TO_LATIN, _TO_CYRILLIC = str.maketrans(CYRILLIC, LATIN), str.maketrans(LATIN, CYRILLIC)


def normalise_source(code: str) -> str:
    return _normalise(re.sub(r"\r\n?", "\n", code))


def runnable_source(source: bytes) -> bytes:
    """A game's file. It is normalised only if Python cannot read it as it is."""
    if source.isascii() and b"\t" not in source:
        return source  # there is nothing to replace
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        with suppress(UnicodeDecodeError):
            return normalise_source(source.decode("utf-8-sig")).encode()
    return source


def without_strings(source: str) -> str:
    """With no comments, and each string as "". The lines are still where they were."""
    return _COMMENT_OR_STRING.sub(lambda m: "" if m[1] else '""' + "\n" * m[0].count("\n"), source)


def _normalise(source: str) -> str:
    done, place = [], 0
    for match in _COMMENT_OR_STRING.finditer(source):
        before = _normalise_code(source[place : match.start()])
        is_f_string = re.search(r"(?i)\br?fr?$", before[-3:]) is not None
        done += [before, _normalise_string(match[2], is_f_string) if match[2] else match[0]]
        place = match.end()
    return "".join([*done, _normalise_code(source[place:])])


def _normalise_string(string: str, is_f_string: bool) -> str:
    quotes = DOUBLE if string[0] in DOUBLE else SINGLE
    count = 3 if len(string) >= 6 and not string[:3].strip(quotes) else 1
    inside = string[count:-count]
    if string[-1] not in quotes:
        return string
    if is_f_string:
        inside = _FIELD.sub(lambda field: _normalise(field[0]), inside)
    return f"{quotes[0] * count}{inside}{quotes[0] * count}"


def _normalise_code(code: str) -> str:
    code = re.sub(r"[^\x00-\x7f]", lambda match: _normalise_character(match[0]), code)
    return re.sub(r"\w+", lambda match: _normalise_word(match[0]), code).expandtabs(4)


def _normalise_character(character: str) -> str:
    match unicodedata.category(character):
        case "Zs" | "Zl" | "Zp":  # such as the no-break space
            return " "
        case "Cf":  # invisible: byte order marks, and marks of direction
            return ""
        case "Nd":
            return str(int(character))
    if "\uff01" <= character <= "\uff5e":  # the wide forms of ASCII
        return unicodedata.normalize("NFKC", character)
    return SIGNS.get(character, character)


def _normalise_word(word: str) -> str:
    """Words that look the same become the same: all Latin if they can, or else all Cyrillic."""
    if (latin := word.translate(_TO_LATIN)).isascii():
        return latin
    is_cyrillic = re.fullmatch(r"[\u0400-\u04ff\d_]+", cyrillic := word.translate(_TO_CYRILLIC))
    return cyrillic if is_cyrillic else word
