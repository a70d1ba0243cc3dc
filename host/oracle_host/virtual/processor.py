"""One power-on of the chip: its clock, watchdog and resets. Time passes only when it is spent."""

from collections.abc import Callable

TICKS_PERIOD = 1 << 29
FIRST_WRAP_MS = 65_000


class Reset(BaseException):
    """Not an Exception, so that the firmware cannot catch it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class Processor:
    """Stands in for `microcontroller.watchdog` too."""

    def __init__(self, reset_reason: str, spend: Callable[[float], None]) -> None:
        self.reset_reason = reset_reason
        self.next_mode = "NORMAL"
        self.uptime_ms = 0.0
        self.timeout = 0.0
        self.mode: str | None = None
        self._spend = spend
        self._fed_ms = 0.0

    def wait(self, ms: float) -> None:
        self.uptime_ms += ms
        self._spend(ms)
        if self.mode and self.uptime_ms - self._fed_ms > self.timeout * 1000:
            self.mode = None
            raise Reset("WATCHDOG")

    def ticks_ms(self) -> int:
        # Reading the time is what every loop does, so this is where code is charged for running.
        self.wait(0.05)
        return (int(self.uptime_ms) - FIRST_WRAP_MS) % TICKS_PERIOD

    def feed(self) -> None:
        if self.mode is None or not 0 < self.timeout <= 8:
            raise ValueError("WatchDogTimer is not currently running")
        self._fed_ms = self.uptime_ms

    def skip(self, ms: float) -> None:
        """Jumps ahead, as if the table had been left alone that long."""
        self.uptime_ms += ms
        self._fed_ms += ms

    def on_next_reset(self, mode: str) -> None:
        self.next_mode = mode

    def reset(self) -> None:
        raise Reset("SOFTWARE" if self.next_mode == "NORMAL" else self.next_mode)
