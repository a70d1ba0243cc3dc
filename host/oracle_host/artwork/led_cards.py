"""Pictures of the LEDs' cards, drawn by the firmware's own code."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from oracle.display import cards, palette
from oracle.display.bands import Bands
from oracle.display.canvas import Canvas
from oracle.display.font import SMALL
from oracle.display.layout import PANEL_LEDS, WIDTH, Layout
from oracle.display.pen import Pen
from oracle.settings import PANELS
from oracle.tell import Tell
from oracle_host.artwork import figures
from oracle_host.exhibit.exhibit import Exhibit
from oracle_host.exhibit.language import Language
from oracle_host.exhibit.led_words import led_entries, led_words, widest_blanks

_GAMMA = 2.2  # an LED's light follows its value, and ink's does not
_INVITATIONS = ("question", "how", "its_aim")
_TELLS = [Tell(after, "R", 19, 24, 10, 12) for after in ("", "L", "R", "LL", "RRR", "LRL")]

Drawing = Callable[[Pen], Iterator[object]]


@dataclass(frozen=True)
class Card:
    svg: str
    entries: list[str]  # that it says
    sliding: list[str]  # its lines that are too wide to stand still


class _Panel(list[int]):
    brightness = 1.0

    def fill(self, colour: int) -> None:
        self[:] = [colour] * PANEL_LEDS

    def show(self) -> None:
        pass


class _NotingPen(Pen):
    """Draws on panels of its own, and notes what it says."""

    def __init__(self, words: dict[str, str]) -> None:
        self.panels = [_Panel() for _ in PANELS]
        self.entries: list[str] = []
        self.sliding: list[str] = []
        canvas = Canvas(
            [*self.panels], bytes(range(PANEL_LEDS)) * len(PANELS), palette.most_load(False)
        )
        canvas.use_colours(palette.colours(False, 100))
        super().__init__(canvas, words)

    def say(self, key: str, **blanks: object) -> list[str]:
        lines = super().say(key, **blanks)
        self.entries.append(key)
        self.sliding += [line for line in lines if len(SMALL.shape(line)) > WIDTH]
        return lines


def every_card(exhibit: Exhibit, language: Language) -> list[Card]:
    """In the order of a visit, with sample numbers. The desk's lines are stacked into one card."""
    words = led_words(language, exhibit.languages[0])
    keys = [
        each.removeprefix("leds.") for each in led_entries(exhibit.settings.desk, exhibit.machine)
    ]
    if exhibit.settings.desk:
        return [_card(words, partial(_message, key=key, colour=palette.WHITE)) for key in keys]
    return [_card(words, drawing) for drawing in _square_drawings(exhibit, keys)]


def verdict_cards(exhibit: Exhibit) -> list[Card]:
    """One visitor who is caught, and one who passes."""
    words = led_words(exhibit.languages[0], exhibit.languages[0])
    return [_card(words, _verdict(exhibit, share, share < 50)) for share in (40, 55)]


def _square_drawings(exhibit: Exhibit, keys: list[str]) -> Iterator[Drawing]:
    length = exhibit.settings.game_length
    yield lambda pen: cards.all_time(pen, 0, 35_071)
    yield lambda pen: cards.all_time(pen, 1, 50_104)
    yield from (partial(cards.invitation, key=key, length=length) for key in _INVITATIONS)
    yield lambda pen: chain(pen.lines(pen.say("example"), 1, palette.WHITE), cards.prompt(pen))
    yield from (partial(_in_play, exhibit=exhibit, side=side) for side in (0, 1))
    yield from (partial(_why, key=key, length=length) for key in keys if key.startswith("why_"))
    yield lambda pen: cards.question(pen, length - 1)
    for share, human in ((40, True), (55, False), (45, False), (50, True)):
        yield _verdict(exhibit, share, human)
    yield from (partial(cards.tell, found=tell) for tell in _TELLS)
    yield cards.no_habit
    yield partial(_message, key="rarity", colour=palette.WHITE)
    yield lambda pen: cards.place(pen, 6)
    yield lambda pen: chain(_verdict(exhibit, 40, True)(pen), cards.finished(pen, True))
    yield partial(_message, key="game_over", colour=palette.WHITE)
    yield from (partial(cards.last_player, human=human) for human in (True, False))
    yield from (partial(_message, key=key, colour=palette.AMBER) for key in ("stuck", "not_saving"))


def _in_play(pen: Pen, exhibit: Exhibit, side: int) -> Iterator[object]:
    game = figures.example_game(exhibit.machine, side)
    to_go = exhibit.settings.game_length - game.presses
    scorer = int(side == game.guess)
    yield from cards.standing(pen, game.player_points, game.machine_points, scorer, to_go)
    yield from cards.point(pen, side, game.guess)
    yield from Bands(pen.canvas, Layout(False, game.machine.rows)).explain(game, 1)


def _why(pen: Pen, key: str, length: int) -> Iterator[object]:
    yield from cards.standing(pen, 5, 7, 1, length - 12)
    yield from cards.why(pen, pen.say(key, **widest_blanks(key, pen.words)))


def _verdict(exhibit: Exhibit, per_cent: int, human: bool) -> Drawing:
    length = exhibit.settings.game_length
    player = length * per_cent // 100
    machine = player if per_cent == 50 else length - player
    return lambda pen: cards.verdict(pen, player, machine, human)


def _message(pen: Pen, key: str, colour: int) -> Iterator[object]:
    return cards.message(pen, pen.say(key, **widest_blanks(key, pen.words)), colour)


def _card(words: dict[str, str], drawing: Drawing) -> Card:
    pen = _NotingPen(words)
    for _ in drawing(pen):
        pass
    entries, sliding = ([*dict.fromkeys(said)] for said in (pen.entries, pen.sliding))
    return Card(_svg([*chain(*pen.panels)]), entries, sliding)


def _svg(leds: list[int]) -> str:
    squares: dict[int, str] = defaultdict(str)
    for spot, colour in enumerate(leds):
        if colour:
            squares[colour] += f"M{spot % WIDTH}.07 {spot // WIDTH}.07h.86v.86h-.86z"
    paths = "".join(f'<path fill="{_as_ink(rgb)}" d="{path}"/>' for rgb, path in squares.items())
    side = WIDTH + 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {side} {side}">'
        f'<rect x="-1" y="-1" width="{side}" height="{side}" rx="1"/>{paths}</svg>'
    )


def _as_ink(colour: int) -> str:
    levels = (value / palette.full_level(False) for value in colour.to_bytes(3))
    return "#" + bytes(round(255 * level ** (1 / _GAMMA)) for level in levels).hex()
