"""The parts lists and the connection lists."""

import csv
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from math import ceil
from pathlib import Path
from typing import NamedTuple

from wireviz.wv_colors import translate_color  # type: ignore[import-untyped]

from hardware.source import leads, pico, pieces
from hardware.source.boards import BOARDS
from hardware.source.circuits import CIRCUITS
from hardware.source.netlist import DesignError, nets_by_pin
from hardware.source.parameters import Parameters

_WIRE_USD_A_METRE = 0.6


class Item(NamedTuple):
    name: str
    specification: str
    usd: float
    example: str = ""
    substitute: str = ""
    checked: str = "Not checked"
    spares: int = 0  # for a table in service
    desk: int | None = None
    table: int | None = None


def parts(build: str, made: Parameters) -> str:
    heading = "references,quantity,spares,part,specification,example,substitute"
    rows: list[Iterable[object]] = [[*heading.split(","), "rough_usd_each", "makers_document"]]
    cost = spares_cost = 0.0
    for references, quantity, item in _shopping(build, made):
        spares = item.spares if build == "table" else 0
        cost, spares_cost = cost + quantity * item.usd, spares_cost + spares * item.usd
        described = (item.name, item.specification, item.example, item.substitute)
        rows.append([references, quantity, spares, *described, f"{item.usd:.2f}", item.checked])
    for name, total in (("Total", cost), ("Total of the spares", spares_cost)):
        if total:
            rows.append(
                ["", "", "", name, "Prices are guesses, not quotes", "", "", round(total), ""]
            )
    return _csv(rows)


def connections(build: str) -> str:
    circuit, board = CIRCUITS[build], BOARDS[build]
    nets = nets_by_pin(circuit)
    rows: list[Iterable[object]] = [("kind", "what", "from", "to", "net")]
    for ref in sorted(board.legs, key=_natural):
        legs, part = board.legs[ref], circuit[ref]
        if len(legs) == 2:
            rows.append(
                ("part", f"{ref} {part.value}", *legs.values(), " to ".join(part.nets.values()))
            )
            continue
        for pin in filter(part.nets.__contains__, legs):
            name = f"{ref} pin {pin}" + (f" ({pico.NAMES[int(pin)]})" if ref == "U1" else "")
            rows.append(("pin", name, legs[pin], "", part.nets[pin]))
    rows += [("link", "", *link, board.net(link[0], nets)) for link in board.links]
    for number, wire in enumerate(board.wires, start=1):
        rows.append(("wire", number, *wire, board.net(wire[0], nets)))
    for lead in leads.LEADS if build == "table" else ():
        for start, end, colour in lead.wires:
            what = f"{lead.name}: {_colour(colour)}, {lead.gauge} AWG, {lead.metres:g} m"
            rows.append(("lead", what, start, end, nets[start]))
    return _csv(rows)


def _shopping(build: str, made: Parameters) -> Iterator[tuple[str, int, Item]]:
    text = Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8")
    catalogue = {key: Item(**entry) for key, entry in tomllib.loads(text).items()}
    circuit = CIRCUITS[build]
    if unlisted := {part.item for part in circuit.values()} - set(catalogue):
        raise DesignError(f"catalogue.toml lacks {', '.join(sorted(unlisted))}")
    for key, item in catalogue.items():
        refs = sorted((ref for ref, part in circuit.items() if part.item == key), key=_natural)
        quantity = len(refs) or getattr(item, build)
        if quantity is not None:
            yield " ".join(refs), quantity, item
    if build == "table":
        yield from _wire()
        for name, cutting in pieces.cuttings(made).items():
            material, extent = made.materials[name], cutting.extent
            size = f"{material}, at least {ceil(extent.width)} x {ceil(extent.height)} mm"
            yield "", 1, Item(f"Sheet for cut/{name}.dxf", size, material.usd)


def _wire() -> Iterator[tuple[str, int, Item]]:
    lengths: Counter[tuple[int, str]] = Counter()
    for lead in leads.LEADS:
        for _, _, colour in lead.wires:
            lengths[lead.gauge, _colour(colour)] += round(1000 * lead.metres)
    for (gauge, colour), millimetres in sorted(lengths.items()):
        wire = Item(
            "Wire, by the metre", f"Stranded copper, {gauge} AWG, {colour}", _WIRE_USD_A_METRE
        )
        yield "", ceil(millimetres * 1.1 / 1000), wire


def _colour(code: str) -> str:
    return str(translate_color(code, "full"))


def _natural(ref: str) -> tuple[str, int]:
    letters = re.sub(r"\d", "", ref)
    return letters, int(ref.removeprefix(letters))


def _csv(rows: list[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return "\ufeff" + text.getvalue()  # without this mark, Excel garbles the ohms
