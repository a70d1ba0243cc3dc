"""The guide's pages agree with the model, the netlist and the parts lists."""

import csv
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from tests.support.tiers import need_module

need_module("manifold3d", "hardware")

from hardware.source import circuits, parameters  # noqa: E402
from hardware.source.console import parts, pieces, steps  # noqa: E402
from hardware.source.shapes import union  # noqa: E402

HARDWARE = Path(__file__).parents[2] / "hardware"
README, GUIDE, ELECTRONICS = (
    (HARDWARE / f"{page}.md").read_text(encoding="utf-8")
    for page in ("README", "console", "electronics")
)
CONSOLE = pieces.Console(parameters.read())
# What the guide calls each far end of a lead.
PINS = {
    "5V": "LED{n}.5V", "GND": "LED{n}.GND", "DIN": "LED{n}.DIN",
    "Switch NO": "SW{n}.NO", "Switch COM": "SW{n}.COM", "Lamp +": "SW{n}.A", "Lamp -": "SW{n}.K",
    "Left long leg": "D2.A", "Right long leg": "D3.A", "Both short legs": "D2.K D3.K",
    "Switch COM, and piezo": "SW3.COM BZ1.2", "Piezo": "BZ1.1", "Unused": "", "": "",
}  # fmt: skip


def prices(build):
    with (HARDWARE / build / "parts.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not row["quantity"]]
    return {row["group"] or row["part"]: float(row["usd"]) for row in rows}


def leads():
    """By socket: its length, and the pins that each of its wires goes to."""
    found = {}
    for line in re.findall(r"^\| J\d.* mm \|.*", ELECTRONICS, re.M):
        name, length, *ends = (cell.strip() for cell in line.split("|")[1:-1])
        numbers = [int(number) for number in re.findall(r"J(\d)", name)]
        for number in range(numbers[0], numbers[-1] + 1):
            n = 3 if number == 9 else number - numbers[0] + 1
            found[f"J{number}"] = int(length[:-3]), [PINS[end].format(n=n).split() for end in ends]
    return found


def net(pin):
    ref, name = pin.split(".")
    return circuits.CONSOLE[ref].nets[name]


def test_the_prices_are_the_parts_lists_and_within_the_budget():
    usd = prices("console")
    stated = re.findall(r"^\| \**([A-Z][a-z ,]+)\** \| \**(\d+)\** \|$", GUIDE, re.M)
    assert {name: int(price) for name, price in stated if name in usd} == {
        name: round(price) for name, price in usd.items()
    }
    fittings = usd["To fix it in a gallery"]
    delivered = round(1.2 * (usd["Total"] + fittings) + 5 * 15, -1)
    totals = [usd["Total"], fittings, usd["Optional parts"], delivered, prices("desk")["Total"]]
    assert re.findall(r"US\$(\d+)", README) == [str(round(total)) for total in totals]
    assert usd["Total"] <= 320


def test_the_hours_are_the_sum_of_the_stages():
    hours = re.findall(r"^\| \[.* \| ([\d.]+) \|$", GUIDE, re.M)
    assert f"About {sum(map(float, hours)):g} hours" in README


def test_a_panel_lead_runs_straight_from_its_socket_as_its_picture_shows():
    picture = (HARDWARE / "panel-lead.svg").read_text(encoding="utf-8")
    drawn = dict(re.findall(r">Pin (\d): (\w+)<", picture))
    assert list(drawn.values()) == ["5V", "DIN", "GND"]  # as on a panel's plug
    for n in circuits.PANEL_NUMBERS:
        assert circuits.BOARD[f"J{n + 1}"].nets == {p: net(f"LED{n}.{drawn[p]}") for p in drawn}


def test_the_size_and_the_counts_are_the_models():
    sides = union(piece.solid for piece in CONSOLE.pieces if piece.name.endswith("side"))
    size = np.ptp(np.reshape(sides.bounding_box(), (2, 3)), axis=0)
    assert "{:.0f} x {:.0f} x {:.0f} mm".format(*size) in README
    counted = Counter(part.item for part in parts.parts(CONSOLE))
    screws = re.findall(r"^\| (\w+), M?4 x (\d+) \| (\d+) ", GUIDE, re.M)
    assert [(f"{kind.lower()} screw", int(mm), int(n)) for kind, mm, n in screws] == [
        (item, mm, counted[item]) for item, mm in parts.SCREWS.items()
    ]


def test_each_step_has_its_picture_in_the_order_that_is_tested():
    names = [f"{n:02}-{step.name}.png" for n, step in enumerate(steps.steps(CONSOLE), start=1)]
    assert re.findall(r"console/steps/([\w.-]+)", GUIDE) == names
    assert sorted(path.name for path in HARDWARE.glob("console/steps/*")) == names


def test_the_leads_join_every_part_off_the_board_to_its_own_net():
    wired = []
    for socket, (_, wires) in leads().items():
        for number, ends in enumerate(wires, start=1):
            assert all(net(end) == net(f"{socket}.{number}") for end in ends), (socket, number)
            wired += ends
    loose = circuits.CONSOLE.keys() - circuits.BOARD.keys() - {"PS1"}
    assert sorted(wired) == sorted(f"{r}.{pin}" for r in loose for pin in circuits.CONSOLE[r].nets)


def test_no_plug_meets_power_by_mistake_in_any_socket_that_it_fits():
    for own, (_, wires) in leads().items():
        fits = [part for part in circuits.SOCKETS.values() if part.item == circuits.BOARD[own].item]
        assert len(fits) == 4
        for socket in fits:
            powered = [int(pin) for pin, on in socket.nets.items() if on.startswith("5V")]
            assert all(net(end).startswith("5V") for n in powered for end in wires[n - 1])


@pytest.mark.parametrize(("socket", "route"), parts.routes(CONSOLE).items())
def test_each_lead_reaches_with_80_mm_to_spare(socket, route):
    assert np.linalg.norm(np.diff(route, axis=0), axis=1).sum() + 80 < leads()[socket][0]
