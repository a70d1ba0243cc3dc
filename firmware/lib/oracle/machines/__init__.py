"""The predictors: no hardware and no I/O."""

from __future__ import annotations

from oracle.machines.machine import Machine

# A game's record stores its machine's position here, so names may only be added at the end.
NAMES = ("notebook", "veteran", "shannon", "seer")


def create(name: str, crowd: bytes = b"") -> Machine:
    """A fresh machine. Each is imported on demand, because the Pico compiles what it imports."""
    if name == "notebook":
        from oracle.machines.notebook import Notebook

        return Notebook()
    if name == "veteran":
        from oracle.machines.veteran import Veteran

        return Veteran(crowd)
    if name == "shannon":
        from oracle.machines.shannon import Shannon

        return Shannon()
    if name == "seer":
        from oracle.machines.seer import Seer

        return Seer()
    raise ValueError("no machine is called " + name)
