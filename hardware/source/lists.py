"""The parts lists and the connection lists, as CSV."""

import csv
from collections.abc import Iterable
from io import StringIO

from hardware.source import boards, leads, pico, shopping
from hardware.source.circuits import BOARD, DESK, TABLE
from hardware.source.netlist import nets_by_pin
from hardware.source.pcb.packages import package

Rows = list[Iterable[object]]


def parts(lines: list[shopping.Line]) -> str:
    heading = "references,quantity,spares,part,specification,maker,part_number,substitute"
    rows: Rows = [[*heading.split(","), "rough_usd_each", "checked"]]
    for item, quantity, spares, references in lines:
        described = (item.name, item.specification, item.maker, item.part_number, item.substitute)
        row = [" ".join(references), quantity, spares, *described, f"{item.usd:.2f}", item.checked]
        rows.append(row)
    for name, total in (
        ("Total", sum(line.quantity * line.item.usd for line in lines)),
        ("Total of the spares", sum(line.spares * line.item.usd for line in lines)),
    ):
        if total:
            note = "Prices are guesses, not quotes, and leave out tax and delivery"
            rows.append(["", "", "", name, note, "", "", "", round(total), ""])
    return _csv(rows)


def footprints() -> str:
    rows: Rows = [("reference", "value", "footprint", "pads", "pin_order_checked_against")]
    for ref in sorted(BOARD, key=shopping.natural):
        _, footprint, checked, pads = package(BOARD[ref])
        rows.append((ref, BOARD[ref].value, footprint, pads, checked))
    return _csv(rows)


def breadboard() -> str:
    board, nets = boards.DESK, nets_by_pin(DESK)
    rows: Rows = [("kind", "what", "from", "to", "net")]
    for ref in sorted(board.legs, key=shopping.natural):
        legs, part = board.legs[ref], DESK[ref]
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
    return _csv(rows)


def wires() -> str:
    nets = nets_by_pin(TABLE)
    rows: Rows = [("kind", "what", "from", "to", "net")]
    for lead in leads.LEADS:
        for start, end, colour in lead.wires:
            what = f"{lead.name}: {leads.COLOURS[colour]}, {lead.gauge} AWG, {lead.metres:g} m"
            rows.append(("lead", what, start, end, nets[start]))
    return _csv(rows)


def _csv(rows: Rows) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return "\ufeff" + text.getvalue()  # without this mark, Excel garbles the ohms
