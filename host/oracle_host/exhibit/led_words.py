"""The Pico's /words.json, and whether the LEDs can show a language's words.

The firmware reads the first line: a JSON list of what the LEDs say in each language. The rest is a
second list, with each language whole or a shipped one's code, so that the table carries its words
into the archive and through an update. The drive is nearly full, so zlib compresses that list, with
the first line as its dictionary.
"""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from oracle.display.font import SMALL, fitted
from oracle.display.layout import WIDTH
from oracle.display.words import ENGLISH
from oracle.tell import LONGEST_RUN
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
_WIDEST_PANNED = 48  # a line of more LEDs would not be read to its end before its card has gone
_MEASURED_LETTERS = 150  # more than any card holds, and few enough to wrap quickly
_NEVER_PANNED = ("example", "guessed", "fooled", "to_go", "finished")
_ONLY_THE_SQUARE = ("example", "guessed", "fooled", "why_", "place", "finished")
_ONLY_MACHINES = {
    "why_run": ("notebook", "veteran"),
    "why_all": ("notebook", "veteran"),
    "why_crowd": ("veteran",),
    "why_situation": ("shannon", "seer"),
}
# The widest that each entry's blanks can be.
_NUMBERS = {"how": 200, "to_go": 199, "times": 99, "rarity": 1000, "place": 10}
_ON_THE_TABLE = " (on the table: mend your copy, then give it as --words)"
# A file of one line names no language. These are the checksums of the shipped ones' words in it.
_ONE_LINE_LANGUAGES = {0x591A59AA: "en", 0xBE164E0F: "fr", 0x3E93575B: "de", 0x0CF8AE9C: "es"}


def words_file(
    languages: Sequence[Language], desk: bool = False, machine: str | None = None
) -> bytes:
    """Empty for plain English, which the firmware has built in.

    A setting can change later, so English stands in for what only another layout or machine says.
    """
    shown = led_entries(desk, machine)
    require(languages, shown, led_problems(languages, shown))
    whole = [_whole(language) for language in languages]
    if whole == ["en"]:
        return b""
    line = _json([led_words(language, languages[0]) for language in languages])
    packer = zlib.compressobj(9, zdict=line)
    return line + b"\n" + packer.compress(_json(whole)) + packer.flush()


def languages_in(file: bytes) -> tuple[Language, ...]:
    """The languages that a table was given. A shipped one comes back as it is shipped now."""
    if not file:
        return (english(),)
    try:
        line, _, rest = file.partition(b"\n")
        if rest:
            first, *second = json.loads(zlib.decompressobj(zdict=line).decompress(rest))
        else:
            first, *second = map(_from_led_words, json.loads(line))
        return tuple(map(_language, (first, *second)))
    except (AttributeError, KeyError, TypeError, ValueError, zlib.error):
        raise BadInputError("The table's words cannot be read. Give --words.") from None


def led_entries(desk: bool, machine: str | None) -> list[str]:
    """Those that a table shows. With no machine, those that every machine does."""
    return [
        f"leds.{key}"
        for key in ENGLISH
        if key not in _SIDES
        and not (desk and key.startswith(_ONLY_THE_SQUARE))
        and machine in _ONLY_MACHINES.get(key, [machine])
    ]


def led_problems(languages: Sequence[Language], entries: Sequence[str]) -> Iterator[Problem]:
    leading = languages[0]
    for entry in LETTERS:
        if fault := _unshowable(leading.entries[entry]):
            yield Problem(leading.source, f"{entry} {fault}")
    for language in languages:
        for entry in entries:
            if entry in language.given and (fault := _fault(entry, language, leading)):
                yield Problem(language.source, f"{entry} {fault}")


def led_words(language: Language, leading: Language) -> dict[str, str]:
    """As the firmware takes them. The buttons have one pair of letters: the leading language's."""
    words = {
        key: text if _fault(f"leds.{key}", language, leading) else language.entries[f"leds.{key}"]
        for key, text in ENGLISH.items()
        if key not in _SIDES
    }
    return _letters(leading) | words


def widest_blanks(key: str, letters: Mapping[str, str]) -> dict[str, str]:
    side = max((letters[side] for side in _SIDES), key=lambda letter: len(SMALL.shape(letter)))
    number = str(_NUMBERS.get(key, 3))
    return {"side": side, "run": side * LONGEST_RUN, "number": number, "whole": number}


def _letters(language: Language) -> dict[str, str]:
    given = zip(_SIDES, language.letters, strict=True)
    return {side: ENGLISH[side] if _unshowable(letter) else letter for side, letter in given}


def _fault(entry: str, language: Language, leading: Language) -> str | None:
    """A letter that the LEDs lack is measured as an E, so that one run finds both faults."""
    key, letters = entry.removeprefix("leds."), _letters(leading)
    text = language.words(entry, **letters, **widest_blanks(key, letters)).text
    measurable = "".join("E" if _unshowable(each) else each for each in text[:_MEASURED_LETTERS])
    return " It also ".join(filter(None, (_unshowable(text), _misfit(key, measurable)))) or None


def _unshowable(text: str) -> str | None:
    if lacking := [repr(each) for each in dict.fromkeys(text) if each not in SMALL.letters + " \n"]:
        signs = " ".join(sign for sign in SMALL.letters if not sign.isalnum())
        return (
            f"has {', '.join(lacking)}, which the LEDs cannot show: they have {signs} digits and "
            "the capitals A to Z."
        )
    return None


def _misfit(key: str, text: str) -> str | None:
    most_lines = ENGLISH[key].count("\n") + 1
    lines = fitted(text, most_lines)
    if len(lines) > most_lines:
        return f"has {len(lines)} lines, and there is room for {most_lines}. Shorten it."
    room = WIDTH if key in _NEVER_PANNED else _WIDEST_PANNED
    width, line = max((len(SMALL.shape(line)), line) for line in lines)
    if width > room:
        cure = "It cannot slide, so shorten it." if room == WIDTH else "Shorten or break the line."
        return f"is too wide: {line!r} needs {width} LEDs, and there is room for {room}. {cure}"
    return None


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _whole(language: Language) -> str | dict[str, object]:
    if language.code in shipped() and language.given == read_languages([language.code])[0].given:
        return language.code
    given = {
        entry: text
        for entry, text in language.given.items()
        if entry in (*language.entries, UNREVIEWED) and isinstance(text, str | bool)
    }
    return {"file": Path(language.source.removesuffix(_ON_THE_TABLE)).name, "entries": given}


def _from_led_words(words: dict[str, str]) -> str | dict[str, object]:
    said = "|".join(text for key, text in sorted(words.items()) if key not in _SIDES)
    given = {_SIDES.get(key, f"leds.{key}"): text for key, text in words.items()}
    given |= {"language.code": "und", "language.thousands": ""}
    own: dict[str, object] = {"file": "The language file", "entries": given}
    return _ONE_LINE_LANGUAGES.get(zlib.crc32(said.encode()), own)


def _language(whole: str | dict[str, Any]) -> Language:
    if isinstance(whole, str):
        return read_languages([whole])[0]
    return Language(whole["file"] + _ON_THE_TABLE, dict(whole["entries"]))
