"""What stands between the page and the firmware. It runs under CPython for `oracle play`, and under
MicroPython inside the file that `oracle web` writes, so it keeps to what both have."""
