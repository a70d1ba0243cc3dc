"""Builds the one UF2 file that installs or updates a table, and puts it on a Pico."""
