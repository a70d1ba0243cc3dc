"""Where the overlay's words go, on the table, on the desk, and on a phone's screen."""

from dataclasses import dataclass

from oracle_host.exhibit.geometry import DESK, DESK_CASE, TABLE, Box, Geometry, Point


@dataclass(frozen=True)
class Slot:
    box: Box
    size: float  # of its type
    least_size: float


@dataclass(frozen=True)
class Plan:
    """A slot that belongs to one language is the left one. A second language mirrors it."""

    geometry: Geometry
    side_name: Slot  # Player's; Machine's mirrors it
    sealed: Slot
    progress: Slot
    rows_heading: Slot
    row_name: Slot  # only its left, its width and its height count
    key: Slot
    lone_key: tuple[Box, ...]  # where one language's key goes, in one column or several
    instruction: Slot
    title: Slot | None = None
    peek: Slot | None = None  # the desk build has no lamps to peek at
    rules: Slot | None = None
    lone_rules: Slot | None = None  # for one language, which leaves more room
    logo: Box | None = None
    screws: tuple[Point, ...] = ()  # marked, to be punched out
    key_columns: int = 1  # for each of two languages
    lettered: bool = True  # with the letters beside the buttons


_PRINT = {
    "table": Plan(
        TABLE,
        title=Slot(Box(80, 25, 280, 38), 29, 16),
        peek=Slot(Box(160, 14, 202, 10), 7.5, 5.5),
        side_name=Slot(Box(80, 153.5, 320, 21), 17, 10),
        sealed=Slot(Box(300, 175, 240, 14), 11.5, 6.5),
        progress=Slot(Box(260, 361, 320, 14), 11.5, 6.5),
        rows_heading=Slot(Box(40, 179, 211, 15), 12, 6.5),
        row_name=Slot(Box(60, 0, 191, 10), 13, 6.5),
        key=Slot(Box(66, 362, 176, 116), 11.5, 6.5),
        lone_key=(Box(596, 195, 200, 160),),
        instruction=Slot(Box(110, 484, 620, 42), 18, 10),
        rules=Slot(Box(60, 322, 191, 36), 9, 6.5),
        lone_rules=Slot(Box(60, 400, 191, 80), 13, 6.5),
        logo=Box(742, 492, 76, 30),
    ),
    "desk": Plan(
        DESK,
        title=Slot(Box(8, 15, 160, 22), 16, 8),
        side_name=Slot(Box(45, 143.5, 74, 11), 8, 4),
        sealed=Slot(Box(140, 47, 130, 7.5), 5.5, 3.5),
        progress=Slot(Box(121, 146, 168, 8), 5.5, 3.5),
        rows_heading=Slot(Box(5, 49, 130, 7), 5.5, 3.5),
        row_name=Slot(Box(3, 0, 37.5, 10), 5, 3.5),
        key=Slot(Box(8, 159, 106, 71), 5.5, 3.5),
        lone_key=(Box(12, 168, 106, 54), Box(296, 168, 106, 54)),
        instruction=Slot(Box(50, 230, 310, 25), 10, 5.5),
        logo=Box(364, 236, 40, 17),
    ),
}

CASE = Plan(
    DESK_CASE,
    title=Slot(Box(18, 3, 108, 16), 11, 6),
    side_name=Slot(Box(45, 118, 74, 9), 7, 4),
    sealed=Slot(Box(140, 23.5, 130, 6.5), 5, 3.5),
    progress=Slot(Box(121, 119, 168, 7), 5, 3.5),
    rows_heading=Slot(Box(5, 25, 130, 7), 5, 3.5),
    row_name=_PRINT["desk"].row_name,
    key=Slot(Box(15, 128, 189, 19), 4.4, 3.15),
    key_columns=2,
    screws=tuple(Point(x, y) for x in (10, 400) for y in (10, 140)),
    lone_key=tuple(Box(left, 128, 118, 19) for left in (45, 163, 281)),
    instruction=Slot(Box(128, 3, 154, 18), 6.4, 3.5),
    lettered=False,
)

# A phone shows these 520 units as about 360 pixels, so no type is under 11 pixels.
_PHONE_WIDTH = 520
_PHONE_TYPE = 16


def _phone(notebook: Box, scoreboards: tuple[Box, ...], side_name: Box, heading_top: float) -> Plan:
    """From the top: the display, its key, the instruction and the buttons."""
    progress = Box(notebook.left, max(notebook.bottom + 5, side_name.bottom), notebook.width, 24)
    key = Box(14, progress.bottom + 8, 496, 172 if scoreboards else 210)
    instruction = Box(10, key.bottom + 4, 500, 52)
    y = instruction.bottom + 84
    buttons, lamps = (Point(110, y), Point(410, y)), (Point(240, y), Point(280, y))
    top, hood = Box(0, 0, _PHONE_WIDTH, y + 90), Box(210, y - 26, 100, 52)
    return Plan(
        Geometry(top, notebook, scoreboards, buttons, 150, hood, lamps),
        side_name=Slot(side_name, 19, _PHONE_TYPE),
        sealed=Slot(Box(254, notebook.top - 32, 200, 22), 17, _PHONE_TYPE),
        progress=Slot(progress, 17, _PHONE_TYPE),
        rows_heading=Slot(Box(0, heading_top, 182, 22), 17, _PHONE_TYPE),
        row_name=Slot(Box(0, 0, 182, 20), 17, _PHONE_TYPE),
        key=Slot(key, 18, _PHONE_TYPE),
        lone_key=(key,),
        instruction=Slot(instruction, 21, _PHONE_TYPE),
        lettered=False,
    )


_PHONE_BOARDS = Box(10, 28, 240, 60), Box(270, 28, 240, 60)
_PHONE = {
    "table": _phone(Box(194, 128, 320, 160), _PHONE_BOARDS, Box(10, 1, 240, 24), 98),
    "desk": _phone(Box(194, 62, 320, 80), (), Box(194, 147, 150, 24), 9),
}


def plan_for(layout: str, phone: bool = False) -> Plan:
    return (_PHONE if phone else _PRINT)[layout]
