"""Where `oracle install` puts things on the Pico's drive."""

import os

from micropython import const

SLOT_SIZE = const(4096)
SLOT_COUNT = const(160)
# Alone in its directory, so that a cut while its entry is rewritten could not take code with it.
SLOT_FILE = "/log/slots.bin"
CROWD_FILE = "/crowd.bin"
WORDS_FILE = "/words.json"


def is_installed() -> bool:
    """Whether each slot is one erase sector, which is what makes writing to it safe."""
    try:
        return os.statvfs("/")[0] == SLOT_SIZE and os.stat(SLOT_FILE)[6] == SLOT_COUNT * SLOT_SIZE
    except OSError:
        return False
