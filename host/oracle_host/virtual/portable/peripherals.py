"""Stand-ins for pins, pixels and the piezo, and the wires that they end in."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from oracle_host.virtual.ds3231 import Ds3231


class Wires:
    """What is connected to the pins, which have names such as GP14."""

    def __init__(self) -> None:
        self.grounded: set[str] = set()
        self.fallen: set[str] = set()  # those that have gone low, until the firmware clears them
        self.driven_high: set[str] = set()
        self.pixels: dict[str, bytes] = {}  # as last latched, in the strip's own order
        self.tone = 0  # hertz
        self.clock_chip: Ds3231 | None = None
        self.clock_pins = {"SDA": "GP20", "SCL": "GP21"}
        self.on_frame: Callable[[str, bytes], None] = lambda pin, data: None
        self.claimed: set[str] = set()

    def claim(self, pin: str) -> str:
        if pin in self.claimed:
            raise ValueError(f"{pin} in use")
        self.claimed.add(pin)
        return pin

    def release_all(self) -> None:
        self.claimed.clear()
        self.driven_high.clear()
        self.tone = 0


class DigitalInOut:
    def __init__(self, wires: Wires, pin: str) -> None:
        self._wires = wires
        self.pin = wires.claim(pin)
        self.direction = "input"

    def switch_to_input(self, pull: str | None = None) -> None:
        if pull != "up":
            raise ValueError("a switch to ground needs a pull-up")
        chip = self._wires.clock_chip
        if chip and self.direction == "output" and self.pin == self._wires.clock_pins["SCL"]:
            chip.bits_owed = max(0, chip.bits_owed - 1)
        self.direction = "input"

    def switch_to_output(self, value: bool = False) -> None:
        self.direction = "output"
        self.value = value

    def deinit(self) -> None:
        self._wires.claimed.remove(self.pin)

    @property
    def value(self) -> bool:
        wires = self._wires
        if wires.clock_chip and wires.clock_chip.bits_owed and self.pin == wires.clock_pins["SDA"]:
            return False
        return self.pin not in wires.grounded

    @value.setter
    def value(self, high: bool) -> None:
        if self.direction != "output":
            raise AttributeError("Cannot set value when direction is input.")
        (self._wires.driven_high.add if high else self._wires.driven_high.discard)(self.pin)


class EdgeFlags:
    """`memorymap.AddressRange` over one of the chip's raw interrupt registers: four bits a pin."""

    def __init__(self, wires: Wires, *, start: int, length: int) -> None:
        if start not in range(0x400140F0, 0x40014100, 4) or length != 4:
            raise ValueError("only the pins' raw interrupt registers are modelled")
        self._wires = wires
        first = 2 * (start - 0x400140F0)
        self._bits = {f"GP{first + at}": 4 << 4 * at for at in range(8)}

    def __getitem__(self, whole: slice) -> bytearray:
        flags = sum(bit for pin, bit in self._bits.items() if pin in self._wires.fallen)
        return bytearray(flags.to_bytes(4, "little"))

    def __setitem__(self, whole: slice, clear: bytes) -> None:
        flags = int.from_bytes(clear, "little")
        self._wires.fallen -= {pin for pin, bit in self._bits.items() if flags & bit}


class PixelBuf:
    def __init__(self, size: int, *, byteorder: str, brightness: float, auto_write: bool) -> None:
        if auto_write or brightness != 1 or sorted(byteorder) != ["B", "G", "R"]:
            raise ValueError(
                "only three-colour pixels that start unscaled and unshown are modelled"
            )
        self.brightness = 1.0
        self._size = size
        self._shifts = [16 - 8 * "RGB".index(channel) for channel in byteorder]
        self._buffer = bytearray(3 * size)

    def __setitem__(self, index: int, colour: int) -> None:
        if not 0 <= index < self._size:
            raise IndexError("index out of range")
        self._buffer[3 * index : 3 * index + 3] = bytes([colour >> by & 255 for by in self._shifts])

    def fill(self, colour: int) -> None:
        self._buffer[:] = bytes(colour >> by & 255 for by in self._shifts) * self._size

    def show(self) -> None:
        scale = int(self.brightness * 256)
        dimmed = (level * scale // 256 for level in self._buffer)
        self._transmit(self._buffer if scale == 256 else bytearray(dimmed))

    def _transmit(self, buffer: bytearray) -> None:
        raise NotImplementedError


class PwmOut:
    def __init__(self, wires: Wires, pin: str, *, variable_frequency: bool = False) -> None:
        wires.claim(pin)
        self._wires = wires
        self._variable = variable_frequency
        self._hertz = 500

    def __setattr__(self, name: str, value: int) -> None:
        if name == "frequency":
            if not self._variable or value <= 0:
                raise ValueError("Invalid frequency")
            self._hertz = value
        elif name == "duty_cycle":
            self._wires.tone = self._hertz if value else 0
        else:
            super().__setattr__(name, value)
