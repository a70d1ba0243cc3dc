"""One scene a file. Each is a generator of the stage, and lasts as long as it likes."""
