"""The museum table's scenes: a notebook of two panels, and a scoreboard for each side."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from oracle.display import DONE, MORE, pause
from oracle.display.layout import MACHINE_PANEL, PANEL_LEDS, PLAYER_PANEL, WIDTH, shape
from oracle.display.palette import AMBER, BLUE, BRIGHT, FAINT, OFF, SOFT_AMBER, SOFT_BLUE
from oracle.display.scoreboard import SCORE_BEAT_MS, Bar, Lettering, lifetime, trouble
from oracle.play import ATTRACT, PLAY, RESULT, WALK_AWAY_MS, WARNING_MS
from oracle.timing import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.buttons import Buttons
    from oracle.display import Scene
    from oracle.display.canvas import Canvas
    from oracle.display.story import Story
    from oracle.play import Play

TROUBLE_TURN_MS = 2048
POUR_STEPS = 10

_CROWN = shape("#..##..#", "##.##.##", "########", "########")
_EQUALS = shape("######", "", "", "######")
_HEAP_WIDTH = 10
_HEAP_LEDS = 100
_HEAP_FEET = (15 * WIDTH + 2, 15 * WIDTH + 20)


class View:
    def __init__(self, canvas: Canvas, story: Story, play: Play, buttons: Buttons) -> None:
        self._canvas = canvas
        self._story = story
        self._play = play
        self._buttons = buttons
        self._poured = -1  # how far the game's points have joined the lifetime score
        self._changed_at = 0
        self._scores = self._keep_scores()

    def scenes(self, phase: str) -> tuple[Scene, ...]:
        self._poured = -1
        if phase == PLAY:
            return self._scores, self._story.follow_game()
        return self._scores, self._attract() if phase == ATTRACT else self._result()

    def _attract(self) -> Scene:
        self._story.wipe()
        yield DONE
        while True:
            yield from self._story.demonstrate(1)
            self._canvas.refresh()

    def _result(self) -> Scene:
        game = self._play.game
        points = (game.player_points, game.machine_points)
        yield from self._story.finish_game()
        yield from pause(600)
        self._story.wipe()
        yield from pause(200)
        points_an_led = 1 if max(points) <= _HEAP_LEDS else 2
        heaps = [(side + points_an_led - 1) // points_an_led for side in points]
        for side, colour in enumerate((SOFT_BLUE, SOFT_AMBER)):
            yield from self._paint_heap(side, 0, heaps[side], colour)
        if points[0] == points[1]:
            self._canvas.paint(_EQUALS, WIDTH + 13, BRIGHT)
        else:
            winner = int(points[1] > points[0])
            rows = (heaps[winner] + _HEAP_WIDTH - 1) // _HEAP_WIDTH
            above = _HEAP_FEET[winner] + 1 - (rows + 4) * WIDTH
            self._canvas.paint(_CROWN, above, AMBER if winner else BLUE)
        yield from pause(2400)
        for poured in range(POUR_STEPS + 1):
            self._poured = poured
            for side, heap in enumerate(heaps):
                yield from self._paint_heap(side, _unpoured(heap, poured), heap, OFF)
            yield from pause(SCORE_BEAT_MS + 40)
        while True:
            yield DONE

    def _paint_heap(self, side: int, start: int, stop: int, colour: int) -> Scene:
        for row in range(start // _HEAP_WIDTH, (stop + _HEAP_WIDTH - 1) // _HEAP_WIDTH):
            first = row * _HEAP_WIDTH
            columns = range(max(0, start - first), min(_HEAP_WIDTH, stop - first))
            self._canvas.paint(columns, _HEAP_FEET[side] - row * WIDTH, colour)
            yield MORE

    def _keep_scores(self) -> Scene:
        canvas, play = self._canvas, self._play
        tops = (PLAYER_PANEL * PANEL_LEDS, MACHINE_PANEL * PANEL_LEDS)
        letterings = [Lettering(canvas, top) for top in tops]
        # Both bars grow outwards from the middle of the table, and both fuses burn towards it.
        bars = (
            Bar(canvas, tops[0] + PANEL_LEDS - 1, -1, SOFT_BLUE),
            Bar(canvas, tops[1] + PANEL_LEDS - WIDTH, 1, SOFT_AMBER),
        )
        fuses = (Bar(canvas, tops[0] + WIDTH - 1, -1, FAINT), Bar(canvas, tops[1], 1, FAINT))
        shown = ["", ""]
        looked_at, presses = 0, -1
        while True:
            yield DONE
            now = ticks_ms()
            is_news = play.game.presses != presses
            if within(SCORE_BEAT_MS, self._changed_at if is_news else looked_at, now):
                continue
            looked_at, presses = now, play.game.presses
            points, whole, texts = self._score(now)
            idle = ticks_diff(now, play.since) if play.phase == PLAY else 0
            time_left = WALK_AWAY_MS - idle if WARNING_MS <= idle < WALK_AWAY_MS else 0
            for side, colour in enumerate((BLUE, AMBER)):
                yield MORE
                bars[side].fill(points[side], whole)
                fuses[side].fill(time_left, WALK_AWAY_MS - WARNING_MS)
                if texts[side] != shown[side]:
                    shown[side], self._changed_at = texts[side], now
                    yield from letterings[side].write(texts[side], colour)

    def _score(self, now: int) -> tuple[tuple[int, int], int, tuple[str, str]]:
        """Each side's points, what a whole bar stands for, and the two texts."""
        play, game, store = self._play, self._play.game, self._play.store
        player, machine = game.player_points, game.machine_points
        if play.phase == PLAY or (play.phase == RESULT and self._poured < 0):
            whole, texts = play.length, (str(player), str(machine))
        else:
            poured = self._poured if play.phase == RESULT else POUR_STEPS
            player = store.totals.player_points - _unpoured(player, poured)
            machine = store.totals.machine_points - _unpoured(machine, poured)
            whole = 0 if store.totals.score_lost else player + machine
            texts = lifetime(store, player), lifetime(store, machine)
        message = trouble(self._buttons, store)
        undisturbed = play.phase == ATTRACT or not within(TROUBLE_TURN_MS, play.since, now)
        if message and undisturbed and play.phase != RESULT and now & TROUBLE_TURN_MS:
            texts = message
        return (player, machine), whole, texts


def _unpoured(amount: int, poured: int) -> int:
    return amount * (POUR_STEPS - poured) // POUR_STEPS
