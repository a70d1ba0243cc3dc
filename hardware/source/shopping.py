"""What each build needs: the catalogue's items, and wire, sheets and timber from the design."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from math import ceil, prod
from pathlib import Path
from typing import NamedTuple

from hardware.source import cabinet, leads
from hardware.source.circuits import BOARD, CIRCUITS
from hardware.source.netlist import Circuit, DesignError
from hardware.source.parameters import Parameters
from hardware.source.shapes import Cutting

NOT_CHECKED = "Not checked"
_WIRE_USD_A_METRE = 1.0
_OAK_USD_A_LITRE = 7.0  # planed, with an allowance for waste


class Item(NamedTuple):
    name: str
    specification: str
    maker: str
    usd: float
    part_number: str = ""
    substitute: str = ""
    checked: str = NOT_CHECKED
    spares: int = 0  # for a table in service
    desk: int | None = None
    table: int | None = None
    board: int = 0


class Line(NamedTuple):
    item: Item
    quantity: int
    spares: int = 0
    references: tuple[str, ...] = ()


def board() -> Iterator[Line]:
    for key, item in _catalogue().items():
        references = _references(BOARD, key)
        if quantity := len(references) or item.board:
            yield Line(item, quantity, 0, references)


def bought(build: str) -> Iterator[Line]:
    """The table's spares include a whole second board, so that a repair needs no solder."""
    for key, item in _catalogue().items():
        references = _references(CIRCUITS[build], key)
        on_board = len(_references(BOARD, key)) or item.board
        if build == "desk":
            if quantity := len(references) or item.desk:
                yield Line(item, quantity, 0, references)
        elif references or on_board or item.table is not None:
            quantity = len(references) or on_board or item.table or 0
            yield Line(item, quantity, item.spares + on_board, references)


def wire() -> Iterator[Line]:
    metres: Counter[tuple[int, str]] = Counter()
    for lead in (*leads.PANELS, *leads.CONTROLS):
        for _, _, colour in lead.wires:
            metres[lead.gauge, leads.COLOURS[colour]] += round(1000 * lead.metres)
    for (gauge, colour), millimetres in sorted(metres.items()):
        specification = f"Stranded copper, {gauge} AWG, UL1007, {colour}"
        item = Item("Wire, by the metre", specification, "Alpha Wire", _WIRE_USD_A_METRE, "3051")
        yield Line(item, ceil(millimetres * 1.1 / 1000), 2)


def sheets(made: Parameters, cuttings: dict[str, Cutting]) -> Iterator[Line]:
    for name, cutting in cuttings.items():
        material, extent = made.materials[name], cutting.extent
        size = f"{material}, at least {ceil(extent.width)} x {ceil(extent.height)} mm"
        maker, _, product = material.product.partition(" ")
        yield Line(Item(f"Sheet for cut/{name}.dxf", size, maker, material.usd, product), 1)


def timber(table: list[cabinet.Part]) -> Iterator[Line]:
    for (name, size), count in cabinet.timber(table).items():
        specification = f"Planed oak, finished to {' x '.join(map(str, size))} mm"
        usd = max(0.5, round(prod(size) / 1e6 * _OAK_USD_A_LITRE, 1))
        yield Line(Item(f"Timber: {name}", specification, "Any", usd, "EN 338 class D30"), count)


def natural(ref: str) -> tuple[str, int]:
    letters = re.sub(r"\d", "", ref)
    return letters, int(ref.removeprefix(letters))


def _references(circuit: Circuit, key: str) -> tuple[str, ...]:
    return tuple(sorted((ref for ref, part in circuit.items() if part.item == key), key=natural))


def _catalogue() -> dict[str, Item]:
    text = Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8")
    catalogue = {key: Item(**entry) for key, entry in tomllib.loads(text).items()}
    used = {part.item for circuit in CIRCUITS.values() for part in circuit.values()}
    if unlisted := used - set(catalogue) - {"test point"}:  # a bare pad
        raise DesignError(f"catalogue.toml lacks {', '.join(sorted(unlisted))}")
    return catalogue
