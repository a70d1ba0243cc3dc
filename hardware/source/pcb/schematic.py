"""Where each symbol and wire goes on the board's schematic."""

from hardware.source.circuits import BOARD, GATES, SWITCHES
from hardware.source.pcb.placement import NAME
from hardware.source.pcb.sheet import Sheet

_HEADING = 2.5


def draw() -> Sheet:
    sheet = Sheet(NAME)
    _protection(sheet)
    _panels(sheet)
    _controller(sheet)
    _controls(sheet)
    return sheet


def _protection(sheet: Sheet) -> None:
    sheet.text("Inlet and protection", (7, 7), _HEADING)
    sheet.text(
        "Q1 blocks a reversed supply, and Q2 one that is too high. C7 turns them on slowly.\\n"
        "Above about 5.4 V, U5 turns on Q3, which holds them off.",
        (7, 9.5),
    )
    sheet.part("J1", (8, 17), name_at=(0, -3.4))
    sheet.part("F1", (17, 16), 90)
    sheet.wire("J1.1", "F1.1", label=(12.5, 16))
    sheet.part("D4", (21, 20.5), 270, name_at=(-3.2, 0.6))
    sheet.part("D7", (26, 20.5), 270)
    sheet.part("D6", (26, 26.5), 270, name_at=(3.6, -0.4))
    sheet.part("R24", (26, 32.5))
    sheet.part("Q1", (34, 17), 90, name_at=(0, -3.6))
    sheet.wire("F1.2", "Q1.D", label=(22, 16))
    sheet.wire("F1.2", "D4.1")
    sheet.wire("F1.2", "D7.K")
    sheet.wire("D7.A", "D6.K", label=(26, 23.5))
    sheet.wire("D6.A", "R24.1", label=(26, 29.5))

    sheet.part("Q2", (78, 17), 270, flip=True, name_at=(0, -3.6))
    sheet.wire("Q1.S", "Q2.S", label=(45, 16))
    for ref, x in (("R23", 52), ("R20", 60), ("C7", 73)):
        sheet.part(ref, (x, 19.5), name_at=(2.6, -0.4))
        sheet.wire("Q1.S", f"{ref}.1")
    sheet.part("R18", (40, 27), name_at=(2.6, -0.4))
    sheet.part("D9", (33, 37.5), 270, name_at=(-2.8, -0.4))
    sheet.part("R19", (40, 37.5), name_at=(-2.6, -0.4))
    sheet.part("C8", (45, 37.5), name_at=(2.6, -0.4))
    sheet.part("U5", (52, 34), 90, name_at=(3, -0.4))
    sheet.wire("R18.2", "R19.1", label=(40, 31))
    sheet.wire((40, 34), "U5.REF")
    sheet.wire((40, 34), "C8.1")
    sheet.wire((40, 34), "D9.K")
    sheet.part("D5", (52, 25.5), 90, name_at=(-3.8, -0.4))
    sheet.wire("R23.2", "D5.A", label=(52, 22.5))
    sheet.part("R21", (60, 26.5), name_at=(2.4, -0.4))
    sheet.part("Q3", (66, 23), flip=True, name_at=(3.4, -0.4))
    sheet.wire("R20.2", "R21.1")
    sheet.wire("Q3.B", (60, 23), label=(61, 23))
    sheet.wire("Q1.S", "Q3.E")
    sheet.wire("D5.K", "U5.K")
    sheet.wire((52, 30), "R21.2", label=(55, 30))
    sheet.part("R22", (73, 32.5), name_at=(2.6, -0.4))
    sheet.wire("C7.2", "R22.1")
    sheet.wire("Q3.C", (67, 28), (73, 28), "Q2.G", label=(68, 28))

    sheet.part("C1", (84, 19.5))
    sheet.part("R25", (91, 19.5), name_at=(2.4, -0.4))
    sheet.part("D8", (91, 25.5), 90, name_at=(-3.8, -0.4))
    sheet.wire("Q2.D", "R25.1", label=(87, 16))
    sheet.wire("Q2.D", "C1.1")
    sheet.wire("R25.2", "D8.A", label=(91, 22.5))


def _panels(sheet: Sheet) -> None:
    sheet.text("Panels", (104, 7), _HEADING)
    for n, (_, gate_in, gate_out) in GATES.items():
        y = 2 + 14 * n
        sheet.part(f"R{n}", (107, y + 2.5), name_at=(-2.4, -0.4))
        sheet.part("U2", (117, y), unit=n, name_at=(0, -3.4))
        sheet.part(f"R{n + 4}", (129, y), 90)
        sheet.part(f"F{n + 1}", (138, y - 4), 90)
        sheet.part(f"J{n + 1}", (150, y), name_at=(3.6, -0.4))
        sheet.wire(f"U2.{gate_in}", f"R{n}.1", label=(108, y))
        sheet.wire(f"U2.{gate_out}", f"R{n + 4}.1", label=(122, y))
        sheet.wire(f"R{n + 4}.2", f"J{n + 1}.2", label=(134, y))
        sheet.wire(f"F{n + 1}.2", (145, y - 1), f"J{n + 1}.1", label=(141, y - 4))
    sheet.part("U2", (117, 76), unit=5, name_at=(5.5, -0.4))
    sheet.part("C2", (107, 76))
    sheet.text("Test points", (132, 68), _HEADING)
    for n, ref in enumerate(ref for ref in BOARD if ref.startswith("TP")):
        sheet.part(ref, (133 + 5 * n, 77), name_at=(0, -3.4))


def _controller(sheet: Sheet) -> None:
    sheet.text("Controller", (7, 46), _HEADING)
    sheet.text("VBUS is left open and D1 blocks VSYS, so USB cannot feed the panels.", (7, 48.5))
    sheet.part("U1", (32, 73), name_at=(9, 14))
    sheet.part("F6", (11, 55), 90)
    sheet.part("D1", (22, 55), 180)
    sheet.wire("F6.2", "D1.A", label=(14, 55))
    sheet.wire("D1.K", "U1.39", label=(25, 55))
    sheet.part("U3", (14, 100), name_at=(6, -3))
    sheet.part("C3", (27, 100))
    sheet.part("U4", (42, 99), name_at=(5.5, 0))
    sheet.supplied("VSYS", (44, 54))
    sheet.supplied("5V_BOARD", (50, 54))


def _controls(sheet: Sheet) -> None:
    sheet.text("Buttons, lamps and sound", (60, 46), _HEADING)
    for row, (socket, (pull_up, series, capacitor)) in enumerate(
        zip(("J6", "J7", "J9"), SWITCHES.values(), strict=True)
    ):
        y = 57 + 13 * row
        sheet.part(capacitor, (63, y + 2.5), name_at=(-2.6, -0.4))
        sheet.part(series, (72, y), 270)
        sheet.part(pull_up, (77, y - 3.5), name_at=(2.6, -0.4))
        sheet.part(socket, (92, y + 1), name_at=(3.6, 0))
        sheet.wire(f"{series}.2", f"{capacitor}.1", label=(64, y))
        sheet.wire(f"{series}.1", f"{socket}.1", label=(79, y))
        sheet.wire(f"{series}.1", f"{pull_up}.2")
    sheet.part("J8", (92, 99), name_at=(3.6, 0))
    for ref, y, pin in (("R17", 89, "J9.4"), ("R15", 98, "J8.1"), ("R16", 104, "J8.4")):
        sheet.part(ref, (72, y), 90)
        sheet.wire(f"{ref}.2", (90, y), pin, label=(77, y))
