"""The card for the inside of the cabinet, from symptom to cure. It fits A4 and US Letter."""

from hardware.source import pico
from hardware.source.circuits import PANEL_NUMBERS, TABLE
from hardware.source.svg import BLACK, GREY, Page
from oracle.buttons import STUCK_MS
from oracle.settings import PINS
from oracle_host.artwork.geometry import Box

_MARGIN, _SIZE = 12.0, 3.55
_SYMPTOM_WIDTH = 53.0
_PLACES = ("notebook, far", "notebook, near", "Player", "Machine")
_FIRST = (
    "First unplug any laptop, switch off for ten seconds, switch on, and wait ten more. The score "
    "survives this. The board, its fuses and the service button, which runs a self-test between "
    "games, are behind the locked hatch. Switch off and unplug USB before you touch a plug or a "
    "fuse. If a new fuse blows too, find the short."
)
CURES = (
    (
        "All dark, and a red lamp on the board is lit",
        "The supply is too high or reversed, and the board has shut it out. Fit a 5 V 6 A supply, "
        "centre positive.",
    ),
    (
        "All dark, buttons too",
        "If the board's green lamp is lit, check fuse F6. If not, check the mains, the supply, "
        "plug J1 and fuse F1.",
    ),
    (
        "Buttons lit, all panels dark",
        "Reseat the Pico and chip U2. Then try a spare U2, Pico and board in turn.",
    ),
    (
        "One panel dark, frozen or partly lit",
        "Check its fuse (below), then swap its plug with a neighbour's. If it still fails, remove "
        "the cover underneath and change its tray (T20 security driver). The new plug's 5V, GND "
        "and DIN must match: reversed power destroys a panel.",
    ),
    (
        "A new panel is mirrored, scrambled or miscoloured",
        "It is wired differently inside. Run the self-test and change its PANEL setting, as "
        "docs/settings.md describes.",
    ),
    (
        "Flicker, stray colours or restarts",
        "Reseat plug J1. Measure between the test points FUSED and GND, and swap the supply if it "
        "is not between 4.6 and 5.25 V.",
    ),
    (
        "LEFT STUCK, RIGHT STUCK or BOTH STUCK",
        f"A button has been down for {STUCK_MS // 1000} seconds, or is chattering. Free and clean "
        "it, or clip in a new microswitch, wired to COM and NO. The message clears by itself.",
    ),
    (
        "A button does nothing",
        "Hold it at the end of the self-test: its letter should show. If not, check its terminals "
        "and plug (J6 Left, J7 Right), then swap the microswitch.",
    ),
    ("Left and Right are swapped", "Swap plugs J6 and J7."),
    (
        "A button's lamp or a peek lamp stays dark",
        "Turn a button's lamp round in its holder, then replace it. Only one peek lamp is lit at a "
        "time: check plug J8, then replace its lead.",
    ),
    (
        "NOT SAVING",
        "Visitors can play, but new points will be lost. On a laptop, “oracle status” "
        "says whether to install again or to replace the Pico.",
    ),
    (
        "Dashes in place of the score",
        "The score is unreadable. Run “oracle restore” on the laptop with the archive.",
    ),
    (
        "The laptop finds no table",
        "Use a USB cable with data wires, and reseat the plug in the Pico. USB works with the "
        "mains on or off.",
    ),
    (
        "Games have no dates",
        "Replace the coin cell in U4. “oracle pull” then sets the clock.",
    ),
    (
        "To replace the Pico",
        "1. Run “oracle pull”, if the old one still answers. Switch off.\n"
        "2. Fit a plain Pico (not a W or a 2), with its USB end at the board's edge.\n"
        "3. Run “oracle install --circuitpython FILE.uf2”, then “oracle restore”.",
    ),
)


def cabinet_card() -> str:
    page = Page(210, 297)
    width = page.width - 2 * _MARGIN
    page.text("Aaronson Oracle: from symptom to cure", (_MARGIN, 17), 7.5, bold=True)
    y = page.paragraph(_FIRST, (_MARGIN, 24), width, _SIZE) + 3
    for n, (symptom, cure) in enumerate(CURES):
        page.line([(_MARGIN, y), (_MARGIN + width, y)], GREY if n else BLACK, 0.15 if n else 0.5)
        y = 1.6 + max(
            page.paragraph(symptom, (_MARGIN, y + 1.6), _SYMPTOM_WIDTH - 4, _SIZE, bold=True),
            page.paragraph(
                cure, (_MARGIN + _SYMPTOM_WIDTH, y + 1.6), width - _SYMPTOM_WIDTH, _SIZE
            ),
        )
    page.box(Box(_MARGIN, y + 1, width, 38), "#eeeeea", rx=1.5)
    for row, cells in enumerate(_fuse_table()):
        for x, cell in zip((4, _SYMPTOM_WIDTH, 96, 130), cells, strict=True):
            page.text(cell, (_MARGIN + x, y + 5.5 + 4.7 * row), _SIZE, bold=not row)
    more = "More: docs/technician.md and hardware/table.md.   The archive is kept by: " + "_" * 30
    page.text(more, (_MARGIN, y + 46), _SIZE)
    return page.svg()


def _fuse_table() -> list[tuple[str, ...]]:
    def fuse(ref: str) -> str:
        return f"{ref}, {TABLE[ref].value}"

    rows: list[tuple[str, ...]] = [("Part", "Mini blade fuse", "Plug", "Data from")]
    for n, place in zip(PANEL_NUMBERS, _PLACES, strict=True):
        data = f"{PINS[f'PIN_PANEL_{n}']}, Pico pin {pico.number(f'PANEL_{n}')}"
        rows.append((f"Panel {n}: {place}", fuse(f"F{n + 1}"), f"J{n + 1}", data))
    rows.append(("Pico and button lamps", fuse("F6"), "J6, J7", ""))
    return [*rows, ("Everything", fuse("F1"), "J1", "")]
