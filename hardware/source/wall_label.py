"""The label that hangs beside the table: A3, upright."""

from hardware.source.svg import Page
from oracle.display.layout import BANDS
from oracle.machines.machine import LEFT, RIGHT, Why
from oracle.machines.notebook import Notebook
from oracle.settings import default
from oracle_host.artwork import wording
from oracle_host.artwork.geometry import Box
from oracle_host.artwork.overlay import AMBER, GROUND, INK, RULE, SOFT_INK

EXAMPLE = "LLLRRRLRLRRLLRLRLLRLRL"
_MARGIN, _COLUMN, _GUTTER = 20.0, 122.0, 13.0
_BODY = 6.35  # 18 point

_WHAT_TO_DO = (
    f"{wording.INSTRUCTION} The machine seals its guess before you press. If it is right, it gets "
    f"the point. If not, you do. A game is {default('GAME_LENGTH')} presses."
)
_HOW = (
    "Each band looks back for your latest few presses, and shows a grain of light for what you did "
    "next. The guess falls past bands that cannot decide, stops at the first that can, and tips to "
    "the heavier side. If none can, it tosses a coin."
)
_COLUMNS = (
    (
        (
            "How good is it?",
            "Against a tossed coin it scores 50%. On sequences that people made in laboratories, "
            "trying to be random, it scores about 60%. "
            "In a single game, luck can move that by ten points either way.",
        ),
        (
            "Think it cheats?",
            "Ask a friend to look under the hood on the far side. A lamp there shows the guess "
            "before you press.",
        ),
        (
            "What is recorded",
            "The presses and guesses of each game, when it began and how long it took. Nothing "
            "about you: there is no camera or microphone.",
        ),
    ),
    (
        (
            "An old game",
            "John von Neumann\u2019s game theory says how to play matching pennies: be random. "
            "In the 1950s, David Hagelbarger and Claude Shannon of Bell Labs each built a machine "
            "that read its opponent instead, like the schoolboy in Poe\u2019s “The Purloined "
            "Letter”. Shannon\u2019s is now at the MIT Museum. Its counters are said to read "
            "Player 3507, Machine 5010.",
            "This table grew from a program that Scott Aaronson wrote for a class at Berkeley. He "
            "could not beat it himself. One student, he says, held it to exactly 50%, and put "
            "that down to free will.",
        ),
    ),
)


def wall_label() -> str:
    page = Page(297, 420, GROUND)
    width = page.width - 2 * _MARGIN
    page.text("Can you be random?", (_MARGIN, 33), 24, INK, bold=True)
    y = page.paragraph(_WHAT_TO_DO, (_MARGIN, 52), width, 8.2, INK)
    y = _section(page, _MARGIN, y + 9, width, "How the guess falls", _HOW)
    top = _fall(page, y + 4)
    for n, column in enumerate(_COLUMNS):
        y = top
        for heading, *paragraphs in column:
            y = _section(page, _MARGIN + n * (_COLUMN + _GUTTER), y, _COLUMN, heading, *paragraphs)
    return page.svg()


def _section(page: Page, x: float, y: float, width: float, heading: str, *paragraphs: str) -> float:
    y = page.paragraph(heading, (x, y), width, 7.6, AMBER, bold=True) + 0.5
    for words in paragraphs:
        y = page.paragraph(words, (x, y), width, _BODY, INK) + 3
    return y + 2.5


def _fall(page: Page, top: float) -> float:
    """A real guess: the notebook itself is asked what it makes of EXAMPLE."""
    notebook, why = Notebook(), Why()
    for press in EXAMPLE:
        notebook.learn(wording.BUTTONS.index(press), LEFT)
    notebook.explain(why)
    chute, pitch, band = page.width / 2, 4.8, 13.0
    page.text(f"Suppose you have pressed {' '.join(EXAMPLE)}.", (_MARGIN, top), _BODY, INK)
    top += 20
    for row in range(BANDS):
        latest = EXAMPLE[len(EXAMPLE) - (BANDS - 1 - row) :]
        name = f"after {' '.join(latest)}" if latest else "all your presses"
        y, decides = top + (row + 0.5) * band, row == why.decider
        counts = why.grains[2 * row + LEFT], why.grains[2 * row + RIGHT]
        ink = INK if row <= why.decider else SOFT_INK
        if decides:
            page.box(Box(_MARGIN - 3, y - band / 2, page.width - 2 * _MARGIN + 6, band), "#2a2f39")
        page.text(name, (_MARGIN, y), _BODY, ink, bold=decides)
        for way, count in zip((-1, 1), counts, strict=True):
            edge = [(chute + way * x, y + band / 2) for x in (7, chute - _MARGIN + 3)]
            page.line(edge, RULE, 0.3)
            for grain in range(count):
                page.circle((chute + way * (13 + grain * pitch), y), 1.9, ink)
        if row <= why.decider:
            heavier = int(counts[RIGHT] > counts[LEFT])
            passed = "a tie: it falls on" if sum(counts) > 1 else "too few: it falls on"
            verdict = f"it stops, and guesses {wording.BUTTONS[heavier]}" if decides else passed
            at = (page.width - _MARGIN, y)
            page.text(verdict, at, _BODY, AMBER if decides else INK, "end", bold=decides)
            if decides:
                landing = (chute + (5 if heavier else -5), y)
                path = [(chute, top - 5), (chute, y - 5), landing]
                page.line(path, AMBER, 1.1, stroke_dasharray="0.01 2.6")
                page.circle(landing, 3.4, AMBER)
    page.circle((chute, top - 6), 3.4, GROUND, stroke=AMBER, stroke_width=0.8)
    for way, side in zip((-1, 1), wording.BUTTONS, strict=True):
        page.text(f"then {side}", (chute + way * 22, top - 5), _BODY, INK, "middle", bold=True)
    return top + BANDS * band + 12
