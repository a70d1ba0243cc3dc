"""What the page is told. Each key is sent again only when its value changes."""

from base64 import b64encode
from dataclasses import asdict
from functools import cache

from oracle.display.palette import full_level
from oracle_host.artwork import wording
from oracle_host.artwork.geometry import GEOMETRIES, LED_PITCH
from oracle_host.artwork.overlay import overlay_svg
from oracle_host.virtual.browser.table import VirtualTable

_STORIES = {
    "notebook": "It counts what you press after each run of presses, and seals a guess. "
    "The amber ball falls to the first band that leans, to show you why.",
    "veteran": "It weighs your presses with what earlier people did, and seals a guess. "
    "The amber ball falls to whatever pushed hardest.",
    "shannon": "Claude Shannon's machine watches how you answer a win or a loss. "
    "Do the same thing twice in one situation, and it expects it again.",
    "seer": "David Hagelbarger's machine watches its own wins and losses, "
    "and trusts a situation only while it keeps winning there.",
}


def view(table: VirtualTable) -> dict[str, object]:
    return {
        "top": _top(table.settings["LAYOUT"], table.settings["MACHINE"]),
        "panels": [b64encode(picture).decode() for picture in table.pictures()],
        "lamps": table.peek_lamps(),
        "tone": table.tone,
        "mains": table.powered,
        "news": table.news,
    }


@cache
def _top(layout: str, machine: str) -> dict[str, object]:
    geometry = GEOMETRIES[layout]
    return {
        "layout": layout,
        "machine": machine,
        "overlay": overlay_svg(layout, machine),
        "instruction": wording.INSTRUCTION,
        "story": _STORIES[machine],
        "geometry": {**asdict(geometry), "panels": geometry.panels, "pitch": LED_PITCH},
        "full_level": full_level(layout == "desk"),
    }
