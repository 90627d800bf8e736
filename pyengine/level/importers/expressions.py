"""Works out numbers, texts, lists, names and + - * /. Anything else is Unknown: nothing is run."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from pyengine.errors import quote
from pyengine.level.importers.tokens import Token, unquote
from pyengine.level.importers.values import Budget, Bundle, Key, Unknown, Value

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
