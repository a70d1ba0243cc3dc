"""Every setting, its default and what it may be. A bad value falls back, and is named."""

from __future__ import annotations

import json

from micropython import const

from oracle.machines import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
PATHS = ("snake-columns", "snake-rows", "columns", "rows")
COLOUR_ORDERS = ("GRB", "RGB", "BRG", "RBG", "GBR", "BGR")
PANELS = ("PANEL_1", "PANEL_2", "PANEL_3", "PANEL_4")

PINS = {
    "PIN_PANEL_1": "GP2",
    "PIN_PANEL_2": "GP3",
    "PIN_PANEL_3": "GP4",
    "PIN_PANEL_4": "GP5",
    "PIN_PEEK_LEFT": "GP10",
    "PIN_PEEK_RIGHT": "GP11",
    "PIN_LEFT": "GP14",
    "PIN_RIGHT": "GP15",
    "PIN_SERVICE": "GP16",
    "PIN_PIEZO": "GP18",
    "PIN_SDA": "GP20",
    "PIN_SCL": "GP21",
}
# key: (default, least, most)
NUMBERS = {"GAME_LENGTH": (100, 20, 200), "BRIGHTNESS": (80, 10, 100)}
# key: the choices for each word of its value. The first choice is the default.
WORDS: dict[str, tuple[tuple[str, ...], ...]] = {
    "LAYOUT": (("table", "desk"),),
    "MACHINE": (NAMES,),
    "SOUND": (("on", "off"),),
}
WORDS.update(dict.fromkeys(PANELS, (CORNERS, PATHS, COLOUR_ORDERS)))
KEYS = sorted(list(PINS) + list(NUMBERS) + list(WORDS) + ["NAME"])
LIVE = ("BRIGHTNESS", "GAME_LENGTH", "MACHINE", "NAME", "SOUND")  # these can be set over the link
LONGEST_NAME = const(120)  # bytes of UTF-8


def default(key: str) -> str:
    if key == "NAME":
        return ""
    if key in NUMBERS:
        return str(NUMBERS[key][0])
    return PINS[key] if key in PINS else " ".join(choices[0] for choices in WORDS[key])


def parse(key: str, text: str) -> str:
    """The value as the firmware spells it. Raises ValueError if it is not allowed."""
    if key == "NAME":
        name = text.encode()
        if len(name) <= LONGEST_NAME and min(name + b" ") >= 32 and b"\x7f" not in name:
            return text.strip()
    elif key in NUMBERS:
        if NUMBERS[key][1] <= int(text) <= NUMBERS[key][2]:
            return str(int(text))
    elif key in PINS:
        number = int(text.upper().replace("GP", "", 1))
        if 0 <= number <= 22 or 26 <= number <= 28:
            return "GP" + str(number)
    elif len(text.split()) == len(WORDS[key]):
        words = [
            choice
            for word, choices in zip(text.lower().split(), WORDS[key])
            for choice in choices
            if choice.lower() == word
        ]
        if len(words) == len(WORDS[key]):
            return " ".join(words)
    raise ValueError(key)


class Settings:
    def __init__(self, look_up: Callable[[str], object]) -> None:
        self.values: dict[str, str] = {}
        self.bad: list[str] = []
        for key in KEYS:
            self.values[key] = default(key)
            try:
                value = look_up(key)
                if value is not None:
                    self.values[key] = parse(key, str(value))
            except ValueError:
                self.bad.append(key)
        self._undo_impossible_bus()
        self._undo_shared_pins()
        self.desk = self["LAYOUT"] == "desk"
        self.in_file = {key: self[key] for key in LIVE}
        self.take_changes(b"")

    def take_changes(self, stored: bytes) -> None:
        """Applies the changes from `oracle set`, each stored with settings.toml's value then.

        If the file's value is different now, an install has changed it since, and the file wins.
        """
        self.changed: dict[str, list[str]] = {}
        self.values.update(self.in_file)
        for key, (value, in_file) in json.loads(stored.decode() or "{}").items():
            if in_file == self.in_file.get(key):
                self.changed[key] = [value, in_file]
                self.values[key] = value
        self.game_length = int(self["GAME_LENGTH"])

    def __getitem__(self, key: str) -> str:
        return self.values[key]

    def _undo_impossible_bus(self) -> None:
        data, clock = int(self["PIN_SDA"][2:]), int(self["PIN_SCL"][2:])
        if data % 2 or clock % 4 != data % 4 + 1:
            for key in ("PIN_SDA", "PIN_SCL"):
                if self[key] != PINS[key]:
                    self._fall_back(key)

    def _fall_back(self, key: str) -> None:
        self.values[key] = default(key)
        self.bad.append(key)

    def _undo_shared_pins(self) -> None:
        # A default may itself have been given to another part, so one round is not enough.
        while True:
            pins = [self[key] for key in PINS]
            shared = [key for key in PINS if pins.count(self[key]) > 1 and self[key] != PINS[key]]
            if not shared:
                return
            for key in shared:
                self._fall_back(key)
