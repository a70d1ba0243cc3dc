"""What the page is told. Each key is sent again only when its value changes."""

from base64 import b64encode
from dataclasses import asdict

from oracle.display.palette import full_level
from oracle_host.artwork.pieces.overlay import overlay
from oracle_host.artwork.pieces.overlay_plans import plan_for
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import GEOMETRIES, LED_PITCH, Geometry
from oracle_host.virtual.browser.table import VirtualTable


def lights(table: VirtualTable) -> dict[str, object]:
    """What changes from moment to moment."""
    news, *translations = table.captions()
    return {
        "panels": [b64encode(picture).decode() for picture in table.pictures()],
        "lamps": table.peek_lamps(),
        "tone": table.tone,
        "mains": table.powered,
        "news": news,
        "translations": translations,
    }


def top(exhibit: Exhibit) -> dict[str, object]:
    """What changes only with the settings. The page draws one of the two sheets."""
    layout = exhibit.settings["LAYOUT"]
    sheets = {
        screen: {
            "sheet": overlay(exhibit, phone).as_json(),
            "geometry": _geometry(plan_for(layout, phone).geometry),
        }
        for screen, phone in (("wide", False), ("phone", True))
    }
    return {**_about(exhibit), **sheets}


def top_as_svg(exhibit: Exhibit) -> dict[str, object]:
    """The form that 1.0.0 released, for a program that draws the table itself."""
    from oracle_host.artwork.typeset import typeset  # here, so that the page never waits for it

    return {
        **_about(exhibit),
        "overlay": typeset(overlay(exhibit), exhibit.theme, "overlay").svg,
        "instruction": exhibit.words(exhibit.languages[0], "overlay.instruction").text,
        "geometry": _geometry(GEOMETRIES[exhibit.settings["LAYOUT"]]),
    }


def view(table: VirtualTable) -> dict[str, object]:
    """Everything at once, as 1.0.0 released it."""
    return {"top": top_as_svg(table.exhibit), **lights(table)}


def _about(exhibit: Exhibit) -> dict[str, object]:
    return {
        "layout": exhibit.settings["LAYOUT"],
        "machine": exhibit.machine,
        "story": exhibit.words(exhibit.languages[0], f"{exhibit.machine}.story").text,
        "full_level": full_level(exhibit.settings.desk),
    }


def _geometry(geometry: Geometry) -> dict[str, object]:
    return {**asdict(geometry), "panels": geometry.panels, "pitch": LED_PITCH}
