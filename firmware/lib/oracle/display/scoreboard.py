"""Lettering and bars, and what the scoreboards say between games."""

from __future__ import annotations

from oracle.display import MORE, font
from oracle.display.layout import WIDTH
from oracle.display.palette import OFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.store.store import Store

# Digits that change no faster than this cannot flash more than three times a second.
SCORE_BEAT_MS = 210
_COLUMNS_A_PASS = 5


class Lettering:
    """One line of text across a panel."""

    def __init__(self, canvas: Canvas, panel_top: int) -> None:
        self._canvas = canvas
        self._origin = panel_top + WIDTH
        self._columns = bytes(WIDTH)

    def write(self, text: str, colour: int) -> Scene:
        old, new = self._columns, font.columns(text)
        self._columns = new
        yield MORE
        painted = 0
        for x in range(WIDTH):
            if old[x] != new[x]:
                self._canvas.paint(font.SPOTS[old[x] & ~new[x]], self._origin + x, OFF)
                self._canvas.paint(font.SPOTS[new[x] & ~old[x]], self._origin + x, colour)
                painted += 1
                if painted % _COLUMNS_A_PASS == 0:
                    yield MORE


class Bar:
    """A line of LEDs that grows from one end."""

    def __init__(self, canvas: Canvas, origin: int, direction: int, colour: int) -> None:
        self._canvas = canvas
        self._origin = origin
        self._direction = direction
        self._colour = colour
        self._length = 0

    def fill(self, part: int, whole: int) -> None:
        length = (part * WIDTH + whole // 2) // whole if whole else 0
        if length != self._length:
            step = self._direction
            low, high = min(length, self._length), max(length, self._length)
            colour = self._colour if length > self._length else OFF
            self._canvas.paint(range(low * step, high * step, step), self._origin, colour)
            self._length = length


def lifetime(store: Store, points: int) -> str:
    """A score that could not be read is never passed off as a number."""
    return "-" * font.MOST_LETTERS if store.totals.score_lost else font.number(points)


def trouble(buttons: Buttons, store: Store) -> tuple[str, str] | None:
    left, right = buttons.left.stuck, buttons.right.stuck
    if left or right:
        return "BOTH" if left and right else "LEFT" if left else "RIGHT", "STUCK"
    return None if store.saving else ("NOT", "SAVING")
