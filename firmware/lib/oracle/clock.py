"""The date, if a clock chip is fitted and set, and otherwise only the time since power-on."""

from __future__ import annotations

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from oracle.parts import ClockChip

FIRST_YEAR = const(2026)  # an earlier reading comes from a chip that was never set


def uptime() -> int:
    return time.monotonic_ns() // 1_000_000_000


class Clock:
    def __init__(self, chip: ClockChip | None) -> None:
        self._chip = chip
        self._powered_on = 0
        self.knows_date = False
        self.state = "absent"
        self.read_chip()

    def seconds(self) -> int:
        """Unix time if the date is known, else the uptime."""
        return self._powered_on + uptime()

    def read_chip(self) -> None:
        """Called between games, so that a press never waits for the bus."""
        if self._chip is None:
            return
        try:
            date = self._chip.datetime
            if self._chip.lost_power or not _is_plausible(date):
                self.state = "unset"
                return
        except OSError:
            self.state = "failed"
            return
        self._powered_on = int(time.mktime(date)) - uptime()
        self.knows_date = True
        self.state = "set"

    def set(self, utc: tuple[int, ...]) -> None:
        """Takes year, month, day, hour, minute, second and weekday."""
        date = time.struct_time(utc + (-1, -1))
        if not _is_plausible(date):
            raise ValueError("not a date")
        if self._chip is not None:
            try:
                self._chip.datetime = date
            except OSError:
                self.state = "failed"
                return
            self.read_chip()


def _is_plausible(date: time.struct_time) -> bool:
    year, month, day, hour, minute, second = (date[field] for field in range(6))
    is_day = FIRST_YEAR <= year < 2100 and 1 <= month <= 12 and 1 <= day <= 31
    return is_day and hour < 24 and minute < 60 and second < 60
