"""The wiring harness, as WireViz's input and as its picture."""

from typing import Any

import yaml
from wireviz import wireviz  # type: ignore[import-untyped]

from hardware.source.circuits import TABLE
from hardware.source.leads import Lead

# By catalogue item: how a lead's wires end there.
_ENDS = {
    "supply adapter": "Barrel socket, sleeved onto the supply's plug\nPOS is the centre pin",
    "inlet socket": "Molex Mini-Fit Jr plug",
    "panel socket": "JST VH plug",
    "control socket": "JST XH plug\nOne wire a pin: branch a\nshared ground at the far end",
    "panel": "JST SM plug\nMatch the panel's own marks",
    "arcade button": "Push-on terminals",
    "service button": "Push-on terminals",
    "button lamp": "Push-on terminals",
    "peek lamp": "Soldered and sleeved\nA is the long leg",
    "piezo": "Soldered and sleeved",
}


def description(leads: tuple[Lead, ...]) -> str:
    """WireViz's YAML for one sheet."""
    connectors: dict[str, Any] = {}
    connections = []
    for lead in leads:
        for core, (start, end, _) in enumerate(lead.wires, start=1):
            ends = [pin.split(".") for pin in (start, end)]
            connectors |= {ref: _connector(ref) for ref, _ in ends}
            left, right = ({ref: [_pin_name(pin)]} for ref, pin in ends)
            connections.append([left, {lead.name: [core]}, right])
    sheet = {
        "options": {"fontname": "Helvetica", "color_mode": "full"},
        "connectors": connectors,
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


def _connector(ref: str) -> dict[str, Any]:
    part = TABLE[ref]
    pins, labels = list(part.nets), list(part.nets.values())
    if part.item == "control socket":
        pins = ["1", "2", "3", "4"]
        labels = [part.nets.get(pin, "empty") for pin in pins]
    return {
        "type": part.value,
        "pins": [_pin_name(pin) for pin in pins],
        "pinlabels": labels,
        "show_pincount": False,
        "notes": _ENDS[part.item],
    }


def _cable(lead: Lead) -> dict[str, Any]:
    return {
        "category": "bundle",
        "gauge": f"{lead.gauge} AWG",
        "length": lead.metres,
        "colors": [colour for _, _, colour in lead.wires],
        "show_wirecount": False,
    }
