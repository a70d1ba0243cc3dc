"""The power budget, sized from the firmware's current caps and from a panel at full white."""

from hardware.source import circuits, leads, markdown
from hardware.source.pcb import placement
from oracle.display import palette
from oracle.display.layout import PANEL_LEDS

LAMPS_MA = 70  # an allowance: two button lamps at 30 mA, a peek lamp and the piezo
TABLE_MA = palette.TABLE_CAP_MA + LAMPS_MA
DARK_MA = palette.PICO_MA + len(circuits.PANEL_NUMBERS) * PANEL_LEDS * palette.DARK_LED_MA
FULL_WHITE_MA = PANEL_LEDS * (palette.DARK_LED_MA + 3 * 255 / palette.LEVELS_PER_MA)
FUSE_OHMS = {"5 A": 0.018, "2 A": 0.056}
FUSE_OPENS = 1.35  # times its rating; it may carry a little less for ever
MOST_RISE_C = 25.0
_MOSFET_OHMS = 0.025
_OHMS_A_METRE = {18: 0.021, 22: 0.053}  # copper, by AWG
# The fuse that protects each net with no resistor in its way.
FUSED_NETS = {
    **dict.fromkeys(("INLET", "FUSED", "SOURCE", "5V"), circuits.INLET_FUSE_A),
    **{f"5V_{n}": circuits.BRANCH_FUSE_A for n in circuits.PANEL_NUMBERS},
    **dict.fromkeys(("5V_BOARD", "VSYS"), circuits.BRANCH_FUSE_A),
}


def track_rise(fuse_amps: float, width: float) -> float:
    """In °C, by IPC-2221, for an outer track of 35 µm copper just before its fuse opens."""
    square_mils = (width / 0.0254) * (0.035 / 0.0254)
    return float((FUSE_OPENS * fuse_amps / (0.048 * square_mils**0.725)) ** (1 / 0.44))


def budget() -> str:
    inlet, branch = circuits.INLET_FUSE_A, circuits.BRANCH_FUSE_A
    loads = (
        ("Supply PS1", TABLE_MA, circuits.SUPPLY_A),
        ("Inlet fuse F1", TABLE_MA, inlet),
        ("A panel's fuse, F2 to F5", palette.PANEL_CAP_MA, branch),
        ("F6, for the Pico and the lamps", palette.PICO_MA + LAMPS_MA, branch),
        ("The desk build's USB port", palette.DESK_CAP_MA, 0.5),
    )
    drops = {
        "The adapter's lead": TABLE_MA * _ohms(leads.SUPPLY),
        "F1": TABLE_MA * FUSE_OHMS[f"{inlet} A"],
        "Q1 and Q2, at their worst": TABLE_MA * 2 * _MOSFET_OHMS,
        "A panel's fuse": palette.PANEL_CAP_MA * FUSE_OHMS[f"{branch} A"],
        "A panel's lead": palette.PANEL_CAP_MA * _ohms(leads.PANELS[0]),
    }
    tracks = (
        ("The 5 V trunk and its ground", inlet, placement.TRUNK),
        ("At the legs of Q1 and Q2", inlet, placement.LEG),
        ("To each panel", branch, placement.LEG),
        ("To the Pico and the lamps", branch, placement.WIDTHS["5V_BOARD"]),
    )
    return markdown.page(
        "power.md",
        palette=palette,
        lamps_ma=LAMPS_MA,
        loads=markdown.rows((name, f"{ma / 1000:.2f} A", f"{a:g} A") for name, ma, a in loads),
        watts=5 * TABLE_MA / 1000,
        drops=markdown.rows((name, f"{mv / 1000:.2f} V") for name, mv in drops.items()),
        at_panel=5 - sum(drops.values()) / 1000,
        mosfet_watts=(TABLE_MA / 1000) ** 2 * _MOSFET_OHMS,
        opens=FUSE_OPENS,
        tracks=markdown.rows(
            (name, f"{amps} A", f"{width:g} mm", f"{track_rise(amps, width):.0f} °C")
            for name, amps, width in tracks
        ),
        white_amps=FULL_WHITE_MA / 1000,
    )


def _ohms(lead: leads.Lead) -> float:
    """There and back."""
    return 2 * _OHMS_A_METRE[lead.gauge] * lead.metres
