"""`oracle play`: the virtual Pico in real time, behind a web page."""
