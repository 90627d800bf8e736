"""Reads a script from top to bottom, and keeps track of what it puts under each name.

We cannot tell whether a function, a loop or an `if` will run. So a list that is typed out inside
one is kept as a list of its own, and no other change that it makes is trusted.
"""

from collections import ChainMap
from collections.abc import Sequence

from pyengine.errors import quote
from pyengine.level.importers.expressions import Reader, puzzle
from pyengine.level.importers.tokens import Token, tokenize
from pyengine.level.importers.values import Budget, Bundle, Key, Unknown, Value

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
