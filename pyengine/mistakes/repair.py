"""Finds the one small edit that mends a statement, by trying them all.

An edit counts only if the statement then parses, fits among the lines around it, and is something
that a person would write. If two edits are equally good, we cannot tell, and suggest neither.
"""

import ast
from itertools import groupby

from pyengine.mistakes.edits import LIKELY, Edit, possible_edits
from pyengine.mistakes.lookalikes import without_strings
from pyengine.mistakes.mistake import LONGEST_WORDS, Mistake
from pyengine.mistakes.spelling import COMMON_NAMES, NEED_NO_VALUE, accepts, is_command
from pyengine.mistakes.statement import CLOSING, OPENING, BadStatement, first_word, parse_alone

MAX_WORK = 15_000  # tokens times characters; a statement of three full lines is about that

# Their sentences do not show the mended line. They are true even if it has another mistake too.
PLAIN_KINDS = ("instead", "colon", "equals", "print", "one-a-line", "stray-colon", "def-brackets")
# What has an effect on a line of its own; what cannot be called; what beginners do not mean.
ACTIONS = (ast.Call, ast.Await, ast.Yield, ast.YieldFrom)
DATA = (ast.Constant, ast.JoinedStr, ast.Tuple, ast.List, ast.Dict, ast.Set, ast.BinOp, ast.Call)
UNUSUAL = (ast.NamedExpr, ast.UAdd, ast.MatMult, ast.AnnAssign)


def repair(statement: BadStatement) -> Mistake | None:
    if len(statement.tokens) * len(statement.text) > MAX_WORK:
        return None
    best = _best_edits(statement)
    can_be_closed = any(edit.kind == "missing" and edit.name in OPENING for edit in best)
    if can_be_closed and (len(best) > 1 or "\n" in statement.text):
        return bad_bracket(statement, can_be_closed)
    if len(best) == 1 and best[0].kind:
        return _as_mistake(best[0], statement)
    if {edit.kind for edit in best} - {""} == {"missing"} and len({e.start for e in best}) == 1:
        before = [token for token in statement.tokens if token.end <= best[0].start]
        if before and len(before) < len(statement.tokens):
            after = statement.tokens[len(before)]
            line = statement.line_at(best[0].start)
            return Mistake("comma", line, before[-1].text, after.text)
    return None


def bad_bracket(statement: BadStatement, can_be_closed: bool = False) -> Mistake | None:
    """One that has no partner. `can_be_closed` says that adding a closing one mends the line."""
    opened = []
    for token in statement.tokens:
        if token.text in CLOSING:
            opened.append(token)
        elif token.text in OPENING and opened and opened[-1].text == OPENING[token.text]:
            opened.pop()
        elif token.text in OPENING and not can_be_closed:
            line = statement.line_at(token.start)
            if opened:
                return Mistake("mismatched", line, token.text, opened[-1].text)
            return Mistake("unopened", line, token.text)
        elif token.text in OPENING:
            break  # it closes an outer bracket, so the inner one was left open
    if not opened:
        return None
    kind, last = "unclosed" if can_be_closed else "left-open", opened[-1]
    return Mistake(kind, statement.line_at(last.start), last.text, CLOSING[last.text])


def _best_edits(statement: BadStatement) -> list[Edit]:
    """Those that leave the fewest doubts, and of them the likeliest. Each gives another program."""
    best: dict[str, Edit] = {}
    fewest = None
    edits = sorted(possible_edits(statement), key=lambda edit: edit.rank)
    for _, equals in groupby(edits, key=lambda edit: edit.rank):
        mended = [(edit, tree) for edit in equals if (tree := _mended_tree(edit, statement))]
        doubts = [_count_doubts(tree, statement) for _, tree in mended]
        usable = [
            (count, edit, tree)
            for count, (edit, tree) in zip(doubts, mended, strict=True)
            if not count or (edit.kind in PLAIN_KINDS and edit.rank <= LIKELY)
        ]
        least = min((count for count, *_ in usable), default=None)
        if least is not None and (fewest is None or least < fewest):
            fewest = least
            best = {ast.dump(tree): edit for n, edit, tree in reversed(usable) if n == least}
        if fewest == 0:
            break
    return list(best.values())


def _mended_tree(edit: Edit, statement: BadStatement) -> ast.Module | None:
    text = edit.apply(statement.text)
    code = without_strings(text)
    if any(code.count(opening) != code.count(closing) for opening, closing in CLOSING.items()):
        return None  # quicker than parsing
    word = first_word(text)
    if statement.has_block and not text.endswith(":"):
        if edit.kind not in ("instead", "equals") or edit.rank > LIKELY or ":" in code:
            return None
        text += ":"  # as in `else if x`, which has two mistakes
    if word != first_word(statement.text) and not statement.allows(word):
        return None
    tree = parse_alone(text)
    if tree is None or any(_is_odd(node, statement) for node in ast.walk(tree)):
        return None
    return tree


def _is_odd(node: ast.AST, statement: BadStatement) -> bool:
    """Python allows these, but no beginner means them."""
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            asked = statement.provided.get(name)
            return accepts(asked, 0) and not is_command(asked)  # a question whose answer is lost
        case ast.Expr(value):
            return not isinstance(value, ACTIONS)
        case ast.Call(function) if isinstance(function, DATA):
            return True
        case ast.If(ast.Tuple()) | ast.While(ast.Tuple()) | ast.Tuple([] | [_]):
            return True
        case ast.arg(annotation=ast.Name(name)) if name not in COMMON_NAMES:
            return True
        case ast.Subscript(ast.Constant(int() | float())) | ast.Attribute(ast.Constant(int())):
            return True
        case ast.Assign([ast.Tuple(names)], value) if isinstance(value, ast.Tuple | ast.Constant):
            return len(getattr(value, "elts", ())) != len(names)
        case ast.Assign([ast.Name(name)]) if name in ("self", "print") or callable(
            statement.provided.get(name)
        ):
            return True
    values = () if isinstance(node, ast.Lambda) else ast.iter_child_nodes(node)
    return isinstance(node, UNUSUAL) or any(_calls_command(each, statement) for each in values)


def _calls_command(node: ast.AST, statement: BadStatement) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name == "print" or is_command(statement.provided.get(name))
    return False


def _count_doubts(tree: ast.Module, statement: BadStatement) -> int:
    """Names that do not exist, and functions that are not called as they should be."""
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    made = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    made |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    doubts = 0
    for name in names:
        call = calls.get(name)
        if name.id in made or name.id in statement.defined:
            continue
        if not statement.knows(name.id):
            doubts += 1
        elif callable(function := statement.provided.get(name.id)):
            doubts += not (call and accepts(function, len(call.args) + len(call.keywords)))
        elif name.id in COMMON_NAMES:
            doubts += not (call and (call.args or name.id in NEED_NO_VALUE))
    return doubts


def _as_mistake(edit: Edit, statement: BadStatement) -> Mistake:
    line = statement.line_at(edit.start)
    if edit.kind in PLAIN_KINDS:
        return Mistake(edit.kind, line, edit.name, edit.meant)
    mended = edit.apply(statement.text).split("\n")[line - statement.line :][0].strip()
    if not mended:  # the sign was all that the line had
        is_closing = edit.name in CLOSING.values()
        return Mistake("unopened", line, edit.name) if is_closing else Mistake("syntax", line)
    if len(mended) > LONGEST_WORDS:
        column = edit.start - statement.text.rfind("\n", 0, edit.start)
        mended = f"…{mended[max(0, column - 30) : column + 30]}…"
    return Mistake(edit.kind, line, edit.name, mended)
