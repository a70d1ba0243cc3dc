"""The key to the LEDs' signs. Each is drawn from the very shape that the firmware paints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from oracle.display.layout import BANDS, FOOTPRINTS, WIDTH, shape
from oracle_host.artwork.pieces.overlay_plans import Slot
from oracle_host.artwork.sheet import Area, Mark, Paragraph, Style, Text, disc
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import Box, Point
from oracle_host.exhibit.language import Language

# Lit LEDs on a dark panel look like this, whatever the theme.
PANEL, GRAIN, AMBER, BLUE = "#050608", "#d5d2c8", "#ffab2e", "#4fadff"
_TILE_COLUMNS, _TILE_ROWS = 7.4, 5.0  # in LEDs


class _Sign(NamedTuple):
    entry: str
    spots: Sequence[int]
    colour: str


def key(exhibit: Exhibit, language: Language, slot: Slot, columns: Sequence[Box]) -> Iterator[Mark]:
    signs = _signs(exhibit)
    rows = -(-len(signs) // len(columns))
    for number, sign in enumerate(signs):
        column, row = columns[number // rows], number % rows
        height = column.height / rows
        pitch = min(0.36 * slot.size, 0.86 * height / _TILE_ROWS)
        top = column.top + row * height
        size = _TILE_COLUMNS * pitch, _TILE_ROWS * pitch
        tile = Box(column.left, top + (height - size[1]) / 2, *size)
        yield Area(tile, PANEL, exhibit.theme.colours.rule, pitch * 0.7, pitch / 10)
        yield from _dots(sign, tile.centre, pitch)
        left = tile.right + 0.7 * slot.size
        words = exhibit.words(language, sign.entry)
        if exhibit.settings.desk and sign.spots == exhibit.leds.coin:  # one row cannot draw a coin
            words = replace(words, text=exhibit.words(language, "key.middle", sign=words.text).text)
        meaning = Paragraph(words, Style(slot.size, exhibit.theme.colours.ink))
        box = Box(left, top, column.right - left, height)
        yield Text("key", box, (meaning,), slot.least_size, "left")


def _signs(exhibit: Exhibit) -> list[_Sign]:
    leds, machine = exhibit.leds, exhibit.machine
    step = leds.footprints[0].height // FOOTPRINTS
    footprints = shape(*["##"] * step, *["....##"] * step)
    grains = shape(*["####"] * leds.band_height) if exhibit.rows == BANDS else shape("###.###")
    signs = [
        _Sign("key.guess", leds.guess, AMBER),
        _Sign("key.press", leds.press + leds.button, BLUE),
        _Sign("key.footprints", footprints, BLUE),
        _Sign(f"{machine}.grains", grains, GRAIN),
        _Sign(f"{machine}.coin", leds.coin, AMBER),
    ]
    if machine == "veteran":
        signs.append(_Sign("key.people", leds.people, AMBER))
    if exhibit.settings.desk:
        signs.insert(2, _Sign("key.point", range(leds.point[0].width), BLUE))
    return signs


def _dots(sign: _Sign, centre: Point, pitch: float) -> Iterator[Mark]:
    rows, columns = zip(*(divmod(spot, WIDTH) for spot in sign.spots), strict=True)
    middle_row, middle_column = (min(rows) + max(rows)) / 2, (min(columns) + max(columns)) / 2
    for row, column in zip(rows, columns, strict=True):
        x, y = centre.x + (column - middle_column) * pitch, centre.y + (row - middle_row) * pitch
        yield disc(Point(x, y), pitch * 0.42, sign.colour)
