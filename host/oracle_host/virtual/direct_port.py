"""A virtual Pico's data port for use in this process, where waiting runs the table."""

from oracle_host.virtual.pico import VirtualPico

PATIENCE_MS = 500


class DirectPort:
    def __init__(self, pico: VirtualPico) -> None:
        self._pico = pico

    def write(self, data: bytes) -> None:
        self._pico.cable.send(data)

    def read(self, size: int) -> bytes:
        give_up_at_ms = self._pico.ms + PATIENCE_MS
        while not self._pico.cable.from_table:
            if self._pico.ms > give_up_at_ms:
                raise TimeoutError
            self._pico.run(1)
        return self._pico.cable.receive()
