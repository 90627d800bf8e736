"""Errors and notes that a page can show: each is a template, and every language translates it."""

import ast
import json
import re
from pathlib import Path

import pytest

from pyengine.errors import PLACEHOLDER, InputError, Message, for_page, from_page
from pyengine.languages import LANGUAGES
from pyengine.level import Level
from pyengine.level.importers.conversion import convert
from tests.levels import FLOOR, document
from tests.translations import read

ROOT = Path(__file__).parents[1]
# Only the command line prints what host/ raises, but a previewed game shows a fault in its WHEELS.
SHOWN_FROM_HOST = {"wheels.py"}
SOURCES = {
    file.relative_to(ROOT).as_posix(): ast.parse(file.read_bytes())
    for file in sorted((ROOT / "pyengine").rglob("*.py"))
    if file.parent.name != "host" or file.name in SHOWN_FROM_HOST
}
TAKE_A_TEMPLATE = {"InputError", "Message"}
TAKE_A_MESSAGE = {"inside", "at_place", "notes.append", "self._notes.append"}

each_translation = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def calls(tree, names):
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in found if ast.unparse(call.func) in names]


def templates():
    """Those with words to translate, which "{place}: {problem}" has not."""
    firsts = [call.args[0] for tree in SOURCES.values() for call in calls(tree, TAKE_A_TEMPLATE)]
    written = {first.value for first in firsts if isinstance(first, ast.Constant)}
    return {each for each in written if re.search("[A-Za-z]", PLACEHOLDER.sub("", each))}


def placeholders(template):
    return {found[0] for found in PLACEHOLDER.finditer(template)}


def has_words(node):
    """Whether a value is written-out English, and not just a name such as "start"."""
    match node:
        case ast.Constant(str(text)):
            return bool(re.search("[a-z] | [a-z]", text))
        case ast.JoinedStr(parts):
            return any(map(has_words, parts))
        case ast.IfExp(_, left, right) | ast.BinOp(left, _, right):
            return has_words(left) or has_words(right)
    return False


def faults_in(tree):
    """The calls whose English a page could not translate, or whose values do not fit."""
    assigned = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
    plain = {ast.unparse(each.targets[0]) for each in assigned if has_words(each.value)}

    def is_plain_english(node):
        return has_words(node) or ast.unparse(node) in plain

    for call in calls(tree, TAKE_A_TEMPLATE):
        first, values = call.args[0], {each.arg: each.value for each in call.keywords}
        if isinstance(first, ast.Constant):
            names = {found[1] for found in PLACEHOLDER.finditer(first.value)}
            if names != set(values) or any(map(is_plain_english, values.values())):
                yield call
        elif (
            isinstance(first, ast.JoinedStr | ast.BinOp)
            or is_plain_english(first)
            or re.match(r"str\(|.*\.format\(", ast.unparse(first))
        ):
            yield call
    for call in calls(tree, TAKE_A_MESSAGE):
        if any(map(is_plain_english, call.args)):
            yield call


def test_every_message_is_a_template_with_its_values():
    assert "line {line}: this {symbol} closes nothing. Remove it." in templates()
    faults = [f"{file}:{call.lineno}" for file, tree in SOURCES.items() for call in faults_in(tree)]
    assert faults == []


@pytest.mark.parametrize(
    "code",
    [
        'InputError(f"{name} is missing.")',
        'InputError(f"{name}: {error}")',
        'InputError(name + " is missing.")',
        'InputError("{} is missing.".format(name))',
        "InputError(str(error))",
        'InputError("{name} is missing.")',
        'Message("{name} is missing.", name=name, line=1)',
        'Message("{name} is missing.", name="the start")',
        'MISSING = "it is missing."\nInputError(MISSING)',
        'inside(f"row {count}")',
        'notes.append("it is missing.")',
    ],
)
def test_that_check_finds_english_that_a_page_could_not_translate(code):
    assert len(list(faults_in(ast.parse(code)))) == 1


@each_translation
def test_no_translation_is_missing_or_unused(language):
    wanted, translated = templates(), set(read(language, "messages"))
    assert sorted(wanted - translated) == [], "missing"
    assert sorted(translated - wanted) == [], "unused"


@each_translation
def test_a_translation_has_the_placeholders_of_its_english(language):
    pairs = read(language, "messages").items()
    assert [text for english, text in pairs if placeholders(text) != placeholders(english)] == []


@each_translation
def test_no_message_is_left_in_english(language):
    assert [
        english for english, text in read(language, "messages").items() if text == english
    ] == []


def test_an_error_is_english_and_keeps_its_places_for_the_page():
    with pytest.raises(InputError) as raised:
        Level.parse(json.dumps(document([[*FLOOR[:8], "teel"]])).encode(), "a.json")
    assert str(raised.value).startswith("a.json: map row 1: 'teel' is not a colour. Did you mean")
    sent = json.loads(json.dumps(for_page(raised.value.message)))
    row = sent["values"]["problem"]["values"]
    assert row["place"] == {"template": "{field} row {row}", "values": {"field": "map", "row": 1}}
    assert row["problem"]["values"]["hint"]["values"] == {"meant": "teal"}
    assert from_page(sent) == str(raised.value)


def test_a_note_from_an_importer_keeps_its_template():
    [note] = convert(b"#####\n#..G#\n#####\n", "a.txt").notes
    assert for_page(note)["values"]["problem"]["template"] in templates()


def test_braces_in_a_value_or_in_an_example_stay_text():
    message = Message('{value} is over {most:,}. Write {"a": 1}.', value="{most}", most=1e6)
    assert message == '{most} is over 1,000,000. Write {"a": 1}.'
