"""Game state to pixels.

A scene is a generator. It draws a millisecond or two at a time, and yields MORE while its frame
is unfinished and DONE when that may be shown, so the buttons are never left waiting. It lasts
until it returns. `programme.py` says which scenes follow which.
"""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Scene = Iterator[bool]

MORE = True
DONE = False


def pause(ms: int) -> Scene:
    """Shows the frame, and holds it."""
    began = ticks_ms()
    yield DONE
    while within(ms, began, ticks_ms()):
        yield DONE
