"""Draws the hardware folder. Run `python -m hardware.source` from the project's root."""
