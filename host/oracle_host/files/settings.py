"""Reads a settings file as a person saved it, and writes one that CircuitPython can read."""

import difflib
import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from oracle import settings
from oracle_host.errors import BadInputError
from oracle_host.files.text import read_text

_CURLY_QUOTES = re.compile("[\u2018-\u201f\u00ab\u00bb\u2033]")
_I2C_PINS = ("PIN_SDA", "PIN_SCL")


def read_settings(path: Path) -> dict[str, str]:
    """Only the keys that the file sets. A bad one is refused here, where someone can mend it."""
    text = read_text(path)
    try:
        given = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(f"{path}{_syntax_fault(text) or f': {error}.'}") from None
    keys = [key.upper() for key in given]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise BadInputError(f"{path}: {twice} is set twice. Delete one of the lines.")
    try:
        return {key.upper(): checked_setting(key.upper(), value) for key, value in given.items()}
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def settings_text(values: Mapping[str, str]) -> bytes:
    """A whole settings.toml, with defaults for what `values` leaves out."""
    whole = settings.Settings(values.get)
    if whole.bad:
        key = whole.bad[0]
        raise BadInputError(f"The setting {key} = {values.get(key)} {_why_refused(key, values)}.")
    return "".join(
        f"{key} = {json.dumps(whole[key], ensure_ascii=False)}\n" for key in settings.KEYS
    ).encode()


def allowed(key: str) -> str:
    if key == "NAME":
        longest = settings.LONGEST_NAME
        return f"one line of at most {longest} bytes ({longest} plain letters, or about 40 Chinese)"
    if key in settings.NUMBERS:
        return "a whole number from {1} to {2}".format(*settings.NUMBERS[key])
    if key in settings.PINS:
        return "one of GP0 to GP22 or GP26 to GP28"
    return ", then ".join("one of " + "/".join(choices) for choices in settings.WORDS[key])


def _why_refused(key: str, values: Mapping[str, str]) -> str:
    try:
        value = settings.parse(key, values[key])
    except ValueError:
        return f"must be {allowed(key)}. Change it"
    pins = {name: values.get(name, pin) for name, pin in settings.PINS.items()}
    sharing = [name for name, pin in pins.items() if pin == value and name != key]
    if key in _I2C_PINS and not sharing:
        other = _I2C_PINS[key == "PIN_SDA"]
        return (
            f"cannot do I2C with {other} = {pins[other]}. Give PIN_SDA an even-numbered pin and "
            "PIN_SCL the next one up, such as GP20 and GP21"
        )
    return f"is another part's pin too ({', '.join(sharing)}). Change one of them"


def _syntax_fault(text: str) -> str | None:
    """The first line that is not TOML and what is wrong with it, to follow the file's name."""
    if text.startswith("{\\rtf"):
        return " is rich text. Save it as plain text."
    seen: set[str] = set()
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            keys = tomllib.loads(line.rstrip("\r"))
        except tomllib.TOMLDecodeError:
            return f", line {number}: {_line_fault(line.partition('#')[0].strip())}"
        if twice := seen.intersection(keys):
            return f", line {number}: {twice.pop()} is set twice. Delete one of the lines."
        seen.update(keys)
    return None


def _line_fault(line: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("="))
    bare = _CURLY_QUOTES.sub("", value).strip("\"'")
    mended = f'{key} = "{bare}"'
    if not equals:
        return 'there is no = sign. Write one setting a line, such as MACHINE = "veteran".'
    if not re.fullmatch(r"\w+", key):
        return f"{key!r} is not a setting's name. Use only letters, digits and _."
    if "\u00a0" in line:
        return "it has a non-breaking space, as copied text often does. Type the line again."
    if _CURLY_QUOTES.search(value):
        return f"it has curly quotes, as a word processor types them. Use straight ones: {mended}"
    if not value:
        return f"{key} has no value. Give it one, or delete the line."
    if key.upper() in settings.NUMBERS and bare == value:
        return f"{key} is {value}, but must be {allowed(key.upper())}."
    if '"' in bare:
        return "there is more after the value. Write one setting a line."
    missing = "the value needs quotes" if bare == value else "a quote is missing"
    return f"{missing}. Write {mended}"


def checked_setting(key: str, value: object) -> str:
    """The value as the firmware spells it."""
    if key not in settings.KEYS:
        close = difflib.get_close_matches(key, settings.KEYS, n=1)
        advice = (
            f"Did you mean {close[0]}?"
            if close
            else f"The settings are {', '.join(settings.KEYS)}."
        )
        raise BadInputError(f"there is no setting called {key!r}. {advice}")
    text = ("on" if value else "off") if isinstance(value, bool) else str(value)
    if len(text.splitlines()) <= 1:  # the firmware knows only ASCII's line breaks, not U+2028
        with suppress(ValueError):
            return settings.parse(key, unicodedata.normalize("NFC", text))
    raise BadInputError(f"{key} is {value!r}, but must be {allowed(key)}.")
