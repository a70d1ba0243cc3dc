"""One museum's table: its settings, its languages and its theme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from oracle.settings import Settings
from oracle_host.exhibit.language import Language, Problem, Words, english, require
from oracle_host.exhibit.led_words import led_entries, led_problems
from oracle_host.exhibit.theme import Theme, standard_theme


@dataclass(frozen=True)
class Exhibit:
    settings: Settings
    languages: tuple[Language, ...]  # the first leads
    theme: Theme

    @classmethod
    def of(
        cls,
        settings: Mapping[str, str] | None = None,
        languages: Sequence[Language] = (),
        theme: Theme | None = None,
    ) -> "Exhibit":
        """Whatever is left out has its default."""
        values = Settings((settings or {}).get)
        return cls(values, tuple(languages) or (english(),), theme or standard_theme())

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
