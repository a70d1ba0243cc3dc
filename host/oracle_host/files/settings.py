"""Reads a settings file as a person saved it, and writes one that CircuitPython can read."""

import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path

from oracle import settings
from oracle_host.errors import BadInputError
from oracle_host.files.text import read_text


def read_settings(path: Path) -> dict[str, str]:
    """Only the keys that the file sets. A bad one is refused here, where someone can mend it."""
    try:
        given = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            f'{path}: {error}. Write a setting a line, such as MACHINE = "veteran".'
        ) from None
    return {key.upper(): _checked(path, key.upper(), value) for key, value in given.items()}


def settings_text(values: Mapping[str, str]) -> bytes:
    """A whole settings.toml, with defaults for what `values` leaves out."""
    whole = settings.Settings(values.get)
    if whole.bad:
        key = whole.bad[0]
        reason = "is another part's pin too" if key in settings.PINS else f"must be {allowed(key)}"
        raise BadInputError(f"The setting {key} = {values.get(key)} {reason}. Change it.")
    return "".join(f'{key} = "{whole[key]}"\n' for key in settings.KEYS).encode()


def allowed(key: str) -> str:
    if key in settings.NUMBERS:
        return "a whole number from {1} to {2}".format(*settings.NUMBERS[key])
    if key in settings.PINS:
        return "one of GP0 to GP22 or GP26 to GP28"
    return ", then ".join("one of " + "/".join(choices) for choices in settings.WORDS[key])


def _checked(path: Path, key: str, value: object) -> str:
    if key not in settings.KEYS:
        close = difflib.get_close_matches(key, settings.KEYS, n=1)
        advice = f"Did you mean {close[0]}?" if close else "docs/settings.md lists them."
        raise BadInputError(f"{path}: there is no setting called {key!r}. {advice}")
    text = ("on" if value else "off") if isinstance(value, bool) else str(value)
    try:
        return settings.parse(key, text)
    except ValueError:
        raise BadInputError(f"{path}: {key} is {value!r}, but must be {allowed(key)}.") from None
