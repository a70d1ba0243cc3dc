"""The printed pieces: the overlay, the labels, the card and the proof of the LEDs."""
