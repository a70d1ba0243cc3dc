"""Builds the board from KiCad's netlist of the schematic. Run it in the Python that has pcbnew."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import dist, sqrt
from pathlib import Path

import pcbnew  # type: ignore[import-not-found]

from hardware.source.pcb import packages, placement
from hardware.source.pcb.placement import SIZE, XY, Legend
from hardware.source.pcb.router import BACK, BOTH, FRONT, VIA_DRILL, Copper, Router
from hardware.source.pcb.sexpr import Node, child, children, parse

FOOTPRINTS = Path(os.environ.get("KICAD9_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
_LAYERS = {FRONT: pcbnew.F_Cu, BACK: pcbnew.B_Cu}
_ORIGIN = (98.5, 40.0)  # of the board, on KiCad's page
_SCREW_HEAD, _SPOKES = 9.0, 1.3


def build(netlist: Node, path: Path) -> None:
    pcbnew.KIID.SeedGenerator(1)  # or every run changes every id
    board = pcbnew.CreateEmptyBoard()
    board.GetTitleBlock().SetTitle(placement.TITLE)
    board.GetTitleBlock().SetRevision(placement.REVISION)
    board.GetDesignSettings().SetAuxOrigin(_vector((0, SIZE)))
    _add_parts(board, netlist)
    _add_outline(board)
    _add_legends(board)
    heavy = list(_heavy_tracks(board))
    for copper in [*heavy, *_light_tracks(board, heavy)]:
        _add_copper(board, copper)
    _add_ground_planes(board)
    pcbnew.SaveBoard(str(path), board, True)
    # Only a board that is loaded from a file is filled by its project's rules.
    board = pcbnew.LoadBoard(str(path))
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(str(path), board, True)


def _add_parts(board: pcbnew.BOARD, netlist: Node) -> None:
    for component in children(child(netlist, "components"), "comp"):
        ref, value, name, ids = (
            child(component, key)[1] for key in ("ref", "value", "footprint", "tstamps")
        )
        place = placement.PLACES[ref]
        footprint = _add_footprint(board, name, ref, place.at, place.turn)
        footprint.SetValue(value)
        footprint.SetPath(pcbnew.KIID_PATH(f"/{ids}"))
        _name(footprint, place.name_at)
    for net in children(child(netlist, "nets"), "net"):
        info = pcbnew.NETINFO_ITEM(board, child(net, "name")[1])
        board.Add(info)
        for node in children(net, "node"):
            for pad in board.FindFootprintByReference(child(node, "ref")[1]).Pads():
                if pad.GetNumber() == child(node, "pin")[1]:
                    pad.SetNet(info)
    for n, at in enumerate(placement.HOLES, start=1):
        hole = _add_footprint(board, packages.MOUNTING_HOLE, f"H{n}", at, 0)
        hole.SetBoardOnly(True)
        hole.Reference().SetVisible(False)


def _add_footprint(board: pcbnew.BOARD, name: str, ref: str, at: XY, turn: int) -> pcbnew.FOOTPRINT:
    library, own_name = name.split(":")
    footprint = pcbnew.FootprintLoad(str(FOOTPRINTS / f"{library}.pretty"), own_name)
    footprint = pcbnew.Cast_to_FOOTPRINT(footprint.Duplicate())  # with ids of its own
    footprint.SetFPID(pcbnew.LIB_ID(library, own_name))
    footprint.SetReference(ref)
    board.Add(footprint)
    footprint.SetPosition(_vector(at))
    footprint.SetOrientationDegrees(turn)
    return footprint


def _name(footprint: pcbnew.FOOTPRINT, at: XY | None) -> None:
    """A socket, a fuse or a test point is named by a legend instead."""
    text = footprint.Reference()
    text.SetVisible(not footprint.GetReference().startswith(("J", "F", "TP")))
    footprint.BuildCourtyardCaches()
    outline = footprint.GetCourtyard(pcbnew.F_CrtYd).BBox()
    upright = not at and outline.GetHeight() > outline.GetWidth()
    _style(text, 1, upright)
    text.SetPosition(_vector(at) if at else outline.GetCenter())


def _add_outline(board: pcbnew.BOARD) -> None:
    radius = placement.CORNER_RADIUS
    middle, half = complex(SIZE, SIZE) / 2, SIZE / 2
    side = complex(radius - half, -half), complex(half - radius, -half)
    bend = complex(half - radius, radius - half) + radius * complex(1, -1) / sqrt(2)
    for quarter in range(4):
        start, end, mid, next_start = (
            _vector(((at := middle + point * 1j**quarter).real, at.imag))
            for point in (*side, bend, side[0] * 1j)
        )
        line = _add_shape(board, pcbnew.SHAPE_T_SEGMENT, pcbnew.Edge_Cuts)
        line.SetStart(start)
        line.SetEnd(end)
        _add_shape(board, pcbnew.SHAPE_T_ARC, pcbnew.Edge_Cuts).SetArcGeometry(end, mid, next_start)


def _add_legends(board: pcbnew.BOARD) -> None:
    for legend in placement.LEGENDS:
        _add_text(board, legend, pcbnew.F_SilkS)
    for legend in placement.BACK_LEGENDS:
        _add_text(board, legend, pcbnew.B_SilkS).SetMirrored(True)
    clock = _add_shape(board, pcbnew.SHAPE_T_RECT, pcbnew.F_SilkS)
    clock.SetStart(_vector(placement.CLOCK_OUTLINE[0]))
    clock.SetEnd(_vector(placement.CLOCK_OUTLINE[1]))


def _add_shape(board: pcbnew.BOARD, kind: int, layer: int) -> pcbnew.PCB_SHAPE:
    shape = pcbnew.PCB_SHAPE(board, kind)
    shape.SetLayer(layer)
    shape.SetWidth(pcbnew.FromMM(0.15))
    board.Add(shape)
    return shape


def _add_text(board: pcbnew.BOARD, legend: Legend, layer: int) -> pcbnew.PCB_TEXT:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(legend.words)
    text.SetLayer(layer)
    text.SetPosition(_vector(legend.at))
    _style(text, legend.size, upright=False)
    board.Add(text)
    return text


def _style(text: pcbnew.EDA_TEXT, size: float, upright: bool) -> None:
    text.SetTextSize(pcbnew.VECTOR2I_MM(size, size))
    text.SetTextThickness(pcbnew.FromMM(0.16 * size))
    text.SetTextAngleDegrees(90 if upright else 0)


def _heavy_tracks(board: pcbnew.BOARD) -> Iterator[Copper]:
    def point(stop: str | XY) -> XY:
        if not isinstance(stop, str):
            return stop
        ref, pin = stop.split(".")
        footprint = board.FindFootprintByReference(ref)
        return _point(footprint.FindPadByNumber(packages.pad(ref, pin)).GetPosition())

    for track in placement.TRACKS:
        for start, end in pairwise(map(point, track.stops)):
            yield Copper(track.net, (BACK if track.back else FRONT,), start, end, track.width)


def _light_tracks(board: pcbnew.BOARD, heavy: list[Copper]) -> Iterator[Copper]:
    """Every net but the ground, which is poured: the wide ones first, then the short ones."""
    pads = sorted((pad for part in board.GetFootprints() for pad in part.Pads()), key=_pad_copper)
    # Ground pads get more room, for the spokes that join them to the planes.
    fixed = [
        copper._replace(width=copper.width + _SPOKES * (copper.net == "GND"))
        for copper in map(_pad_copper, pads)
    ]
    router = Router(SIZE, [*heavy, *fixed, *_keep_outs(board)])
    on_heavy: dict[str, list[XY]] = defaultdict(list)
    loose: dict[str, list[XY]] = defaultdict(list)
    for pad in pads:
        net, at = _pad_copper(pad).net, _point(pad.GetPosition())
        touched = any(track.net == net and track.covers(at) for track in heavy)
        (on_heavy if touched else loose)[net].append(at)

    def width(net: str) -> float:
        return placement.WIDTHS.get(net, placement.SIGNAL_WIDTH)

    nets = set(packages.nets_by_pad().values()) & set(loose) - {"GND"}
    for net in sorted(nets, key=lambda net: (-width(net), dist(*_ends(loose[net])), net)):
        groups = [on_heavy[net], *([at] for at in loose[net])]
        yield from router.join(net, [group for group in groups if group], width(net))


def _ends(points: list[XY]) -> tuple[XY, XY]:
    return min(points), max(points)


def _pad_copper(pad: pcbnew.PAD) -> Copper:
    box = pad.GetBoundingBox()
    (x, y), wide, tall = _point(box.GetCenter()), box.GetWidth() / 1e6, box.GetHeight() / 1e6
    narrow = min(wide, tall)
    across, down = (wide - narrow) / 2, (tall - narrow) / 2
    rounded = pad.GetShape() in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL)
    ends = (x - across, y - down), (x + across, y + down)
    return Copper(pad.GetNetname().lstrip("/"), BOTH, *ends, narrow * (1 if rounded else sqrt(2)))


def _keep_outs(board: pcbnew.BOARD) -> Iterator[Copper]:
    for at in placement.HOLES:
        yield Copper("", BOTH, at, at, _SCREW_HEAD)
    for zone in board.FindFootprintByReference("U1").Zones():
        if zone.GetDoNotAllowTracks():
            box = zone.GetBoundingBox()
            (left, top), (right, bottom) = _point(box.GetOrigin()), _point(box.GetEnd())
            for step in range(21):
                x = left + (right - left) * step / 20
                yield Copper("", BOTH, (x, top), (x, bottom), 0)


def _add_copper(board: pcbnew.BOARD, copper: Copper) -> None:
    if copper.layers == BOTH:
        item = pcbnew.PCB_VIA(board)
        item.SetDrill(pcbnew.FromMM(VIA_DRILL))
    else:
        item = pcbnew.PCB_TRACK(board)
        item.SetLayer(_LAYERS[copper.layers[0]])
    item.SetStart(_vector(copper.start))
    item.SetEnd(_vector(copper.end))
    item.SetWidth(pcbnew.FromMM(copper.width))
    item.SetNet(board.FindNet(f"/{copper.net}") or board.FindNet(copper.net))
    board.Add(item)


def _add_ground_planes(board: pcbnew.BOARD) -> None:
    for layer in _LAYERS.values():
        zone = pcbnew.ZONE(board)
        zone.SetLayer(layer)
        zone.SetNet(board.FindNet("GND"))
        zone.SetLocalClearance(pcbnew.FromMM(0.3))
        zone.SetThermalReliefGap(pcbnew.FromMM(0.3))
        zone.Outline().NewOutline()
        for corner in ((0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE)):
            zone.Outline().Append(_vector(corner))
        board.Add(zone)


def _vector(at: XY) -> pcbnew.VECTOR2I:
    return pcbnew.VECTOR2I(round((_ORIGIN[0] + at[0]) * 1e6), round((_ORIGIN[1] + at[1]) * 1e6))


def _point(vector: pcbnew.VECTOR2I) -> XY:
    return round(vector.x / 1e6 - _ORIGIN[0], 4), round(vector.y / 1e6 - _ORIGIN[1], 4)


if __name__ == "__main__":
    netlist_path, board_path = map(Path, sys.argv[1:])
    build(parse(netlist_path.read_text(encoding="utf-8")), board_path)
