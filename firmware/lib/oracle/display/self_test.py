"""The service button's light show. docs/technician.md says what each step should look like."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle import VERSION
from oracle.display import pause
from oracle.display.font import SMALL
from oracle.display.layout import PANEL_HEIGHT, PANEL_LEDS, WIDTH, Region
from oracle.display.palette import AMBER, BLUE, OFF, TEST_BLUE, TEST_GREEN, TEST_RED, WHITE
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
    yield from _write_on_each(canvas, "V" + VERSION, BLUE)
    yield from pause(STEP_MS)


def _wipe(canvas: Canvas) -> range:
    """Blanks every panel, and returns their numbers."""
    canvas.wipe(0, canvas.panels)
    return range(canvas.panels)


def _line(panel: int, left: int = 0, width: int = WIDTH) -> Region:
    return Region(left, panel * PANEL_HEIGHT + 1, width, 5)


def _write_on_each(canvas: Canvas, text: str, colour: int) -> Scene:
    for panel in _wipe(canvas):
        yield from SMALL.write(canvas, _line(panel), text, colour)


def _numbers(canvas: Canvas) -> Scene:
    for panel in _wipe(canvas):
        yield from SMALL.write(canvas, _line(panel), "NO. " + str(panel + 1), BLUE)
    yield from pause(STEP_MS)


def _origins(canvas: Canvas) -> Scene:
    """The strip's first LEDs, which are in the same place whatever the settings say."""
    for panel in _wipe(canvas):
        top = panel * PANEL_LEDS
        positions = canvas.positions[top : top + PANEL_LEDS]
        for position in range(_START_OF_STRIP):
            spot = positions.find(bytes((position,)))
            canvas.paint((spot,), top, BLUE if position else WHITE)
    yield from pause(2 * STEP_MS)


def _colours(canvas: Canvas) -> Scene:
    for panel in _wipe(canvas):
        for left, letter, colour in (
            (8, "R", TEST_RED),
            (14, "G", TEST_GREEN),
            (21, "B", TEST_BLUE),
        ):
            yield from SMALL.write(canvas, _line(panel, left, 4), letter, colour)
    yield from pause(2 * STEP_MS)


def _walk(canvas: Canvas) -> Scene:
    """A column crosses each panel from left to right, which shows up a dead or misplaced LED."""
    column = range(0, canvas.panels * PANEL_LEDS, WIDTH)
    _wipe(canvas)
    for x in range(WIDTH):
        canvas.paint(column, x, WHITE)
        yield from pause(WALK_MS)
        canvas.paint(column, x, OFF)


def _switches(canvas: Canvas, buttons: Buttons, peek_lamps: list[Pin]) -> Scene:
    began = ticks_ms()
    while within(SWITCHES_MS, began, ticks_ms()):
        left, right = buttons.left.held, buttons.right.held
        peek_lamps[0].value, peek_lamps[1].value = left, right
        text = ("L" if left else "-") + " " * 9 + ("R" if right else "-")
        yield from _write_on_each(canvas, text, AMBER)
        yield from pause(SWITCH_BEAT_MS)
