"""The printed pieces agree with the hardware that they describe."""

import re
from pathlib import Path

from tests.support.tiers import need_module

need_module("manifold3d", "hardware")

from hardware.source import circuits, desk_case, pico, printed  # noqa: E402
from oracle_host.artwork.pieces.cabinet_card import cabinet_card  # noqa: E402
from oracle_host.artwork.pieces.overlay_plans import CASE  # noqa: E402
from oracle_host.exhibit.exhibit import Exhibit  # noqa: E402

ROOT = Path(__file__).parents[2]
(CARD,) = cabinet_card(Exhibit.of()).texts
ON_THE_CARD = "|".join(paragraph.words.text for paragraph in CARD.paragraphs)


def test_the_committed_copies_are_what_the_command_draws():
    files = printed.files()
    stale = [name for name in files if (ROOT / "hardware" / name).read_bytes() != files[name]]
    assert stale == [], "Run `make hardware`."


def test_the_cards_fuses_and_pins_are_the_circuits():
    fuses = {ref: part.value for ref, part in circuits.TABLE.items() if re.match(r"F\d", ref)}
    assert dict(re.findall(r"\|(F\d), (\d+ A)\|", ON_THE_CARD)) == fuses
    pins = [str(pico.number(f"PANEL_{n}")) for n in circuits.PANEL_NUMBERS]
    assert re.findall(r"Pico pin (\d+)", ON_THE_CARD) == pins


def test_the_card_has_a_cure_for_all_the_trouble_that_the_firmware_shows():
    scene = (ROOT / "firmware/lib/oracle/display/scenes/trouble.py").read_text(encoding="utf-8")
    exhibit, keys = Exhibit.of(), re.findall(r'\.text\("(\w+)"', scene)
    assert keys
    for key in keys:
        shown = exhibit.words(exhibit.languages[0], f"leds.{key}", side="R").text
        assert shown.replace("\n", " ") in ON_THE_CARD


def test_the_desks_overlay_fits_its_case():
    assert (CASE.geometry.top, CASE.geometry.notebook) == (desk_case.FACE, desk_case.PANEL)
    assert set(CASE.screws) == set(desk_case.FACE_SCREWS)
