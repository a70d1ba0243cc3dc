"""Carries a fault's description across a reset, in RAM, so that crashing writes no flash."""

from __future__ import annotations

from micropython import const

from oracle import checksum

_TEXT_SIZE = const(56)
_SIZE = const(_TEXT_SIZE + 4)  # with its checksum


def leave(memory: bytearray, text: str) -> None:
    ascii_text = bytes(byte if 32 <= byte < 127 else 63 for byte in text.encode()[:_TEXT_SIZE])
    padded = ascii_text + b" " * (_TEXT_SIZE - len(ascii_text))
    memory[0:_SIZE] = padded + checksum.of(padded)


def collect(memory: bytearray) -> bytes:
    """What the last run left, once. Noise left by a power cut fails the checksum."""
    block = bytes(memory[0:_SIZE])
    memory[0:_SIZE] = bytes(_SIZE)
    return block[:_TEXT_SIZE].strip() if checksum.holds(block) else b""
