"""What the names in a script can stand for."""

from __future__ import annotations

import operator
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.level.importers.tokenizer import Token, tokenize, unquote

MAX_WORK = 5_000_000  # values and characters; a few lines that double a list could ask for billions

Key = int | str


@dataclass(frozen=True)
class Unknown:
    """What we could not work out. That is no fault, unless a level needs it."""

    line: int
    complaint: str
    name: str = ""  # if it may be a slip of the finger...
    names: Iterable[str] = ()  # ...for one of these

    def __str__(self) -> str:
        return f"line {self.line}: {self.complaint}{did_you_mean(self.name, self.names)}"


@dataclass(eq=False, repr=False)
class Bundle:
    """An array or an object. To JavaScript both are values under keys."""

    line: int
    members: dict[Key, Value] = field(default_factory=dict)
    length: int = 0
    poured: bool = False  # into another, by ... or concat

    def put(self, key: Key, value: Value) -> None:
        self.members[key] = value
        if isinstance(key, int):
            self.length = max(self.length, key + 1)

    def push(self, values: Iterable[Value]) -> Bundle:
        for value in values:
            self.put(self.length, value)
        return self

    def items(self) -> list[Value]:
        """The values that have a number, in order."""
        return [self.members[n] for n in sorted(n for n in self.members if isinstance(n, int))]

    def __repr__(self) -> str:
        return "a list"


Value = float | str | Bundle | Unknown


class Budget:
    """Keeps the work that one script can cause within MAX_WORK."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int, line: int) -> None:
        self._left -= work
        if self._left < 0:
            raise InputError(f"line {line}: the script's lists and texts grow too large. Split it.")


# Works out numbers, texts, lists, names and + - * /. Anything else is Unknown: nothing is run.


OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
WORDS = ("true", "false", "null", "undefined")  # no level needs them, so they pass for text
LIST_MAKERS = ("Array", "player", "Player")  # the tutorial's pawn is `new player(x, y, z, rx, ry)`


class Reader:
    """Moves along some tokens, and never back."""

    def __init__(self, tokens: Sequence[Token], names: Mapping[str, Value], budget: Budget) -> None:
        self._tokens = tokens
        self._at = 0
        self._names = names
        self._budget = budget

    def peek(self, ahead: int = 0) -> Token:
        if 0 <= self._at + ahead < len(self._tokens):
            return self._tokens[self._at + ahead]
        return Token("end", "", self._tokens[-1].line if self._tokens else 0)

    def take(self) -> Token:
        self._at += 1
        return self.peek(-1)

    def expression(self) -> Value:
        value = self._product()
        while self.peek().text in ("+", "-"):
            value = self.calculate(value, self.take(), self._product())
        return value

    def calculate(self, left: Value, sign: Token, right: Value) -> Value:
        for value in left, right:
            if isinstance(value, Unknown):
                return value
        if isinstance(left, float) and isinstance(right, float):
            if sign.text[0] == "/" and right == 0:
                return Unknown(sign.line, "this divides by 0. Divide by something else.")
            return OPERATIONS[sign.text[0]](left, right)
        if sign.text[0] != "+" or isinstance(left, Bundle) or isinstance(right, Bundle):
            return Unknown(sign.line, f"{sign.text} needs a number on each side. Check the commas.")
        text = "".join(v if isinstance(v, str) else f"{v:.12g}" for v in (left, right))
        self._budget.spend(len(text), sign.line)
        return text

    def key(self) -> Key | Unknown | None:
        """Read the .name or [number] that comes next, if one does."""
        if self.peek().text == "." and self.peek(1).kind == "name":
            self.take()
            return self.take().text
        if self.peek().text != "[" or any(token.text == "," for token in self.peek().inner):
            return None
        brackets = self.take()
        key = self._whole(brackets.inner, brackets.line)
        if isinstance(key, float) and key.is_integer():
            return int(key)
        return key if isinstance(key, str | Unknown) else puzzle(brackets)

    def values_in(self, brackets: Token) -> list[Value]:
        values: list[Value] = []
        for part in _between_commas(brackets.inner):
            if part[0].text == "...":
                values += self._pour(self._whole(part[1:], part[0].line), part[0])
            else:
                values.append(self._whole(part, part[0].line))
        return values

    def _product(self) -> Value:
        value = self._signed()
        while self.peek().text in ("*", "/"):
            value = self.calculate(value, self.take(), self._signed())
        return value

    def _signed(self) -> Value:
        signs = []
        while self.peek().text in ("+", "-"):
            signs.append(self.take())
        value = self._chain()
        for sign in signs:
            value = puzzle(sign) if isinstance(value, str) else self.calculate(0.0, sign, value)
        return value

    def _chain(self) -> Value:
        """A value and what is asked of it, as in walls[0].length."""
        value = self._single()
        while (key := self.key()) is not None:
            line = self.peek(-1).line
            if self.peek().text == "(":
                value = self._call(value, key)
            elif isinstance(value, Unknown):
                continue
            elif isinstance(key, Unknown):
                value = key
            elif isinstance(value, Bundle) and key in value.members:
                value = value.members[key]
            elif isinstance(value, Bundle) and key == "length":
                value = float(value.length)
            else:
                value = Unknown(line, f"there is nothing under {quote(key)} here. Set it first.")
        return value

    def _call(self, owner: Value, method: Key | Unknown) -> Value:
        brackets = self.take()
        if method != "concat" or not isinstance(owner, Bundle):
            return _not_run(self.peek(-2))
        joined = Bundle(brackets.line)
        for part in owner, *self.values_in(brackets):
            joined.push(self._pour(part, brackets))
        return joined

    def _single(self) -> Value:
        token = self.peek()
        if token.text == "function" or token.kind == "end":
            return puzzle(token)  # what is inside is left to the reader of statements
        self.take()
        if token.kind == "number":
            return float(token.text)
        if token.kind == "string" and not (token.text[0] == "`" and "${" in token.text):
            return unquote(token)
        if token.kind == "name":
            return self._named(self.take() if token.text == "new" else token)
        if token.text == "[":
            return Bundle(token.line).push(self.values_in(token))
        if token.text == "{":
            return self._object(token)
        return self._whole(token.inner, token.line) if token.text == "(" else puzzle(token)

    def _named(self, name: Token) -> Value:
        if name.text in LIST_MAKERS and self.peek().text == "(":
            values = self.values_in(self.take())
            is_size = len(values) == 1 and isinstance(values[0], float)  # new Array(5) is empty
            return Bundle(name.line).push([] if is_size else values)
        if self.peek().text == "(":
            self.take()
            return _not_run(name)
        if name.text in WORDS:
            return name.text
        if name.text in self._names:
            return self._names[name.text]
        complaint = f"the name {quote(name.text)} has no value. Set it above, or write the value."
        return Unknown(name.line, complaint, name.text, self._names)

    def _object(self, braces: Token) -> Bundle:
        bundle = Bundle(braces.line)
        for name, *rest in _between_commas(braces.inner):
            key = unquote(name) if name.kind == "string" else name.text
            bundle.put(key, self._whole(rest[1:] or [name], name.line))  # {map} is {map: map}
        return bundle

    def _whole(self, tokens: Sequence[Token], line: int) -> Value:
        """The value of tokens that should be one expression and no more."""
        if not tokens:
            return Unknown(line, "a value is missing. Write one.")
        reader = Reader(tokens, self._names, self._budget)
        value, extra = reader.expression(), reader.peek()
        if extra.kind == "end" or isinstance(value, Unknown):
            return value
        if extra.kind == "sign" and extra.text != "[":
            return puzzle(extra)
        return Unknown(extra.line, f"a comma is missing before {quote(extra.text)}. Add it.")

    def _pour(self, value: Value, place: Token) -> list[Value]:
        if not isinstance(value, Bundle):
            return [value]
        self._budget.spend(len(value.members), place.line)
        value.poured = True
        return value.items()


def _between_commas(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    parts = groupby(tokens, key=lambda token: token.text == ",")
    return (list(part) for is_comma, part in parts if not is_comma)


def puzzle(token: Token) -> Unknown:
    if token.kind == "unclosed":
        return Unknown(token.line, "a quote is never closed. Close it.")
    what = quote(token.text) if token.text else "an unfinished sum"
    return Unknown(token.line, f"{what} cannot be worked out. Use numbers, names and + - * /.")


def _not_run(name: Token) -> Unknown:
    return Unknown(
        name.line, f"{quote(name.text)} is a function, which is not run. Write its result."
    )


# Reads a script from top to bottom, and keeps track of what it puts under each name.
#
# We cannot tell whether a function, a loop or an `if` will run. So a list that is typed out inside
# one is kept as a list of its own, and no other change that it makes is trusted.


Names = ChainMap[str, Value]  # those of the innermost brackets first

DECLARATIONS = ("var", "let", "const")
CONDITIONS = ("if", "for", "while")
CHANGES = ("=", "+=", "-=", "*=", "/=")


class Script:
    def __init__(self, text: str, budget: Budget) -> None:
        self.settings: list[tuple[str, Value]] = []  # each name that was set, and to what
        self._budget = budget
        tokens = tokenize(text)
        if tokens and tokens[0].text == "[":
            self._read_bare_rows(tokens)
        else:
            self._read(tokens, ChainMap())

    def _read_bare_rows(self, tokens: list[Token]) -> None:
        """Rows that were pasted in without a name, with or without the brackets round them."""
        brackets = tokens[0]._replace(inner=[token for token in tokens if token.text != ";"])
        self.settings.append(("map", Reader([brackets], {}, self._budget).expression()))

    def _read(self, tokens: Sequence[Token], names: Names) -> None:
        reader = Reader(tokens, names, self._budget)
        declaring = False
        while (token := reader.take()).kind != "end":
            before = reader.peek(-2).text
            if token.inner:
                self._read(token.inner, names.new_child())
            elif token.text == "default" and before == "export":
                self.settings.append(("level", reader.expression()))
            elif token.kind == "name" and before != ".":
                declaring = before in DECLARATIONS or (declaring and before == ",")
                if declaring:
                    names[token.text] = _unsure(token, "has no value")
                is_conditional = before in ("else", "=>") or reader.peek(-3).text in CONDITIONS
                self._statement(token, reader, names.new_child() if is_conditional else names)

    def _statement(self, name: Token, reader: Reader, names: Names) -> None:
        """Read on from a name, in case this sets it or adds to it."""
        keys = list(iter(reader.key, None))
        sign = reader.peek()
        if keys[-1:] == ["push"] and sign.text == "(":
            if bundle := _follow(names.maps[0].get(name.text), keys[:-1]):
                bundle.push(reader.values_in(reader.take()))
            else:
                self._pass_over(name)
        elif sign.text in ("++", "--") and not keys:
            self._set(name, _unsure(name, "changes as the script runs"), names)
        elif sign.text == "=" and keys:
            self._set_member(name, keys, _right_side(reader), names)
        elif sign.text in CHANGES and not keys:
            old, value = names.get(name.text, _unsure(name, "has no value")), _right_side(reader)
            self._set(
                name, value if sign.text == "=" else reader.calculate(old, sign, value), names
            )

    def _set(self, name: Token, value: Value, names: Names) -> None:
        home = next((scope for scope in names.maps if name.text in scope), {})
        if isinstance(home.get(name.text), float | str):  # if it is ours, the next line mends it
            home[name.text] = _unsure(name, "changes as the script runs")
        names[name.text] = value
        if isinstance(value, Bundle) or len(names.maps) == 1:
            self.settings.append((name.text, value))

    def _set_member(
        self, name: Token, keys: list[Key | Unknown], value: Value, names: Names
    ) -> None:
        *path, last = keys
        if not isinstance(names.get(name.text), Bundle):
            self._set(name, Bundle(name.line), names)
        bundle, is_sure = _follow(names[name.text], path), name.text in names.maps[0]
        if bundle and not isinstance(last, Unknown):
            if is_sure or (isinstance(value, Bundle) and last not in bundle.members):
                bundle.put(last, value)
        elif isinstance(value, Bundle):
            self._pass_over(name)

    def _pass_over(self, name: Token) -> None:
        complaint = "these rows depend on running the script. Write them in the list itself."
        self.settings.append((name.text, Unknown(name.line, complaint)))


def _right_side(reader: Reader) -> Value:
    reader.take()
    value, after = reader.expression(), reader.peek()
    is_over = after.text in ("", ";", ",") or (
        after.kind == "name" and after.line > reader.peek(-1).line
    )
    return value if is_over or isinstance(value, Unknown) else puzzle(after)


def _follow(value: Value | None, keys: list[Key | Unknown]) -> Bundle | None:
    for key in keys:
        if not isinstance(value, Bundle) or isinstance(key, Unknown):
            return None
        value = value.members.get(key)
    return value if isinstance(value, Bundle) else None


def _unsure(name: Token, reason: str) -> Unknown:
    return Unknown(name.line, f"{quote(name.text)} {reason}. Write the value where it is needed.")
