"""The service button's light show. docs/technician.md says what each step should look like."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle import VERSION
from oracle.display import DONE, pause
from oracle.display.layout import PANEL_LEDS, WIDTH
from oracle.display.palette import AMBER, BLUE, BRIGHT, OFF, TEST_BLUE, TEST_GREEN, TEST_RED
from oracle.display.scoreboard import Lettering
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.parts import Pin

STEP_MS = 3000
WALK_MS = 120
SWITCHES_MS = 10_000
SWITCH_BEAT_MS = 210
_START_OF_STRIP = 12  # LEDs: enough to show where the first column turns


def self_test(canvas: Canvas, buttons: Buttons, peek_lamps: list[Pin]) -> Scene:
    yield from _numbers(canvas)
    yield from _origins(canvas)
    yield from _colours(canvas)
    yield from _walk(canvas)
    yield from _switches(canvas, buttons, peek_lamps)
    _wipe(canvas)
    yield from Lettering(canvas, 0).write("V" + VERSION, BLUE)
    yield from pause(STEP_MS)


def _wipe(canvas: Canvas) -> range:
    """Blanks every panel, and returns each one's first spot."""
    for panel in range(canvas.panels):
        canvas.wipe(panel)
    return range(0, canvas.panels * PANEL_LEDS, PANEL_LEDS)


def _numbers(canvas: Canvas) -> Scene:
    for panel, top in enumerate(_wipe(canvas)):
        yield from Lettering(canvas, top).write("NO. " + str(panel + 1), BLUE)
    yield from pause(STEP_MS)


def _origins(canvas: Canvas) -> Scene:
    """The strip's first LEDs, which are in the same place whatever the settings say."""
    for top in _wipe(canvas):
        positions = canvas.positions[top : top + PANEL_LEDS]
        for position in range(_START_OF_STRIP):
            spot = positions.find(bytes((position,)))
            canvas.paint((spot,), top, BLUE if position else BRIGHT)
    yield from pause(2 * STEP_MS)


def _colours(canvas: Canvas) -> Scene:
    letters = (("R    ", TEST_RED), ("G", TEST_GREEN), ("    B", TEST_BLUE))
    for top in _wipe(canvas):
        for letter, colour in letters:
            yield from Lettering(canvas, top).write(letter, colour)
    yield from pause(2 * STEP_MS)


def _walk(canvas: Canvas) -> Scene:
    """A column crosses each panel from left to right, which shows up a dead or misplaced LED."""
    column = range(0, canvas.panels * PANEL_LEDS, WIDTH)
    _wipe(canvas)
    for x in range(WIDTH):
        canvas.paint(column, x, BRIGHT)
        yield from pause(WALK_MS)
        canvas.paint(column, x, OFF)


def _switches(canvas: Canvas, buttons: Buttons, peek_lamps: list[Pin]) -> Scene:
    letterings = [Lettering(canvas, top) for top in _wipe(canvas)]
    began = ticks_ms()
    while within(SWITCHES_MS, began, ticks_ms()):
        left, right = buttons.left.held, buttons.right.held
        peek_lamps[0].value, peek_lamps[1].value = left, right
        text = ("L" if left else "-") + "     " + ("R" if right else "-")
        for lettering in letterings:
            yield from lettering.write(text, AMBER)
        yield from pause(SWITCH_BEAT_MS)
    yield DONE
