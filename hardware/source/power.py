"""The power budget, sized from the firmware's current caps and from a panel at full white."""

from hardware.source import circuits, leads
from oracle.display import palette
from oracle.display.layout import PANEL_LEDS

LAMPS_MA = 70  # an allowance: two button lamps at 30 mA, a peek lamp and the piezo
TABLE_MA = palette.TABLE_CAP_MA + LAMPS_MA
BOARD_MA = palette.PICO_MA + LAMPS_MA
FULL_WHITE_MA = PANEL_LEDS * (palette.DARK_LED_MA + 3 * 255 / palette.LEVELS_PER_MA)
_OHMS_A_METRE = {18: 0.021, 20: 0.033}  # copper, by AWG


def budget() -> str:
    loads = "\n".join(
        f"| {name} | {milliamps / 1000:.2f} A | {rating:g} A |"
        for name, milliamps, rating in (
            ("Supply PS1", TABLE_MA, circuits.SUPPLY_A),
            ("Inlet fuse F1", TABLE_MA, circuits.INLET_FUSE_A),
            ("A panel's fuse", palette.PANEL_CAP_MA, circuits.PANEL_FUSE_A),
            ("The board's fuse F6", BOARD_MA, circuits.BOARD_FUSE_A),
            ("The desk build's USB port", palette.DESK_CAP_MA, 0.5),
        )
    )
    drop_mv = palette.TABLE_CAP_MA * _ohms("W1", "W2", "W3") + palette.PANEL_CAP_MA * _ohms("W10")
    return f"""\
# Power budget

`make hardware` writes this page. The firmware keeps every frame within its current caps, so the
parts are sized for the caps. The currents are modelled, and none has been measured on a real panel:
an LED takes {palette.DARK_LED_MA} mA, plus (red + green + blue) / {palette.LEVELS_PER_MA} mA when \
lit, and the Pico takes {palette.PICO_MA} mA. The table's
figures add {LAMPS_MA} mA for the lamps and the piezo, which the caps leave out.

| Part | At the firmware's cap | Rating |
|---|--:|--:|
{loads}

At the caps, the copper between the inlet and a panel drops {drop_mv / 1000:.2f} V. Fuses, plugs \
and the
supply's own lead add to that, so [measure it](first-build.md). The table takes at most \
{5 * TABLE_MA / 1000:.0f} W,
which needs vents but no fan.

Other software, or a fault in a data wire, can turn a panel full white. It then asks for \
{FULL_WHITE_MA / 1000:.0f} A,
which blows its fuse or shuts down the supply.
"""


def _ohms(*names: str) -> float:
    chosen = [lead for lead in leads.LEADS if lead.name in names]
    return sum(_OHMS_A_METRE[lead.gauge] * lead.metres * len(lead.wires) for lead in chosen)
