"""Where everything is on the board, in millimetres from its top left corner."""

from typing import NamedTuple

from hardware.source.circuits import BOARD, PANEL_NUMBERS, SWITCHES

XY = tuple[float, float]
NAME, TITLE, REVISION = "controller", "Aaronson Oracle controller", "B"
SIZE, CORNER_RADIUS = 100.0, 3.0
HOLES = ((5.0, 5.0), (95.0, 5.0), (5.0, 95.0), (95.0, 95.0))  # for M4

SIGNAL_WIDTH = 0.3
# Any net not named here is a signal, or is behind a resistor.
WIDTHS = {"5V_BOARD": 0.8, "VSYS": 0.8, "3V3": 0.5}
TRUNK, LEG = 5.0, 2.5  # a MOSFET's legs leave room for no more

RIGHT, UP, LEFT, DOWN = 0, 90, 180, 270  # for most parts, the way from pad 1 to pad 2


class Place(NamedTuple):
    at: XY  # of pad 1
    turn: int = 0
    name_at: XY | None = None  # of its reference; or else in its middle


class Track(NamedTuple):
    """A heavy track, through points and through pads such as "Q1.D"."""

    net: str
    width: float
    stops: tuple[str | XY, ...]
    back: bool = False


class Legend(NamedTuple):
    words: str
    at: XY
    size: float = 1.1


PLACES = {
    "J1": Place((12.4, 16.5), DOWN),
    "F1": Place((19.5, 14), DOWN),
    "D4": Place((15.5, 30.5), LEFT),
    # Their tabs are their drains. If the two touched, they would bypass the protection.
    "Q1": Place((9.5, 37), RIGHT, (5, 35.5)),
    "Q2": Place((32.5, 35.2), LEFT, (23, 37.5)),
    "C1": Place((39.1, 42), DOWN, (31, 44.5)),
    "C7": Place((22, 42), LEFT, (25.4, 42)),
    "R22": Place((13.5, 42), LEFT),
    "Q3": Place((23, 47.5), LEFT, (26, 47.5)),
    "R20": Place((30, 52), LEFT),
    "R21": Place((20, 55.5)),
    "U5": Place((20, 61), RIGHT, (28.4, 60.5)),
    "R18": Place((30, 65.5), LEFT),
    "R19": Place((20, 69)),
    "D9": Place((17.5, 69), LEFT),
    "C8": Place((7.5, 69), LEFT, (5, 71.5)),
    "D7": Place((13.5, 46), LEFT),
    "D6": Place((3, 51.5), RIGHT, (8.2, 51.5)),
    "R24": Place((3, 56.5)),
    "R23": Place((13.5, 60), LEFT),
    "D5": Place((3, 64.5), RIGHT, (8.2, 64.5)),
    "R25": Place((34.5, 52), DOWN),
    "D8": Place((38, 66.5), LEFT, (41, 66.5)),
    "F6": Place((93.5, 29), UP),
    "U4": Place((48.5, 53.5), UP, (61, 37)),
    "U2": Place((72, 38.5), name_at=(75.8, 35.6)),
    "C2": Place((84, 38.5), RIGHT, (92.2, 38.5)),
    **{f"R{n}": Place((99 - 3.5 * n, 54.5), UP) for n in PANEL_NUMBERS},
    "U1": Place((96, 60.5), DOWN, (72, 69.5)),
    "D1": Place((93.5, 84), LEFT),
    "U3": Place((70.5, 85), RIGHT, (78.6, 84.5)),
    "C3": Place((67, 84.5), LEFT, (59, 84.5)),
    "R15": Place((35, 74), DOWN),
    "R16": Place((38.5, 74), DOWN),
    "R17": Place((42, 74), DOWN),
    **{
        f"TP{n}": Place(at)
        for n, at in enumerate(((14, 4), (20.5, 4), (41.5, 54), (54, 84.5), (48, 84.5)), 1)
    },
}
for _n, (_pull_up, _series, _capacitor) in enumerate(SWITCHES.values()):
    _x = 3 + 10.5 * _n
    PLACES[_pull_up] = Place((_x, 74), DOWN)
    PLACES[_series] = Place((_x + 3.5, 84.16), UP)
    PLACES[_capacitor] = Place((_x + 7, 74), DOWN, (_x + 7, 82.5))

TRACKS = [
    Track("INLET", TRUNK, ("J1.1", (13.6, 16.5), (16.1, 14), "F1.1")),
    Track("FUSED", TRUNK, ("F1.2", (16.1, 23.92), (15.5, 24.52), "D4.1", (12.04, 30.5))),
    Track("FUSED", LEG, ((12.04, 30.5), "Q1.D")),
    Track("SOURCE", LEG, ((14.9, 37), (20.6, 37), (22.4, 35.2), (27.1, 35.2))),
    Track("5V", LEG, ("Q2.D", (29.96, 29))),
    Track("5V", TRUNK, ((28.5, 29), (96.9, 29))),
    Track("5V", LEG, ((42, 29), (42, 39.1), "C1.1")),
    Track(
        "GND", LEG, ("J1.2", (9.2, 17.5), (9.2, 20), (11.2, 22)), back=True
    ),  # so that it solders
    Track("GND", LEG, ((11.2, 22), (13, 22), (16, 19)), back=True),
    Track("GND", TRUNK, ((17, 19), (22, 19), (26.5, 14.5), (85.42, 14.5)), True),
    Track("GND", LEG, ((11.2, 22), (11.2, 25), (8.3, 25), "D4.2"), back=True),
    Track("GND", 1.0, ((12, 95.5), (88, 95.5)), back=True),
]

LEGENDS = [
    Legend("J1 POWER IN", (6.7, 24.2), 1),
    Legend("5 V, CENTRE +", (6.9, 26.3), 1),
    Legend(f"F1\n{BOARD['F1'].value}", (23.8, 18.8), 1.4),
    Legend(f"F6 {BOARD['F6'].value}", (95, 14.2), 1.3),
    Legend("BOARD", (95, 12), 1.3),
    Legend(f"Rev {REVISION}", (94, 88.6), 1.3),
    Legend("REVERSED", (14, 51.5), 1),
    Legend("TOO HIGH", (14.2, 64.5), 1),
    Legend("POWER OK", (38, 70), 1),
    Legend("CLOCK LIES HERE", (57.5, 44)),
    Legend("VIN", (48.5, 50.5), 1),
    *(
        Legend(BOARD[ref].value, (at[0], at[1] + 2.7), 1)
        for ref, (at, _, _) in PLACES.items()
        if ref.startswith("TP")
    ),
]
BACK_LEGENDS = [Legend(f"{TITLE}\nRevision {REVISION}", (76, 69.5), 1.5)]
CLOCK_OUTLINE = ((45.96, 38.26), (68.82, 56.04))  # the module lies over the board

for _n in PANEL_NUMBERS:
    _x, _socket, _fuse = 13.5 + 16 * _n, f"J{_n + 1}", f"F{_n + 1}"
    PLACES[_socket] = Place((_x, 9))
    PLACES[_fuse] = Place((_x - 1, 29), UP)
    PLACES[f"R{_n + 4}"] = Place((_x + 8.5, 34.2), UP)
    TRACKS += [
        Track(f"5V_{_n}", LEG, (f"{_socket}.1", (_x, 19.08))),
        Track(f"5V_{_n}", LEG, (f"{_fuse}.2", (_x, 19.08), (_x + 2.4, 19.08))),
        Track("GND", LEG, (f"{_socket}.3", (_x + 7.92, 14.5)), back=True),
    ]
    LEGENDS += [
        Legend(f"{_socket} {BOARD[_socket].value}", (_x + 4, 2.4), 1.4),
        Legend(f"{_fuse}\n{BOARD[_fuse].value}", (_x + 6.6, 18.8), 1.4),
    ]
    BACK_LEGENDS += [
        Legend(name, (_x + 3.96 * way, 12), 1) for way, name in enumerate(("5V", "DIN", "GND"))
    ]

for _n, _socket in enumerate(("J6", "J7", "J8", "J9")):
    _x = 16.5 + 19.8 * _n
    PLACES[_socket] = Place((_x, 92))
    LEGENDS.append(Legend(f"{_socket} {BOARD[_socket].value}", (_x + 3.75, 97.4), 1.4))
    TRACKS += [
        Track("GND", 1.0, (f"{_socket}.{pin}", (_x + 2.5 * (int(pin) - 1), 95.5)), back=True)
        for pin, net in BOARD[_socket].nets.items()
        if net == "GND"
    ]
