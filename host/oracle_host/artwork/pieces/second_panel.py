"""The optional panel of detail: a sheet of A3 for each language, side by side."""

from collections.abc import Iterator
from dataclasses import replace

from oracle import machines
from oracle.machines.machine import LEFT, RIGHT, Why, toss
from oracle_host.artwork import figures
from oracle_host.artwork.pieces.wall_label import (
    GUTTER,
    HEIGHT,
    INNER_WIDTH,
    LEAST_NOTE_SIZE,
    LEAST_SIZE,
    LOGO,
    MARGIN,
    WIDTH,
)
from oracle_host.artwork.sheet import Area, Line, Logo, Mark, Paragraph, Sheet, Style, Text, disc
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.geometry import Box, Point
from oracle_host.exhibit.language import Language

# After these presses every machine is sure of its guess, and a row below the first has decided.
# With the press that is guessed, they fit in the shortest game.
EXAMPLE = "LLLRLRRRLLRLRLLLRLR"
_SIZE = 7.0
_DIAGRAM = Box(MARGIN, 112, INNER_WIDTH, 128)
_GRAIN_PITCH = 5.2
_CHUTE_X = 193.0
_LEAST_SIZE = 5.0  # 14 point: this panel is read from closer than the label


def second_panel(exhibit: Exhibit) -> Sheet:
    marks = [
        _moved(mark, number * WIDTH)
        for number, language in enumerate(exhibit.languages)
        for mark in _page(exhibit, language)
    ]
    width = len(exhibit.languages) * WIDTH
    marks.append(_moved(Logo(LOGO._replace(top=391)), width - WIDTH))
    title = exhibit.words(exhibit.languages[0], "panel.title").text
    return Sheet(title, width, HEIGHT, exhibit.theme.colours.ground, marks)


def worked_example(name: str) -> tuple[Why, int]:
    """The machine itself is asked for its guess after EXAMPLE, and why. Its coin lands Left."""
    machine, why = machines.create(name), Why()
    for press in EXAMPLE:
        machine.learn(RIGHT if press == "R" else LEFT, toss(machine.odds(), 3))
    guess = toss(machine.odds(), 3)
    machine.explain(why)
    return why, guess


def _page(exhibit: Exhibit, language: Language) -> Iterator[Mark]:
    colours = exhibit.theme.colours
    least, most = figures.lucky_scores(exhibit.settings.game_length)

    def paragraph(entry: str, style: Style) -> Paragraph:
        return Paragraph(exhibit.words(language, entry, least=least, most=most), style)

    title = paragraph("panel.title", Style(21, colours.ink, True))
    yield Text("title", Box(MARGIN, 20, INNER_WIDTH, 28), (title,), 11)
    how = paragraph(f"{exhibit.machine}.how", Style(8.2, colours.ink, leading=0.1))
    yield Text("how", Box(MARGIN, 52, INNER_WIDTH, 54), (how,), LEAST_SIZE, anchor="top")
    yield from _diagram(exhibit, language)
    heading = Style(1.15 * _SIZE, colours.accent, True, above=0.9)
    body = Style(_SIZE, colours.ink, above=0.15, leading=0.1)
    width = (INNER_WIDTH - GUTTER) / 2
    cheat = "check" if exhibit.settings.desk else "peek"  # only the table has lamps to peek at
    for column, names in enumerate((("luck", cheat), ("history", "recorded"))):
        flow = tuple(
            paragraph(f"panel.{name}{part}", style)
            for name in names
            for part, style in (("_heading", heading), ("", body))
        )
        box = Box(MARGIN + column * (width + GUTTER), 252, width, 137)
        yield Text("body", box, flow, _LEAST_SIZE, anchor="top")


def _diagram(exhibit: Exhibit, language: Language) -> Iterator[Mark]:
    colours, (why, guess) = exhibit.theme.colours, worked_example(exhibit.machine)
    inner = _DIAGRAM.grown(-7)
    yield Area(_DIAGRAM, None, colours.rule, 3, 0.3)

    def line(group: str, box: Box, paragraph: Paragraph) -> Text:
        return Text(group, box, (paragraph,), LEAST_NOTE_SIZE)

    lead = exhibit.words(language, "panel.example")
    presses = " ".join(exhibit.letters[press == "R"] for press in EXAMPLE)
    given = (
        Paragraph(lead, Style(5.6, colours.soft_ink)),
        Paragraph(replace(lead, text=presses), Style(6.6, colours.player, True, above=0.1)),
    )
    yield Text("given", inner._replace(top=inner.top - 2, height=17), given, LEAST_NOTE_SIZE)
    heading = exhibit.words(language, f"{exhibit.machine}.rows")
    top = inner.top + 29
    names_box = Box(inner.left, top - 9, 86, 8)
    yield line("rows", names_box, Paragraph(heading, Style(5.6, colours.soft_ink)))
    for side, way in enumerate((-1, 1)):
        letter = Paragraph(exhibit.button_letter(side), Style(6.6, colours.ink, True))
        box = Box(_CHUTE_X + way * 14 - 5, top - 9.5, 10, 9)
        yield Text("letters", box, (letter,), LEAST_NOTE_SIZE, "center")
    height = 72 / exhibit.rows
    for row, name in enumerate(exhibit.row_names(language)):
        y, decides = top + (row + 0.5) * height, row == why.decider
        ink = colours.ink if decides else colours.soft_ink
        box = names_box._replace(top=y - height / 2, height=height)
        yield line("rows", box, Paragraph(name, Style(5.6, ink, decides)))
        for ends in ((inner.left, _CHUTE_X - 9), (_CHUTE_X + 9, inner.right)):
            yield Line(tuple(Point(x, box.top) for x in ends), colours.rule, 0.25)
        for side, way in enumerate((-1, 1)):
            for grain in range(why.grains[2 * row + side]):
                yield disc(Point(_CHUTE_X + way * (14 + grain * _GRAIN_PITCH), y), 2, ink)
    start = Point(_CHUTE_X, top - 5)
    y = top + (why.decider + 0.5) * height
    landing = Point(_CHUTE_X + (5 if guess == RIGHT else -5), y)
    yield Line((start, Point(_CHUTE_X, y - 5), landing), colours.machine, 0.7)
    yield disc(start, 3.2, colours.ground, colours.machine)
    yield disc(landing, 3.2, colours.machine)
    outcome = exhibit.words(language, f"{exhibit.machine}.example", guess=exhibit.letters[guess])
    foot = inner._replace(top=inner.bottom - 11, height=15)
    yield line("outcome", foot, Paragraph(outcome, Style(6.4, colours.machine)))


def _moved(mark: Mark, right: float) -> Mark:
    if isinstance(mark, Line):
        return replace(mark, points=tuple(Point(x + right, y) for x, y in mark.points))
    return replace(mark, box=mark.box._replace(left=mark.box.left + right))
