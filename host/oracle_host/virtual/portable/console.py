"""A Pico, the hand on its switches and the picture on its panels. Time is given to it."""

from __future__ import annotations

from oracle.play import PLAY
from oracle.settings import PANELS
from oracle_host.virtual import leds
from oracle_host.virtual.portable.hand import STEP_MS, Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle_host.virtual.pico import VirtualPico
    from oracle_host.virtual.portable.web_pico import WebPico

    Pico = VirtualPico | WebPico

_FIRST_FRAME_MS = 100


class Console:
    def __init__(self, pico: Pico) -> None:
        self.pico = pico
        self.hand = Hand(pico.wires.grounded)
        self._due_ms = 0.0
        self._panels: dict[str, tuple[bytes, bytes]] = {}  # what each was sent, and its picture

    def switch_on(self) -> None:
        """The start-up is not waited for, so that no tap can fall into it."""
        self.pico.power_on()
        while not self.pico.table:
            self.pico.run(_FIRST_FRAME_MS)
        self.pico.run(_FIRST_FRAME_MS)
        self._due_ms = self.pico.ms

    def switch_off(self) -> None:
        self.hand.let_go()
        self.pico.power_off()

    def set_switch(self, name: str, closed: bool) -> None:
        if firmware := self.pico.table:
            pin = firmware.settings["PIN_" + name.upper()]
            (self.hand.close if closed else self.hand.open)(pin)

    def advance(self, ms: float) -> None:
        """Runs on to the end of a press, or a frame could pair its point with the old guess."""
        pico = self.pico
        self._due_ms += ms
        while pico.ms < self._due_ms or self._mid_press():
            if self.hand.busy:
                self.hand.move()
                began_ms = pico.ms
                pico.run(STEP_MS)
                self.hand.count_step(pico.ms - began_ms)
            else:
                pico.run(max(0.0, self._due_ms - pico.ms))

    def skip(self, ms: float) -> None:
        """Lets time pass without living through it."""
        self.pico.skip(ms)
        self._due_ms += ms

    def picture(self) -> bytes:
        """Red, green and blue for each LED of the display, row by row. Empty while it is off."""
        if not (firmware := self.pico.table):
            return b""
        settings, picture = firmware.settings, b""
        for panel in PANELS:
            if sent := self.pico.wires.pixels.get(settings["PIN_" + panel]):
                if panel not in self._panels or self._panels[panel][0] != sent:
                    self._panels[panel] = sent, leds.picture(sent, settings[panel])
                picture += self._panels[panel][1]
        return picture

    def sides(self, pins: set[str], prefix: str) -> list[bool]:
        """Whether the left's and the right's pin, such as PIN_PEEK_LEFT, is among these."""
        firmware = self.pico.table
        keys = (prefix + "LEFT", prefix + "RIGHT")
        return [firmware.settings[key] in pins for key in keys] if firmware else []

    def _mid_press(self) -> bool:
        if not (firmware := self.pico.table):
            return False
        play, game = firmware.play, firmware.play.game
        return game.unlearned or (play.phase == PLAY and game.presses in (0, play.length))
