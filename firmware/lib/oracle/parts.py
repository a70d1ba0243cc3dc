"""What the firmware asks of each part. For the type checker only: it is not put on the Pico."""

from time import struct_time
from typing import Protocol


class Pin(Protocol):
    value: bool

    def switch_to_input(self, pull: object) -> None: ...
    def switch_to_output(self, value: bool) -> None: ...
    def deinit(self) -> None: ...


class Strip(Protocol):
    brightness: float

    def __setitem__(self, index: int, colour: int) -> None: ...
    def fill(self, colour: int) -> None: ...
    def show(self) -> None: ...


class Buzzer(Protocol):
    frequency: int
    duty_cycle: int


class ClockChip(Protocol):
    datetime: struct_time
    lost_power: bool


class Port(Protocol):
    timeout: float
    write_timeout: float
    connected: bool
    in_waiting: int

    def read(self, size: int) -> bytes: ...
    def write(self, data: memoryview) -> int | None: ...
