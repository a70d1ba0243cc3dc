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
BEAT_MS = 210  # LEDs that change no faster than this cannot flash more than three times a second
