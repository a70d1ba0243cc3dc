"""What a scene has to work with. The table and the desk each show a card in their own way."""

from __future__ import annotations

from adafruit_ticks import ticks_ms

from oracle.display import DONE
from oracle.display.layout import Layout
from oracle.display.story import Story
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.words import Words
    from oracle.heap import Heap
    from oracle.machines.machine import Machine
    from oracle.play import Play

    # Up to four rows under a card's words. Each part is a shape, its column and its colour.
    Picture = Iterable[tuple[Iterable[int], int, int]]

# LEDs that change no faster than this cannot flash more than three times a second.
SCORE_BEAT_MS = 210


class Stage:
    def __init__(
        self,
        canvas: Canvas,
        desk: bool,
        play: Play,
        buttons: Buttons,
        heap: Heap,
        languages: list[Words],
        new_machine: Callable[[], Machine],
    ) -> None:
        self.canvas = canvas
        self.desk = desk
        self.play = play
        self.buttons = buttons
        self.heap = heap
        self.new_machine = new_machine  # for a demonstration, which must not touch the game
        self.fit_machine()
        self.languages = languages
        self.words = languages[0]
        self.showing: object = ""  # a scene's function, or the name of a moment that has none

    def fit_machine(self) -> None:
        machine = self.play.game.machine
        self.layout = Layout(self.desk, machine.rows)
        self.story = Story(self.canvas, self.layout, machine)

    def text(self, key: str, **values: object) -> str:
        words = self.words
        return words[key].format(left=words["left"], right=words["right"], **values)

    def keep_score(self) -> Scene:
        """Follows the game in play."""
        game, shown, shown_at = self.play.game, 0, 0
        while True:
            if game.presses != shown and not (
                shown and within(SCORE_BEAT_MS, shown_at, ticks_ms())
            ):
                shown, shown_at = game.presses, ticks_ms()
                yield from self.draw_score(int(game.side == game.guess))
            yield DONE

    def draw_score(self, scorer: int) -> Scene:
        """The game's points, who took the last one (0 for Player), and how far there is to go."""
        raise NotImplementedError

    def card(
        self, text: str, colour: int, ms: int, sides: Scene | None = None, picture: Picture = ()
    ) -> Scene:
        """One or two lines; a tab splits a line into Player's half and Machine's.

        `sides` comes from one of the four methods below.
        """
        raise NotImplementedError

    def scores(self, texts: tuple[str, str], colours: tuple[int, int], winner: int = -1) -> Scene:
        """Player's and Machine's short numbers, with a crown for the winner, if any."""
        raise NotImplementedError

    def shares(self, texts: tuple[str, str]) -> Scene:
        """Player's and Machine's percentages."""
        raise NotImplementedError

    def totals(self, texts: tuple[str, str]) -> Scene:
        """Player's and Machine's long numbers."""
        raise NotImplementedError

    def banner(self, text: str) -> Scene:
        """Two lines of words in place of numbers."""
        raise NotImplementedError
