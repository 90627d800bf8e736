"""Cuts JavaScript into tokens. Whatever stands between a pair of brackets becomes one token."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.document import MAX_DEPTH

CLOSERS = {"(": ")", "[": "]", "{": "}"}

# Word processors curl quotes and lengthen minus signs.
_SIGNS = {"\u2212": "-", "\u2013": "-", "\u00d7": "*", "\u00f7": "/"}

# Whatever may be left open also ends with its line or with the file, so nothing is read twice.
_TOKEN = re.compile(
    r"""
      (?P<pattern> (?<=[(=,:!&|]) [ ]*+ / (?![/*]) (?:\\.|\[[^\]\n]*+\]?|[^/\n])*+ /? )
    | (?P<space>   [\s\u200b\ufeff]+ | //.* | /\* (?s:.*?) (?:\*/|\Z) )
    | (?P<number>  (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]+)? )
    | (?P<name>    [\w$]+ )
    | (?P<string>  " (?:\\(?s:.)|[^"\n])*+ " | ' (?:\\(?s:.)|[^'\n])*+ ' | ` (?:\\.|[^`])*+ `
                   | [\u201c\u201d] [^\u201c\u201d\n]*+ [\u201c\u201d]
                   | [\u2018\u2019] [^\u2018\u2019\n]*+ [\u2018\u2019] )
    | (?P<unclosed> ["'\u201c\u201d\u2018\u2019] (?:\\(?s:.)|.)*+ | ` (?s:.*) )
    | (?P<sign>    \.\.\. | \+\+ | -- | => | [-+*/<>!=]=+ | . )
    """,
    re.VERBOSE,
)
_SCRIPT_ELEMENT = re.compile(r"<script\b[^<>]*+>(.*?)(?:</script|\Z)", re.DOTALL | re.IGNORECASE)


class Token(NamedTuple):
    kind: str  # one of the groups in _TOKEN
    text: str  # as typed; of brackets, the opening one
    line: int
    inner: Sequence["Token"] = ()  # what the brackets hold


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    waiting: list[tuple[Token, list[Token]]] = []  # each open bracket, and the tokens before it
    for token in _scan(_scripts_of(text)):
        if token.text in CLOSERS:
            if len(waiting) == MAX_DEPTH:
                raise InputError(
                    f"line {token.line}: brackets are nested over {MAX_DEPTH} deep. Close them."
                )
            waiting.append((token, tokens))
            tokens = []
        elif token.text in CLOSERS.values():
            if not waiting:
                raise InputError(f"line {token.line}: this {token.text} closes nothing. Remove it.")
            opener, before = waiting.pop()
            if token.text != CLOSERS[opener.text]:
                raise _left_open(opener, tokens)
            before.append(opener._replace(inner=tokens))
            tokens = before
        else:
            tokens.append(token)
    if waiting:
        raise _left_open(waiting[-1][0], tokens)
    return tokens


def unquote(token: Token) -> str:
    return re.sub(r"""\\(["'`\\/])|\\\n""", r"\1", token.text[1:-1])


def _scripts_of(text: str) -> str:
    """Of a web page only its scripts, each on the line where it was."""
    if not text.lstrip().startswith("<"):
        return text
    parts = _SCRIPT_ELEMENT.split(text)  # page, script, page, script...
    return ";".join(part if n % 2 else "\n" * part.count("\n") for n, part in enumerate(parts))


def _scan(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        kind = str(match.lastgroup)
        if kind != "space":
            yield Token(kind, _SIGNS.get(match[0], match[0]), line)
        line += match[0].count("\n")


def _left_open(opener: Token, inner: list[Token]) -> InputError:
    """A string that lacks its last quote swallows the bracket after it, so blame that first."""
    for token in opener, *inner:
        for suspect in token, *token.inner:
            if suspect.kind == "unclosed":
                return InputError(f"line {suspect.line}: a quote is never closed. Close it.")
    closer = CLOSERS[opener.text]
    return InputError(f"line {opener.line}: this {opener.text} is never closed. Add its {closer}.")
