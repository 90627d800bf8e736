"""Every folder of web/lang/ says the same things in all four languages, and the code agrees."""

import ast
import json
import re
from pathlib import Path

import pytest

from pyengine.games.catalogue import game_for_query
from pyengine.games.maze import BUILT_IN_TITLES

ROOT = Path(__file__).parents[1]
LANG = ROOT / "web/lang"
FOLDERS = sorted({file.parent for file in LANG.rglob("en.json")})
# Unicode CLDR's plural categories. A browser test compares them with Intl.PluralRules.
PLURALS = {
    "en": {"one", "other"},
    "ru": {"one", "few", "many", "other"},
    "ar": {"zero", "one", "two", "few", "many", "other"},
    "nb": {"one", "other"},
}
# The forms that stand for a single number, and so may put it in words.
EXACT = {"en": {"one"}, "ru": set(), "ar": {"zero", "one", "two"}, "nb": {"one"}}
ALPHABETS = {"ru": "[\u0400-\u04ff]", "ar": "[\u0600-\u06ff]"}
NAMES = {"Python", "pyengine", "SCORM", "HTML", "JSON", "iframe", "Ctrl", "Shift", "Esc"}
NORWEGIAN_TOO = {"Start", "Pause", "Hint"}

each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
each_language = pytest.mark.parametrize("language", PLURALS)


def without_doubles(pairs):
    keys = [key for key, _ in pairs]
    assert [key for key in set(keys) if keys.count(key) > 1] == []
    return dict(pairs)


def read(folder, language):
    text = (folder / f"{language}.json").read_text(encoding="utf-8")
    return json.loads(text, object_pairs_hook=without_doubles)


def forms(phrase):
    return phrase if isinstance(phrase, dict) else {"other": phrase}


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def prose(text):
    """The words that need translating: no placeholders, code, names or single keys."""
    text = re.sub(r"\{\w+\}|`[^`]*`|\w+[(.]\w[\w.()]*|\w+\(\)", "", text)
    return set(re.findall(r"[A-Za-z]{2,}", text)) - NAMES


def english():
    return {key: phrase for folder in FOLDERS for key, phrase in read(folder, "en").items()}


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


@each_folder
@each_language
def test_no_string_is_missing_or_left_over(folder, language):
    assert set(read(folder, language)) == set(read(folder, "en"))


@each_folder
@each_language
def test_plurals_have_every_form_and_each_form_has_the_placeholders(folder, language):
    translated, faults = read(folder, language), []
    for key, original in read(folder, "en").items():
        phrase = translated[key]
        counted = isinstance(original, dict) or isinstance(phrase, dict)
        if counted and set(forms(phrase)) != PLURALS[language]:
            faults.append(f"{key} needs the forms {sorted(PLURALS[language])}")
        wanted = placeholders(forms(original)["other"])
        for category, text in forms(phrase).items():
            optional = {"count"} if category in EXACT[language] else set()
            if not text.strip() or placeholders(text) | optional != wanted | optional:
                faults.append(f"{key} ({category}) needs the placeholders {sorted(wanted)}")
    assert faults == []


@each_folder
@pytest.mark.parametrize("language", ["ru", "ar", "nb"])
def test_nothing_is_left_in_english(folder, language):
    def is_english(text, original):
        if language in ALPHABETS:
            return prose(text) and not re.search(ALPHABETS[language], text)
        return prose(text) - NORWEGIAN_TOO and text in forms(original).values()

    originals = read(folder, "en")
    assert [
        (key, text)
        for key, phrase in read(folder, language).items()
        for text in forms(phrase).values()
        if is_english(text, originals[key])
    ] == []


def test_no_two_folders_claim_a_key():
    without_doubles([pair for folder in FOLDERS for pair in read(folder, "en").items()])


def test_python_says_only_what_exists_and_gives_it_its_values():
    phrases, calls = english(), list(python_calls())
    assert ("pyengine/games/maze/draw.py", "maze.locked", {"count"}) in calls
    assert [(file, key) for file, key, _ in calls if key not in phrases] == []
    assert [
        (file, key)
        for file, key, names in calls
        if None not in names and placeholders(forms(phrases[key])["other"]) - names
    ] == []


def test_the_pages_say_only_what_exists():
    asking = r'(?:\bsay\(\s*|showProgress\(|data-text=|data-label=)"([^"]+)"'
    texts = sources("web/js/**/*.js", "web/*.html")
    asked = [(file, key) for file, text in texts.items() for key in re.findall(asking, text)]
    assert ("web/index.html", "hud.pause") in asked
    phrases = english()
    assert [(file, key) for file, key in asked if key not in phrases] == []


@pytest.mark.parametrize("name", ["maze", "stack", "runner", "trail"])
def test_a_game_has_the_words_that_the_menus_build_from_its_name(name):
    kind = game_for_query({"game": name})
    endings = ["title", "tagline", "goal"] + ["lost"] * kind.arcade + ["drop"] * bool(kind.opens)
    needed = {f"{name}.{ending}" for ending in endings}
    needed |= {
        f"help.{t}{device}" for t in kind.topics for device in ("", ".keys", ".touch", ".pad")
    }
    needed |= {f"action.{action.name}" for action in kind.actions if action.button}
    needed |= {f"setting.{field.name}" for field in (kind.form.fields if kind.form else ())}
    assert needed - set(english()) == set()


def test_no_string_is_unused():
    """A key counts as used if it is written out, or fits a pattern such as f"menu.{command}"."""
    code = "".join(
        sources("pyengine/**/*.py", "web/js/**/*.js", "web/*.html", "levels/*/*").values()
    )
    gap = r"\$?\{[^{}]*\}"
    templates = re.findall(rf'(?:f"|`)((?:[\w.-]|{gap})+)["`]', code)
    parts = [re.split(gap, template) for template in templates]
    patterns = [".+".join(map(re.escape, p)) for p in parts if re.search(r"\w\.|\.\w", "".join(p))]
    written = set(re.findall(r"[\w.-]+", code))
    fits = re.compile("|".join(patterns)).fullmatch
    assert [key for key in english() if key not in written and not fits(key)] == []


def test_every_built_in_level_has_its_title_translated():
    campaign = json.loads((ROOT / "levels/campaign.json").read_text())["levels"]
    titles = [json.loads((ROOT / f"levels/{name}.json").read_text())["title"] for name in campaign]
    phrases = english()
    assert [phrases[BUILT_IN_TITLES[title]["key"]] for title in titles] == titles
