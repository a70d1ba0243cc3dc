"""The committed lists against the firmware, and the checks that keep the drawings honest."""

import csv
import re
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from hardware.source import boards, circuits, pico
from oracle.display import palette
from oracle.settings import PINS, Settings

HARDWARE = Path(__file__).parents[2] / "hardware"
BUILDS = {"desk": circuits.DESK, "console": circuits.CONSOLE}


def rows(name):
    with (HARDWARE / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def joined_pins(wires):
    """The sets of pins that the breadboard's strips, its links and these wires join."""
    islands = {}
    legs = [(f"{r}.{pin}", at.strip) for r, of in boards.LEGS.items() for pin, at in of.items()]
    for ends in legs + [(start.strip, end.strip) for start, end in boards.LINKS + wires]:
        island = set().union(*(islands.get(end, {end}) for end in ends))
        islands.update(dict.fromkeys(island, island))
    pins = {frozenset(n for n in island if isinstance(n, str)) for island in islands.values()}
    return {each for each in pins if len(each) > 1}


def test_the_desks_connection_list_uses_the_firmwares_default_pins():
    pins = [row for row in rows("desk/connections.csv") if "(GP" in row["what"]]
    wired = {f"PIN_{row['net']}": row["what"].split("(")[1].rstrip(")") for row in pins}
    assert wired == {key: PINS[key] for key in ("PIN_PANEL_1", "PIN_LEFT", "PIN_RIGHT")}


def test_the_picos_pins_are_numbered_as_on_the_board():
    known = {"GP2": 4, "GP5": 7, "GP10": 14, "GP15": 20, "GP16": 21, "GP18": 24, "GP21": 27}
    known |= {"RUN": 30, "3V3": 36, "VSYS": 39, "VBUS": 40}
    assert {name: pico.number(name) for name in known} == known
    assert {pico.NAMES[pin] for pin in pico.GROUNDS} == {"GND"}


def test_the_desks_settings_file_selects_the_desk():
    given = tomllib.loads((HARDWARE / "desk/settings.toml").read_text(encoding="utf-8"))
    settings = Settings(given.get)
    assert settings.desk
    assert not settings.bad


@pytest.mark.parametrize("build", BUILDS)
def test_the_parts_list_buys_each_part_of_the_circuit_once(build):
    listed = [row for row in rows(f"{build}/parts.csv") if row["references"]]
    bought = [ref for row in listed for ref in row["references"].split()]
    parts = [ref for ref in BUILDS[build] if not ref.startswith("TP")]
    assert sorted(bought) == sorted(parts)
    for row in listed:
        refs = row["references"].split()
        assert int(row["quantity"]) == len(refs)
        if refs[0][0] in "RCF":
            for ref in refs:
                assert row["specification"].startswith(BUILDS[build][ref].value)


@pytest.mark.parametrize("build", BUILDS)
def test_every_line_can_be_ordered_and_says_whether_it_was_checked(build):
    lines = [row for row in rows(f"{build}/parts.csv") if row["quantity"]]
    assert all(row["checked"] and row["specification"] for row in lines)
    assert [row["part"] for row in lines if row["maker"] != "Any" and not row["part_number"]] == []
    (total,) = (row for row in rows(f"{build}/parts.csv") if row["part"] == "Total")
    needed = [row for row in lines if not row["optional"] and "gallery" not in row["group"]]
    added = sum(int(row["quantity"]) * float(row["usd_each"]) for row in needed)
    assert float(total["usd"]) == pytest.approx(added)


def test_every_capacitor_survives_24_volts_if_the_protection_fails():
    capacitors = [row for row in rows("console/parts.csv") if row["part"] == "Capacitor"]
    assert min(int(re.search(r"(\d+) V", row["specification"])[1]) for row in capacitors) > 24


def test_no_hole_of_the_breadboard_is_used_twice_or_hidden_under_the_pico():
    holes = [hole for ref, legs in boards.LEGS.items() if ref != "U1" for hole in legs.values()]
    holes += [hole for pair in boards.LINKS + boards.WIRES for hole in pair]
    assert [hole for hole, uses in Counter(holes).items() if uses > 1] == []
    assert [hole for hole in holes if hole.column <= 20 and hole.row in "cdefgh"] == []
    assert all(1 <= hole.column <= boards.COLUMNS for hole in holes)


def test_the_breadboard_joins_exactly_the_netlists_nets_and_needs_every_wire():
    nets = defaultdict(set)
    for ref, part in circuits.DESK.items():
        for pin, net in part.nets.items():
            nets[net].add(f"{ref}.{pin}")
    wanted = set(map(frozenset, nets.values()))
    assert joined_pins(boards.WIRES) == wanted
    for wire in boards.WIRES:
        assert joined_pins([other for other in boards.WIRES if other != wire]) != wanted
    assert joined_pins([*boards.WIRES, [boards.Hole("j", 1), boards.Hole("j", 2)]]) != wanted


def test_the_pull_downs_would_suit_an_rp2350():
    # Its erratum E9 needs 8.2 kΩ or less.
    assert {circuits.BOARD[f"R{n}"].value for n in circuits.PANEL_NUMBERS} == {"4.7 kΩ"}


def test_nothing_at_five_volts_touches_a_pin_of_the_pico():
    nets = set(circuits.CONSOLE["U1"].nets.values())
    assert not {net for net in nets if net.startswith(("5V", "DATA", "DIN"))}
    assert circuits.CONSOLE["D1"].nets == {"A": "5V_BOARD", "K": "VSYS"}


def test_the_firmwares_caps_are_three_quarters_of_the_fuses_at_most():
    assert 750 * circuits.BRANCH_FUSE_A >= palette.PANEL_CAP_MA
    assert 750 * circuits.INLET_FUSE_A >= palette.TABLE_CAP_MA
    assert circuits.INLET_FUSE_A < circuits.SUPPLY_A


def test_every_signal_on_a_controls_socket_survives_a_short_to_ground():
    sockets = [part for part in circuits.SOCKETS.values() if part.item == "control socket"]
    for net in {net for part in sockets for net in part.nets.values()} - {"GND", "5V_BOARD"}:
        on_it = {ref[0] for ref, part in circuits.BOARD.items() if net in part.nets.values()}
        assert on_it == {"J", "R"}
