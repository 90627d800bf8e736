"""Checks a game's syntax as the browser's Python 3.14 will. The game is compiled, and never run.

The Python on this computer may be as old as 3.11. So if it refuses the code, a small tokenizer
rewrites valid newer syntax, and we try again. All else stays as it is, and on the same line, so the
compiler still finds every mistake. The result is for checking only: it would not run the same.

    since  syntax                            becomes
    3.12   f"{items["key"]}"                 an empty f-string
    3.12   def first[T](items):              def first(items):
    3.12   type Point = tuple[int, int]      assert Point, tuple[int, int]
    3.14   t"{score}"                        empty bytes, which cannot be joined to a str either
    3.14   except KeyError, IndexError:      except (KeyError, IndexError):
"""

import ast
import keyword
import re
import sys
import warnings
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path

from pyengine.errors import InputError
from pyengine.level.document import MAX_BYTES, read_file
from pyengine.mistakes.lookalikes import normalise_source

BROWSER_PYTHON = (3, 14)  # that of our Pyodide

TOKEN = re.compile(
    r"""
      (?P<prefix>[a-zA-Z]{0,2}) (?P<quote>'{3}|"{3}|'|")
    | (?P<definition>def|class|type) [ \t]+ (?P<name>\w+) [ \t]* (?=[\[=])
    | (?P<handler>except \b [ \t]* \*?)
    | \#.* | \w+ | [=!<>]= | [\s\S]
    """,
    re.VERBOSE,
)
PREFIXES = {"f", "fr", "rf", "t", "tr", "rt"}  # of strings that have {fields}
LEADING_STARS = re.compile(r"(^|[,=\n])\s*\*\*?(?=\s*\w)")
EQUALS = re.compile(r"[ \t\\\n]*=(?!=)")
ESCAPE = re.compile(r"\\(?:N\{[^}\n]*\}|[NxuU][0-9a-fA-F]*)")  # those that can be wrong
FIELD_END = re.compile(r"(?:=(?:\s|#.*+)*)?(?:![rsa](?:\s|#.*+)*)?(?:(?P<format>:)|\})")


def parse_game(script: Path) -> ast.Module:
    """The game's syntax tree. Raises InputError if the browser could not compile the game."""
    source = read_file(script)
    if len(source) > MAX_BYTES:
        raise InputError(f"{script}: the file is larger than 10 MB. Make it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"):
            text = _decode(source, script)
            with suppress(SyntaxError):
                return _compile(text)
            return _compile(normalise_source(text))  # as `runnable_source` will in the browser
    except SyntaxError as error:
        raise InputError(
            f"{script}, line {error.lineno or 1}: {type(error).__name__}: "
            f"{error.msg.rstrip('.')}{'' if error.msg.endswith('?') else '.'} Mend that line."
        ) from None
    except (RecursionError, MemoryError):
        raise InputError(f"{script}: the code is nested too deeply. Make it simpler.") from None


def _decode(source: bytes, script: Path) -> str:
    try:
        if "\0" not in (text := decode_source(source)):  # UTF-16 is full of zeros
            return text
    except (SyntaxError, LookupError, UnicodeError):
        pass
    raise InputError(f"{script}: the file is not UTF-8 text. Save it as UTF-8.")


def _compile(text: str) -> ast.Module:
    try:
        tree = ast.parse(text, feature_version=min(sys.version_info[:2], BROWSER_PYTHON))
    except SyntaxError:
        if sys.version_info >= BROWSER_PYTHON:
            raise
        tree = ast.parse(text := _for_python_3_11(text))
    compile(text, "<game>", "exec", dont_inherit=True)  # finds more, such as a stray `return`
    return tree


def _for_python_3_11(text: str) -> str:
    """Recursive descent over the text, which rewrites the newer syntax.

    The functions below read from position `at`, and raise SyntaxError if the text is bad there.
    """
    pieces, at = [], 0
    try:
        while at < len(text):
            piece, at = _token(text, at)
            pieces.append(piece)
    except SyntaxError:
        pieces.append(text[at:])  # the compiler will say what is wrong here
    return "".join(pieces)


def _token(text: str, at: int) -> tuple[str, int]:
    """What the token at this position becomes, and where it ends."""
    token = TOKEN.match(text, at)
    assert token, "the pattern matches any character"
    if token["quote"]:
        return _string(text, token)
    if token["handler"]:
        types, end = _code_until(":", text, token.end())
        return token[0] + (f"({types})" if _is_tuple(types) else types), end
    if token["definition"] and not keyword.iskeyword(token["name"]):
        return _definition(text, token)
    return token[0], token.end()


def _code_until(stops: str, text: str, at: int) -> tuple[str, int]:
    """The code up to the first of these characters that is outside all brackets and strings."""
    pieces: list[str] = []
    depth = 0
    while at < len(text):
        piece, end = _token(text, at)
        if depth == 0 and piece in list(stops):
            return "".join(pieces), at
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        pieces.append(piece)
        at = end
    raise SyntaxError


def _is_tuple(code: str) -> bool:
    with suppress(SyntaxError):
        match ast.parse(f"types = {code}").body:
            case [ast.Assign(value=ast.Tuple())]:
                return True
    return False


def _definition(text: str, token: re.Match[str]) -> tuple[str, int]:
    """`def`, `class` or `type` and a name, without the type parameters."""
    line_breaks, end = "", token.end()
    if text[end] == "[":
        parameters, end = _code_until("]", text, end + 1)
        # Without their stars, they follow the rules for a function's parameters.
        plain = LEADING_STARS.sub(r"\1", parameters)
        if not plain.strip():
            raise SyntaxError
        compile(f"def f({plain}): pass", "<types>", "exec")
        line_breaks, end = "\\\n" * parameters.count("\n"), end + 1
    if token["definition"] == "type" and (equals := EQUALS.match(text, end)):
        return f"assert {token['name']}{line_breaks}{equals[0][:-1]},", equals.end()
    return token[0] + line_breaks, end


def _string(text: str, token: re.Match[str]) -> tuple[str, int]:
    prefix, quote, start = token["prefix"].lower(), token["quote"], token.end()
    if prefix not in PREFIXES:
        character = r"[^\\]" if len(quote) == 3 else r"[^\\\n]"
        rest = re.compile(rf"(?:(?!{quote})(?:\\[\s\S]|{character}))*+{quote}").match(text, start)
        if not rest:
            raise SyntaxError
        return token[0] + rest[0], rest.end()
    end = _text_until(quote, text, start, quote, "r" in prefix)
    lines = "\n" * text.count("\n", start, end)
    return f'{"f" if "f" in prefix else "b"}"""{lines}"""', end


def _text_until(closing: str, text: str, at: int, quote: str, raw: bool) -> int:
    """The end of an f-string's text, or of the format after a field's colon."""
    while not text.startswith(closing, at):
        pair = text[at : at + 2]
        if not pair or text.startswith(quote, at) or (pair[0] == "\n" and len(quote) == 1):
            raise SyntaxError
        if not raw and (escape := ESCAPE.match(text, at)):
            ast.parse(f'"{escape[0]}"')
            at = escape.end()
        elif pair in ("{{", "}}") and closing == quote:
            at += 2
        elif pair[0] == "{":
            at = _field(text, at + 1, quote, raw)
        elif pair[0] == "}":
            raise SyntaxError
        else:
            at += 2 if pair[0] == "\\" and pair not in ("\\{", "\\}") else 1
    return at + len(closing)


def _field(text: str, at: int, quote: str, raw: bool) -> int:
    """The end of a field such as {score=!r:>5}."""
    code, at = _code_until("=!:}", text, at)
    ast.parse(f"({code})")
    if not re.sub(r"#.*", "", code).strip() or not (rest := FIELD_END.match(text, at)):
        raise SyntaxError
    return _text_until("}", text, rest.end(), quote, raw) if rest["format"] else rest.end()
