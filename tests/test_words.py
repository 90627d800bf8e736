"""Every language has the same phrases, and the code agrees. test_messages.py checks the errors."""

import ast
import json
import re
import unicodedata
from pathlib import Path

import pytest

from pyengine.games.catalogue import GAMES, game_for_query
from pyengine.games.maze import BUILT_IN_TITLES
from pyengine.languages import LANGUAGES
from tests.translations import LANG, SAME_AS_ENGLISH, phrases, plural_forms, read, sections

ROOT = Path(__file__).parents[1]
NAMES = {"Python", "pyengine", "SCORM", "HTML", "JSON", "iframe", "Ctrl", "Shift", "Esc"}

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_translation = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def forms(phrase):
    return phrase if isinstance(phrase, dict) else {"other": phrase}


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def prose(text):
    """The words that need translating: no placeholders, code, names or single keys."""
    text = re.sub(r"\{\w+\}|`[^`]*`|\w+[(.]\w[\w.()]*|\w+\(\)", "", text)
    return set(re.findall(r"[A-Za-z]{2,}", text)) - NAMES


def sources(*patterns):
    files = [file for pattern in patterns for file in ROOT.glob(pattern)]
    return {str(file.relative_to(ROOT)): file.read_text(encoding="utf-8") for file in files}


def python_calls():
    """The file, key and value names of each say() whose key is written out."""
    for file, text in sources("pyengine/**/*.py").items():
        for node in ast.walk(ast.parse(text)):
            match node:
                case ast.Call(ast.Name("say"), [ast.IfExp(_, first, second)]):
                    keys = [first, second]
                case ast.Call(ast.Name("say"), [key]):
                    keys = [key]
                case _:
                    continue
            names = {keyword.arg for keyword in node.keywords}
            yield from ((file, key.value, names) for key in keys if isinstance(key, ast.Constant))


def test_each_folder_is_a_language_of_the_table():
    assert {folder.name for folder in LANG.iterdir() if folder.is_dir()} == set(LANGUAGES)


@each_translation
def test_no_string_is_missing_or_left_over(language):
    def keys(code):
        return {name: set(section) for name, section in sections(code).items()}

    assert keys(language) == keys("en")


@each_language
def test_plurals_have_every_form_and_each_form_has_the_placeholders(language):
    translated, plurals, faults = phrases(language), plural_forms(language), []
    for key, original in phrases("en").items():
        phrase = translated[key]
        counted = isinstance(original, dict) or isinstance(phrase, dict)
        if counted and set(forms(phrase)) != set(plurals):
            faults.append(f"{key} needs the forms {sorted(plurals)}")
        wanted = placeholders(forms(original)["other"])
        for category, text in forms(phrase).items():
            # A form that stands for a single number may put it in words.
            optional = {"count"} if plurals.get(category) == 1 else set()
            if not text.strip() or placeholders(text) | optional != wanted | optional:
                faults.append(f"{key} ({category}) needs the placeholders {sorted(wanted)}")
    assert faults == []


@each_translation
def test_nothing_is_left_in_english(language):
    alphabet = LANGUAGES[language].alphabet.partition("-")[0].upper()
    same = set(read(language, "phrases").get(SAME_AS_ENGLISH, ()))

    def is_english(text, original):
        if alphabet in ("LATIN", "VIETNAMESE"):
            return prose(text) - same and text in forms(original).values()
        return prose(text) and not any(alphabet in unicodedata.name(each, "") for each in text)

    originals = phrases("en")
    assert [
        (key, text)
        for key, phrase in phrases(language).items()
        for text in forms(phrase).values()
        if is_english(text, originals[key])
    ] == []


def test_python_says_only_what_exists_and_gives_it_its_values():
    english, calls = phrases("en"), list(python_calls())
    assert ("pyengine/games/maze/notices.py", "maze.locked", {"count"}) in calls
    assert [(file, key) for file, key, _ in calls if key not in english] == []
    assert [
        (file, key)
        for file, key, names in calls
        if None not in names and placeholders(forms(english[key])["other"]) - names
    ] == []


def test_the_pages_say_only_what_exists():
    asking = r'(?:\bsay\(\s*|showProgress\(|data-text=|data-label=)"([^"]+)"'
    texts = sources("web/js/**/*.js", "web/js/**/*.html", "web/*.html")
    asked = [(file, key) for file, text in texts.items() for key in re.findall(asking, text)]
    assert ("web/js/player/hud.html", "hud.pause") in asked
    english = phrases("en")
    assert [(file, key) for file, key in asked if key not in english] == []


@pytest.mark.parametrize("name", [name for name in GAMES if name != "own"])
def test_a_game_has_the_words_that_the_menus_build_from_its_name(name):
    kind = game_for_query({"game": name})
    endings = ["title", "tagline", "goal"] + ["lost"] * kind.arcade + ["drop"] * bool(kind.opens)
    needed = {f"{name}.{ending}" for ending in endings}
    needed |= {
        f"help.{t}{device}" for t in kind.topics for device in ("", ".keys", ".touch", ".pad")
    }
    needed |= {f"action.{action.name}" for action in kind.actions if action.button}
    needed |= {f"setting.{field.name}" for field in (kind.form.fields if kind.form else ())}
    assert needed - set(phrases("en")) == set()


def test_no_string_is_unused():
    """A key counts as used if it is written out, or fits a pattern such as f"menu.{command}"."""
    code = "".join(
        sources(
            "pyengine/**/*.py", "web/js/**/*.js", "web/js/**/*.html", "web/*.html", "levels/*/*"
        ).values()
    )
    gap = r"\$?\{[^{}]*\}"
    templates = re.findall(rf'(?:f"|`)((?:[\w.-]|{gap})+)["`]', code)
    parts = [re.split(gap, template) for template in templates]
    patterns = [".+".join(map(re.escape, p)) for p in parts if re.search(r"\w\.|\.\w", "".join(p))]
    written = set(re.findall(r"[\w.-]+", code))
    fits = re.compile("|".join(patterns)).fullmatch
    assert [key for key in phrases("en") if key not in written and not fits(key)] == []


def test_every_built_in_level_has_its_title_translated():
    campaign = json.loads((ROOT / "levels/campaign.json").read_text())["levels"]
    titles = [json.loads((ROOT / f"levels/{name}.json").read_text())["title"] for name in campaign]
    english = phrases("en")
    assert [english[BUILT_IN_TITLES[title]["key"]] for title in titles] == titles
