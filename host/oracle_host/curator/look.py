"""The museum's title, logo and colours, as the report wears them."""

import base64
from dataclasses import asdict, dataclass
from pathlib import Path

from oracle_host.archive.tables import ArchivedTable
from oracle_host.exhibit import plot_style
from oracle_host.exhibit.language import read_languages
from oracle_host.exhibit.led_words import languages_in
from oracle_host.exhibit.theme import Theme, contrast, read_theme, standard_theme
from oracle_host.files.text import read_bytes

_LEAST_ON_PAPER = 3  # WCAG's contrast for the parts of a chart
_IMAGE_TYPES = {".svg": "svg+xml", ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg"}


@dataclass(frozen=True)
class Look:
    title: str
    theme: Theme

    @property
    def logo(self) -> str | None:
        """As an address for an <img>, in which no script of an SVG can run."""
        if not (logo := self.theme.logo):
            return None
        data = base64.b64encode(read_bytes(logo)).decode()
        return f"data:image/{_IMAGE_TYPES[logo.suffix.lower()]};base64,{data}"

    @property
    def colours(self) -> dict[str, str]:
        """The theme's own, for use on its ground, and its two sides' for use on white paper."""
        own, standard = self.theme.colours, standard_theme().colours
        return {f"theme-{name}": colour for name, colour in asdict(own).items()} | {
            "player": plot_style.BLUE if own.player == standard.player else _on_paper(own.player),
            "machine": (
                plot_style.AMBER if own.machine == standard.machine else _on_paper(own.machine)
            ),
        }


def choose_look(
    title: str | None,
    words: str | Path | None,
    theme: str | Path | None,
    tables: list[ArchivedTable],
) -> Look:
    """Without a title, it is the exhibit's name: in `words`, or else in the tables' own."""
    own = {table.pull.words for table in tables if table.in_use and not table.virtual}
    shared = own.pop() if len(own) == 1 and not title else b""
    language, *_ = read_languages([words]) if words else languages_in(shared)
    chosen = read_theme(Path(theme)) if theme else standard_theme()
    return Look(title or language.words("exhibit.name").text, chosen)


def _on_paper(colour: str) -> str:
    while contrast(colour, "#ffffff") < _LEAST_ON_PAPER:
        colour = "#" + bytes(part * 19 // 20 for part in bytes.fromhex(colour[1:])).hex()
    return colour
