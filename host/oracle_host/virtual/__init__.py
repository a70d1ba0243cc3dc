"""The virtual table: the firmware's own files, run over stand-ins for the Pico."""
