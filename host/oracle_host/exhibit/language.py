"""Everything that visitors read, from one TOML file a language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unicodedata import normalize

from oracle_host.errors import BadInputError
from oracle_host.exhibit.toml_entries import parse_entries, read_entries, refuse_unknown

FOLDER = Path(__file__).with_name("words")
MOST_LANGUAGES = 2
BLANK = re.compile(r"\{(\w+)\}")
EVERYWHERE = ("left", "right", "presses")  # blanks that any entry may use
_UNREVIEWED = "language.unreviewed"
_LETTERS = ("buttons.left", "buttons.right")


@dataclass(frozen=True)
class Words:
    """An entry with its blanks filled in, and where it came from, for error messages."""

    text: str
    entry: str
    source: str
    language: str = "en"


@dataclass(frozen=True)
class Language:
    source: str  # its file, as errors name it
    entries: Mapping[str, str]  # by dotted name, such as label.title
    unreviewed: bool = False

    @property
    def code(self) -> str:
        return self.entries["language.code"]

    @property
    def letters(self) -> tuple[str, str]:
        return self.entries[_LETTERS[0]], self.entries[_LETTERS[1]]

    def words(self, entry: str, /, **blanks: object) -> Words:
        def filled(blank: re.Match[str]) -> str:
            value = blanks.get(blank[1], blank[0])
            if isinstance(value, int):
                return f"{value:,}".replace(",", self.entries["language.thousands"])
            return str(value)

        return Words(BLANK.sub(filled, self.entries[entry]), entry, self.source, self.code)


def shipped() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def english() -> Language:
    """The model for every other file: it has each entry, with the blanks that it may use."""
    entries = parse_entries((FOLDER / "en.toml").read_text(encoding="utf-8"))
    return Language("en.toml", {entry: str(text) for entry, text in entries.items()})


def read_languages(names: Sequence[str | Path]) -> tuple[Language, ...]:
    """Each name is a shipped language's code, or a file. No name means English."""
    if len(names) > MOST_LANGUAGES:
        raise BadInputError(f"There is room for {MOST_LANGUAGES} languages. Give --words twice.")
    languages = tuple(map(_read, names)) or (english(),)
    if len(languages) > 1 and languages[0].entries == languages[1].entries:
        raise BadInputError(f"{names[0]} and {names[1]} are the same words. Give only one.")
    return languages


def _read(name: str | Path) -> Language:
    if isinstance(name, str) and name.lower() in shipped():
        path, source = FOLDER / f"{name.lower()}.toml", f"{name.lower()}.toml"
    elif Path(name).is_file():
        path, source = Path(name), str(name)
    else:
        raise BadInputError(
            f"{name} is neither a file nor a shipped language. Give --words one of "
            f"{', '.join(shipped())}, or a file of your own."
        )
    given, model = read_entries(path), english().entries
    refuse_unknown(path, given, [*model, _UNREVIEWED])
    if missing := [entry for entry in model if entry not in given]:
        others = f", and so are {len(missing) - 1} more" if len(missing) > 1 else ""
        raise BadInputError(
            f"{source}: the entry {missing[0]} is missing{others}. Compare the file with the "
            "en.toml that `oracle artwork DIR --templates` writes."
        )
    entries = {entry: _checked(source, entry, given[entry]) for entry in model}
    language = Language(source, entries, given.get(_UNREVIEWED) is True)
    _check_basics(language)
    return language


def _checked(source: str, entry: str, text: object) -> str:
    if not isinstance(text, str):
        raise BadInputError(f"{source}: {entry} is not text. Put it in quotation marks.")
    if entry == "language.thousands":
        return text
    if not text.strip():
        raise BadInputError(f"{source}: {entry} is empty. Give it words.")
    allowed = dict.fromkeys([*BLANK.findall(english().entries[entry]), *EVERYWHERE])
    for blank in BLANK.findall(text):
        if blank not in allowed:
            choices = ", ".join(f"{{{name}}}" for name in allowed)
            raise BadInputError(f"{source}: {entry} has {{{blank}}}, but may use only {choices}.")
    return normalize("NFC", text.strip())


def _check_basics(language: Language) -> None:
    if not re.fullmatch("[a-z]{2,3}(-[A-Z]{2})?", language.code):
        raise BadInputError(
            f'{language.source}: language.code is {language.code!r}. Write one such as "it" or '
            '"zh-TW".'
        )
    for entry, letter in zip(_LETTERS, language.letters, strict=True):
        if len(letter) != 1:
            raise BadInputError(f"{language.source}: {entry} is {letter!r}. Give it one letter.")
    if len(set(language.letters)) == 1:
        raise BadInputError(f"{language.source}: {' and '.join(_LETTERS)} must differ.")
