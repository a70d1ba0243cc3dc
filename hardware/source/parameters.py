"""Reads cut.toml."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from hardware.source.netlist import DesignError
from oracle_host.exhibit.geometry import LED_PITCH, PANEL_DEPTH, PANEL_WIDTH, TABLE

FILE = Path(__file__).parents[1] / "cut.toml"
SHEETS = (
    *("face", "top", "filters", "ledges", "trays", "letters", "back", "cover", "hatch", "bulkhead"),
    *("desk-base", "desk-spacer", "desk-face"),
)
_LIMITS = {
    "button_hole": (10, TABLE.button_diameter - 4),
    "pip_hole": (0, 6),
    "pip_spacing": (0, TABLE.button_diameter - 6),
    "lamp_hole": (6, 10),
    "panel_width": (PANEL_WIDTH - LED_PITCH / 2, PANEL_WIDTH + LED_PITCH / 2),
    "panel_depth": (PANEL_DEPTH - LED_PITCH / 2, PANEL_DEPTH),  # the notebook's two must abut
    "tilt": (9, 12),  # flatter leaves no room for the hatch, and steeper too little for knees
}


class Material(NamedTuple):
    name: str
    thickness: float
    usd: float
    product: str

    def __str__(self) -> str:
        return f"{self.thickness:g} mm {self.name}"


@dataclass(frozen=True)
class Parameters:
    button_hole: float
    pip_hole: float
    pip_spacing: float
    lamp_hole: float
    panel_width: float
    panel_depth: float
    tilt: float
    materials: dict[str, Material]  # by sheet


def read(path: Path = FILE) -> Parameters:
    try:
        return _parse(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError) as error:
        raise DesignError(f"{path}: {error}") from None


def _parse(given: dict[str, Any]) -> Parameters:
    _expect(given, [field.name for field in fields(Parameters)], "the file")
    _expect(given["materials"], list(SHEETS), "[materials]")
    materials = {}
    for sheet, entry in given["materials"].items():
        _expect(entry, list(Material._fields), sheet)
        thickness = _number(f"{sheet}'s thickness", entry["thickness"], 0.5, 18)
        price = _number(f"{sheet}'s usd", entry["usd"], 0, 10_000)
        materials[sheet] = Material(str(entry["name"]), thickness, price, str(entry["product"]))
    if materials["ledges"].thickness + materials["filters"].thickness > materials["top"].thickness:
        raise ValueError("the top must be as thick as a ledge and a filter together")
    numbers = {key: _number(key, given[key], *limits) for key, limits in _LIMITS.items()}
    if (
        numbers["pip_hole"]
        and numbers["pip_spacing"] <= numbers["button_hole"] + numbers["pip_hole"]
    ):
        raise ValueError("pip_spacing puts the pips inside button_hole")
    return Parameters(**numbers, materials=materials)


def _expect(given: object, keys: list[str], where: str) -> None:
    if odd := sorted(set(given if isinstance(given, dict) else ()) ^ set(keys)):
        raise ValueError(f"{where} {'lacks' if odd[0] in keys else 'has an unknown key,'} {odd[0]}")


def _number(name: str, value: object, least: float, most: float) -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}")
    return float(value)
