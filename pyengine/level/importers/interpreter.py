"""An interpreter for the small part of JavaScript that levels are written in.

It works out numbers, strings, arrays, objects, variables and + - * /. It never runs a function, a
loop or an `if`. Any other value is `Unknown`, which is an error only if a level needs it.

`Interpreter` reads the statements, and `ExpressionParser` works out the values in them.
"""

from __future__ import annotations

import operator
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from pyengine.errors import Message, quote
from pyengine.level.importers.tokenizer import Token, tokenize, unquote
from pyengine.level.importers.values import JsObject, Key, Unknown, Value, WorkBudget

OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
KEYWORDS = ("true", "false", "null", "undefined")  # no level needs them, so they count as strings
CONSTRUCTORS = ("Array", "player", "Player")  # the tutorial has `new player(x, y, z, rx, ry)`
DECLARATIONS = ("var", "let", "const")
CONDITIONS = ("if", "for", "while")
ASSIGNMENTS = ("+=", "-=", "*=", "/=")

Scopes = ChainMap[str, Value]  # the variables of each scope, the innermost first


class ExpressionParser:
    """Recursive descent parser, which works out each value as it reads it.

    There is one method for each rule of the grammar. Later rules bind more tightly:

        expression = product, then any number of + or - product
        product    = unary, then any number of * or / unary
        unary      = any number of + or -, then postfix
        postfix    = primary, then any number of .name, [key] or .concat(...)
        primary    = number, string, name, [array], {object} or (expression)
    """

    def __init__(
        self, tokens: Sequence[Token], names: Mapping[str, Value], budget: WorkBudget
    ) -> None:
        self._tokens = tokens
        self._end = Token("end", "", tokens[-1].line if tokens else 0)
        self._position = 0
        self._names = names
        self._budget = budget
        self.next = self.peek()

    def peek(self, ahead: int = 0) -> Token:
        at = self._position + ahead
        return self._tokens[at] if 0 <= at < len(self._tokens) else self._end

    def take(self) -> Token:
        token = self.next
        self._position += 1
        self.next = self.peek()
        return token

    def expression(self) -> Value:
        value = self._product()
        while self.next.text in ("+", "-"):
            value = self.calculate(value, self.take(), self._product())
        return value

    def _product(self) -> Value:
        value = self._unary()
        while self.next.text in ("*", "/"):
            value = self.calculate(value, self.take(), self._unary())
        return value

    def _unary(self) -> Value:
        signs = []
        while self.next.text in ("+", "-"):
            signs.append(self.take())
        value = self._postfix()
        for sign in signs:
            is_text = isinstance(value, str)
            value = _unsupported(sign) if is_text else self.calculate(0.0, sign, value)
        return value

    def _postfix(self) -> Value:
        """A value with any keys and calls after it, as in walls[0].length."""
        value = self._primary()
        while (key := self.key()) is not None:
            line = self.peek(-1).line
            if self.next.text == "(":
                value = self._call(value, key)
            elif isinstance(value, Unknown):
                continue
            elif isinstance(key, Unknown):
                value = key
            elif isinstance(value, JsObject) and key in value.members:
                value = value.members[key]
            elif isinstance(value, JsObject) and key == "length":
                value = float(value.length)
            else:
                problem = Message(
                    "there is nothing under {value} here. Set it first.", value=quote(key)
                )
                value = Unknown(line, problem)
        return value

    def _primary(self) -> Value:
        token = self.next
        if token.text == "function" or token.kind == "end":
            return _unsupported(token)  # what is inside is left to the Interpreter
        self.take()
        if token.kind == "number":
            return float(token.text)
        if token.kind == "string" and not (token.text[0] == "`" and "${" in token.text):
            return unquote(token)
        if token.kind == "name":
            return self._name(self.take() if token.text == "new" else token)
        if token.text == "[":
            return JsObject(token.line).push(self.values_in(token))
        if token.text == "{":
            return self._object(token)
        return self._evaluate(token.inner, token.line) if token.text == "(" else _unsupported(token)

    def calculate(self, left: Value, sign: Token, right: Value) -> Value:
        for value in left, right:
            if isinstance(value, Unknown):
                return value
        if isinstance(left, float) and isinstance(right, float):
            if sign.text[0] == "/" and right == 0:
                return Unknown(sign.line, Message("this divides by 0. Divide by something else."))
            return OPERATIONS[sign.text[0]](left, right)
        if sign.text[0] != "+" or isinstance(left, JsObject) or isinstance(right, JsObject):
            problem = Message(
                "{symbol} needs a number on each side. Check the commas.", symbol=sign.text
            )
            return Unknown(sign.line, problem)
        text = "".join(v if isinstance(v, str) else f"{v:.12g}" for v in (left, right))
        self._budget.spend(len(text), sign.line)
        return text

    def key(self) -> Key | Unknown | None:
        """Read the .name or [number] that comes next, if one does."""
        if self.next.text == "." and self.peek(1).kind == "name":
            self.take()
            return self.take().text
        if self.next.text != "[" or any(token.text == "," for token in self.next.inner):
            return None
        brackets = self.take()
        key = self._evaluate(brackets.inner, brackets.line)
        if isinstance(key, float) and key.is_integer():
            return int(key)
        return key if isinstance(key, str | Unknown) else _unsupported(brackets)

    def values_in(self, brackets: Token) -> list[Value]:
        values: list[Value] = []
        for part in _split_at_commas(brackets.inner):
            if part[0].text == "...":
                values += self._spread(self._evaluate(part[1:], part[0].line), part[0])
            else:
                values.append(self._evaluate(part, part[0].line))
        return values

    def _call(self, owner: Value, method: Key | Unknown) -> Value:
        brackets = self.take()
        if method != "concat" or not isinstance(owner, JsObject):
            return _not_run(self.peek(-2))
        joined = JsObject(brackets.line)
        for part in owner, *self.values_in(brackets):
            joined.push(self._spread(part, brackets))
        return joined

    def _name(self, name: Token) -> Value:
        if name.text in CONSTRUCTORS and self.next.text == "(":
            values = self.values_in(self.take())
            is_size = len(values) == 1 and isinstance(values[0], float)  # new Array(5) is empty
            return JsObject(name.line).push([] if is_size else values)
        if self.next.text == "(":
            self.take()
            return _not_run(name)
        if name.text in KEYWORDS:
            return name.text
        if name.text in self._names:
            return self._names[name.text]
        problem = Message(
            "the name {value} has no value. Set it above, or write the value.",
            value=quote(name.text),
        )
        return Unknown(name.line, problem, name.text, self._names)

    def _object(self, braces: Token) -> JsObject:
        result = JsObject(braces.line)
        for name, *rest in _split_at_commas(braces.inner):
            key = unquote(name) if name.kind == "string" else name.text
            result.put(key, self._evaluate(rest[1:] or [name], name.line))  # {map} is {map: map}
        return result

    def _evaluate(self, tokens: Sequence[Token], line: int) -> Value:
        """The value of tokens that should be one expression and no more."""
        if not tokens:
            return Unknown(line, Message("a value is missing. Write one."))
        if len(tokens) == 1 and tokens[0].kind == "number":  # nearly every value of a level
            return float(tokens[0].text)
        parser = ExpressionParser(tokens, self._names, self._budget)
        value, extra = parser.expression(), parser.next
        if extra.kind == "end" or isinstance(value, Unknown):
            return value
        if extra.kind == "symbol" and extra.text != "[":
            return _unsupported(extra)
        problem = Message("a comma is missing before {value}. Add it.", value=quote(extra.text))
        return Unknown(extra.line, problem)

    def _spread(self, value: Value, place: Token) -> list[Value]:
        if not isinstance(value, JsObject):
            return [value]
        self._budget.spend(len(value.members), place.line)
        value.copied = True
        return value.items()


class Interpreter:
    """Reads a script from top to bottom, and records what it assigns to each name.

    We cannot tell whether a function, a loop or an `if` will run. So an array that is typed out
    inside one is kept as a separate array, and no other change that is made there is trusted.
    """

    def __init__(self, text: str, budget: WorkBudget) -> None:
        self.assignments: list[tuple[str, Value]] = []  # each name that was set, and to what
        self._budget = budget
        tokens = tokenize(text)
        if tokens and tokens[0].text == "[":
            self._read_bare_rows(tokens)
        else:
            self._read(tokens, ChainMap())

    def _read_bare_rows(self, tokens: list[Token]) -> None:
        """Rows that were pasted in without a name, with or without the brackets round them."""
        brackets = tokens[0]._replace(inner=[token for token in tokens if token.text != ";"])
        rows = ExpressionParser([brackets], {}, self._budget).expression()
        self.assignments.append(("map", rows))

    def _read(self, tokens: Sequence[Token], names: Scopes) -> None:
        parser = ExpressionParser(tokens, names, self._budget)
        declaring = False
        while (token := parser.take()).kind != "end":
            if token.inner:
                self._read(token.inner, names.new_child())
            if token.kind != "name":
                continue
            before = parser.peek(-2).text
            if token.text == "default" and before == "export":
                self.assignments.append(("level", parser.expression()))
            elif before != ".":
                declaring = before in DECLARATIONS or (declaring and before == ",")
                if declaring:
                    names[token.text] = _unset_variable(token)
                is_conditional = before in ("else", "=>") or parser.peek(-3).text in CONDITIONS
                self._statement(token, parser, names.new_child() if is_conditional else names)

    def _statement(self, name: Token, parser: ExpressionParser, names: Scopes) -> None:
        """Read on from a name, in case this sets it or adds to it."""
        keys = list(iter(parser.key, None))
        sign = parser.next
        if keys[-1:] == ["push"] and sign.text == "(":
            if target := _object_at(names.maps[0].get(name.text), keys[:-1]):
                target.push(parser.values_in(parser.take()))
            else:
                self._skip_rows(name)
        elif sign.text in ("++", "--") and not keys:
            self._set(name, _changing_variable(name), names)
        elif sign.text == "=" and keys:
            self._set_member(name, keys, _right_side(parser), names)
        elif sign.text == "=":
            self._set(name, _right_side(parser), names)
        elif sign.text in ASSIGNMENTS and not keys:
            old = names.get(name.text, _unset_variable(name))
            self._set(name, parser.calculate(old, sign, _right_side(parser)), names)

    def _set(self, name: Token, value: Value, names: Scopes) -> None:
        """A change to an outer scope's number or string may never run, so it becomes Unknown."""
        owner = next((scope for scope in names.maps if name.text in scope), {})
        if isinstance(owner.get(name.text), float | str):  # in our own scope, it is set again below
            owner[name.text] = _changing_variable(name)
        names[name.text] = value
        if isinstance(value, JsObject) or len(names.maps) == 1:
            self.assignments.append((name.text, value))

    def _set_member(
        self, name: Token, keys: list[Key | Unknown], value: Value, names: Scopes
    ) -> None:
        *path, last = keys
        if not isinstance(names.get(name.text), JsObject):
            self._set(name, JsObject(name.line), names)
        target, is_certain = _object_at(names[name.text], path), name.text in names.maps[0]
        if target and not isinstance(last, Unknown):
            if is_certain or (isinstance(value, JsObject) and last not in target.members):
                target.put(last, value)
        elif isinstance(value, JsObject):
            self._skip_rows(name)

    def _skip_rows(self, name: Token) -> None:
        problem = Message("these rows depend on running the script. Write them in the list itself.")
        self.assignments.append((name.text, Unknown(name.line, problem)))


def _right_side(parser: ExpressionParser) -> Value:
    parser.take()
    value, after = parser.expression(), parser.next
    is_finished = after.text in ("", ";", ",") or (
        after.kind == "name" and after.line > parser.peek(-1).line
    )
    return value if is_finished or isinstance(value, Unknown) else _unsupported(after)


def _object_at(value: Value | None, keys: list[Key | Unknown]) -> JsObject | None:
    for key in keys:
        if not isinstance(value, JsObject) or isinstance(key, Unknown):
            return None
        value = value.members.get(key)
    return value if isinstance(value, JsObject) else None


def _split_at_commas(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    parts = groupby(tokens, key=lambda token: token.text == ",")
    return (list(part) for is_comma, part in parts if not is_comma)


def _unsupported(token: Token) -> Unknown:
    if token.kind == "unclosed":
        return Unknown(token.line, Message("a quote is never closed. Close it."))
    what = quote(token.text) if token.text else Message("an unfinished sum")
    problem = Message("{what} cannot be worked out. Use numbers, names and + - * /.", what=what)
    return Unknown(token.line, problem)


def _not_run(name: Token) -> Unknown:
    problem = Message(
        "{value} is a function, which is not run. Write its result.", value=quote(name.text)
    )
    return Unknown(name.line, problem)


def _unset_variable(name: Token) -> Unknown:
    problem = Message(
        "{value} has no value. Write the value where it is needed.", value=quote(name.text)
    )
    return Unknown(name.line, problem)


def _changing_variable(name: Token) -> Unknown:
    problem = Message(
        "{value} changes as the script runs. Write the value where it is needed.",
        value=quote(name.text),
    )
    return Unknown(name.line, problem)
