"""Everything that visitors read, from one TOML file a language.

A file need have only what a command shows. English stands in for the rest, and `require` is where
a command says what it will show.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from oracle_host.errors import BadInputError
from oracle_host.exhibit.toml_entries import parse_entries, read_entries, unknown_entries

FOLDER = Path(__file__).with_name("words")
MOST_LANGUAGES = 2
BLANK = re.compile(r"\{(\w+)\}")
EVERYWHERE = ("left", "right", "presses")  # blanks that any entry outside [leds] may use
UNREVIEWED = "language.unreviewed"
LETTERS = ("buttons.left", "buttons.right")


@dataclass(frozen=True)
class Words:
    """An entry with its blanks filled in, and where it came from, for error messages."""

    text: str
    entry: str
    source: str
    language: str = "en"


class Problem(NamedTuple):
    source: str
    text: str


@dataclass(frozen=True)
class Language:
    source: str  # its file, as errors name it
    given: Mapping[str, object]  # as the file has them, by dotted name, such as label.why

    @cached_property
    def entries(self) -> dict[str, str]:
        """Every entry there is, in English where the file has nothing usable."""
        return {
            entry: normalize("NFC", _tidied(entry, str(self.given[entry])))
            if entry in self.given and not self.fault(entry)
            else text
            for entry, text in _model().items()
        }

    @property
    def code(self) -> str:
        return self.entries["language.code"]

    @property
    def letters(self) -> tuple[str, str]:
        return self.entries[LETTERS[0]], self.entries[LETTERS[1]]

    @property
    def unreviewed(self) -> bool:
        return self.given.get(UNREVIEWED) is True

    def has(self, section: str) -> bool:
        return any(entry in self.given for entry in entries_of([section]))

    def words(self, entry: str, /, **blanks: object) -> Words:
        def filled(blank: re.Match[str]) -> str:
            value = blanks.get(blank[1], blank[0])
            if isinstance(value, int):
                return f"{value:,}".replace(",", self.entries["language.thousands"])
            return str(value)

        return Words(BLANK.sub(filled, self.entries[entry]), entry, self.source, self.code)

    def fault(self, entry: str) -> str | None:
        """What is wrong with an entry that the file has, wherever it is to be shown."""
        text = self.given[entry]
        if not isinstance(text, str):
            return "is not text. Put it in quotation marks."
        if not _tidied(entry, text) and entry != "language.thousands":
            return "is empty. Give it words."
        if entry == "language.code" and not re.fullmatch("[a-z]{2,3}(-[A-Z]{2})?", text):
            return f'is {text!r}. Write one such as "it" or "zh-TW".'
        if entry in LETTERS and len(normalize("NFC", text.strip())) != 1:
            return f"is {text!r}. Give it one letter."
        if entry == LETTERS[1] and text == self.given.get(LETTERS[0]):
            return f"and {LETTERS[0]} must differ."
        common = EVERYWHERE[:2] if entry.startswith("leds.") else EVERYWHERE
        allowed = dict.fromkeys([*BLANK.findall(_model()[entry]), *common])
        if strange := [blank for blank in BLANK.findall(text) if blank not in allowed]:
            return f"has {_in_braces(strange)}, but may use only {_in_braces(allowed)}."
        return None


def shipped() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def english() -> Language:
    return Language("en.toml", _model())


def read_languages(names: Sequence[str | Path]) -> tuple[Language, ...]:
    """Each name is a shipped language's code, or a file. No name means English."""
    if len(names) > MOST_LANGUAGES:
        raise BadInputError(f"There is room for {MOST_LANGUAGES} languages. Give --words twice.")
    languages = tuple(map(_read, names)) or (english(),)
    if len(languages) > 1 and languages[0].given == languages[1].given:
        raise BadInputError(f"{names[0]} and {names[1]} are the same words. Give only one.")
    return languages


def entries_of(names: Iterable[str]) -> list[str]:
    """Each name is an entry, or a whole section."""
    wanted = set(names)
    return [entry for entry in _model() if {entry, entry.partition(".")[0]} & wanted]


def require(
    languages: Sequence[Language], shown: Iterable[str], found: Iterable[Problem] = ()
) -> None:
    """Refuses in one message, which has all that is wrong with the entries that are to be shown.

    `found` are the problems that showing them has met, such as words that do not fit.
    """
    needed, found = entries_of(["language", *LETTERS, *shown]), list(dict.fromkeys(found))
    parts = [part for language in languages for part in _complaints(language, needed, found)]
    if parts:
        raise BadInputError("\n\n".join(parts))


def _complaints(language: Language, needed: list[str], found: list[Problem]) -> Iterator[str]:
    source, given = language.source, language.given
    retired = (FOLDER / "retired.txt").read_text(encoding="utf-8").splitlines()
    current = [entry for entry in given if entry not in (UNREVIEWED, *retired)]
    problems = [
        *unknown_entries(current, _model()),
        *(
            f"{each} {fault}"
            for each in needed
            if each in given and (fault := language.fault(each))
        ),
        *(problem.text for problem in found if problem.source == source),
    ]
    if len(problems) > 1:
        yield "\n- ".join([f"{source} has {len(problems)} problems:", *problems])
    elif problems:
        yield f"{source}: {problems[0]}"
    if missing := [entry for entry in needed if entry not in given]:
        count = f"{len(missing)} entries" if len(missing) > 1 else "an entry"
        yield (
            f"{source} lacks {count}. Translate each line below, and add it under its [heading]. "
            "`oracle artwork DIR --templates` writes en.toml, which explains them."
        )
        for section, entries in groupby(missing, lambda entry: entry.partition(".")[0]):
            yield "\n".join([f"[{section}]", *map(_as_toml, entries)])


def _as_toml(entry: str) -> str:
    return f"{entry.partition('.')[2]} = {json.dumps(_model()[entry], ensure_ascii=False)}"


def _read(name: str | Path) -> Language:
    if isinstance(name, str) and name.lower() in shipped():
        return Language(f"{name.lower()}.toml", read_entries(FOLDER / f"{name.lower()}.toml"))
    if Path(name).is_file():
        return Language(str(name), read_entries(Path(name)))
    raise BadInputError(
        f"{name} is neither a file nor a shipped language. Give --words one of "
        f"{', '.join(shipped())}, or a file of your own."
    )


@cache
def _model() -> dict[str, str]:
    """English has every entry, with the blanks that it may use."""
    entries = parse_entries((FOLDER / "en.toml").read_text(encoding="utf-8"))
    return {entry: str(text) for entry, text in entries.items()}


def _tidied(entry: str, text: str) -> str:
    if entry.startswith("leds."):  # which have only capitals
        text = BLANK.sub(lambda blank: blank[0].lower(), text.upper())
    return text if entry == "language.thousands" else text.strip()


def _in_braces(blanks: Iterable[str]) -> str:
    return ", ".join(f"{{{blank}}}" for blank in blanks)
