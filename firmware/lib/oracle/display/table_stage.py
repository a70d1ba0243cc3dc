"""The museum table: words on the notebook, and each side's number on its own scoreboard."""

from __future__ import annotations

from oracle.display import MORE, pause
from oracle.display.font import LARGE, SMALL
from oracle.display.layout import PANEL_HEIGHT, PLAYER_PANEL, WIDTH, Region, shape
from oracle.display.palette import FAINT, SIDE_COLOURS, WHITE
from oracle.display.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from oracle.display import Scene
    from oracle.display.stage import Picture

_CROWN = shape("#..#..#", "#.###.#", "#######", "#######")
_LINES = (Region(0, 2, WIDTH, 5), Region(0, 9, WIDTH, 5))
_LINES_OVER_A_PICTURE = (Region(0, 0, WIDTH, 5), Region(0, 6, WIDTH, 5))
_PICTURE = Region(0, 12, WIDTH, 4)
_TOPS = (PLAYER_PANEL * PANEL_HEIGHT, (PLAYER_PANEL + 1) * PANEL_HEIGHT)
_BOARD_LINES = [Region(0, top + 1, WIDTH, 5) for top in _TOPS]
_DIGITS = [Region(4, top, 20, 7) for top in _TOPS]
_BADGES = [Region(25, top + 1, 7, 5) for top in _TOPS]


class TableStage(Stage):
    def draw_score(self, scorer: int) -> Scene:
        game, canvas, progress = self.play.game, self.canvas, self.layout.progress
        # Rounded down, so that the bar is full only at the end, but never down to nothing.
        done = max(1, game.presses * WIDTH // self.play.length)
        yield from self.scores((str(game.player_points), str(game.machine_points)), SIDE_COLOURS)
        yield from SMALL.write(canvas, _BADGES[scorer], "+1", WHITE)
        canvas.paint(range(done), progress.origin, WHITE)
        yield MORE
        canvas.paint(range(done, WIDTH), progress.origin, FAINT)

    def card(
        self, text: str, colour: int, ms: int, sides: Scene | None = None, picture: Picture = ()
    ) -> Scene:
        self.story.wipe()
        if sides:
            yield from sides
        for region, line in zip(_LINES_OVER_A_PICTURE if picture else _LINES, text.split("\n")):
            if "\t" not in line:
                yield from SMALL.write(self.canvas, region, line, colour)
                continue
            for side, half in enumerate(line.split("\t")):
                half_region = Region(side * (WIDTH // 2 + 1), region.top, WIDTH // 2 - 1, 5)
                yield from SMALL.write(self.canvas, half_region, half, SIDE_COLOURS[side])
        for spots, column, shade in picture:
            self.canvas.paint(spots, _PICTURE.origin + column, shade)
            yield MORE
        yield from pause(ms)

    def scores(self, texts: tuple[str, str], colours: tuple[int, int], winner: int = -1) -> Scene:
        self.canvas.wipe(PLAYER_PANEL, 2)
        for side in (0, 1):
            yield MORE
            yield from LARGE.write(self.canvas, _DIGITS[side], texts[side], colours[side])
        if winner >= 0:
            self.canvas.paint(_CROWN, _BADGES[winner].origin, colours[winner])

    def shares(self, texts: tuple[str, str]) -> Scene:
        self.canvas.wipe(PLAYER_PANEL, 2)
        for top, text, colour in zip(_TOPS, texts, SIDE_COLOURS):
            yield from LARGE.write(self.canvas, Region(0, top, WIDTH, 7), text, colour)

    def totals(self, texts: tuple[str, str]) -> Scene:
        yield from self._write_on_boards(texts, SIDE_COLOURS)

    def banner(self, text: str) -> Scene:
        yield from self._write_on_boards(text.split("\n"), (WHITE, WHITE))

    def _write_on_boards(self, texts: Iterable[str], colours: tuple[int, int]) -> Scene:
        self.canvas.wipe(PLAYER_PANEL, 2)
        for region, text, colour in zip(_BOARD_LINES, texts, colours):
            yield from SMALL.write(self.canvas, region, text, colour)
