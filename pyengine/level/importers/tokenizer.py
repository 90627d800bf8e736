"""A tokenizer for JavaScript: cuts the text into numbers, names, strings and punctuation.

A pair of brackets and all that is between them becomes one token, so the result is a tree:

    map = [1, 2]    ->    map  =  [
                                  └─ 1  ,  2
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.document import MAX_DEPTH

CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_BRACKETS = {*CLOSING_BRACKETS, *CLOSING_BRACKETS.values()}

# Word processors put in curly quotes, long minus signs and the like.
_PLAIN_SYMBOLS = {"\u2212": "-", "\u2013": "-", "\u00d7": "*", "\u00f7": "/"}

# Whatever may be left open also ends with its line or with the file, so nothing is read twice.
_TOKEN = re.compile(
    r"""
      (?P<regex>   (?<=[(=,:!&|]) [ ]*+ / (?![/*]) (?:\\.|\[[^\]\n]*+\]?|[^/\n])*+ /? )
    | (?P<space>   [\s\u200b\ufeff]+ | //.* | /\* (?s:.*?) (?:\*/|\Z) )
    | (?P<number>  (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]+)? )
    | (?P<name>    [\w$]+ )
    | (?P<string>  " (?:\\(?s:.)|[^"\n])*+ " | ' (?:\\(?s:.)|[^'\n])*+ ' | ` (?:\\.|[^`])*+ `
                   | [\u201c\u201d] [^\u201c\u201d\n]*+ [\u201c\u201d]
                   | [\u2018\u2019] [^\u2018\u2019\n]*+ [\u2018\u2019] )
    | (?P<unclosed> ["'\u201c\u201d\u2018\u2019] (?:\\(?s:.)|.)*+ | ` (?s:.*) )
    | (?P<symbol>  \.\.\. | \+\+ | -- | => | [-+*/<>!=]=+ | . )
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
    """Matches the brackets with a stack."""
    tokens: list[Token] = []
    stack: list[tuple[Token, list[Token]]] = []  # each open bracket, and the tokens before it
    for token in _scan(_scripts_of(text)):
        if token.text not in _BRACKETS:
            tokens.append(token)
        elif token.text in CLOSING_BRACKETS:
            if len(stack) == MAX_DEPTH:
                raise InputError(
                    "line {line}: brackets are nested over {most} deep. Close them.",
                    line=token.line,
                    most=MAX_DEPTH,
                )
            stack.append((token, tokens))
            tokens = []
        else:
            if not stack:
                raise InputError(
                    "line {line}: this {symbol} closes nothing. Remove it.",
                    line=token.line,
                    symbol=token.text,
                )
            opener, before = stack.pop()
            if token.text != CLOSING_BRACKETS[opener.text]:
                raise _unclosed_error(opener, tokens)
            before.append(opener._replace(inner=tokens))
            tokens = before
    if stack:
        raise _unclosed_error(stack[-1][0], tokens)
    return tokens


def unquote(token: Token) -> str:
    """The text of a string token, without its quotes and escapes."""
    return re.sub(r"""\\(["'`\\/])|\\\n""", r"\1", token.text[1:-1])


def _scripts_of(text: str) -> str:
    """If the text is a web page, only its scripts. They keep their line numbers."""
    if not text.lstrip().startswith("<"):
        return text
    parts = _SCRIPT_ELEMENT.split(text)  # page, script, page, script...
    return ";".join(part if n % 2 else "\n" * part.count("\n") for n, part in enumerate(parts))


def _scan(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        kind, typed = match.lastgroup or "", match[0]
        if kind != "space":
            yield Token(kind, _PLAIN_SYMBOLS.get(typed, typed), line)
        if "\n" in typed:
            line += typed.count("\n")


def _unclosed_error(opener: Token, inner: list[Token]) -> InputError:
    """A string with no closing quote includes the bracket after it, so report that first."""
    for token in opener, *inner:
        for candidate in token, *token.inner:
            if candidate.kind == "unclosed":
                return InputError(
                    "line {line}: a quote is never closed. Close it.", line=candidate.line
                )
    closer = CLOSING_BRACKETS[opener.text]
    return InputError(
        "line {line}: this {symbol} is never closed. Add its {closer}.",
        line=opener.line,
        symbol=opener.text,
        closer=closer,
    )
