"""One museum's table: its settings, languages, crowd table and theme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from oracle.settings import Settings
from oracle_host.archive.setups import Setup, read_setup
from oracle_host.errors import BadInputError
from oracle_host.exhibit.language import Language, Problem, Words, english, read_languages, require
from oracle_host.exhibit.led_words import languages_in, led_entries, led_problems
from oracle_host.exhibit.theme import Theme, read_theme, standard_theme
from oracle_host.files.crowd import load_crowd
from oracle_host.files.settings import read_settings, settings_text

DEFAULT_SETUP = Setup(table="", label="", settings={}, crowd=b"", words=b"")


@dataclass(frozen=True)
class Exhibit:
    chosen: Mapping[str, str]  # the settings that were given; the rest have their defaults
    languages: tuple[Language, ...]  # the first leads
    theme: Theme
    crowd: bytes = b""  # empty for the shipped one

    @classmethod
    def of(
        cls,
        settings: Mapping[str, str] | None = None,
        languages: Sequence[Language] = (),
        theme: Theme | None = None,
        crowd: bytes = b"",
    ) -> "Exhibit":
        """Whatever is left out has its default."""
        languages = tuple(languages) or (english(),)
        return cls(dict(settings or {}), languages, theme or standard_theme(), crowd)

    @cached_property
    def settings(self) -> Settings:
        return Settings(self.chosen.get)

    @property
    def machine(self) -> str:
        return self.settings["MACHINE"]

    @property
    def letters(self) -> tuple[str, str]:
        return self.languages[0].letters

    def check(self, *shown: str, found: Iterable[Problem] = ()) -> None:
        """Refuses, with every problem, unless these entries or sections and the LEDs' are sound."""
        leds = led_entries(self.settings.desk, self.machine)
        require(self.languages, [*shown, *leds], [*led_problems(self.languages, leds), *found])

    def words(self, language: Language, entry: str, /, **blanks: object) -> Words:
        left, right = self.letters
        presses = self.settings.game_length
        return language.words(entry, left=left, right=right, presses=presses, **blanks)


def read_exhibit(
    settings: Path | None,
    words: Sequence[str | Path] | None,
    theme: Path | None,
    crowd: Path | None = None,
    table: str | None = None,
    archive: Path | None = None,
) -> Exhibit:
    """The archived `table`, or else the default one, as the files change it."""
    if archive and not table:
        raise BadInputError("--archive needs --table, to name one of its tables.")
    setup = read_setup(archive, table) if table else DEFAULT_SETUP
    chosen = setup.settings | (read_settings(settings) if settings else {})
    settings_text(chosen)  # refuses what an install would
    return Exhibit.of(
        chosen,
        read_languages(words) if words else languages_in(setup.words),
        read_theme(theme) if theme else None,
        load_crowd(crowd) if crowd else setup.crowd,
    )
