"""The technician's card, from symptom to cure. It is in English, and fits A4 and US Letter."""

import tomllib
from pathlib import Path

from oracle.buttons import STUCK_MS
from oracle_host.artwork.sheet import Paragraph, Row, Sheet, Style, Text
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import Box
from oracle_host.exhibit.language import Words

_SOURCE = Path(__file__).with_name("cabinet_card.toml")
_INK, _RULE, _PAPER = "#1b1e24", "#8a8f98", "#ffffff"
_SIZE, _LEAST_SIZE = 3.9, 3.15  # 11 and 9 point
_CURE_SHARES = (50, 133)
_FUSE_SHARES = (50, 40, 30, 57)
_GUTTER = 3


def cabinet_card(exhibit: Exhibit) -> Sheet:
    card = tomllib.loads(_SOURCE.read_text(encoding="utf-8"))
    layout, blanks = exhibit.settings["LAYOUT"], _blanks(exhibit)

    def paragraph(text: str, bold: bool = False, above: float = 0.6, size: float = 1) -> Paragraph:
        words = Words(text.format_map(blanks), "its text", _SOURCE.name)
        return Paragraph(words, Style(size * _SIZE, _INK, bold, above))

    flow: list[Paragraph | Row] = [
        paragraph(card["title"], bold=True, size=2),
        paragraph(card["settings"], above=0.2),
        paragraph(card["first"][layout]),
    ]
    for cure in card["cures"]:
        if layout in cure or "both" in cure:
            cells = paragraph(cure["symptom"], True), paragraph(cure.get(layout) or cure["both"])
            flow.append(Row(cells, _CURE_SHARES, _GUTTER, _RULE))
    if layout == "table":
        heading, *fuses = card["fuses"]
        cells_above = tuple(paragraph(cell, bold=True, above=1.2) for cell in heading)
        flow.append(Row(cells_above, _FUSE_SHARES, _GUTTER, _INK))
        for fuse in fuses:
            flow.append(Row(tuple(paragraph(c, above=0.1) for c in fuse), _FUSE_SHARES, _GUTTER))
    flow.append(paragraph(card["last"][layout], above=1.5))
    text = Text("card", Box(12, 12, 186, 258), tuple(flow), _LEAST_SIZE, anchor="top")
    return Sheet(card["title"], 210, 297, _PAPER, [text])


def _blanks(exhibit: Exhibit) -> dict[str, object]:
    def on_the_leds(entry: str, **blanks: str) -> list[str]:
        each = (exhibit.words(language, entry, **blanks) for language in exhibit.languages)
        return [words.text.replace("\n", " ") for words in each]

    settings = exhibit.settings
    stuck = [text for side in exhibit.letters for text in on_the_leds("leds.stuck", side=side)]
    return {
        **settings.values,
        **{key: _pin(value) for key, value in settings.values.items() if key.startswith("PIN_")},
        "languages": " then ".join(language.code for language in exhibit.languages),
        "stuck": ", ".join(stuck),
        "not_saving": ", ".join(on_the_leds("leds.not_saving")),
        "stuck_seconds": STUCK_MS // 1000,
    }


def _pin(name: str) -> str:
    """Every fifth leg of a Pico is ground, and GP26 to GP28 stand apart."""
    number = int(name.removeprefix("GP"))
    leg = {26: 31, 27: 32, 28: 34}.get(number, number + 1 + (number + 2) // 4)
    return f"{name}, Pico pin {leg}"
