"""Stands in for a download that tests cannot make."""

from oracle_host.install import uf2


def made_up_uf2(version="10.0.3", name="Raspberry Pi Pico", board="raspberry_pi_pico"):
    """Just the strings by which a real one is recognised."""
    text = f"Adafruit CircuitPython {version} on 2025-10-17; {name} with rp2040\0BOARD={board}\0"
    return uf2.encode({0: bytes(5000) + text.encode()})
