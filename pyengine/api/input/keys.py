"""The keys that an author may name, and the ways in which people write them.

The page knows a key by its `event.code`, which is its place on the keyboard. So "W" is the same
key in every language, and a Russian, Arabic or Norwegian letter means the key that it is on.
"""

from string import digits

from pyengine.errors import InputError, did_you_mean, quote

CLICK, RIGHT_CLICK = "click", "right click"

# The three rows of letters, and the key to the left of 1.
_PLACES = (
    *(f"Key{letter}" for letter in "QWERTYUIOP"), "BracketLeft", "BracketRight",
    *(f"Key{letter}" for letter in "ASDFGHJKL"), "Semicolon", "Quote",
    *(f"Key{letter}" for letter in "ZXCVBNM"), "Comma", "Period", "Slash", "Backquote",
)  # fmt: skip
_LAYOUTS = (  # what is printed on those places; a space where there is nothing new
    "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./`",
    "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ Ё",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوزظذ",
    "          Å          ØÆ           ",
)

# By the name that the instructions show, the codes of each. Some keys are on the keyboard twice.
CODES: dict[str, tuple[str, ...]] = {
    CLICK: ("Tap",),
    RIGHT_CLICK: ("RightClick",),
    **{
        letter: (code,)
        for layout in _LAYOUTS
        for letter, code in zip(layout, _PLACES, strict=True)
        if letter != " "
    },
    **{digit: (f"Digit{digit}", f"Numpad{digit}") for digit in digits},
    "↑": ("ArrowUp",),
    "↓": ("ArrowDown",),
    "←": ("ArrowLeft",),
    "→": ("ArrowRight",),
    "-": ("Minus", "NumpadSubtract"),
    "=": ("Equal",),
    "+": ("Equal", "NumpadAdd"),
    "*": ("NumpadMultiply",),
    "\\": ("Backslash",),
    "Shift": ("ShiftLeft", "ShiftRight"),
    "Left Shift": ("ShiftLeft",),
    "Right Shift": ("ShiftRight",),
    "Enter": ("Enter", "NumpadEnter"),
    "Page Up": ("PageUp",),
    "Page Down": ("PageDown",),
    **{name: (name,) for name in ("Space", "Backspace", "Delete", "Insert", "Home", "End")},
}
_OTHER_NAMES = {
    CLICK: ("left click", "left mouse", "mouse", "tap"),
    RIGHT_CLICK: ("right mouse",),
    "↑": ("up", "up arrow"),
    "↓": ("down", "down arrow"),
    "←": ("left", "left arrow"),
    "→": ("right", "right arrow"),
    "Space": ("space bar", "пробел", "mellomrom", "مسافة"),
    "Enter": ("Return",),
    "Delete": ("Del",),
    "+": ("plus",),
    ",": ("<",),
    ".": (">", "dot"),
    "/": ("?",),
}
# The browser or the page acts on these, so a game would not get them, or would trap its player.
_RESERVED = {
    *("esc", "escape", "tab", "capslock", "fn", "altgr", "option", "meta", "cmd", "command"),
    *("win", "windows", *(f"f{number}" for number in range(1, 13))),
    *(
        name
        for key in ("ctrl", "control", "alt")
        for side in ("", "left", "right")
        for name in (side + key, key + side)
    ),
}
_LEFT_HALF = {
    *(code for key in "`12345QWERTASDFGZXCVB" for code in CODES[key]),
    "ShiftLeft",
}


def _simplify(typed: str) -> str:
    """Letter case does not count, and nor does what stands between two words."""
    word = typed.strip().lower()
    return "".join(c for c in word if c not in " _-") if len(word) > 1 else word


# By its code, the first key that has it.
_BY_CODE = {code: key for key, codes in reversed(CODES.items()) for code in codes}
_BY_CODE |= {"ShiftLeft": "Left Shift", "ShiftRight": "Right Shift"}
_SPELLINGS = (
    {name: key for key, names in _OTHER_NAMES.items() for name in names}
    | _BY_CODE
    | {key: key for key in CODES}
)
_KEYS = {_simplify(name): key for name, key in _SPELLINGS.items()}
_SUGGESTIONS = [name for name in _SPELLINGS if len(name) > 1 and name != "RightClick"]


def find_key(typed: object) -> str:
    """The name in CODES of the key that an author means."""
    if type(typed) is int and 0 <= typed <= 9:
        return str(typed)
    word = "space" if typed == " " else _simplify(typed) if isinstance(typed, str) else ""
    if word in _KEYS:
        return _KEYS[word]
    if word in _RESERVED or word.partition("+")[0] in _RESERVED:
        raise InputError(
            "the browser needs the key {value}, so a game cannot have it. Choose another, "
            'like "E" or "Shift".',
            value=quote(typed),
        )
    raise InputError(
        'there is no key {value}.{hint} Write one like "W", "Space", "ArrowUp" or "click".',
        value=quote(typed),
        hint=did_you_mean(word, _SUGGESTIONS),
    )


def key_of(code: str) -> str | None:
    """None for what is not on the keyboard or the mouse."""
    return _BY_CODE.get(code)


def is_on_left_half(key: str) -> bool:
    return CODES[key][0] in _LEFT_HALF
