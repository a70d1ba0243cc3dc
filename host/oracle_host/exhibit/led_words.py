"""The words for the LEDs: checked against their font and their room, then packed for the Pico."""

import json
from collections.abc import Sequence

from oracle.display.font import SMALL
from oracle.display.layout import WIDTH
from oracle.display.words import ENGLISH
from oracle_host.errors import BadInputError
from oracle_host.exhibit.language import BLANK, Language, english

_HALF_WIDTH = ("you", "it")
# The widest number that each entry must have room for. A longer count drops the words of `times`.
_WIDEST_NUMBER = {"length": "200", "paused": "199", "you_beat": "10", "times": "99"}


def words_file(languages: Sequence[Language]) -> bytes:
    """The Pico's /words.json. Empty for plain English, which the firmware has built in."""
    packed = [_for_the_leds(language, languages[0]) for language in languages]
    return b"" if packed == [ENGLISH] else json.dumps(packed, separators=(",", ":")).encode()


def _for_the_leds(language: Language, leading: Language) -> dict[str, str]:
    """The buttons have one pair of letters, which is the leading language's."""
    letters = dict(zip(("left", "right"), leading.letters, strict=True))
    for side, letter in letters.items():
        _check_letters(leading, f"buttons.{side}", letter)
    blanks = {**letters, "side": max(leading.letters, key=SMALL.width)}
    keys = [key for key in ENGLISH if key not in letters]
    for key in keys:
        number = _WIDEST_NUMBER.get(key, "")
        _check(language, key, {**blanks, "number": number, "whole": number})
    return letters | {key: language.entries[f"leds.{key}"] for key in keys}


def _check(language: Language, key: str, blanks: dict[str, str]) -> None:
    entry = f"leds.{key}"
    text = BLANK.sub(lambda blank: blanks.get(blank[1], blank[0]), language.entries[entry])
    lines, most_lines = text.split("\n"), english().entries[entry].count("\n") + 1
    if len(lines) > most_lines:
        raise BadInputError(
            f"{language.source}: {entry} has {len(lines)} lines, and there is room for "
            f"{most_lines}. Shorten it."
        )
    room = WIDTH // 2 - 1 if key in _HALF_WIDTH else WIDTH
    for line in lines:
        _check_letters(language, entry, line)
        if SMALL.width(line) > room:
            raise BadInputError(
                f"{language.source}: {entry} is too wide: {line!r} needs {SMALL.width(line)} LEDs, "
                f"and there are {room}. Shorten it."
            )


def _check_letters(language: Language, entry: str, text: str) -> None:
    for letter in text:
        if letter not in SMALL.letters:
            signs = " ".join(sign for sign in SMALL.letters if not (sign.isalnum() or sign == " "))
            raise BadInputError(
                f"{language.source}: {entry} has {letter!r}, which the LEDs cannot show. They "
                f"have the capitals A to Z, digits, and {signs}"
            )
