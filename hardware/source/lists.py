"""The parts lists and the desk's connection list, as CSV."""

import csv
import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from hardware.source import boards, pico
from hardware.source.circuits import DESK
from hardware.source.netlist import Circuit

Rows = list[Iterable[object]]
_CATALOGUE = Path(__file__).with_name("catalogue.toml")
_GALLERY = "To fix it in a gallery"
_HEADING = "group,quantity,part,specification,references,maker,part_number,substitute"


class Item(NamedTuple):
    name: str
    specification: str
    usd: float
    maker: str = "Any"
    part_number: str = ""
    substitute: str = ""
    checked: str = "Not checked"
    optional: bool = False
    spares: int = 0  # for a console in service
    desk: int = 0
    console: int = 0


def parts(build: str, circuit: Circuit, counted: Counter[str]) -> str:
    """A subtotal follows each group. What a museum may not need is totalled apart."""
    rows: Rows = [[*_HEADING.split(","), "optional", "spares", "usd_each", "usd", "checked"]]
    totals = dict.fromkeys(("Total", _GALLERY, "Optional parts", "Spares"), 0.0)

    def total(group: str, name: str, usd: float) -> Rows:
        return [[group, "", name, *[""] * 8, f"{usd:.2f}", ""]] if usd else []

    for group, entries in tomllib.loads(_CATALOGUE.read_text(encoding="utf-8")).items():
        before = totals["Total"]
        for key, entry in entries.items():
            item = Item(**entry)
            refs = sorted((ref for ref, part in circuit.items() if part.item == key), key=_natural)
            if not (quantity := len(refs) or counted[key] or getattr(item, build)):
                continue
            spares = item.spares if build == "console" else 0
            kind = group if group in totals else "Optional parts" if item.optional else "Total"
            totals[kind] += quantity * item.usd
            totals["Spares"] += spares * item.usd
            what = [group, quantity, item.name, item.specification, " ".join(refs)]
            source = [item.maker, item.part_number, item.substitute, "optional" * item.optional]
            prices = [f"{item.usd:.2f}", f"{quantity * item.usd:.2f}"]
            rows.append([*what, *source, spares or "", *prices, item.checked])
        rows += total(group, "Subtotal", totals["Total"] - before)
    return _csv([*rows, *(row for name in totals for row in total("", name, totals[name]))])


def breadboard() -> str:
    rows: Rows = [("kind", "what", "from", "to", "net")]
    for ref in sorted(boards.LEGS, key=_natural):
        legs, part = boards.LEGS[ref], DESK[ref]
        if len(legs) == 2:
            rows.append(
                ("part", f"{ref} {part.value}", *legs.values(), " to ".join(part.nets.values()))
            )
            continue
        for pin in filter(part.nets.__contains__, legs):
            name = f"{ref} pin {pin}" + (f" ({pico.NAMES[int(pin)]})" if ref == "U1" else "")
            rows.append(("pin", name, legs[pin], "", part.nets[pin]))
    rows += [("link", "", *link, boards.net(link[0])) for link in boards.LINKS]
    for number, wire in enumerate(boards.WIRES, start=1):
        rows.append(("wire", number, *wire, boards.net(wire[0])))
    return _csv(rows)


def _natural(ref: str) -> tuple[str, int]:
    letters = re.sub(r"\d", "", ref)
    return letters, int(ref.removeprefix(letters))


def _csv(rows: Rows) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return "\ufeff" + text.getvalue()  # without this mark, Excel garbles the ohms
