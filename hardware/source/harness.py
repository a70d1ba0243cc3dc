"""The wiring harness, as WireViz's input and as its picture."""

from typing import Any

import yaml
from wireviz import wireviz  # type: ignore[import-untyped]

from hardware.source.circuits import TABLE
from hardware.source.leads import Lead

_LAMP = {"1": "+", "2": "-"}
_SWITCH = {"1": "NO", "2": "COM"}
# By catalogue item: how its wires end, and what its pins are marked. Else a pin shows its net.
_ENDS: dict[str, tuple[str, dict[str, str]]] = {
    "inlet": ("DC jack for the supply PS1", {"+": "centre", "-": "sleeve"}),
    "fuse 5 A": ("in an in-line blade holder", {}),
    "fuse block": ("ring terminals", {}),
    "capacitor 1000 µF": ("legs soldered and sleeved", {"1": "+", "2": "- (stripe)"}),
    "resistor 330 Ω": ("in the lead, sleeved", {}),
    "panel": ("JST SM 3-way plug\nMatch the panel's own marks", {}),
    "arcade button": ("push-on terminals", _SWITCH),
    "service button": ("push-on terminals", _SWITCH),
    "button lamp": ("push-on terminals", _LAMP),
    "peek lamp": ("2-way jumper socket", {"1": "long leg", "2": "short leg"}),
    "piezo": ("2-way jumper socket", _LAMP),
}


def description(leads: tuple[Lead, ...]) -> str:
    """WireViz's YAML for one sheet."""
    used: dict[str, set[str]] = {}
    connections = []
    for lead in leads:
        for core, (start, end, _) in enumerate(lead.wires, start=1):
            ends = [pin.split(".") for pin in (start, end)]
            for ref, pin in ends:
                used.setdefault(ref, set()).add(pin)
            left, right = ({ref: [_pin_name(pin)]} for ref, pin in ends)
            connections.append([left, {lead.name: [core]}, right])
    sheet = {
        "options": {"fontname": "Helvetica", "color_mode": "full"},
        "connectors": {ref: _connector(ref, pins) for ref, pins in used.items()},
        "cables": {lead.name: _cable(lead) for lead in leads},
        "connections": connections,
    }
    return yaml.safe_dump(sheet, sort_keys=False, allow_unicode=True, default_flow_style=None)


def picture(description: str) -> str:
    svg: str = wireviz.parse(yaml.safe_load(description), return_types="svg")
    return svg


def _pin_name(pin: str) -> int | str:
    """WireViz reads a hyphen as a range of pins."""
    return int(pin) if pin.isdigit() else {"+": "POS", "-": "NEG"}.get(pin, pin)


def _connector(ref: str, used: set[str]) -> dict[str, Any]:
    part = TABLE[ref]
    pins = [pin for pin in part.nets if pin in used]
    if part.item.startswith("socket"):
        ways = int(part.item.split()[1])
        pins = [str(way) for way in range(1, ways + 1)]
        ending, marks = "JST XH plug", {pin: "empty" for pin in pins if pin not in used}
    else:
        ending, marks = _ENDS[part.item]
    if part.item == "fuse block":
        fuses = {fuse.nets["2"]: name for name, fuse in TABLE.items() if name.startswith("F")}
        ways_out = {pin: fuses[part.nets[pin]] for pin in pins if pin.isdigit()}
        marks = {pin: f"{fuse}, {TABLE[fuse].value}" for pin, fuse in ways_out.items()}
    return {
        "type": part.value,
        "pins": [_pin_name(pin) for pin in pins],
        "pinlabels": [marks.get(pin) or part.nets[pin] for pin in pins],
        "show_pincount": False,
        "notes": ending,
    }


def _cable(lead: Lead) -> dict[str, Any]:
    return {
        "category": "bundle",
        "gauge": f"{lead.gauge} AWG",
        "length": lead.metres,
        "colors": [colour for _, _, colour in lead.wires],
        "show_wirecount": False,
    }
