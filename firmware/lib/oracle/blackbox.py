"""Carries a fault's description across a reset, in RAM, so that crashing writes no flash."""

from __future__ import annotations

from oracle import checksum

TEXT_SIZE = 56
_SIZE = TEXT_SIZE + checksum.SIZE


def leave(memory: bytearray, text: str) -> None:
    ascii_text = bytes(byte if 32 <= byte < 127 else 63 for byte in text.encode()[:TEXT_SIZE])
    padded = ascii_text + b" " * (TEXT_SIZE - len(ascii_text))
    memory[0:_SIZE] = padded + checksum.of(padded)


def collect(memory: bytearray) -> bytes:
    """What the last run left, once. Noise left by a power cut fails the checksum."""
    block = bytes(memory[0:_SIZE])
    memory[0:_SIZE] = bytes(_SIZE)
    return block[:TEXT_SIZE].strip() if checksum.holds(block) else b""
