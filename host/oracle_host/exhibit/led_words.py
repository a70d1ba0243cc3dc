"""The Pico's /words.json, and whether the LEDs can show a language's words.

The firmware reads the first line: a JSON list of what the LEDs say in each language. The rest is a
second list, compressed by zlib because the drive is nearly full. It has each language whole, or a
shipped one's code, so that the table carries its words into the archive and through an update.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from oracle.display.font import SMALL
from oracle.display.layout import WIDTH
from oracle.display.words import ENGLISH
from oracle_host.errors import BadInputError
from oracle_host.exhibit.language import (
    LETTERS,
    UNREVIEWED,
    Language,
    Problem,
    english,
    read_languages,
    require,
    shipped,
)

_SIDES = dict(zip(("left", "right"), LETTERS, strict=True))
_HALF_WIDTH = ("you", "it")
# The widest number that each entry must have room for. A longer count drops the words of `times`.
_WIDEST_NUMBER = {"length": "200", "paused": "199", "you_beat": "10", "times": "99"}
# A file of one line names no language. These are the checksums of the shipped ones' words in it.
_ONE_LINE_LANGUAGES = {0x591A59AA: "en", 0xBE164E0F: "fr", 0x3E93575B: "de", 0x0CF8AE9C: "es"}


def words_file(languages: Sequence[Language], desk: bool = False) -> bytes:
    """Empty for plain English, which the firmware has built in."""
    require(languages, led_entries(desk), led_problems(languages, desk))
    whole = [_whole(language) for language in languages]
    if whole == ["en"]:
        return b""
    letters = dict(zip(_SIDES, languages[0].letters, strict=True))
    for_the_leds = [letters | _led_words(language) for language in languages]
    return _json(for_the_leds) + b"\n" + zlib.compress(_json(whole), 9)


def languages_in(file: bytes) -> tuple[Language, ...]:
    """The languages that a table was given. A shipped one comes back as it is shipped now."""
    if not file:
        return (english(),)
    try:
        line, _, rest = file.partition(b"\n")
        whole = (
            json.loads(zlib.decompress(rest)) if rest else map(_from_led_words, json.loads(line))
        )
        return tuple(map(_language, whole))
    except (AttributeError, KeyError, TypeError, ValueError, zlib.error):
        raise BadInputError("The table's words cannot be read. Give --words.") from None


def led_entries(desk: bool) -> list[str]:
    return [f"leds.{key}" for key in ENGLISH if key not in _SIDES]


def led_problems(languages: Sequence[Language], desk: bool) -> Iterator[Problem]:
    """The buttons have one pair of letters, which is the leading language's."""
    leading = languages[0]
    letters = dict(zip(_SIDES, leading.letters, strict=True))
    for side, entry in _SIDES.items():
        if fault := _unshowable(letters[side]):
            yield Problem(leading.source, f"{entry} {fault}")
            letters[side] = ENGLISH[side]
    blanks = {**letters, "side": max(letters.values(), key=SMALL.width)}
    for language in languages:
        for entry in led_entries(desk):
            number = _WIDEST_NUMBER.get(entry.removeprefix("leds."), "")
            text = language.words(entry, **blanks, number=number, whole=number).text
            if fault := _unshowable(text) or _misfit(entry, text):
                yield Problem(language.source, f"{entry} {fault}")


def _unshowable(text: str) -> str | None:
    if lacking := [repr(each) for each in dict.fromkeys(text) if each not in SMALL.letters + "\n"]:
        signs = " ".join(sign for sign in SMALL.letters if not (sign.isalnum() or sign == " "))
        return f"has {', '.join(lacking)}, which the LEDs cannot show. Use A to Z, 0 to 9, {signs}"
    return None


def _misfit(entry: str, text: str) -> str | None:
    lines, most_lines = text.split("\n"), english().entries[entry].count("\n") + 1
    if len(lines) > most_lines:
        return f"has {len(lines)} lines, and there is room for {most_lines}. Shorten it."
    room = WIDTH // 2 - 1 if entry.removeprefix("leds.") in _HALF_WIDTH else WIDTH
    line = max(lines, key=SMALL.width)
    if SMALL.width(line) > room:
        return f"is too wide: {line!r} needs {SMALL.width(line)} LEDs, and there are {room}."
    return None


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _led_words(language: Language) -> dict[str, str]:
    return {key: language.entries[f"leds.{key}"] for key in ENGLISH if key not in _SIDES}


def _whole(language: Language) -> str | dict[str, object]:
    if language.code in shipped() and language.given == read_languages([language.code])[0].given:
        return language.code
    given = {
        entry: text
        for entry, text in language.given.items()
        if entry in (*language.entries, UNREVIEWED) and isinstance(text, str | bool)
    }
    return {"file": Path(language.source).name, "entries": given}


def _from_led_words(words: dict[str, str]) -> str | dict[str, object]:
    said = "|".join(text for key, text in sorted(words.items()) if key not in _SIDES)
    given = {_SIDES.get(key, f"leds.{key}"): text for key, text in words.items()}
    given |= {"language.code": "und", "language.thousands": ""}
    own: dict[str, object] = {"file": "language file", "entries": given}
    return _ONE_LINE_LANGUAGES.get(zlib.crc32(said.encode()), own)


def _language(whole: str | dict[str, Any]) -> Language:
    if isinstance(whole, str):
        return read_languages([whole])[0]
    source = f"The table's {whole['file']} (mend your copy, then give it as --words)"
    return Language(source, dict(whole["entries"]))
