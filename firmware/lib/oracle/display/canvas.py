"""The panels as one grid. It touches only LEDs that change, and shows only panels that did.

It also keeps count of each panel's load. If one would draw more than its share of the current, it
dims them all alike, which leaves no seam. So no scene can break the caps, whatever it paints.
"""

from __future__ import annotations

from oracle.display.layout import PANEL_HEIGHT, PANEL_LEDS, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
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
        self._allowed = most_load  # before dimming, so higher for a dimmed picture
        self._lit = bytearray(len(positions))
        self._loads = [0] * self.panels
        self.dirty = 0  # one bit for each panel that has changed

    def use_colours(self, colours: tuple[int, ...]) -> None:
        self._colours = colours
        self._costs = [(rgb >> 16) + (rgb >> 8 & 255) + (rgb & 255) for rgb in colours]
        self.wipe()

    def paint(self, shape: bytes, origin: int, height: int, colour: int) -> None:
        """Whatever the shape leaves unlit, down to that height, goes dark."""
        # The inner loop of all drawing, so everything is a local and a shift finds the panel.
        lit, strips, positions = self._lit, self._strips, self.positions
        loads, costs, colours = self._loads, self._costs, self._colours
        dirty, depth = 0, height * WIDTH
        for bits in shape:
            spot, end = origin, origin + depth
            while spot < end:
                wanted = colour if bits & 1 else 0
                if lit[spot] != wanted:
                    panel = spot >> 8
                    strips[panel][positions[spot]] = colours[wanted]
                    loads[panel] += costs[wanted] - costs[lit[spot]]
                    lit[spot] = wanted
                    dirty |= 1 << panel
                bits >>= 1
                spot += WIDTH
            origin += 1
        self.dirty |= dirty

    def wipe(self) -> None:
        for panel, strip in enumerate(self._strips):
            self._lit[panel * PANEL_LEDS : (panel + 1) * PANEL_LEDS] = _DARK_PANEL
            strip.fill(0)
            self._loads[panel] = 0
        self.dirty = (1 << self.panels) - 1
        if self._allowed != self._most_load:
            self._dim_for(self._most_load)

    def show(self, panel: int) -> None:
        """Blocks for about 9 ms."""
        # The picture stays dimmed until it is wiped, because going to and fro would flicker.
        if max(self._loads) > self._allowed:
            self._dim_for(max(self._loads) * 33 // 32)
        self.dirty &= ~(1 << panel)
        self._strips[panel].show()

    def show_next(self) -> None:
        panel = 0
        while not self.dirty >> panel & 1:
            panel += 1
        self.show(panel)

    def _dim_for(self, load: int) -> None:
        self._allowed = load
        for strip in self._strips:
            strip.brightness = self._most_load / load
        self.dirty = (1 << self.panels) - 1
