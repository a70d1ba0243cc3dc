"""Writes on the canvas, in one language at a time."""

from __future__ import annotations

from adafruit_ticks import ticks_ms
from micropython import const

from oracle.display import BEAT_MS, DONE, MORE
from oracle.display.font import SMALL, fitted
from oracle.display.layout import WIDTH
from oracle.display.words import ENGLISH
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.words import Words
    from oracle.tell import Tell

_COLUMNS_A_SLICE = const(8)
_PAN_COLUMNS = const(2)  # a beat
_PAN_REST = const(6)  # columns' worth of time, at each end


class Pen:
    def __init__(self, canvas: Canvas, words: Words) -> None:
        self.canvas = canvas
        self.words = words
        self._too_wide: dict[int, tuple[bytes, int]] = {}  # by row: a line's shape and colour

    def say(self, key: str, **blanks: object) -> list[str]:
        """An entry's lines."""
        words = self.words
        text = words[key].format(left=words["left"], right=words["right"], **blanks)
        return fitted(text.strip(), ENGLISH[key].count("\n") + 1)

    def letter(self, side: int) -> str:
        return self.words["right" if side else "left"]

    def tell(self, tell: Tell) -> tuple[list[str], list[str]]:
        """The habit and its count. Pooled counts go only with words that name no side."""
        run, times, whole = tell.after, tell.own_times, tell.own_of
        key = "tell_run" if run else "tell_side"
        if run and run == run[0] * len(run):
            times, whole = tell.times, tell.of
            key = "tell_run" if len(run) > 1 else "tell"
            key += "_stay" if tell.then == run[0] else "_switch"
        letters = "".join([self.letter(press == "R") for press in run])
        habit = self.say(key, number=len(run), run=letters, side=self.letter(tell.then == "R"))
        count = self.say("times", number=times, whole=whole)
        if max([len(SMALL.shape(line)) for line in count]) > WIDTH:
            count = [str(times) + "/" + str(whole)]
        return habit, count

    def wipe(self) -> None:
        self.canvas.wipe()
        self._too_wide.clear()

    def draw(self, shape: bytes, left: int, top: int, height: int, colour: int) -> Scene:
        for at in range(0, len(shape), _COLUMNS_A_SLICE):
            columns = shape[at : at + _COLUMNS_A_SLICE]
            self.canvas.paint(columns, top * WIDTH + left + at, height, colour)
            yield MORE

    def line(self, text: str, top: int, colour: int, lean: int = 1) -> Scene:
        """Replaces a whole line: at the left for a `lean` of 0, centred for 1, right for 2.

        One that is too wide pans to and fro during `hold`.
        """
        shape = SMALL.shape(text)
        self._too_wide.pop(top, None)
        if len(shape) > WIDTH:
            self._too_wide[top] = (shape, colour)
        return self.draw(placed(shape, WIDTH, lean), 0, top, SMALL.height, colour)

    def lines(self, lines: list[str], top: int, colour: int, lean: int = 1) -> Scene:
        for number, text in enumerate(lines):
            yield from self.line(text, top + 6 * number, colour, lean)

    def hold(self, ms: int) -> Scene:
        """Shows the frame, and holds it."""
        began = beat_at = ticks_ms()
        travelled = 0
        yield DONE
        while within(ms, began, ticks_ms()):
            if self._too_wide and not within(BEAT_MS, beat_at, ticks_ms()):
                beat_at, travelled = ticks_ms(), travelled + _PAN_COLUMNS
                for top, (shape, colour) in self._too_wide.items():
                    most = len(shape) - WIDTH
                    span = most + _PAN_REST
                    along = span - abs(travelled % (2 * span) - span)
                    left = max(0, min(most, along - _PAN_REST // 2))
                    yield from self.draw(shape[left : left + WIDTH], 0, top, SMALL.height, colour)
            yield DONE


def placed(shape: bytes, width: int, lean: int = 1) -> bytes:
    """The shape with dark columns around it, so that it covers whatever was there."""
    before = max(0, width - len(shape)) * lean // 2
    return (bytes(before) + shape + bytes(width))[:width]
