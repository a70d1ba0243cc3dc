"""The committed KiCad files and Gerbers, read without KiCad, against the netlist."""

import cmath
import json
import re
import zipfile
from math import radians
from pathlib import Path

import pytest

from hardware.source import circuits, pico
from hardware.source.pcb import packages, placement
from hardware.source.pcb.router import Copper
from hardware.source.pcb.sexpr import child, children, parse, properties
from oracle.settings import PINS

PCB = Path(__file__).parents[2] / "hardware/pcb"
STALE = "out of date: run `make pcb`"
BOARD = parse((PCB / "controller.kicad_pcb").read_text(encoding="utf-8"))
SCHEMATIC = parse((PCB / "controller.kicad_sch").read_text(encoding="utf-8"))
FOOTPRINTS = {properties(node)["Reference"]: node for node in children(BOARD, "footprint")}
NETS = {number: name.lstrip("/") for _, number, name in children(BOARD, "net")}
FUSE_OPENS = 1.35  # times its rating; it may carry a little less for ever
# The fuse that protects each net with no resistor in its way.
FUSED_NETS = {
    **dict.fromkeys(("INLET", "FUSED", "SOURCE", "5V"), circuits.INLET_FUSE_A),
    **{f"5V_{n}": circuits.BRANCH_FUSE_A for n in circuits.PANEL_NUMBERS},
    **dict.fromkeys(("5V_BOARD", "VSYS"), circuits.BRANCH_FUSE_A),
}


def track_rise(fuse_amps, width):
    """In °C, by IPC-2221, for an outer track of 35 µm copper just before its fuse opens."""
    square_mils = (width / 0.0254) * (0.035 / 0.0254)
    return (FUSE_OPENS * fuse_amps / (0.048 * square_mils**0.725)) ** (1 / 0.44)


def point(node, name="at"):
    return complex(*map(float, child(node, name)[1:3]))


def pads():
    """Reference, number, net and position of every pad with a net."""
    for ref, footprint in FOOTPRINTS.items():
        turn = float([*child(footprint, "at"), 0][3])
        for pad in children(footprint, "pad"):
            for _, _, net in children(pad, "net"):
                at = point(footprint) + point(pad) * cmath.rect(1, -radians(turn))
                if not net.startswith("unconnected-"):
                    yield ref, pad[1], net.lstrip("/"), (at.real, at.imag)


def tracks(net):
    for node in children(BOARD, "segment"):
        if NETS[child(node, "net")[1]] == net:
            start, end = ((at.real, at.imag) for at in (point(node, "start"), point(node, "end")))
            yield Copper(
                net, (child(node, "layer")[1],), start, end, float(child(node, "width")[1])
            )


def gerber(ending):
    with zipfile.ZipFile(PCB / "gerbers.zip") as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(ending))
        return archive.read(name).decode()


def test_every_pad_is_on_the_netlists_net():
    wanted = {(*pad, net) for pad, net in packages.nets_by_pad().items()}
    assert {pad[:3] for pad in pads()} == wanted, STALE


def test_the_picos_pads_are_the_firmwares_pins():
    wired = {f"PIN_{net}": pico.NAMES[int(number)] for ref, number, net, _ in pads() if ref == "U1"}
    assert {key: name for key, name in wired.items() if name.startswith("GP")} == PINS


def test_the_board_has_the_netlists_parts_where_the_source_puts_them():
    corner = point(FOOTPRINTS["H1"]) - complex(*placement.HOLES[0])
    assert set(FOOTPRINTS) == {*circuits.BOARD, "H1", "H2", "H3", "H4"}
    for ref, part in circuits.BOARD.items():
        found = FOOTPRINTS[ref]
        assert (found[1], properties(found)["Value"]) == (
            packages.package(part).footprint,
            part.value,
        ), STALE
        assert point(found) - corner == pytest.approx(complex(*placement.PLACES[ref].at)), STALE


def test_each_named_pin_is_the_pad_that_kicads_library_gives_that_job():
    library = {symbol[1]: symbol for symbol in children(child(SCHEMATIC, "lib_symbols"), "symbol")}

    def jobs(ref):
        units = children(library[packages.package(circuits.BOARD[ref]).symbol], "symbol")
        pins = [pin for unit in units for pin in children(unit, "pin")]
        return {child(pin, "number")[1]: child(pin, "name")[1].strip("~{}") for pin in pins}

    named = [
        (ref, pin) for ref, part in circuits.BOARD.items() for pin in part.nets if pin.isalpha()
    ]
    for ref, pin in named:
        if ref not in ("U4", "J1"):  # plain sockets in the library
            assert jobs(ref)[packages.pad(ref, pin)] == pin
    assert packages.pad("D1", "K") == "1"
    for number in circuits.BOARD["U1"].nets:
        assert jobs("U1")[number].replace("GPIO", "GP") == pico.NAMES[int(number)]


def test_the_board_is_two_layers_through_hole_and_100_mm_at_most():
    assert [layer[1] for layer in child(BOARD, "layers")[1:] if layer[1].endswith(".Cu")] == [
        "F.Cu",
        "B.Cu",
    ]
    kinds = {pad[2] for footprint in FOOTPRINTS.values() for pad in children(footprint, "pad")}
    assert kinds == {"thru_hole", "np_thru_hole"}
    corners = [
        tuple(map(int, at)) for at in re.findall(r"X(-?\d+)Y(-?\d+)", gerber("Edge_Cuts.gm1"))
    ]
    assert [(max(axis) - min(axis)) / 1e6 for axis in zip(*corners, strict=True)] == [100, 100]


@pytest.mark.parametrize("layer", ["F_Cu.gtl", "B_Cu.gbl"])
def test_the_gerbers_have_the_boards_pads_and_tracks(layer):
    origin = point(child(BOARD, "setup"), "aux_axis_origin")
    attributes, flashed, reached = {}, set(), set()

    def placed(x, y):
        return round(x - origin.real, 2), round(origin.imag - y, 2)

    for line in gerber(layer).splitlines():
        if found := re.match(r"%TO\.(\w),(.*)\*%", line):
            attributes[found[1]] = found[2]
        elif line == "%TD*%":
            attributes = {}
        elif found := re.match(r"X(-?\d+)Y(-?\d+)D0(\d)", line):
            at = round(int(found[1]) / 1e6, 2), round(int(found[2]) / 1e6, 2)
            net = attributes.get("N", "").lstrip("/")
            reached.add((net, at))
            if found[3] == "3" and "P" in attributes and not net.startswith("unconnected-"):
                flashed.add((*attributes["P"].split(",")[:2], net, at))
    assert flashed == {(ref, number, net, placed(*at)) for ref, number, net, at in pads()}, STALE
    side = (f"{layer[0]}.Cu",)
    ends = {(net, placed(*t.end)) for net in NETS.values() for t in tracks(net) if t.layers == side}
    assert ends <= reached, STALE


def test_the_zip_has_every_layer_and_every_hole():
    for layer in ("F_Mask.gts", "B_Mask.gbs", "F_Silkscreen.gto", "B_Silkscreen.gbo"):
        assert "D01*" in gerber(layer) or "D03*" in gerber(layer)
    holes = len(children(BOARD, "via")) + sum(len(children(f, "pad")) for f in FOOTPRINTS.values())
    assert len(re.findall(r"^X", gerber("-PTH.drl") + gerber("-NPTH.drl"), re.M)) == holes


@pytest.mark.parametrize(("net", "amps"), [*FUSED_NETS.items(), ("GND", circuits.INLET_FUSE_A)])
def test_the_copper_between_the_parts_that_carry_the_load_is_sized_for_its_fuse(net, amps):
    carriers = (
        ("J1", "J2", "J3", "J4", "J5", "D4") if net == "GND" else ("J", "F", "Q1", "Q2", "D1", "D4")
    )
    on_it = [(ref, at) for ref, pad, on, at in pads() if on == net and pad != "MP"]  # J1's shell
    loads = [at for ref, at in on_it if ref.startswith(carriers) or net == "VSYS"]
    wide = [t for t in tracks(net) if track_rise(amps, t.width) <= 25]
    reached, waiting = [loads[0]], wide
    while touching := [t for t in waiting if any(t.distance(*at) < 0.4 for at in reached)]:
        waiting = [t for t in waiting if t not in touching]
        for t in touching:
            reached += [t.start, t.end, *(at for at in loads if t.distance(*at) < 0.4)]
            reached += [at for other in waiting for at in (other.start, other.end) if t.covers(at)]
    assert len(loads) > 1
    assert [at for at in loads if at not in reached] == []


def test_the_track_formula_gives_the_published_width_for_3_amps():
    # IPC-2221's usual example: 3 A in 1 oz copper needs 1.37 mm for a rise of 10 degrees.
    assert track_rise(3 / FUSE_OPENS, 1.37) == pytest.approx(10, abs=0.1)


def test_every_socket_and_fuse_is_named_on_the_silkscreen():
    printed = {text[1].replace("\\n", " ") for text in children(BOARD, "gr_text")}
    wanted = {f"{ref} {part.value}" for ref, part in circuits.BOARD.items() if ref[0] in "JF"}
    assert wanted | {f"Rev {placement.REVISION}"} <= printed


def test_the_mosfets_tabs_cannot_be_bent_together():
    legs = [[complex(*at) for ref, _, _, at in pads() if ref == q] for q in ("Q1", "Q2")]
    assert abs(sum(legs[0]) - sum(legs[1])) / 3 - 10.4 > 7  # a TO-220 is up to 10.4 mm wide


def test_no_rule_check_is_switched_off_in_the_project():
    project = json.loads((PCB / "controller.kicad_pro").read_text(encoding="utf-8"))
    assert set(project["board"]["design_settings"]) == {"meta", "rules"}, STALE
    assert "erc" not in project
