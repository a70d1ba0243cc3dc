"""The USB data port, from both ends."""

BUFFER_SIZE = 256


class Cable:
    """The computer's end. It outlives a reset, as a cable does."""

    def __init__(self) -> None:
        self.connected = True
        self.to_table = bytearray()
        self.from_table = bytearray()
        self.host_buffer = 65536  # how much the computer holds when nothing reads it

    def send(self, data: bytes) -> None:
        self.to_table += data

    def receive(self) -> bytes:
        data = bytes(self.from_table)
        del self.from_table[: len(data)]
        return data


class WouldBlock(BaseException):
    """The firmware used the port in a way that could wait for the host."""


class DataPort:
    """`usb_cdc.data`."""

    def __init__(self, cable: Cable) -> None:
        self._cable = cable
        self.timeout: float | None = None
        self.write_timeout: float | None = None

    @property
    def connected(self) -> bool:
        return self._cable.connected

    @property
    def in_waiting(self) -> int:
        return min(len(self._cable.to_table), BUFFER_SIZE)

    def read(self, size: int) -> bytes:
        if self.timeout != 0:
            raise WouldBlock
        data = bytes(self._cable.to_table[: min(size, BUFFER_SIZE)])
        del self._cable.to_table[: len(data)]
        return data

    def write(self, data: bytes) -> int:
        if self.write_timeout != 0:
            raise WouldBlock
        room = max(0, self._cable.host_buffer - len(self._cable.from_table))
        taken = data[: min(room, BUFFER_SIZE)]
        if self._cable.connected:
            self._cable.from_table += taken
        return len(taken)
