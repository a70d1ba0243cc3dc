"""The panels as one grid. It touches only LEDs that change, and shows only panels that did."""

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
    def __init__(self, strips: list[Strip], positions: bytes, colours: tuple[int, ...]) -> None:
        self.panels = len(strips)
        self.positions = positions
        self._strips = strips
        self._colours = colours
        self._lit = bytearray(len(positions))
        self.dirty = (1 << self.panels) - 1  # a bit a panel; LEDs keep their colours over a reset

    def paint(self, shape: Iterable[int], origin: int, colour: int) -> None:
        # The inner loop of all drawing, so everything is a local and a shift finds the panel.
        lit, strips, positions = self._lit, self._strips, self.positions
        rgb = self._colours[colour]
        dirty = 0
        for spot in shape:
            spot += origin
            if lit[spot] != colour:
                lit[spot] = colour
                strips[spot >> 8][positions[spot]] = rgb
                dirty |= 1 << (spot >> 8)
        self.dirty |= dirty

    def wipe(self, panel: int) -> None:
        self._lit[panel * PANEL_LEDS : (panel + 1) * PANEL_LEDS] = _DARK_PANEL
        self._strips[panel].fill(0)
        self.dirty |= 1 << panel

    def refresh(self) -> None:
        """Panels forget their picture if they lose power while USB keeps the Pico running."""
        self.dirty = (1 << self.panels) - 1

    def show(self, panel: int) -> None:
        """Blocks for about 9 ms."""
        self.dirty &= ~(1 << panel)
        self._strips[panel].show()

    def show_next(self) -> None:
        """The scoreboards go first: they change seldom, and a point should be seen at once."""
        panel = self.panels - 1
        while not self.dirty >> panel & 1:
            panel -= 1
        self.show(panel)
