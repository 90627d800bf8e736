"""The table of languages. The build hands it to the JavaScript and the style sheets.

A new language is one line here and one folder in web/lang/. See docs/languages.md.
"""

from typing import NamedTuple


class Language(NamedTuple):
    name: str  # in the language itself. Arabic or Hebrew letters make the layout right to left
    alphabet: str  # the font subset, as Fontsource names it
    dos_code_page: str  # Windows writes the names in a zip in this, and does not say so
    windows_code_page: str  # a pupil's file may declare this in place of UTF-8
    csv_separator: str  # Excel expects ";" where the comma is the decimal sign
    other_codes: tuple[str, ...] = ()  # that a browser may send for it


LANGUAGES = {
    "en": Language("English", "latin", "cp437", "cp1252", ","),
    "ru": Language("Русский", "cyrillic", "cp866", "cp1251", ";"),
    "ar": Language("العربية", "arabic", "cp720", "cp1256", ","),
    "nb": Language("Norsk bokmål", "latin", "cp850", "cp1252", ";", other_codes=("no", "nn")),
}
