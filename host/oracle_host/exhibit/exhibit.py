"""One museum's table: its settings, its languages and its theme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from oracle import machines
from oracle.display.layout import BANDS, Layout
from oracle.settings import Settings
from oracle_host.exhibit.language import Language, Problem, Words, english, require
from oracle_host.exhibit.led_words import led_entries, led_problems
from oracle_host.exhibit.theme import Theme, standard_theme

_MOVES = [
    (first, move, second)
    for first in ("lost", "won")
    for move in ("stayed", "switched")
    for second in ("lost", "won")
]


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
    def rows(self) -> int:
        return machines.create(self.machine).rows

    @property
    def leds(self) -> Layout:
        return Layout(self.settings.desk, self.rows)

    @property
    def letters(self) -> tuple[str, str]:
        return self.languages[0].letters

    def check(self, *shown: str, found: Iterable[Problem] = ()) -> None:
        """Refuses, with every problem, unless these entries or sections and the LEDs' are sound."""
        desk, languages = self.settings.desk, self.languages
        require(languages, [*shown, *led_entries(desk)], [*led_problems(languages, desk), *found])

    def words(self, language: Language, entry: str, /, **blanks: object) -> Words:
        left, right = self.letters
        presses = self.settings.game_length
        return language.words(entry, left=left, right=right, presses=presses, **blanks)

    def row_names(self, language: Language) -> list[Words]:
        """The machine's bands or situations, from the top down."""
        if self.rows == BANDS:
            entries = [f"bands.after_{length}" for length in reversed(range(BANDS))]
        else:
            entries = [f"situations.{'_'.join(moves)}" for moves in _MOVES]
        return [self.words(language, entry) for entry in entries]

    def button_letter(self, side: int) -> Words:
        return self.words(self.languages[0], f"buttons.{('left', 'right')[side]}")
