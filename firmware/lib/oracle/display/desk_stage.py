"""The desk build's one panel, which shows a card's parts in turn. Player is always on the left."""

from __future__ import annotations

from oracle.display import MORE, pause
from oracle.display.font import SMALL
from oracle.display.layout import WIDTH, Region, shape
from oracle.display.palette import OFF, SIDE_COLOURS, SOFT_SIDE_COLOURS, WHITE
from oracle.display.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.display import Scene
    from oracle.display.stage import Picture

NAME_MS = 900
NUMBER_MS = 2000
_CROWN = shape("#..#..#", "#######")
_LINE = Region(0, 1, WIDTH, 5)
_HALVES = (Region(0, 3, WIDTH // 2 - 1, 5), Region(WIDTH // 2 + 1, 3, WIDTH // 2 - 1, 5))


class DeskStage(Stage):
    def draw_score(self, scorer: int) -> Scene:
        """Each side's points grow from its own end of the bottom row, and meet at the end."""
        game, length, paint = self.play.game, self.play.length, self.canvas.paint
        bottom = self.layout.progress.origin
        player = (game.player_points * WIDTH + length // 2) // length
        machine = (game.machine_points * WIDTH + (length - 1) // 2) // length
        paint(range(player), bottom, SOFT_SIDE_COLOURS[0])
        paint(range(WIDTH - machine, WIDTH), bottom, SOFT_SIDE_COLOURS[1])
        yield MORE
        for side, region in enumerate(self.layout.point):
            paint(range(region.width), region.origin, SIDE_COLOURS[side] if side == scorer else OFF)

    def card(
        self, text: str, colour: int, ms: int, sides: Scene | None = None, picture: Picture = ()
    ) -> Scene:
        for line in text.split("\n"):
            yield from self._say(line, colour, max(1000, min(ms // 2, 1500)))
        if sides:
            yield from sides

    def scores(self, texts: tuple[str, str], colours: tuple[int, int], winner: int = -1) -> Scene:
        yield from self._side_by_side((self.words["you"], self.words["it"]), colours)
        yield from pause(NAME_MS)
        yield from self._side_by_side(texts, colours)
        if winner >= 0:
            self.canvas.paint(_CROWN, _HALVES[winner].left + 4, colours[winner])
        yield from pause(NUMBER_MS)

    def shares(self, texts: tuple[str, str]) -> Scene:
        yield from self._side_by_side(texts, SIDE_COLOURS)
        yield from pause(NUMBER_MS)

    def totals(self, texts: tuple[str, str]) -> Scene:
        for side, name in enumerate(("players", "machine")):
            yield from self._say(self.words[name], SIDE_COLOURS[side], NAME_MS)
            yield from self._say(texts[side], SIDE_COLOURS[side], NUMBER_MS)

    def banner(self, text: str) -> Scene:
        yield from self.card(text, WHITE, 0)

    def _say(self, text: str, colour: int, ms: int) -> Scene:
        self.story.wipe()
        yield from SMALL.write(self.canvas, _LINE, text, colour)
        yield from pause(ms)

    def _side_by_side(self, texts: tuple[str, str], colours: tuple[int, int]) -> Scene:
        self.story.wipe()
        for region, text, colour in zip(_HALVES, texts, colours):
            yield from SMALL.write(self.canvas, region, text, colour)
