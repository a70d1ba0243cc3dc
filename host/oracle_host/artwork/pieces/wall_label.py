"""The label that hangs beside the table: A3, upright. Two languages stand side by side."""

from collections.abc import Iterator
from itertools import groupby

from oracle_host.artwork import figures
from oracle_host.artwork.sheet import (
    Area,
    Line,
    Logo,
    Mark,
    Paragraph,
    Row,
    Sheet,
    Style,
    Text,
    disc,
)
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import Box, Point
from oracle_host.exhibit.language import Language

WIDTH, HEIGHT, MARGIN = 297.0, 420.0, 22.0
INNER_WIDTH = WIDTH - 2 * MARGIN
GUTTER = 13.0
LEAST_SIZE = 5.65  # 16 point, for text that is read standing
LEAST_NOTE_SIZE = 4.25  # 12 point
LOGO = Box(WIDTH - MARGIN - 54, 386, 54, 20)
# Illustrations. The first has no run longer than two; the second switches half of the time.
FEELS_RANDOM = "LRRLRLLRLRLRRLRLLRLRRLRLLRL"
IS_RANDOM = "RLLRLRRRRRRLRLLRRLRLLLLRRLL"
_LONG_RUN = 4


def wall_label(exhibit: Exhibit) -> Sheet:
    languages, colours = exhibit.languages, exhibit.theme.colours
    alone = len(languages) == 1
    titles = tuple(
        Paragraph(exhibit.words(language, "exhibit.title"), style)
        for language, style in zip(
            languages,
            (Style(28 if alone else 21, colours.ink, True), Style(15, colours.soft_ink, True)),
            strict=False,
        )
    )
    marks: list[Mark] = [Text("title", Box(MARGIN, 18, INNER_WIDTH, 44), titles, 11)]
    marks += _one_language(exhibit) if alone else _two_languages(exhibit)
    note = Style(5.3, colours.soft_ink, leading=0.1)
    credits_ = tuple(
        Paragraph(exhibit.words(language, f"{exhibit.machine}.credit"), note)
        for language in languages
    )
    foot = Box(MARGIN, LOGO.top, LOGO.left - MARGIN - 6, LOGO.height)
    marks += [_rule(exhibit, LOGO.top - 3), Text("credit", foot, credits_, LEAST_NOTE_SIZE)]
    return Sheet(titles[0].words.text, WIDTH, HEIGHT, colours.ground, [*marks, Logo(LOGO)])


def _rule(exhibit: Exhibit, y: float) -> Line:
    return Line((Point(MARGIN, y), Point(WIDTH - MARGIN, y)), exhibit.theme.colours.rule, 0.3)


def _one_language(exhibit: Exhibit) -> Iterator[Mark]:
    language, ink = exhibit.languages[0], exhibit.theme.colours.ink
    challenge = Paragraph(
        exhibit.words(language, "label.challenge"), Style(11.4, ink, leading=0.08)
    )
    yield Text("challenge", Box(MARGIN, 62, INNER_WIDTH, 46), (challenge,), 7, anchor="top")
    flow = tuple(_sections(exhibit, language, 9.2))
    yield Text("body", Box(MARGIN, 118, INNER_WIDTH, 162), flow, LEAST_SIZE, anchor="top")
    yield from _strips(exhibit, Box(MARGIN, 288, INNER_WIDTH, 88))


def _two_languages(exhibit: Exhibit) -> Iterator[Mark]:
    style = Style(7.8, exhibit.theme.colours.ink, leading=0.05)
    columns = (
        (
            Paragraph(exhibit.words(language, "label.challenge"), style),
            *_sections(exhibit, language, 7.2),
        )
        for language in exhibit.languages
    )
    flow = tuple(Row(pair, (1, 1), GUTTER) for pair in zip(*columns, strict=True))
    yield Text("body", Box(MARGIN, 69, INNER_WIDTH, 224), flow, LEAST_SIZE, anchor="top")
    yield from _strips(exhibit, Box(MARGIN, 300, INNER_WIDTH, 78))


def _sections(exhibit: Exhibit, language: Language, size: float) -> Iterator[Paragraph]:
    colours, presses = exhibit.theme.colours, exhibit.settings.game_length
    measured = {
        "switched": figures.per_cent_switched_after_three_alike(presses),
        "guessed": figures.per_cent_guessed(exhibit.machine, presses),
    }
    for name in ("play", "habit", "why"):
        heading = exhibit.words(language, f"label.{name}_heading")
        yield Paragraph(heading, Style(1.15 * size, colours.accent, True, above=1))
        words = exhibit.words(language, f"label.{name}", **measured)
        yield Paragraph(words, Style(size, colours.ink, above=0.15, leading=0.12))


def _strips(exhibit: Exhibit, box: Box) -> Iterator[Mark]:
    """Two rows of presses, left above right, with the long runs marked."""
    colours, pitch = exhibit.theme.colours, box.width / (len(IS_RANDOM) + 1)
    strips = (
        ("feels_random", FEELS_RANDOM, colours.player),
        ("is_random", IS_RANDOM, colours.machine),
    )
    for number, (name, presses, colour) in enumerate(strips):
        top = box.top + number * box.height / 2
        each = [exhibit.words(language, f"label.{name}") for language in exhibit.languages]
        width = (box.width + GUTTER) / len(each)
        for side, words in enumerate(each):
            caption = Box(box.left + side * width, top, width - GUTTER, 10)
            yield Text("strips", caption, (Paragraph(words, Style(6.6, colour, True)),), LEAST_SIZE)
        rows = {"L": top + 12 + pitch / 2, "R": top + 13.5 + 1.5 * pitch}
        for side, y in enumerate(rows.values()):
            letter = Paragraph(exhibit.button_letter(side), Style(6.6, colours.soft_ink, True))
            yield Text("letters", Box(box.left, y - 4, pitch, 8), (letter,), LEAST_SIZE, "left")
        path = [Point(box.left + (n + 1.5) * pitch, rows[press]) for n, press in enumerate(presses)]
        yield Line(tuple(path), colours.rule, 0.6)
        for _, alike in groupby(path, key=lambda point: point.y):
            run = list(alike)
            if len(run) >= _LONG_RUN:
                span = Box(*run[0], run[-1].x - run[0].x, 0).grown(0.52 * pitch)
                yield Area(span, None, colours.ink, 0.52 * pitch, 0.5)
        yield from (disc(point, 0.33 * pitch, colour) for point in path)
