"""Keeps a table in step with the computer's clock."""

from oracle_host.virtual.browser.table import VirtualTable

LONGEST_RUN_MS = 200
LONGEST_SKIP_MS = 3_600_000  # well inside the three days that the firmware's ticks can tell apart


class Pace:
    """Time that the computer slept through is skipped, so nothing races and dates stay right."""

    def __init__(self, table: VirtualTable, now: float) -> None:
        self._table = table
        self._then = now
        self._missed_ms = 0.0

    def catch_up(self, now: float) -> None:
        """`now` is the time of day in seconds, since a monotonic clock may stop during sleep."""
        elapsed_ms = max(0.0, now - self._then) * 1000
        self._then = now
        self._missed_ms += max(0.0, elapsed_ms - LONGEST_RUN_MS)
        if self._missed_ms and not self._table.pressing:
            skipped_ms = min(self._missed_ms, LONGEST_SKIP_MS)
            self._table.skip(skipped_ms)
            self._missed_ms -= skipped_ms
        self._table.advance(min(elapsed_ms, LONGEST_RUN_MS))
