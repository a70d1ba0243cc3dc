"""The overlay, at full size. It is clear over the LEDs, except for the dividers.

The leading language has the left side. A second language has the right.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from oracle.display.layout import CHUTE_X
from oracle_host.artwork.pieces.key import key
from oracle_host.artwork.pieces.overlay_plans import CASE, Plan, Slot, plan_for
from oracle_host.artwork.sheet import (
    LINE_HEIGHT,
    Area,
    Line,
    Logo,
    Mark,
    Paragraph,
    Sheet,
    Style,
    Text,
    disc,
)
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import LED_PITCH, Box, Point
from oracle_host.exhibit.language import Language, Words

_RIM = 2.0  # of clear film around the LEDs, so that the print need not be laid exactly
_LETTER_SIZE = 0.62  # in button diameters: the capitals match the raised letters in the cut files
_Align = Literal["left", "center", "right"]


def overlay(exhibit: Exhibit, phone: bool = False) -> Sheet:
    """For a phone the parts are rearranged, and there is room for only the leading language."""
    if phone:
        exhibit = replace(exhibit, languages=exhibit.languages[:1])
    return _sheet(exhibit, plan_for(exhibit.settings["LAYOUT"], phone))


def case_overlay(exhibit: Exhibit) -> Sheet:
    """The smaller overlay that fits the desk's case."""
    return _sheet(exhibit, CASE)


def _sheet(exhibit: Exhibit, plan: Plan) -> Sheet:
    top, colours = plan.geometry.top, exhibit.theme.colours
    title = exhibit.words(exhibit.languages[0], "exhibit.title").text
    windows = [window.grown(_RIM) for window in plan.geometry.windows]
    frames = zip(windows, (colours.rule, colours.player, colours.machine), strict=False)
    marks = [Area(window, stroke=colour) for window, colour in frames]
    parts = _Parts(exhibit, plan).marks()
    return Sheet(title, top.width, top.height, colours.ground, [*marks, *parts], windows)


class _Parts:
    def __init__(self, exhibit: Exhibit, plan: Plan) -> None:
        self._exhibit = exhibit
        self._plan = plan
        self._colours = exhibit.theme.colours
        self._notebook = plan.geometry.notebook
        self._leds = exhibit.leds
        self._alone = len(exhibit.languages) == 1

    def marks(self) -> Iterator[Mark]:
        exhibit, plan = self._exhibit, self._plan
        yield from self._titles()
        yield from self._side_names()
        yield from self._dividers()
        yield from self._pointers()
        for side, language in enumerate(exhibit.languages):
            yield from self._peek_note(side, language)
            yield from self._row_names(side, language)
            yield from self._rules(side, language)
            yield from key(exhibit, language, plan.key, self._key_columns(side))
        yield from self._buttons()
        yield self._instruction()
        yield from (disc(at, 2.25, None, self._colours.soft_ink) for at in plan.screws)
        if plan.logo:
            yield Logo(plan.logo)

    def _titles(self) -> Iterator[Mark]:
        title, colours = self._plan.title, self._colours
        if not title:
            return
        for side, language in enumerate(self._exhibit.languages):
            slot = replace(title, size=title.size * (0.8 if side else 1))
            words = self._exhibit.words(language, "exhibit.title")
            colour = colours.soft_ink if side else colours.ink
            yield self._text("title", slot, side, words, colour, _outwards(side), heading=True)
        if self._alone:
            slot = Slot(title.box, title.size / 2, title.least_size / 2)
            name = self._exhibit.words(self._exhibit.languages[0], "exhibit.name")
            yield self._text("name", slot, 1, name, colours.soft_ink, "right")

    def _key_columns(self, side: int) -> Sequence[Box]:
        if self._alone:
            return self._plan.lone_key
        box, count = self._on(side, self._plan.key.box), self._plan.key_columns
        width = box.width / count
        return [box._replace(left=box.left + n * width, width=width) for n in range(count)]

    def _peek_note(self, side: int, language: Language) -> Iterator[Mark]:
        """Upside down, for the friend who stands on the far side."""
        if slot := self._plan.peek:
            words = self._exhibit.words(language, "overlay.peek")
            note = self._text("peek", slot, side, words, self._colours.soft_ink, _outwards(side))
            yield replace(note, upside_down=True)

    def _rules(self, side: int, language: Language) -> Iterator[Mark]:
        if slot := self._plan.lone_rules if self._alone else self._plan.rules:
            words = self._exhibit.words(language, "overlay.rules")
            ink, align = self._colours.ink, _outwards(1 - side)
            # Bold, or under the rows' names they would read as three more.
            yield self._text("rules", slot, side, words, ink, align, heading=True)

    def _side_names(self) -> Iterator[Mark]:
        """Under each scoreboard, or on the desk, under each side's end of the bottom rows."""
        slot, windows = self._plan.side_name, self._plan.geometry.scoreboards
        left = min(box.left for box in windows or (self._notebook,))
        right = max(box.right for box in windows or (self._notebook,))
        for side, name in enumerate(("player", "machine")):
            box = slot.box._replace(left=left + right - slot.box.right) if side else slot.box
            words, colour = self._in_each(f"exhibit.{name}"), getattr(self._colours, name)
            align = "center" if windows else _outwards(side)
            yield self._text("sides", replace(slot, box=box), 0, words, colour, align, heading=True)

    def _pointers(self) -> Iterator[Mark]:
        plan, notebook, ink = self._plan, self._notebook, self._colours.ink
        chute, tip = notebook.left + (CHUTE_X + 1) * LED_PITCH, notebook.top - _RIM - 1.2
        half = plan.sealed.size / 4
        points = Point(chute - half, tip - half), Point(chute, tip), Point(chute + half, tip - half)
        yield Line(points, ink, half / 3)
        yield self._text("notes", plan.sealed, 0, self._in_each("overlay.sealed"), ink)
        yield self._text("notes", plan.progress, 0, self._in_each("overlay.progress"), ink)

    def _dividers(self) -> Iterator[Mark]:
        """They cross only the grains, so that the guess is seen to have a way down."""
        leds, notebook = self._leds, self._notebook
        for top, next_top in pairwise((*leds.band_tops, leds.floor_y)):
            spare_rows = next_top - top - leds.band_height
            if spare_rows or len(leds.band_tops) * leds.band_height == leds.floor_y:
                y = self._row_edge(next_top - spare_rows / 2)
                reach = (leds.grains[0].left + leds.grains[0].width) * LED_PITCH
                for edge, inwards in ((notebook.left, 1), (notebook.right, -1)):
                    ends = Point(edge - inwards * _RIM, y), Point(edge + inwards * reach, y)
                    yield Line(ends, self._colours.rule, 0.45)

    def _row_names(self, side: int, language: Language) -> Iterator[Mark]:
        exhibit, leds, colours = self._exhibit, self._leds, self._colours
        slot, names = self._plan.row_name, exhibit.row_names(language)
        beside = _outwards(1 - side)
        if len(names) > len(leds.band_tops):
            # Six rows scroll over the eight situations, so no row has a name of its own.
            box = slot.box._replace(top=self._notebook.top, height=leds.floor_y * LED_PITCH)
            note = exhibit.words(language, f"{exhibit.machine}.rows")
            yield self._text("rows", replace(slot, box=box), side, note, colours.ink, beside)
            return
        heading, words = self._plan.rows_heading, exhibit.words(language, f"{exhibit.machine}.rows")
        align = beside if heading.box.right <= self._notebook.left else _outwards(side)
        yield self._text("heading", heading, side, words, colours.soft_ink, align)
        height = max(slot.box.height, leds.band_height * LED_PITCH)
        size = min(slot.size, height / LINE_HEIGHT)
        rows = [self._row_edge(top + leds.band_height / 2) for top in leds.band_tops]
        crowded = rows[1] - rows[0] < height
        # Names that are taller than their rows fan out, and each gets a line to its row.
        centred = (rows[0] + rows[-1] - (len(rows) - 1) * height) / 2
        first = max(centred, heading.box.bottom + height / 2)
        for number, (name, row) in enumerate(zip(names, rows, strict=True)):
            y = first + number * height if crowded else row
            box = slot.box._replace(top=y - height / 2, height=height)
            place = Slot(box, size, slot.least_size)
            yield self._text("rows", place, side, name, colours.ink, beside)
            if crowded:
                ends = Point(box.right + _RIM, y), Point(self._notebook.left - _RIM, row)
                yield Line(ends, colours.soft_ink, 0.6)

    def _buttons(self) -> Iterator[Mark]:
        if not self._plan.lettered:
            return
        diameter = self._plan.geometry.button_diameter
        size = _LETTER_SIZE * diameter
        for side, centre in enumerate(self._plan.geometry.buttons):
            yield disc(centre, 0.6 * diameter, None, self._colours.rule)
            box = Box(centre.x + (-diameter if side else diameter), centre.y, 0, 0)
            slot, letter = (
                Slot(box.grown(0.61 * size), size, size),
                self._exhibit.button_letter(side),
            )
            yield self._text("letters", slot, 0, letter, self._colours.ink, heading=True)

    def _instruction(self) -> Mark:
        exhibit, slot, colours = self._exhibit, self._plan.instruction, self._colours
        main, note = Style(slot.size, colours.ink), Style(0.8 * slot.size, colours.soft_ink)
        lines = tuple(
            Paragraph(exhibit.words(language, "overlay.instruction"), style)
            for language, style in zip(exhibit.languages, (main, note), strict=False)
        )
        return Text("instruction", slot.box, lines, slot.least_size, "center")

    def _in_each(self, entry: str) -> Words:
        """On one line. The longest is the one that an error names."""
        each = [self._exhibit.words(language, entry) for language in self._exhibit.languages]
        longest = max(each, key=lambda words: len(words.text))
        return replace(longest, text=" / ".join(dict.fromkeys(words.text for words in each)))

    def _text(
        self,
        group: str,
        slot: Slot,
        side: int,
        words: Words,
        colour: str,
        align: _Align = "center",
        heading: bool = False,
    ) -> Text:
        paragraph = Paragraph(words, Style(slot.size, colour, heading))
        return Text(group, self._on(side, slot.box), (paragraph,), slot.least_size, align)

    def _on(self, side: int, box: Box) -> Box:
        return box._replace(left=self._plan.geometry.top.width - box.right) if side else box

    def _row_edge(self, rows: float) -> float:
        return self._notebook.top + rows * LED_PITCH


def _outwards(side: int) -> _Align:
    return "right" if side else "left"
