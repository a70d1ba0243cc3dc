"""Names that 1.0.0 released. pieces/overlay.py lays the overlay out, and theme.toml colours it."""

from oracle_host.artwork.pieces.overlay import overlay
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.theme import standard_theme

_COLOURS = standard_theme().colours
GROUND = _COLOURS.ground
INK = _COLOURS.ink
SOFT_INK = _COLOURS.soft_ink
RULE = _COLOURS.rule
AMBER = _COLOURS.machine
BLUE = _COLOURS.player
FONT = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"


def overlay_svg(layout: str = "table", machine: str = "notebook") -> str:
    """One user unit is a millimetre. The arguments are the LAYOUT and MACHINE settings."""
    from oracle_host.artwork.typeset import typeset  # here, so that the colours come cheaply

    exhibit = Exhibit.of({"LAYOUT": layout, "MACHINE": machine})
    return typeset(overlay(exhibit), exhibit.theme, "overlay").svg
