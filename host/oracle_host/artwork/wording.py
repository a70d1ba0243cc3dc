"""Names that 1.0.0 released. The words themselves are in words/en.toml."""

from oracle.display.layout import BANDS
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import english

_ENTRIES = english().entries

INSTRUCTION = Exhibit.of().words(english(), "overlay.instruction").text
SEALED = _ENTRIES["overlay.sealed"]
SIDES = (_ENTRIES["exhibit.player"], _ENTRIES["exhibit.machine"])
BUTTONS = english().letters
PEEK = _ENTRIES["overlay.peek"]


def band_names(machine: str, desk: bool) -> list[str]:
    """From the top band down."""
    names = [words.text for words in Exhibit.of({"MACHINE": machine}).row_names(english())]
    if desk and len(names) > BANDS:
        return [_ENTRIES["situations.on_the_desk"], *[""] * (BANDS - 1)]
    return names


def ring_name(machine: str) -> str:
    """What the guess lands on when no band decides."""
    return _ENTRIES["key.people" if machine == "veteran" else f"{machine}.coin"]


def grain_meaning(machine: str) -> str:
    return _ENTRIES[f"{machine}.grains"]
