"""The panels as one grid. It touches only LEDs that change, and shows only panels that did.

It also keeps count of each panel's load, and dims one that would draw more than its share of the
current. So no scene can break the caps, whatever it paints.
"""

from __future__ import annotations

from oracle.display.layout import PANEL_HEIGHT, PANEL_LEDS, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from oracle.parts import Strip

_DARK_PANEL = bytes(PANEL_LEDS)


def wiring(corner: str, path: str) -> bytes:
    """For each spot of a panel, its LED's position along the strip."""
    from_right, from_bottom = corner.endswith("right"), corner.startswith("bottom")
    snakes, by_columns = path.startswith("snake"), path.endswith("columns")
    positions = bytearray(PANEL_LEDS)
    run = PANEL_HEIGHT if by_columns else WIDTH
    for position in range(PANEL_LEDS):
        line, along = position // run, position % run
        if snakes and line & 1:
            along = run - 1 - along
        x, y = (line, along) if by_columns else (along, line)
        x = WIDTH - 1 - x if from_right else x
        y = PANEL_HEIGHT - 1 - y if from_bottom else y
        positions[y * WIDTH + x] = position
    return bytes(positions)


class Canvas:
    def __init__(self, strips: list[Strip], positions: bytes, most_load: int) -> None:
        self.panels = len(strips)
        self.positions = positions
        self._strips = strips
        self._most_load = most_load
        self._lit = bytearray(len(positions))
        self._loads = [0] * self.panels
        self._allowed = [most_load] * self.panels  # before dimming, so higher for a dimmed panel
        self.dirty = 0  # one bit for each panel that has changed

    def use_colours(self, colours: tuple[int, ...]) -> None:
        self._colours = colours
        self._costs = [(rgb >> 16) + (rgb >> 8 & 255) + (rgb & 255) for rgb in colours]
        self.wipe(0, self.panels)

    def paint(self, shape: Iterable[int], origin: int, colour: int) -> None:
        # The inner loop of all drawing, so everything is a local and a shift finds the panel.
        lit, strips, positions = self._lit, self._strips, self.positions
        loads, costs = self._loads, self._costs
        rgb, cost = self._colours[colour], costs[colour]
        dirty = 0
        for spot in shape:
            spot += origin
            was = lit[spot]
            if was != colour:
                lit[spot] = colour
                panel = spot >> 8
                strips[panel][positions[spot]] = rgb
                loads[panel] += cost - costs[was]
                dirty |= 1 << panel
        self.dirty |= dirty

    def wipe(self, first: int, count: int = 1) -> None:
        for panel in range(first, first + count):
            self._lit[panel * PANEL_LEDS : (panel + 1) * PANEL_LEDS] = _DARK_PANEL
            self._strips[panel].fill(0)
            self._loads[panel] = 0
            self.dirty |= 1 << panel
            if self._allowed[panel] != self._most_load:
                self._dim_for(panel, self._most_load)

    def show(self, panel: int) -> None:
        """Blocks for about 9 ms."""
        self.dirty &= ~(1 << panel)
        # A panel stays dimmed until it is wiped, because going to and fro would flicker.
        if self._loads[panel] > self._allowed[panel]:
            self._dim_for(panel, self._loads[panel] * 33 // 32)
        self._strips[panel].show()

    def show_next(self) -> None:
        """The scoreboards go first: they change seldom, and a point should be seen at once."""
        panel = self.panels - 1
        while not self.dirty >> panel & 1:
            panel -= 1
        self.show(panel)

    def _dim_for(self, panel: int, load: int) -> None:
        self._allowed[panel] = load
        self._strips[panel].brightness = self._most_load / load
