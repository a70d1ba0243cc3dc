"""The programme of the desk's one panel, which says things a line at a time."""

from __future__ import annotations

from micropython import const

from oracle.display import BEAT_MS, DONE, cards
from oracle.display.bands import Bands
from oracle.display.font import SMALL, grouped
from oracle.display.layout import BANDS, WIDTH, Layout
from oracle.display.marker import Marker
from oracle.display.palette import AMBER, BLUE, SIDE_COLOURS, SOFT_AMBER, SOFT_BLUE, WHITE
from oracle.display.pen import placed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.pen import Pen
    from oracle.display.view import View
    from oracle.display.words import Words
    from oracle.result import Result

_LINE_MS = const(1200)
_QUICK_LINE_MS = const(590)  # so that the ending's ten lines pass before a press can end it
_BOTTOM = const(7)


class Desk:
    def __init__(self, pen: Pen, view: View, languages: list[Words]) -> None:
        self._pen = pen
        self._view = view
        self._languages = languages
        self._layout = Layout(True, BANDS)
        self.marker = Marker(pen.canvas, self._layout)
        self.scene = ""

    def at_rest(self, asked_to_play: bool) -> Scene:
        pen, view = self._pen, self._view
        if asked_to_play:
            yield from self._say("invitation", pen.say("how", number=view.length()), WHITE)
        while True:
            for pen.words in self._languages:
                yield from self._say("lifetime", pen.say("all_time"), WHITE)
                for side, name in enumerate(("players", "machine")):
                    points = view.all_time_points()
                    number = grouped(points[side]) if points else "-" * 8
                    yield from self._say("lifetime", pen.say(name) + [number], SIDE_COLOURS[side])
                for key, side in view.troubles():
                    yield from self._say("trouble", pen.say(key, side=pen.letter(side)), AMBER)
                for key in ("question", "how", "its_aim"):
                    yield from self._say("invitation", pen.say(key, number=view.length()), WHITE)

    def in_play(self) -> tuple[Scene, ...]:
        self.scene = "play"
        return self._keep_score(), Bands(self._pen.canvas, self._layout).follow(self._view.game)

    def long_pause(self) -> Scene:
        pen, view = self._pen, self._view
        while True:
            for pen.words in self._languages:
                to_go = pen.say("to_go", number=view.length() - view.game.presses)
                yield from self._say("question", to_go, WHITE)
                for side, key in enumerate(("new_game", "go_on")):
                    lines = pen.say(key) + [pen.say("prompt")[0] + " " + pen.letter(side)]
                    yield from self._say("question", lines, (BLUE, WHITE)[side])

    def ending(self, result: Result) -> Scene:
        pen, view, verdict = self._pen, self._view, result.verdict
        assert verdict
        if result.finished:
            yield from self._judgement(result, _QUICK_LINE_MS)
            for pen.words in () if view.pressed_on() else self._languages:
                yield from self._judgement(result, _LINE_MS)
        while not view.listening():
            yield from self._say("game_over", pen.say("game_over"), WHITE, _QUICK_LINE_MS)
        yield from self._say("last_player", pen.say("last_player"), WHITE)
        was = pen.say("last_caught" if verdict.human else "last_passed")
        yield from self._say("last_player", was, SIDE_COLOURS[verdict.human])

    def _judgement(self, result: Result, ms: int) -> Scene:
        pen, verdict = self._pen, result.verdict
        assert verdict
        self.scene = "verdict"
        pen.wipe()
        yield from cards.final_scores(pen, result.player_points, result.machine_points)
        yield from pen.hold(ms)
        yield from self._say("verdict", cards.winner(pen, result.lead), WHITE, ms)
        said = cards.judgement(pen, result.lead, verdict.human)
        yield from self._say("verdict", said, SIDE_COLOURS[verdict.human], ms)
        if verdict.tell:
            habit, count = pen.tell(verdict.tell)
            said = habit + count
        else:
            said = pen.say("rarity" if verdict.human else "no_habit", number=verdict.one_in)
        yield from self._say("tell", said, WHITE, ms)

    def _say(self, scene: str, lines: list[str], colour: int, ms: int = _LINE_MS) -> Scene:
        self.scene = scene
        for text in lines:
            self._pen.wipe()
            yield from self._pen.line(text, 1, colour)
            time_to_pan = ms == _LINE_MS and len(SMALL.shape(text)) > WIDTH
            yield from self._pen.hold(2 * ms if time_to_pan else ms)

    def _keep_score(self) -> Scene:
        """Each side's points grow from its own end of the bottom row, and meet at the end."""
        pen, game, shown = self._pen, self._view.game, 0
        while True:
            if game.presses == shown:
                yield DONE
                continue
            shown, scorer, length = game.presses, int(game.side == game.guess), self._view.length()
            player = (game.player_points * WIDTH + length // 2) // length
            machine = (game.machine_points * WIDTH + (length - 1) // 2) // length
            yield from pen.draw(b"\1" * player, 0, _BOTTOM, 1, SOFT_BLUE)
            yield from pen.draw(b"\1" * machine, WIDTH - machine, _BOTTOM, 1, SOFT_AMBER)
            for side in (0, 1):
                sign = placed(b"\4\x0e\4" if side == scorer else b"", 3)
                yield from pen.draw(sign, side * (WIDTH - 3), 1, 5, SIDE_COLOURS[side])
            yield from pen.hold(BEAT_MS)
