"""The cabinet card agrees with the hardware that it describes."""

import re

from hardware.source import circuits, pico
from tests.support.printed import words_on

ON_THE_CARD = words_on("cabinet-card")


def test_the_cards_fuses_and_pins_are_the_circuits():
    fuses = {ref: part.value for ref, part in circuits.BOARD.items() if re.match(r"F\d", ref)}
    assert dict(re.findall(r"(F\d), (\d+ A)", ON_THE_CARD)) == fuses
    pins = [str(pico.number(f"PANEL_{n}")) for n in circuits.PANEL_NUMBERS]
    assert re.findall(r"Pico pin (\d+)", ON_THE_CARD) == pins
