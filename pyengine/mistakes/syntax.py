"""Explains why a program is not Python.

Python's messages change from version to version, and many say only "invalid syntax". So we trust
them for a few plain cases, and otherwise look at the line for the mistakes that beginners make.
"""

import keyword
import re

from pyengine.errors import closest
from pyengine.mistakes.lookalikes import without_strings
from pyengine.mistakes.mistake import Mistake, first_match

CLOSING = {"(": ")", "[": "]", "{": "}"}
BLOCK_KEYWORDS = (
    "if",
    "elif",
    "else",
    "while",
    "for",
    "def",
    "class",
    "try",
    "except",
    "finally",
    "with",
)
BRACES = r"^(?:if|elif|else|while|for|def)\b.*\{$"

# What Python says, and our kind of mistake.
MESSAGES = (
    (r"too many|too complex", "too-complex"),
    (r"indented block after '?(\w+)", "indent-needed"),
    (r"unexpected indent", "indent-unexpected"),
    (r"unindent|inconsistent use of tabs", "indent-uneven"),
    (r"unterminated", "string-open"),
    (r"'(.)' was never closed", "unclosed"),
    (r"unmatched '(.)'", "unopened"),
    (r"closing parenthesis '(.)'", "mismatched"),
    (r"'(break|continue)' (?:outside|not properly in) loop", "outside-loop"),
    (r"'(return|yield)' outside function", "outside-function"),
    (r"invalid character '(.)'|non-printable character (\S+)|(null) bytes", "character"),
    (r"call to 'print'", "print"),
)

# Syntax from other languages, and what Python has for it.
OTHER_LANGUAGES = (
    (r"^(?:else ?if|elsif)\b", "elif"),
    (r"^(?:function|func|define)(?= \w+ ?\()", "def"),
    (r"^repeat\b(?= \w|.*:$)", "for step in range(4):"),
    (r"^until\b(?= \w)", "while not"),
    (r"\bthen$|\bdo$", ":"),
    (r"^//|^/\*", "#"),
    (r"&&", "and"),
    (r"\|\|", "or"),
    (r"!(?= ?[\w(])", "not"),
    (r"\+\+$", "+= 1"),
    (r"--$", "-= 1"),
    (r"===", "=="),
    (r"=>", ">="),
    (r"=<", "<="),
    (r"<>|=!", "!="),
)

# Patterns in the line itself, and our kind of mistake.
LINE_PATTERNS = (
    (r"([$?`])", "character"),
    (r"^else\b *[^: ]", "else-condition"),
    (r"^(if|elif|while) *:?$", "no-condition"),
    (r"^for\b(?! ?=)(?!.*\S.*\bin\b)", "for-in"),
    (rf"^(?:def |for )?({'|'.join(keyword.kwlist)}) *(?:=(?!=)|\(\):$| in\b)", "reserved"),
    (r"^def\b(?! \w+ ?\(.*\))", "def-brackets"),
    (r"^(?:if|elif|while)\b(?: ?\()?(?:[^=:(]|\([^()]*+\))*?(?<![<>!])=(?!=)", "equals"),
    (r"([-+*/%=<>.]|\b(?:and|or|not|in)\b) *:?$", "unfinished"),
    (rf"^({'|'.join(BLOCK_KEYWORDS)})\b[^:]*$", "colon"),
    (r"^(?!(?:if|elif|while|except|with)\b)\w+ ?\([^:]*\) *:$", "stray-colon"),
    (r"^\w+\(\) +\w+\(", "one-a-line"),
)

LAST_MESSAGES = (
    (r"(?:decimal|integer|imaginary|octal|binary) literal", "number"),
    (r"cannot assign|illegal expression for augmented", "assign"),
    (r"forgot a comma|part of the string", "comma"),
)


def explain_syntax(error: Exception, source: str) -> Mistake:
    if isinstance(error, RecursionError | MemoryError):
        return Mistake("too-complex")
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    lines = without_strings(source).rstrip().split("\n")
    number = min(getattr(error, "lineno", None) or 1, len(lines))
    line = " ".join(lines[number - 1].split())[:300]
    mistake = (
        first_match([(BRACES, "braces")], line)  # or `{` would be explained as a bracket left open
        or first_match(MESSAGES, message)
        or _from_other_language(line)
        or _misspelt_keyword(line)
        or first_match(LINE_PATTERNS, line)
        or first_match(LAST_MESSAGES, message)
        or first_match([(r"^(else|elif)\b", "else-alone")], line)
        or Mistake("syntax")
    )
    return (
        _complete(mistake, message)
        ._replace(line=number)
        .with_detail(f"{type(error).__name__}: {message}")
    )


def _from_other_language(line: str) -> Mistake | None:
    for pattern, meant in OTHER_LANGUAGES:
        if match := re.search(pattern, line):
            return Mistake("instead", name=match[0], meant=meant)
    return None


def _misspelt_keyword(line: str) -> Mistake | None:
    """`whlie x:`, `If x:` or `x AND y`. Only a keyword can stand before a name or a last colon."""
    for match in re.finditer(r"^[^\W\d]\w*(?= \w| ?:$| ?\(.*\) ?:$)|\b(?:AND|OR|NOT|IN)\b", line):
        word = match[0]
        meant = closest(
            word, (*BLOCK_KEYWORDS, "return", "import", "from", "and", "or", "not", "in")
        )
        is_call = line[match.end() :].startswith("(") and word.lower() != meant
        if meant and not keyword.iskeyword(word) and not is_call:
            return Mistake("instead", name=word, meant=meant)
    return None


def _complete(mistake: Mistake, message: str) -> Mistake:
    if mistake.kind == "indent-needed" and mistake.name == "function":
        return mistake._replace(name="def")
    if mistake.kind in ("unclosed", "mismatched"):
        return mistake._replace(meant=CLOSING[re.findall(r"'([(\[{])'", message)[0]])
    return mistake
