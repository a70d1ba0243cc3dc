"""The console's cut pieces, each in its place.

x runs right from the inside of the left side, y runs back from the front, and z runs up from the
table. Every piece between the two sides has tabs through both, and ten screws draw the sides in.
"""

from math import atan2, degrees

from hardware.source.netlist import DesignError
from hardware.source.parameters import Parameters
from hardware.source.pcb import placement
from hardware.source.shapes import (
    SCREW_HOLE,
    XY,
    Part,
    Plane,
    Shape,
    circles,
    cut_piece,
    grown,
    joined,
    lettering,
    rectangle,
    ruled,
)
from oracle_host.exhibit import geometry
from oracle_host.exhibit.geometry import DECK, FACE, PANEL_DEPTH, PANEL_WIDTH, WINDOW

WIDTH, MIDDLE = FACE.width, FACE.width / 2
LEAN = 15.0  # degrees
PLAY = 0.2  # between pieces that must slide together
FILMS = 0.4  # paper, filter and diffuser
TAB = 24.0
NUT, NUT_THICKNESS, NUT_DEPTH = 7.0, 3.2, 5.0  # the last is the wood that it pulls on
SCREW_DEPTH = -3.6  # below a piece's face, so that its nut does not stand proud there
T_NUT_HOLE, LAMP_HOLE = 5.5, 5.1
COIN, WASHER = 45.0, 20.0
_RIM = 9.0  # of a side, round the other pieces
_DECK_Z, _SILL, _RAIL, _TOP = 92.0, 40.0, 48.0, 50.0

# On the frame, as (u, v).
WINDOW_AT = (MIDDLE, FACE.bottom - WINDOW.centre.y)
FACE_SCREWS = [(x, FACE.bottom - y) for x, y in geometry.FACE_SCREWS]
PANELS = [(MIDDLE, WINDOW_AT[1] + (1.5 - n) * PANEL_DEPTH) for n in range(4)]
# On the deck.
BUTTONS = [(x, DECK.bottom - y) for x, y in geometry.DECK_BUTTONS]
LETTERS = [(x, DECK.bottom - y) for x, y in geometry.DECK_LETTERS]
# On the base. The board faces the hatch.
BOARD_AT, SERVICE_AT, PIEZO_AT, CLIP_AT = (MIDDLE, 225.0), (95.0, 222.0), (95.0, 255.0), (286, 260)
LEAD_X, LEAD_Z = 297.0, 16.0
TABLE_SCREWS = [(x, y) for x in (45.0, WIDTH - 45) for y in (190.0, 255.0)]
# On the back, as (x, z).
LAMPS = [(MIDDLE - 75, 471.0), (MIDDLE + 75, 471.0)]
HATCH_SCREWS = [(x, z) for z in (25.0, 447.0) for x in (30.0, WIDTH - 30)]
TETHER = (135.0, 60.0)  # on a side


def on_board(x: float, y: float) -> XY:
    return BOARD_AT[0] + placement.SIZE / 2 - x, BOARD_AT[1] - placement.SIZE / 2 + y


BOARD_SCREWS = [on_board(*at) for at in placement.HOLES]


def ports(centre: XY) -> Shape:
    """Behind a panel, they pass its input, its power tails and its output."""
    return joined(rectangle(70, 54, (centre[0] + x, centre[1]), 4) for x in (-118, 0, 118))


def button_hole(made: Parameters, *centres: XY) -> Shape:
    """Its slot takes the pips under a bezel, however far apart, so that a button cannot turn."""
    slots = joined(rectangle(4.5, 52, centre, 2) for centre in centres)
    return slots + circles(made.button_hole, *centres)


def raised_letter(letter: str, centre: XY) -> tuple[Shape, list[XY]]:
    """Its outline, and the highest and lowest places that have room for a screw."""
    outline = grown(lettering(letter, geometry.LETTER_HEIGHT - 1, centre), 0.75)
    room = [(u, v) for loop in grown(outline, -5.4).to_polygons() for u, v in loop]
    room.sort(key=lambda at: at[1] - at[0] / 2)
    if not room or room[-1][1] - room[0][1] < 16:  # their T-nuts would overlap
        raise DesignError(f"the letter {letter!r} has no room for two screws")
    return outline, [room[0], room[-1]]


class Console:
    """`pieces` are to be cut. `screwed` has the plane and v of each pair of screws in the sides."""

    def __init__(self, made: Parameters) -> None:
        self.made = made
        self.pieces: list[Part] = []
        self.screwed: list[tuple[str, Plane, float]] = []
        self._slots: list[Shape] = []
        self._letters = list(map(raised_letter, made.letters, LETTERS))
        self.letter_screws = [at for _, screws in self._letters for at in screws]
        ply = made.plywood
        self.base = Plane.across(_RIM + ply, 2 * ply, 0)
        self.deck = Plane.across(_RIM + ply, _DECK_Z, 0)
        self.cover = self.deck.moved(0, PLAY, FILMS + made.acrylic)
        behind_cover = DECK.height + 2 * PLAY + made.acrylic + FILMS
        _, y, z = self.deck.at(0, behind_cover, PLAY)
        self.frame = Plane.across(y, z, 90 - LEAN)
        _, y, z = self.frame.at(0, FACE.height + PLAY + ply, FILMS + made.acrylic)
        self.top = Plane.across(y, z, -LEAN)
        # Seen from behind it is upside down, so that its u is still x. Its v is -z.
        self.back = Plane.across(self.top.at(0, _TOP)[1], 0, -90)
        self._floor_and_deck()
        self._face()
        self._back()
        self._sides()
        self._small_pieces()

    def _floor_and_deck(self) -> None:
        ply, made = self.made.plywood, self.made
        depth = self.back.at(0, 0)[1] - _RIM - 2 * ply - PLAY
        rib_tabs = [rectangle(ply + PLAY, TAB + PLAY, (MIDDLE, v)) for v in (30, 105)]
        holes = circles(T_NUT_HOLE, *BOARD_SCREWS, CLIP_AT) + circles(SCREW_HOLE, *TABLE_SCREWS)
        marks = [
            lettering("BASE", 7, (MIDDLE, 160), 180),
            lettering("SERVICE", 4, (SERVICE_AT[0], SERVICE_AT[1] + 15), 180),
            ruled(rectangle(30, 18, SERVICE_AT)),
        ]
        # A button's lamp and switch drop into a well as they are drawn out of it.
        wells = [rectangle(40, 84, (u, v + 16), 8) for u, v in BUTTONS]
        cuts = joined([*rib_tabs, *wells, holes])
        self._span("base", self.base, (0, depth), (65, 150, 225), (25, depth - 25), cuts, marks)
        buttons = button_hole(made, *BUTTONS)
        label = [lettering("DECK", 7, (MIDDLE, 68))]
        under = buttons + circles(T_NUT_HOLE, *self.letter_screws)
        cuts = joined([*rib_tabs, under.translate((0, PLAY))])
        self._span("deck", self.deck, (0, DECK.height + 1), (25, 115), (70,), cuts, label)
        height = self.cover.at(0, 0)[2]
        front, tabs = Plane.across(_RIM, 0, 90), (25, height + 1 - 25)
        self._span("front", front, (1, height), tabs, (), Shape(), None)

        # It props the deck between the buttons, and its lower tabs reach the table.
        y, tall = _RIM + ply, _DECK_Z - 3 * ply
        rib = rectangle(133, tall, (y + 67.5, 2 * ply + tall / 2))
        rib += joined(rectangle(TAB, _DECK_Z - 1, (y + v, _DECK_Z / 2 - 0.5)) for v in (30, 105))
        label = [lettering("RIB", 7, (y + 68, 50))]
        self._ply("rib", Plane.along(MIDDLE + ply / 2), rib, label)

        cover = rectangle(WIDTH - 1, DECK.height, (MIDDLE, DECK.height / 2)) - buttons
        for raised, screws in self._letters:
            cover -= grown(Shape([max(raised.to_polygons(), key=_area)]), PLAY / 2)
            top = self.cover.moved(0, 0, ply - made.acrylic)
            self._ply("letter", top, raised - circles(SCREW_HOLE, *screws))
        self.pieces.append(cut_piece("deck cover", "acrylic", self.cover, made.acrylic, cover))

    def _face(self) -> None:
        ply, acrylic = self.made.plywood, self.made.acrylic
        window = rectangle(WINDOW.width + 4, WINDOW.height + 4, WINDOW_AT)
        cuts = window + circles(SCREW_HOLE, *FACE_SCREWS)
        label = [lettering("FRAME", 7, (MIDDLE, 385))]
        self._span("frame", self.frame, (-7, FACE.height), (55, 215, 320), (130, 398), cuts, label)
        self._span("top", self.top, (0, _TOP), (_TOP / 2,), (), Shape(), None)
        # Its holes are loose, because acrylic grows with heat.
        face = rectangle(WIDTH - 1, FACE.height, FACE.centre) - circles(5, *FACE_SCREWS)
        outside = self.frame.moved(0, 0, FILMS + acrylic)
        self.pieces.append(cut_piece("face", "acrylic", outside, acrylic, face))

        # Its ears fit over the face's nuts, which centre the LEDs in the window.
        plate = rectangle(346, 346, WINDOW_AT) + circles(26, *FACE_SCREWS)
        plate = grown(grown(plate, 12), -12) - circles(10.4, *FACE_SCREWS)
        marks = [lettering("BACKPLATE: TOP", 6, (MIDDLE, WINDOW_AT[1] + 166.5))]
        for n, (u, v) in enumerate(PANELS, start=1):
            plate -= ports((u, v))
            marks += [ruled(rectangle(PANEL_WIDTH, PANEL_DEPTH, (u, v)))]
            marks += [lettering(f"< DIN  {n}", 7, (u - 59, v))]
        self._ply("backplate", self.frame.moved(0, 0, -ply), plate, marks)

    def _back(self) -> None:
        ply, made = self.made.plywood, self.made
        screws = [(x, -z) for x, z in HATCH_SCREWS]
        lamps = [(x, -z) for x, z in LAMPS]
        t_nuts = circles(T_NUT_HOLE, *screws)
        # The sill's notch is open upwards and the hatch's downwards. Together they make a hole.
        notch = rectangle(6, 60, (LEAD_X, 3 - LEAD_Z - 30))
        label = [lettering("SILL", 7, (MIDDLE, -22), 180)]
        self._span("sill", self.back, (-_SILL, -1), (-21,), (), t_nuts + notch, label)

        top = -self.top.at(0, _TOP, -ply)[2] + PLAY
        marks = [lettering("RAIL", 7, (MIDDLE, screws[-1][1]), 180)]
        for letter, (u, v), outwards in zip(made.letters, lamps, (-18, 18), strict=True):
            marks.append(lettering(letter, 16, (u + outwards, v), 180))
        cuts = t_nuts + circles(LAMP_HOLE, *lamps)
        self._span("rail", self.back, (top, top + _RAIL), (top + _RAIL / 2,), (), cuts, marks)

        hatch = rectangle(WIDTH - 1, 456, (MIDDLE, -229), 2) - circles(SCREW_HOLE, *screws)
        hatch -= rectangle(6, 60, (LEAD_X, 27 - LEAD_Z))
        for u in (MIDDLE + way * (120 + 10 * n) for way in (-1, 1) for n in range(6)):
            hatch -= joined(rectangle(4, 50, (u, -z), 1.9) for z in (75, 405))
        label = [lettering("HATCH", 7, (-MIDDLE, -420), 180)]
        self._ply("hatch", self.back.moved(0, 0, ply), hatch, label, marked_behind=True)

    def _sides(self) -> None:
        """They are alike, so that they nest on one sheet."""
        back = self.back.at(0, 0)[1]
        face = [self.frame.at(0, v)[1:] for v in (FACE.height + self.made.plywood, -3)]
        inside = [(_RIM, 0), (back, 0), self.top.at(0, _TOP)[1:], *face, (_RIM, _DECK_Z)]
        side = grown(grown(Shape([inside]), _RIM + 25), -25) - rectangle(900, 100, (0, -50))
        side = grown(grown(side, -3), 3) - joined(self._slots) - circles(4, TETHER)
        for name, x in (("left side", 0), ("right side", WIDTH + self.made.plywood)):
            self._ply(name, Plane.along(x), side, [lettering("SIDE", 4, (270, 24))])

    def _small_pieces(self) -> None:
        ply = self.made.plywood
        for name, plane, diameter, centres in (
            ("foot", self.base.moved(0, 0, -ply), WASHER, TABLE_SCREWS),
            ("spacer", self.base.moved(0, 0, ply), 10, BOARD_SCREWS),
            ("clip spacer", self.base.moved(0, 0, ply), 10, [CLIP_AT]),
            ("washer", self.frame.moved(0, 0, -2 * ply), WASHER, FACE_SCREWS),
        ):
            for at in centres:
                self._ply(name, plane, circles(diameter, at) - circles(SCREW_HOLE, at))

    def _span(
        self,
        name: str,
        plane: Plane,
        ends: XY,
        tabs: tuple[float, ...],
        screws: tuple[float, ...],
        cuts: Shape,
        marks: list[Shape] | None,
    ) -> None:
        """A piece from side to side. Without marks it is named on its hidden face."""
        ply, middle = self.made.plywood, sum(ends) / 2
        turn = degrees(atan2(-plane.out[1], plane.out[2]))
        outline = rectangle(WIDTH, ends[1] - ends[0], (MIDDLE, middle))
        for v in tabs:
            outline += rectangle(WIDTH + 2 * ply, TAB, (MIDDLE, v))
            self._slots.append(slot(ply).rotate(turn).translate(plane.at(0, v, -ply / 2)[1:]))
        for v in screws:
            left = nut_slot(ply).translate((0, v))
            outline -= left + left.mirror((1, 0)).translate((WIDTH, 0))
            self._slots.append(circles(SCREW_HOLE, tuple(plane.at(0, v, SCREW_DEPTH)[1:])))
            self.screwed.append((name, plane, v))
        hidden = [lettering(name.upper(), 7, (-MIDDLE, middle))]
        self._ply(name, plane, outline - cuts, marks or hidden, marked_behind=not marks)

    def _ply(
        self,
        name: str,
        plane: Plane,
        outline: Shape,
        marks: list[Shape] | None = None,
        marked_behind: bool = False,
    ) -> None:
        thickness = self.made.plywood
        self.pieces.append(
            cut_piece(name, "plywood", plane, thickness, outline, marks or [], marked_behind)
        )


def slot(plywood: float) -> Shape:
    return rectangle(TAB + PLAY, plywood + PLAY)


def nut_slot(plywood: float) -> Shape:
    """In an edge at u = 0: room for a 16 mm screw, and across that for its square nut."""
    nut = rectangle(NUT_THICKNESS + PLAY, NUT + PLAY, (NUT_DEPTH + (NUT_THICKNESS + PLAY) / 2, 0))
    return nut + rectangle(2 * (17 - plywood), SCREW_HOLE)


def fit_test(made: Parameters) -> list[Part]:
    """One joint, and a hole for each kind of part that must fit."""
    ply, flat = made.plywood, Plane.across(0, 0, 0)
    plate = rectangle(100, 60) - slot(ply).translate((-28, 15)) - button_hole(made, (27, 0))
    plate -= circles(SCREW_HOLE, (-3, 15 + SCREW_DEPTH + ply / 2))
    plate -= circles(T_NUT_HOLE, (-35, -15)) + circles(LAMP_HOLE, (-15, -15))
    key = rectangle(30, 60, (15, 0)) + rectangle(2 * ply, TAB, (0, -12.5))
    key -= nut_slot(ply).translate((0, 12.5))
    return [
        cut_piece("plate", "plywood", flat, ply, plate, [lettering("100 mm", 5, (-22, 0))]),
        cut_piece("key", "plywood", flat, ply, key, [lettering("KEY", 5, (17, -12))]),
    ]


def coin(letter: str, plane: Plane, plywood: float) -> Part:
    return cut_piece("coin", "plywood", plane, plywood, circles(COIN), [lettering(letter, 24)])


def _area(loop: list[XY]) -> float:
    return float(Shape([loop]).area())
