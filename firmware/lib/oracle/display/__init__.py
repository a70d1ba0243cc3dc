"""Game state to pixels.

A scene is a generator. It draws a millisecond or two at a time, and yields MORE while its frame
is unfinished and DONE when that may be shown, so the buttons are never left waiting. It lasts
until it returns.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Scene = Iterator[bool]

MORE = True
DONE = False
# Three flashes a second allow an LED six changes: four at this pace, and two as the scene changes.
BEAT_MS = 255
