"""The committed lists against the firmware, and the checks that keep the drawings honest."""

import csv
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from hardware.source import boards, circuits, leads, pico
from hardware.source.netlist import DesignError, check
from oracle.display import palette
from oracle.settings import PINS, Settings

HARDWARE = Path(__file__).parents[2] / "hardware"
BUILDS = ("desk", "table")


def rows(name):
    with (HARDWARE / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def gpio_by_setting(build):
    pins = [row for row in rows(f"{build}/connections.csv") if "(GP" in row["what"]]
    return {f"PIN_{row['net']}": row["what"].split("(")[1].rstrip(")") for row in pins}


def test_the_connection_lists_use_the_firmwares_default_pins():
    assert gpio_by_setting("table") == PINS
    assert gpio_by_setting("desk") == {
        key: PINS[key] for key in ("PIN_PANEL_1", "PIN_LEFT", "PIN_RIGHT")
    }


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
    assert sorted(bought) == sorted(circuits.CIRCUITS[build])
    for row in listed:
        refs = row["references"].split()
        assert int(row["quantity"]) == len(refs)
        if refs[0][0] in "RCF":
            for ref in refs:
                assert row["specification"].startswith(circuits.CIRCUITS[build][ref].value)


@pytest.mark.parametrize("build", BUILDS)
def test_no_hole_is_used_twice_or_hidden_under_the_pico(build):
    board = boards.BOARDS[build]
    holes = [hole for ref, legs in board.legs.items() if ref != "U1" for hole in legs.values()]
    holes += [hole for pair in board.links + board.wires for hole in pair]
    assert [hole for hole, uses in Counter(holes).items() if uses > 1] == []
    assert [hole for hole in holes if hole.column <= 20 and hole.row in "cdefgh"] == []
    assert all(1 <= hole.column <= board.columns for hole in holes)


def test_every_wire_is_needed_and_a_missing_one_is_caught():
    board = boards.TABLE
    check(circuits.TABLE, [*board.joints(), *leads.joints()], "it")
    for wire in board.wires:
        without = board._replace(wires=[other for other in board.wires if other != wire])
        with pytest.raises(DesignError, match=r"leaves \w+ open"):
            check(circuits.TABLE, [*without.joints(), *leads.joints()], "it")


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [(("U1.36", "J1.1"), "3V3 to 5V_BOARD"), (("U1.40", "U1.39"), "VSYS to unused U1.40")],
)
def test_a_short_is_caught(slip, complaint):
    with pytest.raises(DesignError, match=f"shorts {complaint}"):
        check(circuits.TABLE, [*boards.TABLE.joints(), *leads.joints(), slip], "it")


def test_nothing_at_five_volts_touches_a_pin_of_the_pico():
    nets = set(circuits.TABLE["U1"].nets.values())
    assert not {net for net in nets if net.startswith(("5V", "DATA", "DIN"))}
    assert circuits.TABLE["D1"].nets == {"1": "5V_BOARD", "2": "VSYS"}


def test_the_firmwares_caps_are_three_quarters_of_the_fuses_at_most():
    assert 750 * circuits.PANEL_FUSE_A >= palette.PANEL_CAP_MA
    assert 750 * circuits.INLET_FUSE_A >= palette.TABLE_CAP_MA
    assert circuits.INLET_FUSE_A < circuits.SUPPLY_A


def test_only_the_two_buttons_plugs_are_alike():
    sockets = {ref: part.item for ref, part in circuits.TABLE.items() if ref.startswith("J")}
    assert sockets.pop("J4") == sockets["J3"]
    assert len(set(sockets.values())) == len(sockets)
