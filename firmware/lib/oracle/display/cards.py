"""How each picture of the square display looks. A card is drawn from plain values."""

from __future__ import annotations

from micropython import const

from oracle.display.font import LARGE, SMALL, grouped
from oracle.display.layout import WIDTH
from oracle.display.palette import AMBER, BLUE, GREY, SIDE_COLOURS, SOFT_BLUE, WHITE
from oracle.display.pen import placed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.pen import Pen
    from oracle.tell import Tell

_UNDER_SCORES = const(8)
_BOTTOM = const(27)
_ARROW = b"\2\6\x0e\6\2"  # down, to a button
_BIG_ARROW = b"\1\3\7\x0f\x1f\x0f\7\3\1"
_CROWN = b"\x1e\x18\x1e\x18\x1e"
_PLUS_ONE = b"\4\x0e\4\0\2\x1f"  # raised, so that it is not read as a digit of the score
_PERSON = b"\x1d\x1d"


def message(pen: Pen, lines: list[str], colour: int, room: int = WIDTH) -> Scene:
    """Words in the middle of the top `room` rows."""
    pen.wipe()
    return pen.lines(lines, (room + 1 - 6 * len(lines)) // 2, colour)


def prompt(pen: Pen) -> Scene:
    """The bottom line of every card at which a press starts a game."""
    word = SMALL.shape(pen.say("prompt")[0])
    if len(word) > WIDTH - 2 * len(_ARROW) - 2:
        return pen.line(pen.say("prompt")[0], _BOTTOM, BLUE)
    return pen.draw(
        _ARROW + placed(word, WIDTH - 2 * len(_ARROW) - 1) + _ARROW, 0, _BOTTOM, 5, BLUE
    )


def invitation(pen: Pen, key: str, length: int) -> Scene:
    yield from message(pen, pen.say(key, number=length), WHITE, _BOTTOM - 1)
    if key == "how":
        yield from _arrows(pen, BLUE, BLUE)
    else:
        yield from prompt(pen)


def all_time(pen: Pen, side: int, points: int | None) -> Scene:
    pen.wipe()
    number = "-" * 8 if points is None else grouped(points)
    yield from pen.lines(pen.say(("players", "machine")[side]) + [number], 0, SIDE_COLOURS[side])
    yield from pen.lines(pen.say("all_time"), 13, WHITE)
    yield from prompt(pen)


def scores(pen: Pen, player: int, machine: int, sign: bytes, side: int) -> Scene:
    """The two scores, with a white sign beside one of them if there is room."""
    left, right = LARGE.shape(str(player)), LARGE.shape(str(machine))
    room = WIDTH - len(left) - len(right)
    sign = b"\0\0" + sign + b"\0\0" if len(sign) + 4 < room else b""
    yield from pen.draw(left, 0, 0, LARGE.height, BLUE)
    yield from pen.draw(placed(sign, room, 2 * side), len(left), 0, LARGE.height, WHITE)
    yield from pen.draw(right, WIDTH - len(right), 0, LARGE.height, AMBER)


def point(pen: Pen, side: int, guess: int) -> Scene:
    """Who took the point. The guess's letter is amber, and a press that dodged it is blue."""
    said = pen.say("guessed" if side == guess else "fooled")
    yield from pen.lines(said, _UNDER_SCORES, SIDE_COLOURS[side == guess])
    for edge in (0, 1):
        letter = SMALL.shape(pen.letter(edge)) if edge in (side, guess) else b""
        colour = SIDE_COLOURS[edge == guess]
        yield from pen.draw(placed(letter, 5, 2 * edge), edge * (WIDTH - 5), 18, 5, colour)


def standing(pen: Pen, player: int, machine: int, scorer: int, to_go: int) -> Scene:
    yield from scores(pen, player, machine, _PLUS_ONE, scorer)
    yield from pen.lines(pen.say("to_go", number=to_go), _BOTTOM, GREY)


def why(pen: Pen, lines: list[str]) -> Scene:
    """Between the scores and the presses to go: the guess, and then its reason."""
    yield from pen.lines(lines[:1], _UNDER_SCORES, AMBER)
    yield from pen.lines(lines[1:], _UNDER_SCORES + 6, WHITE)


def question(pen: Pen, to_go: int) -> Scene:
    """Each answer is in the colour of the arrow to its button."""
    pen.wipe()
    yield from pen.lines(pen.say("to_go", number=to_go), 0, GREY)
    yield from pen.lines(pen.say("new_game"), 8, BLUE, 0)
    yield from pen.lines(pen.say("go_on"), 21, WHITE, 2)
    if len(SMALL.shape(pen.say("go_on")[0])) < WIDTH - 9:
        yield from pen.draw(b"\x7f", 7, 20, 7, BLUE)
    yield from _arrows(pen, BLUE, WHITE)


def final_scores(pen: Pen, player: int, machine: int) -> Scene:
    return scores(pen, player, machine, b"" if player == machine else _CROWN, int(machine > player))


def winner(pen: Pen, lead: int) -> list[str]:
    return pen.say("you_win" if lead > 0 else "it_wins" if lead else "draw")


def judgement(pen: Pen, lead: int, human: bool) -> list[str]:
    return pen.say("caught" if human else "passed" if lead >= 0 else "passed_anyway")


def verdict(pen: Pen, player: int, machine: int, human: bool) -> Scene:
    pen.wipe()
    yield from final_scores(pen, player, machine)
    yield from pen.lines(winner(pen, player - machine), _UNDER_SCORES, WHITE)
    yield from pen.lines(judgement(pen, player - machine, human), 15, SIDE_COLOURS[human])


def tell(pen: Pen, found: Tell) -> Scene:
    habit, count = pen.tell(found)
    pen.wipe()
    yield from pen.lines(habit, 1, WHITE)
    yield from pen.lines(count, _BOTTOM - 6, AMBER)


def no_habit(pen: Pen) -> Scene:
    """Under a coin that bears the buttons' letters."""
    pen.wipe()
    for row in range(17):
        columns = bytes([(x - 8) ** 2 + (row - 8) ** 2 <= 72 for x in range(17)])
        yield from pen.draw(columns, 8, 1 + row, 1, SOFT_BLUE if 0 < row < 16 else BLUE)
    letters = SMALL.shape(pen.letter(0) + "/" + pen.letter(1))
    yield from pen.draw(letters, 17 - (len(letters) + 1) // 2, 7, SMALL.height, WHITE)
    yield from pen.lines(pen.say("no_habit"), _BOTTOM - 6, WHITE)


def place(pen: Pen, tenths: int) -> Scene:
    """Over a row of ten people."""
    yield from message(pen, pen.say("place", number=tenths), WHITE, _BOTTOM - 1)
    for person in range(10):
        yield from pen.draw(_PERSON, 2 + 3 * person, _BOTTOM, 5, BLUE if person < tenths else GREY)


def last_player(pen: Pen, human: bool) -> Scene:
    pen.wipe()
    yield from pen.lines(pen.say("last_player"), 2, WHITE)
    yield from pen.lines(
        pen.say("last_caught" if human else "last_passed"), 16, SIDE_COLOURS[human]
    )
    yield from prompt(pen)


def finished(pen: Pen, over_scores: bool) -> Scene:
    """For someone who presses on. It takes the place of the scores, or of the bottom line."""
    if over_scores:
        yield from pen.draw(bytes(WIDTH), 0, 0, LARGE.height, WHITE)
    yield from pen.lines(pen.say("finished"), 1 if over_scores else _BOTTOM, WHITE)


def _arrows(pen: Pen, left: int, right: int) -> Scene:
    yield from pen.draw(_BIG_ARROW, 3, _BOTTOM, 5, left)
    yield from pen.draw(_BIG_ARROW, 20, _BOTTOM, 5, right)
