"""The service button's light show. docs/technician.md says what each step should look like."""

from __future__ import annotations

from adafruit_ticks import ticks_ms
from micropython import const

from oracle import VERSION
from oracle.display import BEAT_MS
from oracle.display.font import SMALL
from oracle.display.layout import PANEL_HEIGHT, PANEL_LEDS, WIDTH
from oracle.display.palette import AMBER, BLUE, OFF, TEST_RED, WHITE
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.pen import Pen
    from oracle.parts import Pin

_STEP_MS = const(3000)
_WALK_MS = const(120)
_SWITCHES_MS = const(10_000)
_START_OF_STRIP = const(12)  # LEDs: enough to show where the first column turns


def self_test(pen: Pen, buttons: Buttons, peek_lamps: list[Pin]) -> Scene:
    yield from _write_on_each(pen, "NO. {}", BLUE, _STEP_MS)
    yield from _origins(pen)
    yield from _colours(pen)
    yield from _walk(pen)
    yield from _switches(pen, buttons, peek_lamps)
    yield from _write_on_each(pen, "V" + VERSION, BLUE, _STEP_MS)


def _wipe(pen: Pen) -> range:
    """Blanks every panel, and returns their numbers."""
    pen.wipe()
    return range(pen.canvas.panels)


def _write_on_each(pen: Pen, text: str, colour: int, ms: int) -> Scene:
    for panel in _wipe(pen):
        yield from pen.line(text.format(panel + 1), panel * PANEL_HEIGHT + 1, colour)
    yield from pen.hold(ms)


def _origins(pen: Pen) -> Scene:
    """The strip's first LEDs, which are in the same place whatever the settings say."""
    for panel in _wipe(pen):
        top = panel * PANEL_LEDS
        positions = pen.canvas.positions[top : top + PANEL_LEDS]
        for position in range(_START_OF_STRIP):
            spot = positions.find(bytes((position,)))
            pen.canvas.paint(b"\1", top + spot, 1, BLUE if position else WHITE)
    yield from pen.hold(2 * _STEP_MS)


def _colours(pen: Pen) -> Scene:
    for panel in _wipe(pen):
        for at, letter in enumerate("RGB"):
            top = panel * PANEL_HEIGHT + 1
            yield from pen.draw(SMALL.shape(letter), 7 + 7 * at, top, SMALL.height, TEST_RED + at)
    yield from pen.hold(2 * _STEP_MS)


def _walk(pen: Pen) -> Scene:
    """A column crosses each panel from left to right, which shows up a dead or misplaced LED."""
    panels = _wipe(pen)
    for x in range(WIDTH):
        for colour in (WHITE, OFF):
            for panel in panels:
                pen.canvas.paint(b"\xff", panel * PANEL_LEDS + x, PANEL_HEIGHT, colour)
            if colour == WHITE:
                yield from pen.hold(_WALK_MS)


def _switches(pen: Pen, buttons: Buttons, peek_lamps: list[Pin]) -> Scene:
    began = ticks_ms()
    while within(_SWITCHES_MS, began, ticks_ms()):
        left, right = buttons.left.held, buttons.right.held
        peek_lamps[0].value, peek_lamps[1].value = left, right
        text = (pen.letter(0) if left else "-") + " " * 9 + (pen.letter(1) if right else "-")
        yield from _write_on_each(pen, text, AMBER, BEAT_MS)
