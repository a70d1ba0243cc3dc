"""Reads cut.toml."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from hardware.source.netlist import DesignError

FILE = Path(__file__).parents[1] / "cut.toml"
# The screws' lengths set the thicknesses. The tests assemble the console at both extremes.
LIMITS = {"plywood": (5, 6.5), "acrylic": (2, 4), "kerf": (0, 0.5), "button_hole": (20, 34)}


class Parameters(NamedTuple):
    plywood: float
    acrylic: float
    kerf: float
    button_hole: float
    letters: str


def read(path: Path = FILE) -> Parameters:
    try:
        return _checked(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError) as error:
        raise DesignError(f"{path}: {error}") from None


def _checked(given: dict[str, Any]) -> Parameters:
    for key in sorted(given.keys() ^ set(Parameters._fields)):
        raise ValueError(f"{key} is {'unknown' if key in given else 'missing'}")
    for key, (least, most) in LIMITS.items():
        if type(given[key]) not in (int, float) or not least <= given[key] <= most:
            raise ValueError(f"{key} must be a number from {least} to {most}, not {given[key]!r}")
    made = Parameters(**given)
    if not (isinstance(made.letters, str) and len(made.letters) == 2 and made.letters.isalpha()):
        raise ValueError('letters must be two letters, such as "LR"')
    return made
