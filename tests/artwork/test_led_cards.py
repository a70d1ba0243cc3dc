"""The proof sheet's cards."""

import re

import pytest

from oracle import machines
from oracle_host.artwork.led_cards import every_card
from oracle_host.exhibit.led_words import led_entries
from tests.support.languages import language_file
from tests.support.printed import exhibit, pages


def cards_of(table):
    return [card for language in table.languages for card in every_card(table, language)]


@pytest.mark.parametrize("layout", ["table", "desk"])
@pytest.mark.parametrize("machine", machines.NAMES)
def test_the_cards_say_every_entry_that_the_table_needs(machine, layout):
    cards = cards_of(exhibit(MACHINE=machine, LAYOUT=layout))
    said = {f"leds.{key}" for card in cards for key in card.entries}
    assert said == set(led_entries(layout == "desk", machine))
    assert len({card.svg for card in cards}) == len(cards)


@pytest.mark.parametrize("code", ["en", "fr", "de", "es"])
def test_no_shipped_line_has_to_slide(code):
    for machine in ("veteran", "seer"):
        assert not any(card.sliding for card in cards_of(exhibit(code, MACHINE=machine)))


def test_the_sheet_has_a_page_for_each_language_and_spells_out_a_line_that_slides(tmp_path):
    dutch = language_file(
        tmp_path / "nl.toml", {"leds.draw": "GELIJKSPEL", "leds.caught": "GEEN TOEVAL"}
    )
    first, second = (page.extract_text() for page in pages("led-proof", exhibit("de", dutch)))
    assert "Slides:" not in first
    assert re.findall("Slides: (.*)", second) == ["GELIJKSPEL"]
