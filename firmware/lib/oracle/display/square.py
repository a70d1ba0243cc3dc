"""The programme of the square display: which cards follow which, and for how long."""

from __future__ import annotations

from adafruit_ticks import ticks_ms
from micropython import const

from oracle.display import BEAT_MS, DONE, MORE, cards
from oracle.display.bands import Bands, decider
from oracle.display.layout import BANDS, Layout
from oracle.display.marker import Marker
from oracle.display.palette import AMBER, WHITE
from oracle.game import Game
from oracle.hold import DEAF_MS
from oracle.machines.machine import CROWD
from oracle.tell import LONGEST_RUN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.pen import Pen
    from oracle.display.view import View
    from oracle.display.words import Words
    from oracle.result import Result

_CARD_MS = const(3000)
_VERDICT_UNTIL_MS = const(3500)  # after the last press; the tell has the rest of DEAF_MS
_DEMONSTRATION_MS_A_ROW = const(110)
# Someone trying to be random. All but the last presses are played unseen, to fill the bands.
_DEMONSTRATION = "LRRLRLLRLRRRLRLLRLRLRRLLRLRRLRLLLRLRRLRLRLLRRLRL"
_SEEN = const(2)


class Square:
    def __init__(self, pen: Pen, view: View, languages: list[Words]) -> None:
        self._pen = pen
        self._view = view
        self._languages = languages

        self.marker = Marker(pen.canvas, Layout(False, BANDS))
        self.scene = ""

    def at_rest(self, asked_to_play: bool) -> Scene:
        pen, view = self._pen, self._view
        if asked_to_play:
            yield from self._show("invitation", cards.invitation(pen, "how", view.length()), 2)
        while True:
            for pen.words in self._languages:
                for side in (0, 1):
                    points = view.all_time_points()
                    card = cards.all_time(pen, side, points[side] if points else None)
                    yield from self._show("lifetime", card)
                yield from self._troubles()
                for key in ("question", "its_aim", "how", "", "question", "how"):
                    if key:
                        card = cards.invitation(pen, key, view.length())
                        yield from self._show("invitation", card)
                    else:
                        yield from self._demonstration()
                        yield from self._troubles()

    def in_play(self) -> tuple[Scene, ...]:
        self.scene = "play"
        return self._keep_score(), self._bands().follow(self._view.game)

    def short_pause(self) -> Scene:
        """Why it made its last guess, between the scores and the presses to go."""
        pen, game = self._pen, self._view.game
        self.scene = "why"
        band, run = decider(game), ""
        if band < 0:
            key = "why_crowd" if band == CROWD else "why_coin"
        elif game.machine.most_grains:
            key = "why_situation"
        else:
            for age in range(BANDS - 1 - band, 0, -1):
                run += pen.letter(game.history >> age & 1)
            key = "why_run" if 0 < len(run) <= LONGEST_RUN else "why_all"
        yield from self._standing()
        yield from cards.why(pen, pen.say(key, run=run, side=pen.letter(game.guess)))
        while True:
            yield from pen.hold(_CARD_MS)

    def long_pause(self) -> Scene:
        pen, view = self._pen, self._view
        while True:
            for pen.words in self._languages:
                card = cards.question(pen, view.length() - view.game.presses)
                yield from self._show("question", card)
            yield from self._troubles()

    def ending(self, result: Result) -> Scene:
        """Once a stranger may be looking, no card says "you"."""
        pen, view, verdict = self._pen, self._view, result.verdict
        assert verdict
        if result.finished:
            yield from self._until(_VERDICT_UNTIL_MS, "verdict", self._verdict(result))
            yield from self._until(DEAF_MS + BEAT_MS, "tell", self._tell(result))
            if not view.pressed_on():
                yield from self._more_for_the_player(result)
        while not view.listening():
            for pen.words in self._languages:
                self.scene = "game_over"
                yield from cards.message(pen, pen.say("game_over"), WHITE)
                for frame in pen.hold(_CARD_MS // 2):
                    if view.listening():
                        break
                    yield frame
        for pen.words in self._languages:
            yield from self._show("last_player", cards.last_player(pen, verdict.human))

    def _more_for_the_player(self, result: Result) -> Scene:
        pen, verdict = self._pen, result.verdict
        assert verdict
        yield from pen.hold(_CARD_MS // 2)
        for pen.words in self._languages[1:]:
            yield from self._show("verdict", self._verdict(result))
            yield from self._show("tell", self._tell(result))
        for pen.words in self._languages:
            if verdict.tell:
                yield from self._show("tell", self._rarity(verdict.one_in))
            tenths = result.tenths_beaten()
            if tenths is not None:
                yield from self._show("place", cards.place(pen, tenths))

    def _verdict(self, result: Result) -> Scene:
        assert result.verdict
        points = result.player_points, result.machine_points
        return cards.verdict(self._pen, points[0], points[1], result.verdict.human)

    def _tell(self, result: Result) -> Scene:
        verdict = result.verdict
        assert verdict
        if verdict.tell:
            return cards.tell(self._pen, verdict.tell)
        return self._rarity(verdict.one_in) if verdict.human else cards.no_habit(self._pen)

    def _rarity(self, one_in: int) -> Scene:
        return cards.message(self._pen, self._pen.say("rarity", number=one_in), WHITE)

    def _until(self, ms: int, scene: str, card: Scene) -> Scene:
        """A card of the ending, which stays however anyone presses."""
        self.scene, told = scene, False
        yield from card
        for frame in self._pen.hold(ms - self._view.idle_ms()):
            if frame == DONE and self._view.pressed_on() and not told:
                told = True
                yield from cards.finished(self._pen, scene == "verdict")
            yield frame

    def _show(self, scene: str, card: Scene, turns: int = 1) -> Scene:
        self.scene = scene
        yield from card
        yield from self._pen.hold(turns * _CARD_MS)

    def _troubles(self) -> Scene:
        pen = self._pen
        for key, side in self._view.troubles():
            card = cards.message(pen, pen.say(key, side=pen.letter(side)), AMBER)
            yield from self._show("trouble", card)

    def _bands(self) -> Bands:
        return Bands(self._pen.canvas, Layout(False, self._view.game.machine.rows))

    def _keep_score(self) -> Scene:
        game, shown = self._view.game, 0
        while True:
            if game.presses == shown:
                yield DONE
                continue
            shown, side, guess = game.presses, game.side, game.guess
            yield from self._standing()
            yield from cards.point(self._pen, side, guess)
            yield from self._pen.hold(BEAT_MS)

    def _standing(self) -> Scene:
        game = self._view.game
        scorer, to_go = int(game.side == game.guess), self._view.length() - game.presses
        return cards.standing(self._pen, game.player_points, game.machine_points, scorer, to_go)

    def _demonstration(self) -> Scene:
        """How it guesses, slowly."""
        pen, game = self._pen, Game(self._view.new_machine())
        for press in _DEMONSTRATION:
            game.press(int(press == "R"))
            game.learn()
            yield MORE
            if game.presses > len(_DEMONSTRATION) - _SEEN:
                self.scene = "demonstration"
                pen.wipe()
                yield from pen.lines(pen.say("example"), 1, WHITE)
                yield from cards.prompt(pen)
                yield from pen.hold(2 * BEAT_MS)  # a game may start, with a fall of its own
                yield from self._bands().explain(game, _DEMONSTRATION_MS_A_ROW)
                yield from pen.hold(400)
                self.marker.flare(game.side, game.guess, ticks_ms())
                yield from cards.point(pen, game.side, game.guess)
                yield from pen.hold(_CARD_MS // 2)
